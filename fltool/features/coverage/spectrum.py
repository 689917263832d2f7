"""Which tests ran which production lines, measured or inferred, in the project's own row numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np

from fltool.domain.evidence import Coverage
from fltool.features.columns import Vector, marks, with_default
from fltool.features.coverage.formulas import Formula
from fltool.inputs.coverage.matrix import distinct_rows
from fltool.project.java.project import Project


class Outcome(IntEnum):
    """What a column stands for. The last three are what the failing tests are inferred to have run."""

    IGNORED = -1
    PASSED = 0
    MERGED = 1
    FAILED = 2
    ON_STACK = 3
    CALLED = 4
    REACHED = 5


def coverage_slots(project: Project, coverage: Coverage, files: Vector, lines: Vector) -> Vector:
    rows = np.array([project.file_row.get(path, -1) for path in coverage.files], dtype=np.intp)
    return project.line_slots(rows[files], lines)


@dataclass(frozen=True, eq=False)
class Spectrum:
    """`slots` ascend and lie in production methods. Each has a row of `patterns`, which has a bit for each test."""

    slots: Vector
    methods: Vector
    pattern: Vector
    patterns: Vector
    outcomes: Vector

    @classmethod
    def of_lines(cls, project: Project, slots: Vector, pattern: Vector, patterns: Vector, outcomes: Vector) -> Self:
        slots, first = np.unique(slots, return_index=True)
        methods = project.slot_method[slots]
        kept = (methods >= 0) & (methods < project.main_methods)
        return cls(slots[kept], methods[kept], pattern[first[kept]], patterns, outcomes)

    @classmethod
    def of_columns(cls, project: Project, slots: Vector, columns: Mapping[Outcome, Vector]) -> Self:
        patterns, pattern, _ = distinct_rows(np.packbits(np.column_stack(list(columns.values())), axis=1))
        return cls.of_lines(project, slots, pattern, patterns, np.array(list(columns)))

    def with_lines(self, project: Project, tests_by_slot: Mapping[int, Sequence[int]]) -> Self:
        """Also marks these lines as run. JaCoCo drops the lines that an exception passed through."""
        slots = np.array(list(tests_by_slot), dtype=np.intp)
        added = np.zeros((len(slots), self.patterns.shape[1]), dtype=np.uint8)
        for row, tests in enumerate(tests_by_slot.values()):
            bits = np.packbits(marks(list(tests), len(self.outcomes)))
            added[row, : len(bits)] = bits
        known = self.rows_of(slots)
        added[known >= 0] |= self.patterns[self.pattern[known[known >= 0]]]
        pattern = np.concatenate([len(self.patterns) + np.arange(len(slots)), self.pattern])
        patterns = np.concatenate([self.patterns, added])
        return self.of_lines(project, np.concatenate([slots, self.slots]), pattern, patterns, self.outcomes)

    def only(self, lines: Vector) -> Self:
        return replace(self, slots=self.slots[lines], methods=self.methods[lines], pattern=self.pattern[lines])

    def rows_of(self, first: Vector, last: Vector | None = None) -> Vector:
        """The first executable line from each `first` slot to its `last`, or -1."""
        rows = self.slots.searchsorted(first)
        found = with_default(self.slots, np.iinfo(np.intp).max)[rows] <= (first if last is None else last)
        return np.where(found, rows, -1)

    def count(self, tests: Vector, patterns: Vector | None = None) -> Vector:
        """How many of the marked tests ran each line, or are in each of the given patterns."""
        if patterns is None:
            return self.count(tests, self.patterns)[self.pattern]
        mask = np.packbits(tests)
        used = np.flatnonzero(mask)
        columns = patterns[:, used] & mask[used] if 2 * len(used) < len(mask) else patterns[:, : len(mask)] & mask
        counts: Vector = np.bitwise_count(columns).sum(axis=1, dtype=np.int32).astype(np.float64)
        return counts

    @cached_property
    def failing(self) -> Vector:
        return self.outcomes >= Outcome.FAILED

    @cached_property
    def passing(self) -> Vector:
        return np.isin(self.outcomes, (Outcome.PASSED, Outcome.MERGED))

    @cached_property
    def failed(self) -> Vector:
        return self.count(self.failing)

    @cached_property
    def passed(self) -> Vector:
        return self.count(self.passing)

    @property
    def totals(self) -> tuple[int, int]:
        return int(self.failing.sum()), int(self.passing.sum())

    def scores(self, formula: Formula) -> Vector:
        return formula(self.failed, self.passed, *self.totals)
