"""`fltool comment`: post a JSON result on its pull request."""

import argparse
from pathlib import Path

from fltool.github.event import current_event
from fltool.github.publish import Publisher
from fltool.github.repository import find_repository, trust_workspace
from fltool.github.stored_results import post


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("result", type=Path, metavar="RESULT.json", help="a JSON result, or a folder of them")
    parser.add_argument("--key", default="", help="one comment is kept for each key (default: the workflow and job)")
    parser.add_argument(
        "--pull-request", type=_number, default=0, metavar="N", help="where to comment (default: the workflow's)"
    )
    parser.add_argument("--template", type=Path, metavar="FILE", help="a Jinja template for the comment")


def execute(arguments: argparse.Namespace) -> int:
    root, event = Path(), current_event()
    trust_workspace(root)
    publisher = Publisher(
        event, find_repository(root), arguments.pull_request, arguments.template, build_passed=event.relays_a_green_run
    )
    post(publisher, arguments.result, arguments.key)
    return 0


def _number(text: str) -> int:
    if not text.removeprefix("#").isdecimal():
        raise argparse.ArgumentTypeError("give the pull request's number")
    return int(text.removeprefix("#"))
