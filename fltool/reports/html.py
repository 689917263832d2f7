"""One offline page. It has no script and loads nothing, and its content security policy holds it to that."""

import re
from base64 import b64encode
from pathlib import Path

from markupsafe import Markup, escape

from fltool.domain.ranking import Ranking, Suspect
from fltool.reports.excerpt import Row, source_rows
from fltool.reports.templating import fill, sandbox, variables

SHADES = 5


def to_html(ranking: Ranking, template: Path | None = None) -> str:
    environment = sandbox(
        {"as_download": as_download, "shaded_rows": shaded_rows, "with_code": with_code}, autoescape=True
    )
    return fill(environment, "report.html.j2", template, variables(ranking))


def shaded_rows(suspect: Suspect) -> list[tuple[Row, int, float | None]]:
    """Each line of source with its shade, from 0 to SHADES, and its suspicion if it has one."""
    scores = dict(suspect.line_scores)
    rows = []
    for row in source_rows(suspect):
        score = scores.get(row.number)
        strength = float(row.marked) if score is None else min(max(score, 0.0), 1.0)
        rows.append((row, round(strength * SHADES), score))
    return rows


def as_download(patch: str) -> str:
    """An address that holds the patch byte for byte, whatever its encoding and line ends."""
    return "data:text/x-diff;base64," + b64encode(patch.encode(errors="surrogateescape")).decode()


def with_code(text: str) -> Markup:
    """Shows a phrase in backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))
