"""The baseline for proofs: delta debugging of the hunks that the failing tests ran, with a build for each trial."""

import re
import time
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.proofs_case import Case
from fltool.inputs.recording.reader import read_recordings
from fltool.project.layout import find_sources

_HEADER = re.compile(rb"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)


class Hunk(NamedTuple):
    """`old` and `new` index the file's lines on the base and on the head, from 0."""

    path: str
    old: range
    new: range

    def touches(self, line_numbers: Collection[int]) -> bool:
        """A deletion has no lines of its own, so it counts with its two neighbours."""
        indexes = self.new or (self.new.start - 1, self.new.start)
        return any(index + 1 in line_numbers for index in indexes)


class _OutOfTimeError(Exception):
    pass


def hunks_of(case: Case) -> list[Hunk]:
    def lines(start: bytes, count: bytes) -> range:
        length = int(count or 1)
        first = int(start) - 1 if length else int(start)
        return range(first, first + length)

    paths = case.git("diff", "--no-renames", "--name-only", "-z", case.base, "HEAD").decode().split("\0")[:-1]
    return [
        Hunk(path, lines(*header[:2]), lines(*header[2:]))
        for path in paths
        for header in _HEADER.findall(case.git("diff", "--no-renames", "-U0", case.base, "HEAD", "--", path))
    ]


def hunks_that_ran(case: Case) -> list[int]:
    """Indexes into `hunks_of`, from the recordings that `fltool run` left in the tree."""
    recordings = [path for path in case.tree.glob(".fltool/recordings/*") if not path.name.startswith(".")]
    coverage = read_recordings(recordings, find_sources(case.tree)).coverage if recordings else None
    if coverage is None or coverage.steps is None:
        return []
    ran: dict[str, set[int]] = {}
    for file, line in coverage.steps[:, 1:3].tolist():
        ran.setdefault(coverage.files[file], set()).add(line)
    return [index for index, hunk in enumerate(hunks_of(case)) if hunk.touches(ran.get(hunk.path, ()))]


def minimize[Part](parts: Sequence[Part], suffices: Callable[[Sequence[Part]], bool]) -> list[Part]:
    """Zeller's ddmin: given parts that suffice, a subset that does, and from which no single part can be dropped."""
    kept, pieces = list(parts), 2
    while len(kept) > 1:
        bounds = [len(kept) * number // pieces for number in range(pieces + 1)]
        spans = list(pairwise(bounds))
        subsets = (kept[start:end] for start, end in spans)
        complements = (kept[:start] + kept[end:] for start, end in spans)
        if smaller := next(filter(suffices, subsets), None):
            kept, pieces = smaller, 2
        elif smaller := next(filter(suffices, complements), None):
            kept, pieces = smaller, max(pieces - 1, 2)
        elif pieces < len(kept):
            pieces = min(2 * pieces, len(kept))
        else:
            break
    return kept


def search[Part](ran: Sequence[Part], every: Sequence[Part], suffices: Callable[[Sequence[Part]], bool]) -> list[Part]:
    """Searches all parts where those that ran are not enough, as when they need a changed import or field."""
    for parts in (ran, every):
        if parts and suffices(parts):
            return minimize(parts, suffices)
    return []


def undoer(case: Case, hunks: Sequence[Hunk]) -> Callable[[Collection[Hunk]], None]:
    """A function that leaves just the given hunks undone in the tree. It writes no file that is already right."""

    def versions(revision: str) -> dict[str, list[bytes]]:
        present = set(case.git("ls-tree", "-r", "--name-only", "-z", revision).decode().split("\0"))
        return {
            path: re.findall(rb"[^\n]*\n|[^\n]+", case.git("show", f"{revision}:{path}")) for path in paths & present
        }

    paths = {hunk.path for hunk in hunks}
    old, new = versions(case.base), versions("HEAD")

    def undo(chosen: Collection[Hunk]) -> None:
        for path in paths:
            own = sorted((hunk for hunk in chosen if hunk.path == path), key=lambda hunk: -hunk.new.start)
            lines = list(new.get(path, []))
            for hunk in own:
                lines[hunk.new.start : hunk.new.stop] = old.get(path, [])[hunk.old.start : hunk.old.stop]
            file, content = case.tree / path, b"".join(lines)
            if path not in (old if own else new):
                file.unlink(missing_ok=True)
            elif not file.exists() or file.read_bytes() != content:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)

    return undo


def run_baseline(case: Case, ran: Sequence[int], log: Path, limit: float) -> dict[str, Any]:
    """Each trial builds and runs one failing test. Coverage comes free, and no set of hunks is tried twice."""
    hunks = hunks_of(case)
    undo = undoer(case, hunks)
    tried: dict[frozenset[Hunk], bool] = {}
    started = time.perf_counter()

    def suffices(chosen: Sequence[Hunk]) -> bool:
        key = frozenset(chosen)
        if key not in tried:
            if time.perf_counter() - started > limit:
                raise _OutOfTimeError
            undo(key)
            case.run(case.single_test_build(), log)
            tried[key] = case.passed(case.failing[:1])
        return tried[key]

    try:
        found = search([hunks[index] for index in ran], hunks, suffices)
    except _OutOfTimeError:
        found = []
    return {"seconds": time.perf_counter() - started, "trials": len(tried), "found": len(found)}
