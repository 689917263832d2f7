"""What every format says of a small edit that makes failing tests pass. It is a lead, and never a proof or a patch."""

from typing import NamedTuple

from fltool.domain.cause import Cause, Place
from fltool.domain.edits import EditLead
from fltool.domain.ranking import Ranking
from fltool.reports import wording
from fltool.reports.safety import visible

LEADS_SHOWN = 3
"""For each cause. The JSON result has them all."""

LEAD_STANDING = "A lead, not proven"
LEAD_CAVEAT = "An edit can make tests pass and still be wrong, and the fault may be elsewhere."

_TESTS_NAMED = 2


class ShownLead(NamedTuple):
    """`sentence` says what the edit is and which tests pass with it, with code between backticks. `diff` is to read."""

    place: Place
    sentence: str
    diff: str


def leads_for(cause: Cause, causes: tuple[Cause, ...], ranking: Ranking) -> tuple[ShownLead, ...]:
    """A lead is shown once, with the cause that has most of its tests."""

    def cause_of(lead: EditLead) -> Cause:
        tests = set(lead.tests)
        return max(causes, key=lambda other: len(tests.intersection(other.tests)))

    leads = [lead for lead in ranking.edits if cause_of(lead) is cause][:LEADS_SHOWN]
    return tuple(
        ShownLead(Place(lead.path, lead.line, lead.line), _sentence(lead, len(ranking.failures)), visible(lead.diff))
        for lead in leads
    )


def leads_label(leads: tuple[ShownLead, ...]) -> str:
    return "Edits to look at" if leads[1:] else "An edit to look at"


def _sentence(lead: EditLead, failing: int) -> str:
    opening = f"{lead.summary.rstrip('. ')}, {_mended(lead.tests, failing)}"
    if not lead.checked:
        return wording.sentence(f"{opening}. No other test was run with it")
    others = "does 1 other that reaches" if lead.checked == 1 else f"do {lead.checked:,} others that reach"
    return wording.sentence(f"{opening}, and so {others} it")


def _mended(tests: tuple[str, ...], failing: int) -> str:
    """Where other tests still fail, it says which are meant."""
    mended = len(tests)
    if mended < failing:
        names = ", ".join("`{}`".format(wording.short_test(test).replace("`", "'")) for test in tests[:_TESTS_NAMED])
        names += f" and {mended - _TESTS_NAMED:,} more" if mended > _TESTS_NAMED else ""
        return f"{mended:,} of the {failing:,} failing tests {'passes' if mended == 1 else 'pass'} ({names})"
    if mended == 1:
        return "the failing test passes"
    return "both failing tests pass" if mended == 2 else f"all {mended:,} failing tests pass"
