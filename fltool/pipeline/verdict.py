"""Holding the reports to the way in which the build is known to have ended."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fltool.domain.evidence import Evidence, Level, Sources
from fltool.domain.ranking import Ranking, Status
from fltool.errors import FltoolError
from fltool.inputs.discovery import RESULTS, discover, usual_files
from fltool.inputs.gather import gather
from fltool.inputs.notes import Notes
from fltool.inputs.recording.format import parse_recording
from fltool.inputs.recording.verdicts import judge
from fltool.pipeline.request import FinishedBuild, Request
from fltool.project.layout import survey

NO_TEST_FAILED = "The build did not pass, but no test is known to have failed. The cause is in the build's log."


def read_finished_build(request: Request, build: FinishedBuild, when_red: Callable[[Sources], None]) -> Evidence:
    """Where the build's start is known, only what it wrote counts."""
    root = request.root
    if build.started is None:
        return gather(root, request.coverage, request.results, None if build.passed else when_red)
    if any(_shows_trouble(path, build) for path in build.recordings):
        return gather(root, (*map(str, build.recordings), *request.coverage), request.results, when_red)
    layout = survey(root)
    if build.passed:
        return Evidence(layout.sources, judge([parse_recording(path) for path in build.recordings]).results())
    # Tests that the recorder cannot follow, such as those in a container, may still have left reports.
    reports = discover(usual_files(layout), RESULTS, Notes(root)).reports
    results = request.results or [str(report.path) for report in reports if report.modified >= build.started]
    if not results:
        return Evidence(layout.sources)
    evidence = gather(root, request.coverage, results, when_red)
    note = "The recorder did not see the failing tests, so their reports were used. `fltool doctor` lists the causes."
    return replace(evidence, notes=(*evidence.notes, note)) if evidence.failures else evidence


def without_a_failing_test(request: Request, evidence: Evidence) -> Ranking | None:
    """The whole answer, for a finished build in which no test is known to have failed or died."""
    build, results = request.build, evidence.results
    if not build or request.issue_only or (results and (results.failures or results.crashes)):
        return None
    level = Level.RECORDED if build.recordings else Level.RESULTS
    passed = len(results.passed) if results else 0
    ranking = Ranking(Status.NO_FAILURES, level, request.ranker, "cpu", passed=passed, notes=evidence.notes)
    if not build.passed:
        return replace(ranking, status=Status.ABSTAINED, abstention=NO_TEST_FAILED)
    if build.started is None and results is None:
        remedy = " ".join([*evidence.notes, "Put this step after the build, or set `root` or `results`"])
        raise FltoolError(request.root.absolute(), "no test results were found", remedy)
    return None if results and results.flaky else ranking


def _shows_trouble(recording: Path, build: FinishedBuild) -> bool:
    scopes = parse_recording(recording).scopes
    return any(scope.failed or (scope.outcome is None and not build.passed) for scope in scopes)
