"""Reads the best coverage that the reports offer, and falls back where it cannot be trusted."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fltool.domain.evidence import Coverage, Evidence, Level, Results, Sources
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs.coverage.cobertura_xml import read_cobertura_xml
from fltool.inputs.coverage.gzoltar import read_gzoltar
from fltool.inputs.coverage.jacoco_exec import has_test_sessions, read_exec
from fltool.inputs.coverage.jacoco_xml import read_jacoco_xml
from fltool.inputs.coverage.placing import Placer
from fltool.inputs.coverage.report import CoverageReport
from fltool.inputs.coverage.teamscale import read_teamscale
from fltool.inputs.discovery import InputFile
from fltool.inputs.formats import Format
from fltool.inputs.mismatches import files_of_another_revision
from fltool.inputs.notes import Notes, some_of
from fltool.inputs.recording.reader import read_recordings
from fltool.inputs.results.joining import aligned, overlay
from fltool.inputs.results.settling import settle
from fltool.inputs.results.suite import Suite
from fltool.project.layout import Layout, Resolver

_PER_TEST: dict[Format, Callable[[Path], CoverageReport]] = {
    Format.GZOLTAR_MATRIX: read_gzoltar,
    Format.GZOLTAR_SPECTRA: read_gzoltar,
    Format.GZOLTAR_TESTS: read_gzoltar,
    Format.TEAMSCALE: read_teamscale,
}
_MERGED: dict[Format, Callable[[Path], CoverageReport]] = {
    Format.JACOCO_XML: read_jacoco_xml,
    Format.COBERTURA: read_cobertura_xml,
}
_TRIES = 4


@dataclass(frozen=True)
class Reading:
    """Per-test reports bring the outcomes of their tests along."""

    reports: Sequence[InputFile]
    coverage: Coverage | None
    results: Results | None = None


class CoverageReader:
    def __init__(self, layout: Layout, notes: Notes) -> None:
        self._layout = layout
        self._resolver = Resolver(layout.sources)
        self._notes = notes

    def read(
        self, reports: Sequence[InputFile], results: Results | None, *, results_prevail: bool
    ) -> tuple[Coverage | None, Results | None]:
        """`results_prevail` says whose verdict counts for a test that a coverage report has an outcome for, too."""
        for reading in self._readings(reports):
            if reading.results:
                both = (results, reading.results) if results_prevail else (reading.results, results)
                results = overlay(*both)
                results_prevail = True
            if results and not results.failures:
                break
            if coverage := self._trusted(reading, results):
                return coverage, results
        return None, results

    def _readings(self, reports: Sequence[InputFile]) -> Iterator[Reading]:
        """Best first. A worse one is only read if the better ones fail."""
        executions = [report for report in reports if report.format is Format.JACOCO_EXEC]
        if recordings := [report for report in reports if report.format is Format.RECORDING]:
            yield self._read_together(recordings, read_recordings)
        if per_test := _one_for_each_gzoltar_folder([report for report in reports if report.format in _PER_TEST]):
            yield self._read_each(per_test, Level.PER_TEST)
        if with_sessions := [report for report in executions if has_test_sessions(report.path)]:
            yield self._read_together(with_sessions, read_exec)
        executions = [report for report in executions if report not in with_sessions]
        if merged := [report for report in reports if report.format in _MERGED]:
            yield self._completed(self._read_each(merged, Level.MERGED), executions)
        if executions:
            yield self._read_together(executions, read_exec)

    def _read_each(self, reports: Sequence[InputFile], level: Level) -> Reading:
        placer = Placer(self._layout, self._resolver, self._notes)
        read: list[InputFile] = []
        outcomes: list[Suite] = []
        for report in reports:
            reader = (_PER_TEST | _MERGED)[report.format]
            if covered := self._notes.unless_damaged(partial(reader, report.path), chosen=report.chosen):
                placer.add(covered)
                read.append(report)
                outcomes += [covered.outcomes] if covered.outcomes and covered.outcomes.entries else []
        return Reading(read, placer.build(level), settle(outcomes, self._layout) if outcomes else None)

    def _read_together(self, reports: Sequence[InputFile], read: Callable[[list[Path], Sources], Evidence]) -> Reading:
        """These readers take all their files at once, so a damaged file means starting again without it."""
        remaining = {str(report.path.absolute()): report for report in reports}
        for _ in range(min(len(remaining), _TRIES)):
            try:
                evidence = read([report.path for report in remaining.values()], self._layout.sources)
            except FltoolError as error:
                damaged = remaining.pop(str(Path(error.where).absolute()), None)
                if damaged is None or damaged.chosen:
                    raise
                self._notes.skip(error)
            else:
                self._notes.extend(evidence.notes)
                return Reading(list(remaining.values()), evidence.coverage, evidence.results)
        for report in remaining.values():
            self._notes.skip(messages.SEVERAL_DAMAGED.error(report.path))
        return Reading([], None)

    def _completed(self, reading: Reading, executions: Sequence[InputFile]) -> Reading:
        """Maven stops before the XML report of the very module that fails, and leaves only its jacoco.exec."""
        if reading.coverage is None or not reading.coverage.files or not executions:
            return reading
        module_of = self._layout.module_of
        lacking = set(map(module_of, self._layout.sources.main)) - set(map(module_of, reading.coverage.files))
        needed = [report for report in executions if module_of(self._notes.name(report.path)) in lacking]
        rest = self._read_together(needed, read_exec)
        if rest.coverage is None:
            return reading
        return Reading([*reading.reports, *rest.reports], self._merged(reading.coverage, rest.coverage))

    def _merged(self, *parts: Coverage) -> Coverage:
        placer = Placer(self._layout, self._resolver, self._notes)
        for part in parts:
            placer.add_as_merged(part)
        return placer.build(Level.MERGED)

    def _trusted(self, reading: Reading, results: Results | None) -> Coverage | None:
        coverage = reading.coverage
        if coverage is None or not coverage.tests:
            return None
        where = self._notes.names(report.path for report in reading.reports)
        if not coverage.patterns.any():
            self._notes.say(messages.NOTHING_RAN, where)
            return None
        # Leaving out just those files would hide the code that changed last, which is the likeliest to be at fault.
        if shifted := files_of_another_revision(coverage, self._layout.sources.root):
            self._notes.say(messages.COVERAGE_OF_ANOTHER_REVISION, where, files=some_of(shifted))
            return None
        if coverage.level is Level.MERGED or results is None:
            return coverage
        coverage = aligned(coverage, results, reading.results)
        if {failure.test for failure in results.failures}.isdisjoint(coverage.tests):
            self._notes.say(messages.NO_FAILED_TEST_COVERED, where)
            return self._merged(coverage)
        return coverage


def _one_for_each_gzoltar_folder(reports: Sequence[InputFile]) -> list[InputFile]:
    """Any of GZoltar's three files stands for all of them."""
    ordered = sorted(reports, key=lambda report: (report.chosen, report.format is Format.GZOLTAR_MATRIX))
    once = {report.path if report.format is Format.TEAMSCALE else report.path.parent: report for report in ordered}
    return [once[key] for key in sorted(once)]
