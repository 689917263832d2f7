"""`fltool comment`: post a JSON result on its pull request."""

import argparse
from pathlib import Path

from fltool.errors import FltoolError
from fltool.github.event import current_event
from fltool.github.publish import Publisher
from fltool.github.repository import find_repository
from fltool.github.runner import set_outputs
from fltool.reports.json_result import read_result

MOST_RESULTS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("result", type=Path, metavar="RESULT.json", help="a JSON result, or a folder of them")
    parser.add_argument("--key", default="", help="one comment is kept for each key (default: the workflow and job)")
    parser.add_argument(
        "--pull-request", type=_number, default=0, metavar="N", help="where to comment (default: the workflow's)"
    )
    parser.add_argument("--template", type=Path, metavar="FILE", help="a Jinja template for the comment")


def execute(arguments: argparse.Namespace) -> int:
    publisher = Publisher(current_event(), find_repository(Path()), arguments.pull_request, arguments.template)
    post(publisher, arguments.result, arguments.key)
    return 0


def post(publisher: Publisher, given: Path, chosen_key: str) -> None:
    """Every result is checked before the first is posted."""
    rankings = {path: read_result(path) for path in _result_files(given)}
    for path, ranking in rankings.items():
        key = chosen_key or publisher.event.default_key()
        if given.is_dir() or (publisher.event.is_relayed and not chosen_key):
            key = f"{key} / {path.stem}".removeprefix(" / ")
        set_outputs({"comment-url": publisher.publish(ranking, key)})


def _result_files(given: Path) -> list[Path]:
    """A folder is usually an unpacked artifact, so no link in it is followed and its size is bounded."""
    if not given.is_dir():
        return [given]
    files = sorted(path for path in given.glob("*.json") if path.is_file() and not path.is_symlink())
    if not files:
        raise FltoolError(given, "holds no JSON result", "Download the artifacts into it with merge-multiple: true")
    if len(files) > MOST_RESULTS:
        raise FltoolError(given, f"holds more than {MOST_RESULTS} results", "Rank the shards together in one job")
    return files


def _number(text: str) -> int:
    if not text.removeprefix("#").isdecimal():
        raise argparse.ArgumentTypeError("give the pull request's number")
    return int(text.removeprefix("#"))
