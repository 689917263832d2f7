"""Builds a Coverage from what each test ran. The result does not depend on the order of the calls."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fltool.domain.evidence import Coverage, Level, Sources

MERGED = "*"
_ABSENT = -1


class CoverageBuilder:
    """Number the executable lines with `add_lines`, then say which of those numbers each test ran.

    Lines of test code may be added too. They appear in the steps only.
    """

    def __init__(self, sources: Sources) -> None:
        self._production = frozenset(sources.main)
        # For each file, the id at each line number.
        self._ids: dict[str, NDArray[np.int32]] = {}
        self._count = 0
        # A Python integer is a compact set of bits that grows as lines are added.
        self._ran: dict[str, int] = defaultdict(int)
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
        """Repeated calls for one test add up. Each costs time for all lines so far, so make few of them."""
        ran = np.zeros(self._count, dtype=np.bool_)
        ran[np.asarray(ids, dtype=np.intp)] = True
        self._ran[test] |= int.from_bytes(np.packbits(ran, bitorder="little").tobytes(), "little")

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
        patterns, pattern_of_line, _ = distinct_rows(self._tests_by_line(tests)[order])
        lines = np.column_stack([places[order], pattern_of_line]).astype(np.int32)
        return Coverage(level, tuple(files), tuple(tests), lines, patterns, self._all_steps(tests, places))

    def _tests_by_line(self, tests: list[str]) -> NDArray[np.uint8]:
        packed = np.zeros((max(1, (len(tests) + 7) // 8), self._count), dtype=np.uint8)
        for column, test in enumerate(tests):
            bits = np.frombuffer(self._ran[test].to_bytes((self._count + 7) // 8, "little"), dtype=np.uint8)
            packed[column // 8] |= np.unpackbits(bits, count=self._count, bitorder="little") * np.uint8(
                128 >> column % 8
            )
        return packed.T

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
