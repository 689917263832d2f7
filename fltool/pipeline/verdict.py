"""Holding the reports to the way in which the build is known to have ended."""

from collections.abc import Callable
from dataclasses import replace

from fltool.domain.evidence import Evidence, Level, Sources
from fltool.domain.ranking import Ranking, Status
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs.gather import gather
from fltool.inputs.recording.format import parse_recordings
from fltool.inputs.recording.verdicts import judge
from fltool.pipeline.causes import with_causes
from fltool.pipeline.request import FinishedBuild, Request
from fltool.pipeline.triage import abstained, tally
from fltool.project.layout import survey


def read_finished_build(request: Request, build: FinishedBuild, when_red: Callable[[Sources], None]) -> Evidence:
    """Where the build's start is known, only what it wrote counts."""
    root = request.root
    if build.started is None:
        return gather(root, request.coverage, request.results, None if build.passed else when_red)
    recordings = parse_recordings(build.recordings)
    verdicts = judge(recordings, build_passed=build.passed)
    if build.passed and not verdicts.failing:
        return Evidence(survey(root).sources, verdicts.results())
    if verdicts.failing or verdicts.flaky or any(recording.unfinished for recording in recordings):
        coverage = (*map(str, build.recordings), *request.coverage)
        evidence = _written_since(build.started, replace(request, coverage=coverage), when_red)
        remark = messages.FAILURES_IGNORED if build.passed else None
    else:
        # Tests that the recorder cannot follow, such as those in a container, may still have left reports.
        evidence = _written_since(build.started, request, when_red)
        remark = messages.NOT_RECORDED
    return replace(evidence, notes=(*evidence.notes, remark.text())) if remark and evidence.failures else evidence


def without_a_failing_test(request: Request, evidence: Evidence) -> Ranking | None:
    """The whole answer, for a finished build in which no test is known to have failed or died."""
    build, results = request.build, evidence.results
    if not build or request.issue_only or (results and (results.failures or results.crashes)):
        return None
    if build.passed and build.started is None and results is None:
        notes = "".join(f"{note} " for note in evidence.notes)
        raise messages.NO_RESULTS_OF_THE_BUILD.error(request.root.absolute(), notes=notes)
    level = Level.RECORDED if build.recordings else Level.RESULTS
    ranking = replace(tally(evidence, request.ranker), status=Status.NO_FAILURES, level=level)
    return with_causes(ranking if build.passed else abstained(ranking, messages.NO_TEST_FAILED.text()), evidence)


def _written_since(started: float, request: Request, when_red: Callable[[Sources], None]) -> Evidence:
    """A build that stops early never writes the files that the user named, which is no mistake of theirs."""
    try:
        return gather(request.root, request.coverage, request.results, when_red, since=started)
    except FltoolError as error:
        if error.where not in (*request.coverage, *request.results):
            raise
        coverage = tuple(named for named in request.coverage if named != error.where)
        results = tuple(named for named in request.results if named != error.where)
        evidence = _written_since(started, replace(request, coverage=coverage, results=results), when_red)
        return replace(evidence, notes=(str(error), *evidence.notes))
