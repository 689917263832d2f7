"""Which tests ran which production lines, measured or inferred, in the project's own row numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from fltool.domain.evidence import Coverage
from fltool.features.columns import Bits, Floats, Integers, Mask, marks, with_default
from fltool.features.coverage.formulas import Formula
from fltool.inputs.coverage.matrix import distinct_rows
from fltool.project.java.project import Project


class RunKind(IntEnum):
    """What a column stands for. The last three are what the failing tests are inferred to have run."""

    IGNORED = -1
    PASSED = 0
    MERGED = 1
    FAILED = 2
    ON_STACK = 3
    CALLED = 4
    REACHED = 5


class Totals(NamedTuple):
    """The numbers of tests."""

    failing: int
    passing: int


def coverage_slots(project: Project, coverage: Coverage, files: Integers, lines: Integers) -> Integers:
    """The project's slot for each line, where `files` are positions in the coverage's files."""
    rows = np.array([project.file_row.get(path, -1) for path in coverage.files], dtype=np.intp)
    return project.line_slots(rows[files], lines)


@dataclass(frozen=True, eq=False)
class CoveredLines:
    """`slots` ascend and lie in production methods. Each has a row of `patterns`, which has a bit for each test."""

    slots: Integers
    methods: Integers
    pattern: Integers
    patterns: Bits
    outcomes: Integers

    @classmethod
    def of_lines(cls, project: Project, slots: Integers, pattern: Integers, patterns: Bits, outcomes: Integers) -> Self:
        """Keeps the lines in production methods. Of a slot that is given twice, the first counts."""
        slots, first = np.unique(slots, return_index=True)
        methods = project.slot_method[slots]
        kept = (methods >= 0) & (methods < project.main_methods)
        return cls(slots[kept], methods[kept], pattern[first[kept]], patterns, outcomes)

    @classmethod
    def of_columns(cls, project: Project, slots: Integers, columns: Mapping[RunKind, Mask]) -> Self:
        """With one stand-in test for each column, which marks the slots that it ran."""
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

    def only(self, lines: Mask) -> Self:
        """Keeps the marked lines."""
        return replace(self, slots=self.slots[lines], methods=self.methods[lines], pattern=self.pattern[lines])

    def rows_of(self, first: Integers, last: Integers | None = None) -> Integers:
        """The first executable line from each `first` slot to its `last`, or -1."""
        rows = self.slots.searchsorted(first)
        found = with_default(self.slots, np.iinfo(np.intp).max)[rows] <= (first if last is None else last)
        return np.where(found, rows, -1)

    def count(self, tests: Mask, patterns: Bits | None = None) -> Floats:
        """How many of the marked tests ran each line, or are in each of the given patterns."""
        if patterns is None:
            return self.count(tests, self.patterns)[self.pattern]
        mask = np.packbits(tests)
        used = np.flatnonzero(mask)
        # Picking out the bytes that matter pays only if they are few.
        columns = patterns[:, used] & mask[used] if 2 * len(used) < len(mask) else patterns[:, : len(mask)] & mask
        counts: Floats = np.bitwise_count(columns).sum(axis=1, dtype=np.int32).astype(np.float64)
        return counts

    @cached_property
    def failing(self) -> Mask:
        """Marks the tests, as `passing` does."""
        return self.outcomes >= RunKind.FAILED

    @cached_property
    def passing(self) -> Mask:
        return np.isin(self.outcomes, (RunKind.PASSED, RunKind.MERGED))

    @cached_property
    def failed(self) -> Floats:
        """For each line, the number of failing tests that ran it. `passed` counts the passing ones."""
        return self.count(self.failing)

    @cached_property
    def passed(self) -> Floats:
        return self.count(self.passing)

    @property
    def totals(self) -> Totals:
        return Totals(int(self.failing.sum()), int(self.passing.sum()))

    def scores(self, formula: Formula) -> Floats:
        """The formula's score for each line."""
        return formula(self.failed, self.passed, *self.totals)
