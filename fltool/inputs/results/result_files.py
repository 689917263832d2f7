"""Reads a build's result files, and says where they cannot be the whole truth."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from fltool.domain.evidence import Results
from fltool.domain.secrets import secrets_in_settings
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs.compilations import Compilation, compilations
from fltool.inputs.discovery import Found, InputFile
from fltool.inputs.formats import Format
from fltool.inputs.notes import Notes
from fltool.inputs.results.dead_forks import dead_forks, unreported_tests
from fltool.inputs.results.failsafe_summary import read_failsafe_summary
from fltool.inputs.results.junit_xml import read_junit_xml
from fltool.inputs.results.last_run import Suites, of_last_run
from fltool.inputs.results.settling import settle
from fltool.inputs.results.suite import Suite
from fltool.inputs.results.testng_xml import read_testng_xml
from fltool.inputs.staleness import SLACK, Edits
from fltool.project.layout import Layout

_READERS: dict[Format, Callable[[Path], Suite]] = {
    Format.JUNIT: read_junit_xml,
    Format.TESTNG: read_testng_xml,
    Format.FAILSAFE_SUMMARY: read_failsafe_summary,
}


@dataclass(frozen=True)
class BuildResults:
    """`reports` are the files that the results come from, and `failing` those of them that hold a failure.

    `last_activity` is when a build last started a test class or a compilation.
    """

    results: Results | None = None
    reports: list[InputFile] = field(default_factory=list)
    failing: list[InputFile] = field(default_factory=list)
    last_activity: float = 0.0


def read_results(
    found: Found, layout: Layout, edits: Edits, notes: Notes, run_start: float, since: float = 0.0
) -> BuildResults:
    """`run_start` is when the last run began, or 0 where no recording tells. Files from before `since` are not read."""
    everything = {}
    unreadable = [path for path in found.unreadable if not since or path.stat().st_mtime >= since]
    for report in (report for report in found.reports if report.modified >= since):
        if suite := notes.unless_damaged(partial(_READERS[report.format], report.path), chosen=report.chosen):
            everything[report] = suite
        else:
            unreadable.append(report.path)
    compiled = [one for one in compilations(layout) if one.time >= since]
    suites = of_last_run(everything, compiled, layout, edits, notes, run_start)
    results = settle(_in_order_run(suites), layout)

    first_test = min((report.modified - suite.seconds for report, suite in suites.items()), default=0.0)
    last_old = max((report.modified for report in everything if report not in suites), default=0.0)
    began = max(since, first_test - SLACK if suites else last_old)
    failed_to_compile = [one for one in compiled if one.failed and one.time >= max(first_test, last_old)]
    compile_errors = [messages.DID_NOT_COMPILE.note(notes.name(one.status)) for one in failed_to_compile]
    crashes = [*compile_errors, *_reported_crashes(suites, notes)]
    if unreadable and not results.failures:
        crashes.append(messages.UNREADABLE_RESULTS.note(notes.names(unreadable)))
    if not crashes:
        crashes += dead_forks(found.neighbours, list(suites.values()), began, layout, notes)
    if not (crashes or results.failures):
        reached = _modules_reached(found, suites, compiled, layout, since)
        crashes += unreported_tests(layout, reached, list(suites.values()), notes)
    if everything and not (crashes or results.failures or results.passed or results.flaky):
        message = messages.NO_TEST_RAN if suites else messages.ONLY_OLD_REPORTS
        crashes.append(message.note(notes.names(report.path for report in suites or everything)))
    if not (suites or crashes):
        return BuildResults()

    results = replace(results, crashes=tuple(sorted(set(crashes))), compile_errors=tuple(compile_errors))
    if results.failures or results.flaky or crashes:
        settings = {setting for suite in suites.values() for setting in suite.settings}
        results = replace(results, secrets=frozenset(secrets_in_settings(settings)))
    failing = [report for report, suite in suites.items() if suite.has_failed_entry]
    starts = [report.modified - suite.seconds for report, suite in suites.items()]
    return BuildResults(results, list(suites), failing, max([0.0, *starts, *(one.time for one in compiled)]))


def _in_order_run(suites: Suites) -> list[Suite]:
    """Surefire writes each report as its class ends. Gradle writes a task's reports together, with timestamps."""
    finished = {report.path.parent: report.modified for report in sorted(suites, key=lambda report: report.modified)}

    def position(report: InputFile) -> tuple[float, Path, str, float]:
        return finished[report.path.parent], report.path.parent, suites[report].timestamp, report.modified

    return [suites[report] for report in sorted(suites, key=position)]


def _reported_crashes(suites: Suites, notes: Notes) -> Iterator[str]:
    with_failures = {report.path.parent for report, suite in suites.items() if suite.has_failed_entry}
    for report, suite in suites.items():
        for crash in suite.crashes:
            yield str(FltoolError(notes.name(report.path), crash.problem, crash.remedy))
        if suite.announced and not suite.crashes:
            is_summary = report.format is Format.FAILSAFE_SUMMARY
            if not (report.path.parent in with_failures if is_summary else suite.entries):
                yield messages.REPORTS_MISSING.note(notes.name(report.path))


def _modules_reached(
    found: Found, suites: Suites, compiled: Sequence[Compilation], layout: Layout, since: float
) -> Iterator[str]:
    """The modules in which Surefire started in the last build, and of whose reports the user has left none out."""
    given = {os.path.realpath(report.path) for report in found.reports}
    current = {os.path.realpath(report.path) for report in suites}
    for module in layout.modules:
        folder = layout.sources.root / module / "target/surefire-reports"
        if not folder.is_dir():
            continue
        written = {os.path.realpath(path): path.stat().st_mtime for path in folder.glob("TEST-*.xml") if path.is_file()}
        last_report = max(written.values(), default=0.0)
        has_compiled_since = any(one.module == module and one.time > last_report for one in compiled)
        has_started = not current.isdisjoint(written) or has_compiled_since or not (written or since)
        if has_started and (not found.is_named or (written and written.keys() <= given)):
            yield module
