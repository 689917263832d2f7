"""The one way from a ranking to text. Each format is imported on demand, since imports outweigh rendering."""

from pathlib import Path

from fltool.domain.ranking import Ranking
from fltool.errors import reports as messages
from fltool.reports.safety import safe_ranking, without_commands

FORMATS = ("text", "markdown", "json", "html", "sarif")


def render(ranking: Ranking, format: str, template: Path | None = None, *, colour: bool = False) -> str:
    """The whole report, ending in a newline. `template` replaces the HTML page, or else the Markdown comment."""
    if format not in FORMATS:
        raise messages.NO_SUCH_FORMAT.error("--format", format=format, formats=", ".join(FORMATS))
    if template and format in ("json", "sarif"):
        raise messages.FORMAT_WITHOUT_TEMPLATE.error("--template", format=format)
    return without_commands(_render(safe_ranking(ranking), format, template, colour)).rstrip("\n") + "\n"


def _render(ranking: Ranking, format: str, template: Path | None, colour: bool) -> str:
    if format == "json":
        from fltool.reports.json_result import to_json

        return to_json(ranking)
    if format == "sarif":
        from fltool.reports.sarif import to_sarif

        return to_sarif(ranking)
    if format == "html":
        from fltool.reports.html import to_html

        return to_html(ranking, template)
    if format == "markdown" or template:
        from fltool.reports.markdown import to_markdown

        return to_markdown(ranking, template)
    from fltool.reports.text import to_text

    return to_text(ranking, colour)
