"""Posting results that another job stored, as for a pull request from a fork."""

from pathlib import Path

from fltool.errors import github as messages
from fltool.github.publish import Publisher
from fltool.github.runner import set_outputs
from fltool.reports.json_result import read_result

MOST_RESULTS = 20


def post(publisher: Publisher, given: Path, chosen_key: str) -> None:
    """Every result is checked before the first is posted."""
    rankings = {path: read_result(path) for path in _result_files(given)}
    for path, ranking in rankings.items():
        key = chosen_key or publisher.event.default_key()
        if given.is_dir() or (publisher.event.is_relayed and not chosen_key):
            key = f"{key} / {path.stem}".removeprefix(" / ")
        set_outputs({"comment-url": publisher.publish(ranking, key, str(path))})


def _result_files(given: Path) -> list[Path]:
    """A folder is usually an unpacked artifact, so no link in it is followed and its size is bounded."""
    if not given.is_dir():
        return [given]
    files = sorted(path for path in given.glob("*.json") if path.is_file() and not path.is_symlink())
    if not files:
        raise messages.NO_STORED_RESULT.error(given)
    if len(files) > MOST_RESULTS:
        raise messages.TOO_MANY_RESULTS.error(given, most=MOST_RESULTS)
    return files
