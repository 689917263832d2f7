"""Builds a Coverage from what each test ran. The result does not depend on the order of the calls."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fltool.domain import limits
from fltool.domain.evidence import Coverage, Level, Sources
from fltool.errors import recording as messages

MERGED = "*"
_ABSENT = -1
_GROUP = 32


class CoverageBuilder:
    """Number the executable lines with `add_lines`, then say which of those numbers each test ran.

    Lines of test code may be added too. They appear in the steps only.
    """

    def __init__(self, sources: Sources) -> None:
        self._production = frozenset(sources.main)
        # For each file, the id at each line number.
        self._ids: dict[str, NDArray[np.int32]] = {}
        self._count = 0
        # Each run is kept in the smaller form: its ids, or a packed bit for every line so far.
        self._ran: dict[str, list[NDArray[np.int32] | NDArray[np.uint8]]] = defaultdict(list)
        self._steps: dict[str, NDArray[np.int32]] = {}

    def add_lines(self, path: str, numbers: Iterable[int] | NDArray[np.int32]) -> NDArray[np.int32]:
        """The id of each line. A line that is added twice keeps its id."""
        wanted = numbers if isinstance(numbers, np.ndarray) else np.fromiter(numbers, dtype=np.int32)
        if not len(wanted):
            return np.empty(0, dtype=np.int32)
        known = self._ids.get(path, np.empty(0, dtype=np.int32))
        if (lacking := int(wanted.max()) + 1 - len(known)) > 0:
            known = self._ids[path] = np.concatenate([known, np.full(lacking, _ABSENT, dtype=np.int32)])
        is_new = np.zeros(len(known), dtype=np.bool_)
        is_new[wanted] = known[wanted] == _ABSENT
        added = int(is_new.sum())
        known[is_new] = np.arange(self._count, self._count + added)
        self._count += added
        return known[wanted]

    def add_run(self, test: str, ids: ArrayLike) -> None:
        """Repeated calls for one test add up."""
        lines = np.array(ids, dtype=np.int32)
        if 8 * lines.nbytes <= self._count:
            self._ran[test].append(lines)
        else:
            ran = np.zeros(self._count, dtype=np.bool_)
            ran[lines] = True
            self._ran[test].append(np.packbits(ran))

    def add_steps(self, test: str, steps: ArrayLike) -> None:
        """Rows of line id, first step and last step, in order of first hit. They also count as run."""
        self._steps[test] = np.asarray(steps, dtype=np.int32).reshape(-1, 3)
        self.add_run(test, self._steps[test][:, 0])

    def build(self, level: Level) -> Coverage:
        files = sorted(self._ids)
        tests = sorted(self._ran)
        places = np.empty((self._count, 2), dtype=np.int32)
        for index, path in enumerate(files):
            numbers = np.flatnonzero(self._ids[path] != _ABSENT)
            ids = self._ids[path][numbers]
            places[ids, 0] = index
            places[ids, 1] = numbers
        is_production = np.array([path in self._production for path in files], dtype=np.bool_)
        order = np.lexsort((places[:, 1], places[:, 0]))
        order = order[is_production[places[order, 0]]]
        patterns, pattern_of_line = self._patterns(tests, order)
        lines = np.column_stack([places[order], pattern_of_line]).astype(np.int32)
        return Coverage(level, tuple(files), tuple(tests), lines, patterns, self._all_steps(tests, places))

    def _patterns(self, tests: list[str], ids: NDArray[np.intp]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
        """The distinct sets of tests that ran these lines, in ascending order, and which of them each line has.

        A table of all lines by all tests would grow with the square of the project. So each line has a label, and
        each group of tests gives new labels to the lines that it ran. As in a radix sort, the last group goes first.
        """
        groups = [self._run_by(tests[start : start + _GROUP]) for start in range(0, len(tests), _GROUP)]
        labels = np.zeros(self._count, dtype=np.uint64)
        unused_label = 1
        for lines, words in reversed(groups):
            distinct, rank = np.unique(
                words.astype(np.uint64) << np.uint64(_GROUP) | labels[lines], return_inverse=True
            )
            labels[lines] = unused_label + rank
            unused_label += len(distinct)
        _, first, pattern_of_line = np.unique(labels[ids], return_index=True, return_inverse=True)
        if len(first) * len(tests) > limits.TESTS_TIMES_LINES:
            raise messages.TOO_VARIED.error("The coverage", limit=limits.TESTS_TIMES_LINES)

        pattern_shown_by = np.full(self._count, _ABSENT)
        pattern_shown_by[ids[first]] = np.arange(len(first))
        patterns = np.zeros((len(first), max(1, (len(tests) + 7) // 8)), dtype=np.uint8)
        for number, (lines, words) in enumerate(groups):
            rows = pattern_shown_by[lines]
            columns = patterns[:, number * _GROUP // 8 : (number + 1) * _GROUP // 8]
            packed = words[rows != _ABSENT].astype(">u4").view(np.uint8).reshape(-1, _GROUP // 8)
            columns[rows[rows != _ABSENT]] = packed[:, : columns.shape[1]]
        return patterns, pattern_of_line

    def _run_by(self, group: list[str]) -> tuple[NDArray[np.int32], NDArray[np.uint32]]:
        """The lines that any of these tests ran, and for each a word whose highest bit stands for the first test."""
        words = np.zeros(self._count, dtype=np.uint32)
        for position, test in enumerate(group):
            bit = np.uint32(1 << _GROUP - 1 - position)
            for run in self._ran[test]:
                if run.dtype == np.uint8:
                    words |= np.unpackbits(run.view(np.uint8), count=self._count) * bit
                else:
                    words[run] |= bit
        lines = np.flatnonzero(words)
        return lines.astype(np.int32), words[lines]

    def _all_steps(self, tests: list[str], places: NDArray[np.int32]) -> NDArray[np.int32] | None:
        blocks = [
            np.column_stack([np.full(len(steps), column), places[steps[:, 0]], steps[:, 1:]])
            for column, test in enumerate(tests)
            if (steps := self._steps.get(test)) is not None
        ]
        return np.concatenate(blocks).astype(np.int32) if blocks else None


def distinct_rows(rows: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.intp], NDArray[np.intp]]:
    """The distinct rows, which of them each row is, and how often each occurs.

    Rows are compared as whole byte strings, which is many times faster than `np.unique(axis=0)`.
    """
    rows = np.ascontiguousarray(rows)
    as_strings = rows.view(np.dtype((np.void, rows.shape[1]))).ravel()
    _, first, inverse, counts = np.unique(as_strings, return_index=True, return_inverse=True, return_counts=True)
    return rows[first], inverse, counts
