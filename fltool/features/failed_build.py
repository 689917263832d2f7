"""The evidence laid over the code: what failed where, what ran, and which methods are therefore candidates."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fltool.domain.evidence import Coverage, Evidence, Level
from fltool.features.code.call_graph import CallGraph
from fltool.features.code.codebase import Codebase
from fltool.features.columns import Floats, Integers, Mask, Numbers, marks, with_default
from fltool.features.coverage.spectrum import CoveredLines, RunKind, coverage_slots
from fltool.features.failure.sites import Locator, Site, representatives


class Steps(NamedTuple):
    """The lines that one test ran, in order of first hit, with the step at which each ran first and last."""

    slots: Integers
    first: Integers
    last: Integers


class FailedBuild:
    """`measured` is the coverage, if any. `level` falls below the evidence's if that lacks the failing tests."""

    def __init__(self, evidence: Evidence, codebase: Codebase) -> None:
        self.evidence, self.codebase, self.project = evidence, codebase, codebase.project
        self.size = self.project.main_methods
        self.locator = Locator(codebase)
        self.sites = [self.locator.site(failure) for failure in representatives(evidence.failures)]
        self.level = Level.RESULTS
        self.measured: CoveredLines | None = None
        self.column_of: dict[str, int] = {}
        if evidence.coverage:
            self._measure(evidence.coverage)

    def _measure(self, coverage: Coverage) -> None:
        project, failures = self.project, self.evidence.failures
        failed = {failure.test for failure in failures}
        flaky = self.evidence.results.flaky if self.evidence.results else ()
        known = {failure.test: RunKind.IGNORED for failure in flaky} | dict.fromkeys(failed, RunKind.FAILED)
        outcomes = np.array([known.get(test, RunKind.PASSED) for test in coverage.tests], dtype=np.int8)
        files, lines, pattern = coverage.lines.T
        slots = coverage_slots(project, coverage, files, lines)
        spectrum = CoveredLines.of_lines(project, slots, pattern, coverage.patterns, outcomes)
        if spectrum.failed.any():
            self.level = coverage.level
            self.column_of = {test: column for column, test in enumerate(coverage.tests) if test in failed}
        elif coverage.level != Level.RERUN and spectrum.passed.any():
            self.level = Level.MERGED
            spectrum = CoveredLines.of_columns(project, spectrum.slots, {RunKind.MERGED: spectrum.passed > 0})
        else:
            return
        on_stack = defaultdict(list)
        for failure in failures:
            column = 0 if self.level == Level.MERGED else self.column_of.get(failure.test)
            if column is not None:
                for place in self.locator.places(failure):
                    on_stack[place.slot].append(column)
        self.measured = spectrum.with_lines(project, on_stack)

    @property
    def knows_failing_lines(self) -> bool:
        """Whether the coverage tells the failing tests' lines from those of the other tests."""
        return bool(self.column_of)

    @cached_property
    def steps(self) -> list[tuple[Site, Steps]]:
        """For each of the sites whose test has recorded steps."""
        coverage, found = self.evidence.coverage, []
        if not coverage or coverage.steps is None:
            return []
        tests, files, lines, first, last = coverage.steps.T
        for site in self.sites:
            if len(own := np.flatnonzero(tests == self.column_of.get(site.failure.test, -1))):
                slots = coverage_slots(self.project, coverage, files[own], lines[own])
                found.append((site, Steps(slots, first[own], last[own])))
        return found

    @property
    def effective_level(self) -> Level:
        """The level that the evidence is worth to a ranker. A recording with no passing test is as good as a rerun."""
        if not (self.measured and self.knows_failing_lines):
            return self.level
        if not self.measured.totals.passing:
            return Level.RERUN
        return Level.RECORDED if self.steps else Level.PER_TEST

    @cached_property
    def ran(self) -> Mask:
        """For each measured line, whether a failing test may have run it."""
        assert self.measured
        return (self.measured.failed if self.knows_failing_lines else self.measured.passed) > 0

    @cached_property
    def candidates(self) -> Mask:
        """Marks the production methods that a failing test may have run."""
        possible = np.ones(self.size, dtype=np.bool_)
        if self.measured:
            possible = marks(self.measured.methods[self.ran], self.size)
            if not self.knows_failing_lines:
                # A report that covers one module says nothing about the others.
                reported = marks(self.project.method_file[self.measured.methods], len(self.project.files))
                possible |= ~reported[self.project.method_file[: self.size]]
        possible[[place.method for site in self.sites for place in site.stack]] = True
        return possible

    @cached_property
    def calls(self) -> CallGraph:
        """The calls on lines that may have run, among the candidates and the tests."""
        alive = np.pad(self.candidates, (0, len(self.project.methods) - self.size), constant_values=True)
        live_calls = np.ones(len(self.project.calls), dtype=np.bool_)
        if self.measured:
            live_calls = with_default(self.ran, True)[self.measured.rows_of(self.codebase.call_slots)]
        return CallGraph(self.project, self.codebase.resolution, alive, live_calls)

    @cached_property
    def changed_slots(self) -> Integers:
        """The changed lines that lie in the parsed files, ascending."""
        changes = self.evidence.change.lines.items() if self.evidence.change else ()
        places = [(self.project.file_row.get(path, -1), line) for path, lines in changes for line in lines]
        files, numbers = np.array(places, dtype=np.intp).reshape(-1, 2).T
        slots = np.unique(self.project.line_slots(files, numbers))
        return slots[slots > 0]

    def per_file(self, values: Numbers, reduce: np.ufunc) -> Floats:
        """For each production method, the sum or the maximum over the candidates in its file."""
        files = self.project.method_file[: self.size]
        totals = np.zeros(self.project.main_files)
        reduce.at(totals, files, np.nan_to_num(values[: self.size] * self.candidates).astype(np.float64))
        return totals[files]
