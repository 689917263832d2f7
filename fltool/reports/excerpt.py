"""The few lines of a suspect that are worth showing."""

from textwrap import dedent
from typing import NamedTuple

from fltool.domain.ranking import Suspect
from fltool.reports.safety import shorten
from fltool.reports.wording import LINE_WIDTH

WHOLE_METHOD = 12
CONTEXT = 2
MARKED_LINES = 3


class Row(NamedTuple):
    """A line of source, or a gap between two, which has the number 0."""

    number: int
    text: str
    marked: bool


def source_rows(suspect: Suspect) -> list[Row]:
    lines = dedent("\n".join(line.expandtabs(4).rstrip() for line in suspect.source)).split("\n")
    # Marks on most lines of a short method would point at none of them.
    marked = suspect.lines[: min(MARKED_LINES, max(len(lines) // 4, 1))]
    numbered = enumerate(lines if suspect.source else [], suspect.start_line)
    return [Row(number, text, number in marked) for number, text in numbered]


def excerpt(suspect: Suspect) -> list[Row]:
    """A short method whole; of a long one the first line, and the likeliest lines with their neighbours."""
    rows = [row._replace(text=shorten(row.text, LINE_WIDTH)) for row in source_rows(suspect)]
    if len(rows) <= WHOLE_METHOD:
        return rows
    marked = [row.number for row in rows if row.marked]
    shown = {suspect.start_line, *(line + offset for line in marked for offset in range(-CONTEXT, CONTEXT + 1))}
    if not marked:
        shown.update(range(suspect.start_line, suspect.start_line + WHOLE_METHOD // 2))
    # A gap of one line takes as much room as the line.
    shown.update([line + 1 for line in shown if line + 2 in shown])
    kept: list[Row] = []
    for row in rows:
        if row.number in shown:
            kept.append(row)
        elif kept[-1].number:
            kept.append(Row(0, "", False))
    return kept


def gutters(rows: list[Row]) -> list[str]:
    """The mark and line number that go before each row, all of one width."""
    width = len(str(max((row.number for row in rows), default=0)))
    return [f"{'>' if row.marked else ' '} {row.number or '…':>{width}} | " for row in rows]


def listing(suspect: Suspect) -> list[str]:
    rows = excerpt(suspect)
    return [(gutter + row.text).rstrip() for gutter, row in zip(gutters(rows), rows, strict=True)]
