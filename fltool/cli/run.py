"""`fltool run`: records a build, localizes if its tests failed, and exits as the build did."""

import argparse
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from fltool.cli.localize import add_arguments as add_localize_arguments
from fltool.cli.localize import check_arguments, localize, write_report
from fltool.errors import FltoolError
from fltool.errors import recording as messages
from fltool.execution.process import MARK, Interrupted, callers_environment, run_build
from fltool.execution.recorder import KEPT, Recorder, recorder_for, say, say_not_recorded
from fltool.execution.tools import tool_of, working_folder
from fltool.pipeline import FinishedBuild
from fltool.project.layout import survey

_FILE_CLOCK_LAG = 0.02


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_localize_arguments(parser)
    parser.add_argument(
        "--every-jvm", action="store_true", help="load the recorder into every JVM, for Ant and other launchers"
    )
    parser.add_argument("build", nargs=argparse.REMAINDER, metavar="-- COMMAND", help="the build, such as `mvn test`")


def execute(arguments: argparse.Namespace) -> int:
    command = arguments.build[1:] if arguments.build[:1] == ["--"] else arguments.build
    if not command:
        raise messages.NO_COMMAND.error("fltool run")
    check_arguments(arguments)
    with ExitStack() as stack:
        recorder = None
        try:
            recorder = stack.enter_context(recorder_for(survey(Path(arguments.root)).sources))
            with suppress(OSError):
                recorder.discard_earlier()
        except Exception as error:
            say_not_recorded(error)
        try:
            status = _build_and_report(arguments, command, recorder)
        except Interrupted as interruption:
            status = 128 + interruption.number
        if recorder:
            with _harmlessly():
                _keep(recorder)
    _drop_unwritten_output()
    return status


def _build_and_report(arguments: argparse.Namespace, command: list[str], recorder: Recorder | None) -> int:
    # A program that reads our report must not get the build's log with it.
    log = sys.stderr if arguments.format != "text" and not arguments.output else None
    folder = Path()
    with suppress(OSError):
        folder = working_folder(command, Path(arguments.root))
    if recorder:
        status = recorder.run(command, tool_of(command), folder, log, every_jvm=arguments.every_jvm)
    else:
        started = time.time() - _FILE_CLOCK_LAG
        status = run_build(command, folder, {**callers_environment(), MARK: os.urandom(8).hex()}, log, None)
    with _harmlessly():
        if recorder:
            recordings = tuple(recorder.recordings)
            build = FinishedBuild(status == 0, recorder.started, tuple(command), recordings, recorder.folder)
        else:
            build = FinishedBuild(status == 0, started, tuple(command))
        is_expected = arguments.format != "text" or arguments.output
        if status or is_expected or (recorder and recorder.saw_a_failure):
            ranking = localize(arguments, build)
            write_report(ranking, arguments)
            if recorder and ranking.failures and not build.recordings and not arguments.every_jvm:
                say(messages.NO_TEST_JVM.note("fltool"))
    return status


@contextmanager
def _harmlessly() -> Iterator[None]:
    """Not even a fault in fltool may change the build's exit status."""
    try:
        yield
    except BrokenPipeError:
        pass
    except (FltoolError, OSError) as error:
        from fltool.reports.safety import safe_for_log

        say(safe_for_log(f"fltool: error: {error}"))
    except Exception:
        say(traceback.format_exc())


def _keep(recorder: Recorder) -> None:
    try:
        recorder.keep()
    except OSError as error:
        raise messages.NOT_KEPT.error(KEPT, reason=error.strerror) from error


def _drop_unwritten_output() -> None:
    """If Python fails to flush a full or closed stream as it ends, it exits with 120."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
