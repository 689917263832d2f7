"""`fltool run`: records a build, localizes if its tests failed, and exits as the build did."""

import argparse
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from fltool.cli.localize import add_arguments as add_localize_arguments
from fltool.cli.localize import localize, write_report
from fltool.errors import FltoolError
from fltool.execution.process import Interrupted
from fltool.execution.recorder import KEPT, Recorder, recorder_for
from fltool.execution.tools import tool_of, working_folder
from fltool.pipeline import FinishedBuild
from fltool.project.layout import survey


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
            is_expected = arguments.format != "text" or arguments.output
            if status or recorder.saw_a_failure or is_expected:
                recordings = tuple(recorder.recordings)
                build = FinishedBuild(status == 0, recorder.started, tuple(command), recordings, recorder.folder)
                _report_safely(arguments, build)
        except Interrupted as interruption:
            status = 128 + interruption.number
        _keep(recorder)
    return status


def _report_safely(arguments: argparse.Namespace, build: FinishedBuild) -> None:
    """Not even a fault in fltool may change the build's exit status."""
    try:
        write_report(localize(arguments, build), arguments)
    except FltoolError as error:
        print(f"fltool: error: {error}", file=sys.stderr)
    except Exception:
        traceback.print_exc()


def _keep(recorder: Recorder) -> None:
    try:
        recorder.keep()
    except OSError as error:
        print(f"fltool: the recordings were not kept in {KEPT}: {error.strerror}", file=sys.stderr)
