"""A result as remarks on lines of source, for annotations and code scanning, which show each one alone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from fltool.domain.cause import CauseKind
from fltool.domain.ranking import STRONG_LEAD, Ranking, Suspect
from fltool.reports import wording
from fltool.reports.edit_leads import LEAD_CAVEAT, LEAD_STANDING, ShownLead
from fltool.reports.explanation import Explanation, explanations, holds
from fltool.reports.patches import diff_lines

UNPROVEN_PLACES = 3


class Finding(NamedTuple):
    """`path` is relative to the root, and the lines are those of the checked-out revision, counted from 1.

    `level` is "error" for a proof against this change, "warning" for another proof or a strong lead, or "notice".
    `title` is one line. `suspect` is there when the finding is the ranker's, and `rank` is then its place from 1.
    `edit` is there when the finding is an edit that makes tests pass.
    """

    path: str
    start_line: int
    end_line: int
    level: str
    title: str
    message: str
    kind: CauseKind
    proven: bool
    suspect: Suspect | None = None
    rank: int = 0
    edit: ShownLead | None = None


def findings(ranking: Ranking, *, long_shots: bool = False) -> list[Finding]:
    """Proofs first, and then in the order of the causes. `long_shots` adds the suspects that a comment folds away."""
    found: list[Finding] = []
    for explanation in explanations(ranking):
        places, suspects = list(_places(explanation)), list(_suspects(explanation, long_shots))
        found += places + suspects if explanation.places_first else suspects + places
        found += _edits(explanation)
    return sorted(found, key=lambda finding: not finding.proven)


def _places(explanation: Explanation) -> Iterator[Finding]:
    cause = explanation.cause
    level, title, places = "notice", explanation.verdict, cause.places
    if cause.proven:
        level = "error" if cause.kind in (CauseKind.CHANGE, CauseKind.COMPILE_ERROR) else "warning"
    else:
        first = explanation.suspects[:1]
        places = tuple(place for place in places if not any(holds(best, place) for best in first))[:UNPROVEN_PLACES]
    if cause.kind is CauseKind.UNKNOWN:
        title = "These changed lines are in question"
    opening = f"{explanation.standing}: {title[0].lower()}{title[1:]}"
    sentences = [opening, cause.summary, *cause.caveats]
    message = "\n".join([" ".join(filter(None, map(wording.sentence, sentences))), *_failure(explanation)])
    for place in places:
        first_line, last_line = max(place.start_line, 1), max(place.end_line, 1)
        yield Finding(place.path, first_line, last_line, level, opening, message, cause.kind, cause.proven)


def _suspects(explanation: Explanation, long_shots: bool) -> Iterator[Finding]:
    suspects = (*explanation.suspects[:1], *explanation.runners_up, *(explanation.long_shots if long_shots else ()))
    kind = explanation.cause.kind
    for rank, suspect in enumerate(suspects, 1):
        is_strong = suspect.confidence >= STRONG_LEAD and kind is not CauseKind.ALREADY_FAILING
        line, level = wording.best_line(suspect), "warning" if is_strong else "notice"
        context = "" if kind is CauseKind.UNKNOWN else f" {explanation.verdict}."
        message = "\n".join([f"{wording.finding(suspect, rank)} This is a guess.{context}", *_failure(explanation)])
        title = f"A guess, not proven: {wording.title(suspect)}"
        yield Finding(suspect.path, line, line, level, title, message, kind, False, suspect, rank)


def _edits(explanation: Explanation) -> Iterator[Finding]:
    title, kind = f"{LEAD_STANDING}: an edit that makes tests pass", explanation.cause.kind
    for edit in explanation.edits:
        message = "\n".join([f"{LEAD_STANDING}. {edit.sentence} {LEAD_CAVEAT}", *diff_lines(edit.diff)])
        path, line = edit.place.path, edit.place.start_line
        yield Finding(path, line, line, "notice", title, message, kind, False, edit=edit)


def _failure(explanation: Explanation) -> Iterator[str]:
    for failure in explanation.failures[:1]:
        yield f"{wording.short_test(failure.test)} failed"
        yield from wording.failure_lines(replace(failure, frames=()), brief=True)
