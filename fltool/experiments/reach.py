"""What the coverage says about single tests and lines."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from fltool.domain.cause import Place
from fltool.domain.evidence import Coverage, Sources
from fltool.project.layout import text_of

# What lets a test's outcome vary while its code does not.
_CHANCE = re.compile(
    r"[Rr]andom|shuffle|currentTimeMillis|nanoTime|\bnow\(|new Date\(\)|Calendar\.getInstance|identityHashCode"
    r"|Thread\b|\bExecutors\b|ExecutorService|Future\b|[Pp]arallel|sleep\(|await|Timeout|Socket"
    r"|\b(?:Set|Map)\.(?:of|copyOf)|[Ee]xists\(|createNewFile"
)
_TEXT_OR_COMMENT = re.compile(r'"(?:\\.|[^"\\])*+"|//.*')


def lines_run_by(test: str, coverage: Coverage | None) -> dict[str, set[int]] | None:
    """By path, with the lines of test code where they were recorded. None if the coverage does not have the test."""
    if not coverage or test not in coverage.tests:
        return None
    column = coverage.tests.index(test)
    in_pattern = (coverage.patterns[:, column >> 3] >> (7 - column % 8) & 1).astype(bool)
    places = coverage.lines[in_pattern[coverage.lines[:, 2]], :2].tolist()
    if coverage.steps is not None:
        places += coverage.steps[coverage.steps[:, 0] == column, 1:3].tolist()
    lines = defaultdict(set)
    for file, line in places:
        lines[coverage.files[file]].add(line)
    return dict(lines)


def tests_that_run(places: Iterable[Place], coverage: Coverage) -> set[str]:
    file, line, pattern = coverage.lines.T
    within = np.zeros(len(line), dtype=bool)
    for place in places:
        if place.path in coverage.files:
            within |= (file == coverage.files.index(place.path)) & (line >= place.start_line) & (line <= place.end_line)
    ran = np.unpackbits(coverage.patterns[np.unique(pattern[within])], axis=1).any(axis=0)
    return {test for test, did_run in zip(coverage.tests, ran.tolist(), strict=False) if did_run}


class Chance:
    """Tells which tests use a clock, a thread, a random number or the like."""

    def __init__(self, sources: Sources, coverage: Coverage | None) -> None:
        self._root, self._coverage = sources.root, coverage
        self._lines: dict[str, set[int]] = {}

    def may_decide(self, test: str) -> bool:
        """True as well if it is not known what the test ran."""
        ran = lines_run_by(test, self._coverage)
        return not ran or any(not lines.isdisjoint(self._lines_in(path)) for path, lines in ran.items())

    def _lines_in(self, path: str) -> set[int]:
        if path not in self._lines:
            rows = text_of(self._root, path).split("\n")
            self._lines[path] = {number for number, row in enumerate(rows, 1) if _uses_chance(row)}
        return self._lines[path]


def _uses_chance(line: str) -> bool:
    return bool(_CHANCE.search(line) and _CHANCE.search(_TEXT_OR_COMMENT.sub("", line)))
