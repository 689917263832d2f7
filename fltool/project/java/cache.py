"""Parsed files by their content. The cache is only ever a saving: any trouble with it is a miss."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from zlib import crc32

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


def key_of(content: bytes) -> bytes:
    """Changes with the file's content, and with the parser's code."""
    return hashlib.sha256(code_digest("project/java").encode() + content).digest()


def load(keys: Iterable[bytes]) -> dict[bytes, bytes]:
    """The entries that are there and undamaged."""
    found = {}
    with suppress(sqlite3.Error, OSError, RuntimeError), _database() as database:
        database.execute("BEGIN")
        for key in keys:
            row = database.execute("SELECT checksum, data FROM parsed WHERE key = ?", (key,)).fetchone()
            if row and isinstance(row[1], bytes) and crc32(row[1]) == row[0]:
                found[key] = row[1]
    return found


def store(encoded: Mapping[bytes, bytes]) -> None:
    """Does nothing if the cache cannot be written."""
    with suppress(sqlite3.Error, OSError, RuntimeError), _database() as database:
        database.executemany("REPLACE INTO parsed VALUES (?, ?, ?)", ((k, crc32(d), d) for k, d in encoded.items()))
