"""The text format. Lines are left for the terminal to wrap, which keeps paths clickable and commands ready to copy."""

import os
from collections.abc import Iterator
from textwrap import indent

from fltool.domain.cause import CauseKind
from fltool.domain.ranking import FailedTest, Ranking, Status, Suspect
from fltool.reports import wording
from fltool.reports.edit_leads import LEAD_CAVEAT, LEAD_STANDING, ShownLead, leads_label
from fltool.reports.excerpt import listing
from fltool.reports.explanation import Explanation, abstention, explanations, heading, notes_by_weight
from fltool.reports.patches import apply_command, diff_lines

CAUSES_SHOWN = 5
PLACES_SHOWN = 5
OTHERS_SHOWN = 10
USUAL_TOP = 10
"""Whoever asks for more suspects than this gets every one of them."""
PATCH_LINES = 40

PLAIN, BOLD, DIM, RED, GREEN, YELLOW, CYAN = "", "1", "2", "31", "32", "33", "36"
PROVEN, GUESSED = "1;7;32", "1;33"
DIFF_STYLES = {"+": GREEN, "-": RED, "@": DIM}

type Span = tuple[str, str]
"""A text and its style."""
type Line = list[Span]


def to_terminal(ranking: Ranking, colour: bool) -> str:
    is_coloured = colour and not os.environ.get("NO_COLOR")

    def painted(line: Line) -> str:
        return "".join(f"\x1b[{style}m{text}\x1b[0m" if is_coloured and style else text for text, style in line)

    sections = [list(_green(ranking))] if ranking.status is Status.NO_FAILURES else _sections(ranking)
    return "\n\n".join("\n".join(map(painted, section)) for section in sections if section)


def _green(ranking: Ranking) -> Iterator[Line]:
    yield [("No test failed.", f"{BOLD};{GREEN}"), (f" {wording.tally(ranking)}".rstrip(), PLAIN)]
    yield from ([(f"Flaky: {wording.short_test(test.test)}", PLAIN)] for test in ranking.flaky[:OTHERS_SHOWN])
    yield from _notes(ranking.notes)


def _sections(ranking: Ranking) -> Iterator[list[Line]]:
    explained = explanations(ranking)
    top_notes, end_notes = notes_by_weight(ranking, explained)
    counts = " ".join(filter(None, [wording.tally(ranking), abstention(ranking)]))
    top = [_title(*heading(ranking, explained)), *([[(counts, PLAIN)]] if counts else []), *_notes(top_notes)]
    if len(explained) == 1:
        yield [top[0], *_standing(explained[0]), *top[1:]]
        yield from _cause(explained[0])
    else:
        yield top
        for number, explanation in enumerate(explained, 1):
            title = _title(f"cause {number}: {explanation.opening}", explanation.subject)
            yield [title, *_standing(explanation)]
            yield from _cause(explanation) if number <= CAUSES_SHOWN else ()
    if ranking.status is Status.RANKED:
        is_all_guessed = all(explanation.cause.kind is CauseKind.UNKNOWN for explanation in explained)
        is_by_formula = is_all_guessed and ranking.suspects and not wording.is_rated(ranking.suspects)
        if is_by_formula or len(ranking.suspects) > USUAL_TOP:
            yield [[("All suspects", BOLD)], *_ranked(ranking.suspects, 1, with_reasons=False)]
        if ranking.files and (wording.is_from_text(ranking) or not (ranking.suspects or ranking.causes)):
            files = (f"{rank:>3}  {wording.one_line(file.path)}" for rank, file in enumerate(ranking.files, 1))
            yield [[("Files", BOLD)], *([(file, PLAIN)] for file in files)][: OTHERS_SHOWN + 1]
    explained_tests = {test for explanation in explained for test in explanation.cause.tests}
    yield list(_failures("Failed", [failure for failure in ranking.failures if failure.test not in explained_tests]))
    yield list(_failures("Flaky", [failure for failure in ranking.flaky if failure.test not in explained_tests]))
    yield [*_evidence(ranking), *_notes(end_notes)]


def _title(opening: str, subject: str) -> Line:
    return [(wording.capitalized(opening), BOLD), (f" {subject}".rstrip(), f"{BOLD};{CYAN}")]


def _notes(notes: tuple[str, ...]) -> Iterator[Line]:
    return ([("Note: ", YELLOW), (wording.sentence(note), PLAIN)] for note in notes)


def _standing(explanation: Explanation) -> Iterator[Line]:
    cause = explanation.cause
    if explanation.has_an_answer:
        badge = ("[PROVEN]", PROVEN) if cause.proven else (f"{explanation.standing}.", GUESSED)
        yield [badge, (f" {explanation.summary}".rstrip(), PLAIN)]
    yield from _notes(cause.caveats)


