"""How much input fltool takes. Each limit lies well above real use; docs/cli.md lists them."""

from pathlib import Path

from fltool.errors import FltoolError
from fltool.errors import reading as messages

MB = 1_000_000

STREAMED_FILE_BYTES = 4000 * MB
LOADED_FILE_BYTES = 200 * MB
ISSUE_CHARACTERS = 1_000_000
DIFF_CHARACTERS = 100_000_000
XML_DEPTH = 100
XML_TAG_BYTES = 32 * MB
TESTS_IN_A_REPORT = 1_000_000
LINES_IN_A_REPORT = 10_000_000
TESTS_TIMES_LINES = 4_000_000_000
# A class file stores a line number in two bytes.
LINE_NUMBER = 65_535
TRACE_CHARACTERS = 4_000_000
TRACE_CHARACTERS_IN_A_REPORT = 200_000_000
THROWABLES_IN_A_TRACE = 200


def over_limit(path: Path, what: str, limit: int) -> FltoolError:
    return messages.OVER_LIMIT.error(path, limit=limit, what=what)


def check_size(path: Path, limit: int) -> None:
    if path.stat().st_size > limit:
        raise over_limit(path, "bytes", limit)
