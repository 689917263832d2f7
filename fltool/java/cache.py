"""Parsing many files, with a cache keyed by content. The cache is only ever a saving: any trouble with it is a miss."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from zlib import crc32

from fltool.java.tables import ParsedFile
from fltool.storage import cache_folder, code_digest

LARGEST_CACHE = 2 << 30


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    path = cache_folder() / "sources.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > LARGEST_CACHE:
        path.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(path, timeout=0.2)) as database, database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS parsed (key BLOB PRIMARY KEY, checksum INTEGER, data BLOB)")
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            path.unlink(missing_ok=True)
        raise


def _load(keys: Sequence[bytes]) -> dict[bytes, ParsedFile]:
    found = {}
    try:
        with _database() as database:
            database.execute("BEGIN")
            for key in keys:
                row = database.execute("SELECT checksum, data FROM parsed WHERE key = ?", (key,)).fetchone()
                if row and isinstance(row[1], bytes) and crc32(row[1]) == row[0]:
                    found[key] = ParsedFile.decode(row[1])
    except (sqlite3.Error, OSError, RuntimeError):
        return {}
    return found


def _store(parsed: Mapping[bytes, ParsedFile]) -> None:
    encoded = ((key, file.encode()) for key, file in parsed.items())
    try:
        with _database() as database:
            database.executemany("REPLACE INTO parsed VALUES (?, ?, ?)", ((k, crc32(d), d) for k, d in encoded))
    except (sqlite3.Error, OSError, RuntimeError):
        pass


def parse_all(contents: Sequence[bytes]) -> list[ParsedFile]:
    parser_version = code_digest("java").encode()
    keys = [hashlib.sha256(parser_version + content).digest() for content in contents]
    parsed = _load(keys)
    if missing := {key: content for key, content in zip(keys, contents, strict=True) if key not in parsed}:
        from fltool.java.parser import parse_java  # a warm run does without tree-sitter

        # tree-sitter parses without the GIL, so a second thread hides that part and a third has nothing to do.
        with ThreadPoolExecutor(min(2, os.cpu_count() or 1)) as pool:
            fresh = dict(zip(missing, pool.map(parse_java, missing.values()), strict=True))
        _store(fresh)
        parsed |= fresh
    return [parsed[key] for key in keys]
