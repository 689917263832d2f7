"""The terminal view of a red build. Everything is handed to rich as `Text`, so nothing is read as markup."""

import shutil
from collections.abc import Iterator
from io import StringIO

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from fltool.domain.ranking import FailedTest, Ranking, Status, Suspect
from fltool.reports import wording
from fltool.reports.excerpt import excerpt, gutters

WIDTH_IN_LOGS = 120
FAILURES_SHOWN = 5
GROUPS_SHOWN = 5
FILES_SHOWN = 10
REASONS_IN_TABLE = 2
LONGEST_TABLE = 50
"""rich takes about a millisecond a row, so longer lists are printed as plain lines."""

STRENGTH_STYLES = {"strong": "bold green", "possible": "bold yellow", "weak": "yellow", "unrated": "bold"}


def to_terminal(ranking: Ranking, colour: bool) -> str:
    output = StringIO()
    width = max(shutil.get_terminal_size((WIDTH_IN_LOGS, 24)).columns, 40)
    console = Console(
        file=output,
        width=width,
        force_terminal=colour,
        color_system="standard" if colour else None,
        legacy_windows=False,
    )
    for section in _sections(ranking):
        for part in section:
            # Bare text is left for the terminal to wrap, which keeps paths clickable and commands ready to copy.
            console.print(part, soft_wrap=isinstance(part, Text))
        if section:
            console.line()
    return "\n".join(line.rstrip() for line in output.getvalue().split("\n"))


def _sections(ranking: Ranking) -> Iterator[list[RenderableType]]:
    opening, name = wording.headline(ranking)
    heading = Text.assemble((opening[0].upper() + opening[1:], "bold"), " ", (name, "bold cyan"))
    summary = " ".join(filter(None, [wording.tally(ranking), wording.sentence(ranking.abstention)]))
    yield [heading, Text(summary)] if summary else [heading]
    if ranking.status is Status.RANKED:
        if ranking.suspects:
            yield from _best_suspect(ranking.suspects)
        if len(ranking.suspects) > 1:
            yield [_table(ranking.suspects) if len(ranking.suspects) <= LONGEST_TABLE else _list(ranking.suspects)]
        yield list(_groups(ranking))
        if ranking.files and (wording.is_from_text(ranking) or not ranking.suspects):
            files = enumerate(ranking.files[:FILES_SHOWN], 1)
            yield [Text("Files", "bold"), *(Text(f"{rank:>3}  {wording.one_line(file.path)}") for rank, file in files)]
    yield list(_failures("Failed", ranking.failures))
    yield list(_failures("Flaky", ranking.flaky))
    yield list(_evidence(ranking))


def _best_suspect(suspects: tuple[Suspect, ...]) -> Iterator[list[RenderableType]]:
    best, lead = suspects[0], wording.lead(suspects)
    yield [
        Text(lead.verdict, STRENGTH_STYLES[lead.strength]),
        *(Text(f"  - {wording.one_line(reason)}") for reason in best.reasons),
    ]
    rows = excerpt(best)
    yield [
        Text(f"{wording.one_line(best.path)}:{wording.best_line(best)}", "cyan"),
        *(
            Text.assemble((gutter, "bold red" if row.marked else "dim"), (row.text, "bold" if row.marked else ""))
            for gutter, row in zip(gutters(rows), rows, strict=True)
        ),
    ]


def _table(suspects: tuple[Suspect, ...]) -> Table:
    rated = wording.is_rated(suspects)
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("Confidence" if rated else "Score", justify="right", no_wrap=True)
    table.add_column("Suspect", overflow="fold")
    table.add_column("Why", overflow="fold")
    for rank, suspect in enumerate(suspects, 1):
        name = Text.assemble((wording.title(suspect), "cyan"), "\n", (wording.place(suspect), "dim"))
        reasons = Text("; ".join(map(wording.one_line, suspect.reasons[:REASONS_IN_TABLE])))
        table.add_row(Text(str(rank)), Text(wording.measure(suspect, rated)), name, reasons)
    return table


def _list(suspects: tuple[Suspect, ...]) -> Text:
    rated = wording.is_rated(suspects)
    lines = (
        f"{rank:>5}  {wording.measure(suspect, rated):>6}  {wording.title(suspect)}  {wording.place(suspect)}"
        for rank, suspect in enumerate(suspects, 1)
    )
    return Text("\n".join(lines))


def _groups(ranking: Ranking) -> Iterator[RenderableType]:
    if ranking.groups:
        yield Text(f"The failures seem to have {len(ranking.groups)} separate causes", "bold")
    for group in ranking.groups[:GROUPS_SHOWN]:
        others = f" and {len(group.tests) - 1:,} more" if len(group.tests) > 1 else ""
        yield Text(f"  {''.join(map(wording.short_test, group.tests[:1]))}{others}")
        for best in group.suspects[:1]:
            verdict = wording.lead(group.suspects).verdict
            yield Text.assemble("    ", (wording.title(best), "cyan"), f"  {wording.place(best)}  {verdict}")


def _failures(heading: str, failures: tuple[FailedTest, ...]) -> Iterator[RenderableType]:
    for failure in failures[:FAILURES_SHOWN]:
        yield Text.assemble((heading, "bold red"), " ", wording.short_test(failure.test))
        if lines := wording.failure_lines(failure):
            yield Padding(Text("\n".join(lines), "dim"), (0, 0, 0, 2))
    if len(failures) > FAILURES_SHOWN:
        yield Text(f"… and {len(failures) - FAILURES_SHOWN:,} more")


def _evidence(ranking: Ranking) -> Iterator[RenderableType]:
    yield Text(wording.provenance(ranking), "bold")
    for item in ranking.evidence:
        yield Text(f"  - {wording.one_line(item)}", "dim")
    for note in ranking.notes:
        yield Text.assemble(("Note: ", "yellow"), wording.sentence(note))
    if ranking.advice:
        yield Text.assemble(("Next step: ", "bold"), wording.sentence(ranking.advice))
