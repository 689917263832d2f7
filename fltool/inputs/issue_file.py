"""An issue saved as text or Markdown. Its first line is the title."""

import re
from pathlib import Path

from fltool.domain import limits
from fltool.domain.evidence import Issue
from fltool.errors import reading as messages
from fltool.inputs.text_files import open_text, printable

_HEADING_MARK = re.compile(r"^#{1,6}(?:\s+|$)")
_UNDERLINE = re.compile(r"={3,}[ \t]*(?:\n|$)")


def read_issue(path: Path) -> Issue:
    with open_text(path) as file:
        text = file.read(limits.ISSUE_CHARACTERS + 1)
    if len(text) > limits.ISSUE_CHARACTERS:
        raise limits.over_limit(path, "characters", limits.ISSUE_CHARACTERS)
    if "\0" in text[:200]:
        raise messages.ISSUE_NOT_TEXT.error(path)
    first_line, _, body = printable(text).partition("\n")
    if underline := _UNDERLINE.match(body):
        body = body[underline.end() :]
    issue = Issue(" ".join(_HEADING_MARK.sub("", first_line).split()), body.strip(), label=path.name)
    if not (issue.title or issue.body):
        raise messages.ISSUE_EMPTY.error(path)
    return issue