def _cause(explanation: Explanation) -> Iterator[list[Line]]:
    cause = explanation.cause
    yield list(_failures("Flaky" if cause.kind is CauseKind.FLAKY else "Failed", list(explanation.failures)))
    if explanation.places_first:
        yield list(_places(explanation))
    if explanation.edits:
        yield list(_edits(explanation.edits))
    yield from _suspects(explanation)
    if not explanation.places_first:
        yield list(_places(explanation))
    if cause.runs:
        yield [[("What was run", BOLD)], *([(f"  - {wording.sentence(run)}", PLAIN)] for run in cause.runs)]
    if cause.command:
        yield [[("Reproduce", BOLD)], [(indent(cause.command, "  "), PLAIN)]]
    if cause.patch:
        command = apply_command(cause.patch) if cause.patch.count("\n") <= PATCH_LINES else ""
        yield [[("Tested patch", BOLD)], [(command or "  `--format patch` prints it for `git apply`.", PLAIN)]]


def _places(explanation: Explanation) -> Iterator[Line]:
    cause = explanation.cause
    if cause.places or cause.diff:
        yield [(explanation.places_label, BOLD), (f" in commit {cause.commit[:10]}" if cause.commit else "", PLAIN)]
    for place in cause.places[:PLACES_SHOWN]:
        yield [(f"  {wording.one_line(place.path)}:{max(place.start_line, 1)}", CYAN)]
    yield from _more(len(cause.places) - PLACES_SHOWN)
    yield from _diff(cause.diff)


def _edits(edits: tuple[ShownLead, ...]) -> Iterator[Line]:
    yield [(leads_label(edits), BOLD), (f"  {LEAD_STANDING}.", GUESSED), (f" {LEAD_CAVEAT}", PLAIN)]
    for position, edit in enumerate(edits):
        if position:
            yield []
        yield [(f"  {wording.one_line(edit.place.path)}:{edit.place.start_line}", CYAN)]
        yield [(f"  {edit.sentence}", PLAIN)]
        yield from _diff(edit.diff)


def _diff(diff: str) -> Iterator[Line]:
    return ([(f"  {line}".rstrip(), DIFF_STYLES.get(line[:1], PLAIN))] for line in diff_lines(diff))


def _suspects(explanation: Explanation) -> Iterator[list[Line]]:
    if not explanation.suspects:
        return
    best = explanation.suspects[0]
    label = [(f"{explanation.suspects_label}: ", BOLD), (wording.title(best), CYAN)]
    yield [
        [*label, (f"  {wording.lead(explanation.suspects).verdict}", YELLOW)],
        [(f"  {wording.one_line(best.path)}:{wording.best_line(best)}", CYAN)],
        *([(f"  {line}", BOLD if line.startswith(">") else PLAIN)] for line in listing(best)),
        *([(f"  - {wording.one_line(reason)}", PLAIN)] for reason in best.reasons),
    ]
    others = (*explanation.runners_up, *explanation.long_shots)[: USUAL_TOP - 1]
    if others and wording.is_rated(others):
        yield [[("Other suspects", BOLD)], *_ranked(others, 2, with_reasons=True)]


def _ranked(suspects: tuple[Suspect, ...], first_rank: int, *, with_reasons: bool) -> Iterator[Line]:
    rated = wording.is_rated(suspects)
    for rank, suspect in enumerate(suspects, first_rank):
        reason = f"  {wording.one_line(suspect.reasons[0])}" if with_reasons and suspect.reasons else ""
        measure = f"{rank:>3}  {wording.measure(suspect, rated):>5}  "
        yield [(measure, PLAIN), (wording.title(suspect), CYAN), (f"  {wording.place(suspect)}{reason}", DIM)]


def _failures(word: str, failures: list[FailedTest]) -> Iterator[Line]:
    """The first in full, and the others by their first line."""
    for position, failure in enumerate(failures[:OTHERS_SHOWN]):
        yield [(word, f"{BOLD};{RED}"), (f" {wording.short_test(failure.test)}", PLAIN)]
        lines = wording.failure_lines(failure)
        yield from ([(f"  {line}", DIM if position else PLAIN)] for line in (lines[:1] if position else lines))
    yield from _more(len(failures) - OTHERS_SHOWN)


def _more(number: int) -> Iterator[Line]:
    if number > 0:
        yield [(f"  … and {number:,} more", PLAIN)]


def _evidence(ranking: Ranking) -> Iterator[Line]:
    yield [(wording.provenance(ranking), DIM)]
    yield from ([(f"  - {wording.one_line(item)}", DIM)] for item in ranking.evidence)
    if ranking.advice:
        yield [("Next step: ", BOLD), (wording.sentence(ranking.advice), PLAIN)]
