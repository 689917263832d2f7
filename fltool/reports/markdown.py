"""The Markdown comment. Whatever a template prints is escaped, unless one of our filters has made it Markdown."""

import re
from collections.abc import Callable
from pathlib import Path

from jinja2 import Undefined

from fltool.domain.ranking import Ranking
from fltool.errors import reports as messages
from fltool.reports import markdown_text
from fltool.reports.templating import fill, sandbox, variables

LARGEST_COMMENT = 62_000
"""In bytes. GitHub takes 65,536 characters, and `fltool comment` adds a marker and a footer."""

SECTIONS = (
    *("more", "flaky", "failures", "files", "groups", "table", "evidence", "excerpt", "reasons"),
    *("patch", "runs", "command", "diff", "edits", "failure"),
)
"""In the order in which they are dropped from a comment that is too long."""

FILTERS: dict[str, Callable[..., str]] = {
    "block": markdown_text.block,
    "cell": markdown_text.cell,
    "code": markdown_text.code,
    "linked": markdown_text.linked,
}


def to_markdown(ranking: Ranking, template: Path | None = None) -> str:
    environment = sandbox(FILTERS, finalize=_printed)
    for dropped in range(len(SECTIONS) + 1):
        values = {**variables(ranking), "sections": SECTIONS[dropped:], "shortened": dropped > 0}
        comment = re.sub(r"\n{3,}", "\n\n", fill(environment, "comment.md.j2", template, values)).strip()
        if len(comment.encode()) <= LARGEST_COMMENT:
            return comment
    raise messages.COMMENT_TOO_LONG.error(template or "the comment", limit=LARGEST_COMMENT)


def _printed(value: object) -> object:
    return value if isinstance(value, Undefined | int | float) else markdown_text.prose(value)
