"""Reads a build's result files, and says where they cannot be the whole truth."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from fltool.domain.evidence import Results
from fltool.readers.dead_forks import dead_forks
from fltool.readers.discovery import Report
from fltool.readers.failsafe_summary import read_failsafe_summary
from fltool.readers.formats import Format
from fltool.readers.junit_xml import read_junit_xml
from fltool.readers.layout import Resolver
from fltool.readers.notes import Notes
from fltool.readers.outcomes import Suite, settle
from fltool.readers.staleness import Edits, left_over
from fltool.readers.testng_xml import read_testng_xml

_READERS: dict[Format, Callable[[Path], Suite]] = {
    Format.JUNIT: read_junit_xml,
    Format.TESTNG: read_testng_xml,
    Format.FAILSAFE_SUMMARY: read_failsafe_summary,
}


@dataclass(frozen=True)
class BuildResults:
    """`reports` are the files that the results come from, and `failing` those of them that hold a failure."""

    results: Results | None = None
    reports: list[Report] = field(default_factory=list)
    failing: list[Path] = field(default_factory=list)


def read_results(
    reports: Sequence[Report], neighbours: Sequence[Path], resolver: Resolver, edits: Edits, notes: Notes
) -> BuildResults:
    """`neighbours` are the other files in the report folders, among which a dead JVM leaves its traces."""
    suites = {}
    for report in reports:
        if suite := notes.unless_damaged(partial(_READERS[report.format], report.path), chosen=report.chosen):
            suites[report] = suite
    suites = _of_last_run(suites, edits, notes)
    results = settle(suites.values(), resolver)
    crashes = [*_crashes(suites, notes), *dead_forks(neighbours, notes)]
    if not (results.failures or crashes):
        crashes += _reasons_not_to_trust_green(results, suites, notes)
    if not (suites or crashes):
        return BuildResults()
    failing = [report.path for report, suite in suites.items() if suite.has_failed_attempt]
    return BuildResults(replace(results, crashes=tuple(sorted(set(crashes)))), list(suites), failing)


def _of_last_run(suites: dict[Report, Suite], edits: Edits, notes: Notes) -> dict[Report, Suite]:
    old = left_over({r.path: (r.modified - suite.seconds, r.modified) for r, suite in suites.items()}, edits)
    written_again = {report.path.parent for report in suites if report.path not in old}
    troubled = {report.path.parent for report, suite in suites.items() if suite.has_failed_attempt or suite.crashes}
    # Gradle does not run a passing task again while nothing has changed, so a folder of old passes still holds.
    dropped = {r for r in suites if r.path in old and not r.chosen and r.path.parent in written_again | troubled}
    if dropped:
        where = notes.names(report.path for report in dropped)
        notes.add(where, "skipped, as left from an earlier run", "Clean the build before it runs the tests")
    if doubted := [report.path for report in suites if report.path in old and report.chosen]:
        notes.add(notes.names(doubted), "older than the other results, so perhaps from an earlier run", "Leave it out")
    return {report: suite for report, suite in suites.items() if report not in dropped}


def _crashes(suites: dict[Report, Suite], notes: Notes) -> Iterator[str]:
    with_failures = {report.path.parent for report, suite in suites.items() if suite.has_failed_attempt}
    for report, suite in suites.items():
        for crash in suite.crashes:
            yield notes.sentence(notes.name(report.path), crash, "Look for the cause in the build log")
        is_summary = report.format is Format.FAILSAFE_SUMMARY
        is_explained = report.path.parent in with_failures if is_summary else suite.attempts
        if suite.announced and not is_explained and not suite.crashes:
            yield notes.sentence(
                notes.name(report.path),
                "it counts failed tests, but their reports are missing",
                "Give the whole report folder",
            )


def _reasons_not_to_trust_green(results: Results, suites: dict[Report, Suite], notes: Notes) -> Iterator[str]:
    if notes.skipped:
        where = notes.names(Path(error.where) for error in notes.skipped)
        yield notes.sentence(where, "unreadable, so its tests may have failed", "Look for the cause in the build log")
    elif suites and not (results.passed or results.flaky):
        where = notes.names(report.path for report in suites)
        yield notes.sentence(where, "no test ran", "Check that the build got as far as running the tests")
