"""The `fltool` command: picks the subcommand and turns expected errors into exit status 2."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from fltool import __version__
from fltool.errors import FltoolError

COMMANDS = {
    "localize": "explain a build that has failed, or an issue",
    "run": "run a build, and prove what broke it if it fails",
    "comment": "post a JSON result on its pull request",
    "doctor": "show what fltool finds here, and how to give it more",
    "keep": "keep a failed build and its fault as a training case",
    "seed": "make simulated training cases by seeding faults into a copy of a project",
    "train": "train the models and write a checkpoint",
    "export": "turn a checkpoint into an ONNX model folder",
    "evaluate": "measure accuracy on labelled cases",
}


def build_parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="fltool", description="Says what broke a Java build, and proves it by undoing part of the change."
    )
    parser.add_argument("--version", action="version", version=f"fltool {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == chosen:
            module = import_module(f"fltool.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(execute=module.execute)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    # A run makes many objects and next to no garbage cycles, so frequent collections only cost time.
    gc.set_threshold(500_000)
    words = list(sys.argv[1:] if argv is None else argv)
    if argv is None:
        # The last collection, at exit, would visit every object of numpy and ONNX Runtime.
        atexit.register(gc.freeze)
        if words[:1] in (["localize"], ["run"]) and "OPENBLAS_NUM_THREADS" not in os.environ:
            # Idle BLAS threads spin on the cores that parse. Unlike `os.environ`, this is not passed to a build.
            os.putenv("OPENBLAS_NUM_THREADS", "1")
    arguments = build_parser(words[0] if words else None).parse_args(words)
    try:
        return int(arguments.execute(arguments))
    except FltoolError as error:
        from fltool.reports.safety import safe_for_log

        print(safe_for_log(f"fltool: error: {error}"), file=sys.stderr)
        return 2
    except BrokenPipeError:
        # As after `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
