"""The one way from a ranking to text. Each format is imported on demand, since imports outweigh rendering."""

from pathlib import Path

from fltool.domain.ranking import Ranking
from fltool.errors import reports as messages
from fltool.reports.safety import safe_ranking, without_commands

FORMATS = ("text", "markdown", "json", "html", "sarif", "patch")


def render(ranking: Ranking, format: str, template: Path | None = None, *, colour: bool = False) -> str:
    """The whole report, ending in a newline. `template` replaces the HTML page, or else the Markdown comment.

    Text is for a terminal or a log, and shows failures in full but for known secrets. The other formats get
    published, and are made from the `publishable` ranking. The format "patch" is empty without a tested patch, and
    is exact when encoded with `errors="surrogateescape"`.
    """
    if format not in FORMATS:
        raise messages.NO_SUCH_FORMAT.error("--format", format=format, formats=", ".join(FORMATS))
    if template and format in ("json", "sarif", "patch"):
        raise messages.FORMAT_WITHOUT_TEMPLATE.error("--template", format=format)
    if format == "text" and not template:
        from fltool.reports.terminal import to_terminal

        return _finished(to_terminal(safe_ranking(ranking), colour))
    from fltool.reports.publishing import publishable

    if format == "patch":
        from fltool.reports.patches import tested_patches

        return tested_patches(publishable(ranking))
    return _finished(_render(publishable(ranking), format, template))


def _finished(report: str) -> str:
    return without_commands(report).rstrip("\n") + "\n"


def _render(ranking: Ranking, format: str, template: Path | None) -> str:
    if format == "json":
        from fltool.reports.json_result import to_json

        return to_json(ranking)
    if format == "sarif":
        from fltool.reports.sarif import to_sarif

        return to_sarif(ranking)
    if format == "html":
        from fltool.reports.html import to_html

        return to_html(ranking, template)
    from fltool.reports.markdown import to_markdown

    return to_markdown(ranking, template)
