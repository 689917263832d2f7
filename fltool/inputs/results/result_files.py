"""Reads a build's result files, and says where they cannot be the whole truth."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from fltool.domain.evidence import Results
from fltool.domain.secrets import secrets_in_settings
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs.discovery import Found, Report
from fltool.inputs.formats import Format
from fltool.inputs.notes import Notes
from fltool.inputs.results.dead_forks import dead_forks, unreported_tests
from fltool.inputs.results.failsafe_summary import read_failsafe_summary
from fltool.inputs.results.junit_xml import read_junit_xml
from fltool.inputs.results.settling import settle
from fltool.inputs.results.suite import Suite
from fltool.inputs.results.testng_xml import read_testng_xml
from fltool.inputs.staleness import SLACK, Edits, Span, left_over
from fltool.project.layout import Layout

_READERS: dict[Format, Callable[[Path], Suite]] = {
    Format.JUNIT: read_junit_xml,
    Format.TESTNG: read_testng_xml,
    Format.FAILSAFE_SUMMARY: read_failsafe_summary,
}

Suites = dict[Report, Suite]


@dataclass(frozen=True)
class BuildResults:
    """`reports` are the files that the results come from, and `failing` those of them that hold a failure."""

    results: Results | None = None
    reports: list[Report] = field(default_factory=list)
    failing: list[Report] = field(default_factory=list)


def read_results(found: Found, layout: Layout, edits: Edits, notes: Notes, run_start: float) -> BuildResults:
    """`run_start` is when the last run began, or 0 where no recording tells."""
    suites = {}
    unreadable = list(found.unreadable)
    for report in found.reports:
        if suite := notes.unless_damaged(partial(_READERS[report.format], report.path), chosen=report.chosen):
            suites[report] = suite
        else:
            unreadable.append(report.path)
    suites = _of_last_run(suites, edits, notes, run_start)
    results = settle(_in_order_run(suites), layout)
    crashes = list(_reported_crashes(suites, notes))
    if unreadable and not results.failures:
        crashes.append(messages.UNREADABLE_RESULTS.note(notes.names(unreadable)))
    if not (results.failures or crashes):
        crashes = _unreported_crashes(found, suites, layout, notes)
    if suites and not (crashes or results.failures or results.passed or results.flaky):
        where = notes.names(report.path for report in suites)
        crashes = [messages.NO_TEST_RAN.note(where)]
    if not (suites or crashes):
        return BuildResults()
    if results.failures or results.flaky or crashes:
        settings = {setting for suite in suites.values() for setting in suite.settings}
        results = replace(results, secrets=frozenset(secrets_in_settings(settings)))
    failing = [report for report, suite in suites.items() if suite.has_failed_entry]
    return BuildResults(replace(results, crashes=tuple(sorted(set(crashes)))), list(suites), failing)


def _in_order_run(suites: Suites) -> list[Suite]:
    """Surefire writes each report as its class ends. Gradle writes a task's reports together, with timestamps."""
    finished = {report.path.parent: report.modified for report in sorted(suites, key=lambda report: report.modified)}

    def position(report: Report) -> tuple[float, Path, str, float]:
        return finished[report.path.parent], report.path.parent, suites[report].timestamp, report.modified

    return [suites[report] for report in sorted(suites, key=position)]


def _of_last_run(suites: Suites, edits: Edits, notes: Notes, run_start: float) -> Suites:
    spans = {r.path: Span(r.modified - s.seconds, r.modified, frozenset(s.classes)) for r, s in suites.items()}
    before_recording = {path for path, span in spans.items() if span.end + 1 < run_start}
    old = left_over(spans, edits) | before_recording
    if not old:
        return suites
    # Gradle does not run a passing task again while its inputs stand, so a whole folder of old passes still holds.
    in_doubt = {r.path.parent for r, s in suites.items() if r.path not in old or s.has_failed_entry or s.crashes}
    doubted = {report for report in suites if report.path in old and report.path.parent in in_doubt}
    run_again = {span.classes for path, span in spans.items() if span.classes and path not in old}

    def is_outdated(report: Report) -> bool:
        is_replaced = report.path in before_recording or spans[report.path].classes in run_again
        return not report.chosen and (is_replaced or edits.any_after(report.modified))

    dropped = set(filter(is_outdated, doubted))
    notes.left_from_an_earlier_run([r.path for r in dropped], [r.path for r in doubted - dropped])
    return {report: suite for report, suite in suites.items() if report not in dropped}


def _reported_crashes(suites: Suites, notes: Notes) -> Iterator[str]:
    with_failures = {report.path.parent for report, suite in suites.items() if suite.has_failed_entry}
    for report, suite in suites.items():
        for crash in suite.crashes:
            yield str(FltoolError(notes.name(report.path), crash.problem, crash.remedy))
        if suite.announced and not suite.crashes:
            is_summary = report.format is Format.FAILSAFE_SUMMARY
            if not (report.path.parent in with_failures if is_summary else suite.entries):
                yield messages.REPORTS_MISSING.note(notes.name(report.path))


def _unreported_crashes(found: Found, suites: Suites, layout: Layout, notes: Notes) -> list[str]:
    run_start = min((report.modified - suite.seconds for report, suite in suites.items()), default=0.0)
    if deaths := list(dead_forks(found.neighbours, run_start - SLACK, notes)):
        return deaths
    return [] if found.is_named else list(unreported_tests(layout, list(suites.values()), notes))
