"""`fltool run`: records a build, localizes if its tests failed, and exits as the build did."""

import argparse
import sys
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fltool.builds.process import Interrupted
from fltool.builds.recorder import KEPT, Recorder, recorder_for
from fltool.builds.tools import tool_of, working_folder
from fltool.cli.localize import add_arguments as add_localize_arguments
from fltool.cli.localize import localize, write_report
from fltool.domain.evidence import Level
from fltool.domain.ranking import Ranking, Status
from fltool.errors import FltoolError
from fltool.readers.layout import Layout, survey
from fltool.readers.recording_format import parse_recording

_NO_TEST_FAILED = "The build failed, but no test did. The cause is in the build's own output."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_localize_arguments(parser)
    parser.add_argument("build", nargs=argparse.REMAINDER, metavar="-- COMMAND", help="the build, such as `mvn test`")


def execute(arguments: argparse.Namespace) -> int:
    command = arguments.build[1:] if arguments.build[:1] == ["--"] else arguments.build
    if not command:
        raise FltoolError("fltool run", "there is no build command", "Give one, as in `fltool run -- mvn test`")
    layout = survey(Path(arguments.root))
    # A program that reads our report must not get the build's log with it.
    log = sys.stderr if arguments.format != "text" and not arguments.output else None
    with recorder_for(layout.sources) as recorder:
        with suppress(OSError):
            recorder.discard_earlier()
        try:
            status = recorder.run(command, tool_of(command), working_folder(command, layout.sources.root), log)
            _report_safely(arguments, layout, recorder, status)
        except Interrupted as interruption:
            status = 128 + interruption.number
        _keep(recorder)
    return status


def _report_safely(arguments: argparse.Namespace, layout: Layout, recorder: Recorder, status: int) -> None:
    """Not even a fault in fltool may change the build's exit status."""
    try:
        if ranking := _ranking(arguments, layout, recorder, status):
            write_report(ranking, arguments)
    except FltoolError as error:
        print(f"fltool: error: {error}", file=sys.stderr)
    except Exception:
        traceback.print_exc()


def _ranking(arguments: argparse.Namespace, layout: Layout, recorder: Recorder, status: int) -> Ranking | None:
    """None for a green build, unless a file or a program expects a report."""
    recordings = recorder.recordings
    if recorder.saw_a_failure or (status and any(map(_shows_trouble, recordings))):
        arguments.coverage = [*map(str, recordings), *(arguments.coverage or ())]
        return localize(arguments)
    level = Level.RECORDED if recordings else Level.RESULTS
    if status:
        return _from_new_reports(arguments, layout, recorder.started) or Ranking(
            Status.ABSTAINED, level, arguments.ranker, "cpu", abstention=_NO_TEST_FAILED
        )
    if arguments.format == "text" and not arguments.output:
        return None
    from fltool.readers.recording_verdicts import judge

    passed = len(judge([parse_recording(path) for path in recordings]).passing)
    return Ranking(Status.NO_FAILURES, level, arguments.ranker, "cpu", passed=passed)


def _shows_trouble(path: Path) -> bool:
    return any(scope.failed or scope.outcome is None for scope in parse_recording(path).scopes)


def _from_new_reports(arguments: argparse.Namespace, layout: Layout, started: float) -> Ranking | None:
    """Tests that the recorder cannot follow, such as those in a container, may still have left reports."""
    from fltool.readers.discovery import RESULTS, discover, usual_files
    from fltool.readers.notes import Notes

    if not arguments.results:
        reports = discover(usual_files(layout), RESULTS, Notes(layout.sources.root)).reports
        arguments.results = [str(report.path) for report in reports if report.modified >= started]
    ranking = localize(arguments) if arguments.results else None
    if ranking is None or ranking.status is Status.NO_FAILURES:
        return None
    note = "The recorder did not see the failing tests, so their reports were used. `fltool doctor` lists the causes."
    return replace(ranking, notes=(*ranking.notes, note))


def _keep(recorder: Recorder) -> None:
    try:
        recorder.keep()
    except OSError as error:
        print(f"fltool: the recordings were not kept in {KEPT}: {error.strerror}", file=sys.stderr)
