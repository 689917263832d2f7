"""Parsing many files. Helper processes share the work through the cache, so a run never waits for one or needs one."""

import atexit
import json
import os
import subprocess
import sys
import tempfile
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from fltool.project.java import cache
from fltool.project.java.text import read_source

if TYPE_CHECKING:
    from fltool.project.java.tables import ParsedFile

BATCH_BYTES = 100_000
# The files from which each helper pays. The first starts while the main process still has libraries to import.
HELPERS_FROM = (15, 160, 240)
_HELPER = """import json, sys
sys.path[:], *job = json.load(sys.stdin)
from fltool.project.java.indexing import help_with
help_with(*job)"""
_helpers: list[subprocess.Popen[bytes]] = []


def parse_all(contents: Sequence[bytes]) -> list[ParsedFile]:
    """One parsed file for each content, in order. What the cache lacks is parsed here, and added to it."""
    from fltool.project.java.tables import ParsedFile

    keys = list(map(cache.key_of, contents))
    encoded = _encoded(dict(zip(keys, contents, strict=True)))
    return [ParsedFile.decode(encoded[key]) for key in keys]


def _encoded(contents: Mapping[bytes, bytes]) -> dict[bytes, bytes]:
    encoded = cache.load(contents)
    for batch in _batches({key: content for key, content in contents.items() if key not in encoded}):
        from fltool.project.java.parser import parse_java  # a warm run does without tree-sitter

        encoded |= cache.load(batch)
        if fresh := {key: parse_java(contents[key]).encode() for key in batch if key not in encoded}:
            cache.store(fresh)
            encoded |= fresh
    return encoded


def _batches(contents: Mapping[bytes, bytes]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    size = 0
    for key, content in contents.items():
        if batch and size + len(content) > BATCH_BYTES:
            yield batch
            batch, size = [], 0
        batch.append(key)
        size += len(content)
    if batch:
        yield batch


@lru_cache(maxsize=1)
def index_ahead(root: Path, paths: tuple[str, ...]) -> None:
    """Starts helpers on the spare cores. Parsing holds the GIL for most of its time, so threads would not do."""
    _stop_helpers()  # those of an earlier project, so that ranking many in one process leaves none behind
    cores = os.process_cpu_count() or 1
    for number in range(min(cores - 1, bisect(HELPERS_FROM, len(paths))) if sys.executable else 0):
        with suppress(OSError), tempfile.TemporaryFile("w+") as job:
            json.dump([list(map(str, sys.path)), str(root.resolve()), paths, number], job)
            job.seek(0)
            # Isolated, so that no module is taken from the project's folder.
            helper = subprocess.Popen(
                [sys.executable, "-I", "-c", _HELPER],
                stdin=job,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            )
            _helpers.append(helper)


@atexit.register
def _stop_helpers() -> None:
    while _helpers:
        helper = _helpers.pop()
        helper.kill()
        helper.wait()


def help_with(root: str, paths: list[str], number: int) -> None:
    """The main process goes forwards, the first helper backwards and any other at random, so that they seldom meet."""
    import gc
    import random

    gc.disable()
    paths.reverse()
    if number:
        random.Random(number).shuffle(paths)
    contents = []
    for path in paths:
        with suppress(OSError):
            contents.append(read_source(Path(root), path))
    _encoded({cache.key_of(content): content for content in contents})
