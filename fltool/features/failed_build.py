"""The evidence laid over the code: what failed where, what ran, and which methods are therefore candidates."""

from collections import defaultdict
from functools import cached_property

import numpy as np

from fltool.domain.evidence import Coverage, Evidence, Level
from fltool.features.code.call_graph import CallGraph
from fltool.features.code.codebase import Codebase
from fltool.features.columns import Vector, marks, with_default
from fltool.features.coverage.spectrum import Outcome, Spectrum, coverage_slots
from fltool.features.failure.sites import Locator, representatives


class FailedBuild:
    """`measured` is the coverage, if any. `level` falls below the evidence's if that lacks the failing tests."""

    def __init__(self, evidence: Evidence, codebase: Codebase) -> None:
        self.evidence, self.codebase, self.project = evidence, codebase, codebase.project
        self.size = self.project.main_methods
        self.locator = Locator(codebase)
        self.sites = [self.locator.site(failure) for failure in representatives(evidence.failures)]
        self.level = Level.RESULTS
        self.measured: Spectrum | None = None
        self.column_of: dict[str, int] = {}
        if evidence.coverage:
            self._measure(evidence.coverage)

    def _measure(self, coverage: Coverage) -> None:
        project, failures = self.project, self.evidence.failures
        failed = {failure.test for failure in failures}
        flaky = self.evidence.results.flaky if self.evidence.results else ()
        known = {failure.test: Outcome.IGNORED for failure in flaky} | dict.fromkeys(failed, Outcome.FAILED)
        outcomes = np.array([known.get(test, Outcome.PASSED) for test in coverage.tests], dtype=np.int8)
        slots = coverage_slots(project, coverage, coverage.lines[:, 0], coverage.lines[:, 1])
        spectrum = Spectrum.of_lines(project, slots, coverage.lines[:, 2], coverage.patterns, outcomes)
        if spectrum.failed.any():
            self.level = coverage.level
            self.column_of = {test: column for column, test in enumerate(coverage.tests) if test in failed}
        elif coverage.level != Level.RERUN and spectrum.passed.any():
            self.level = Level.MERGED
            spectrum = Spectrum.of_columns(project, spectrum.slots, {Outcome.MERGED: spectrum.passed > 0})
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
        return bool(self.column_of)

    @cached_property
    def ran(self) -> Vector:
        """For each measured line, whether a failing test may have run it."""
        assert self.measured
        return (self.measured.failed if self.knows_failing_lines else self.measured.passed) > 0

    @cached_property
    def candidates(self) -> Vector:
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
        alive = np.pad(self.candidates, (0, len(self.project.methods) - self.size), constant_values=True)
        live_calls = np.ones(len(self.project.calls), dtype=np.bool_)
        if self.measured:
            live_calls = with_default(self.ran, True)[self.measured.rows_of(self.codebase.call_slots)]
        return CallGraph(self.project, self.codebase.resolution, alive, live_calls)

    @cached_property
    def changed_slots(self) -> Vector:
        changes = self.evidence.change.lines.items() if self.evidence.change else ()
        places = [(self.project.file_row.get(path, -1), line) for path, lines in changes for line in lines]
        slots = np.unique(self.project.line_slots(*np.array(places, dtype=np.intp).reshape(-1, 2).T))
        return slots[slots > 0]

    def per_file(self, values: Vector, reduce: np.ufunc) -> Vector:
        """For each production method, the sum or the maximum over the candidates in its file."""
        files = self.project.method_file[: self.size]
        totals = np.zeros(self.project.main_files)
        reduce.at(totals, files, np.nan_to_num(values[: self.size] * self.candidates).astype(np.float64))
        return totals[files]
