"""The traces that a test JVM leaves when it dies before it has written its report."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from fltool.readers.notes import Notes


def dead_forks(neighbours: Sequence[Path], notes: Notes) -> Iterator[str]:
    for path in neighbours:
        if path.name.startswith("hs_err_pid"):
            yield notes.sentence(notes.name(path), "the test JVM died", "Look for the cause in the build log")
