"""From the edits that mended the tests in the warm JVM, to the few that are shown."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from fltool.domain.change import FileChange, Hunk
from fltool.domain.edits import EditLead
from fltool.execution.replay.outcomes import Outcome
from fltool.experiments.edits.search import Mend
from fltool.experiments.edits.sites import EditKind
from fltool.experiments.session import Session
from fltool.experiments.trials import UnlikeTheBuildError
from fltool.project.patches import lines_of, patch_undoing

_MOST_LEADS_FOR_THE_SAME_TESTS = 3
_MOST_CONFIRMED = 8
_PLACES_WORTH_A_KIND = 2


def confirmed_leads(session: Session, mends: Sequence[Mend], failing: Sequence[str], folder: str) -> list[EditLead]:
    """Each is compiled as it is shown, and its tests and the checked ones pass with it in a fresh JVM.

    `folder` is the root's place in its repository.
    """
    leads: list[EditLead] = []
    tries = 0
    with suppress(TimeoutError, UnlikeTheBuildError):
        for mend in _in_turns(sorted(mends, key=_likeliest_first), lambda mend: mend.out_of_reach):
            tests = [test for test in failing if test not in mend.out_of_reach]
            if tests and tries < _MOST_CONFIRMED and not _adds_nothing(mend, tests, leads):
                tries += 1
                leads += _confirmed(session, mend, tests, folder)
    return leads


def best_leads(leads: Iterable[EditLead]) -> list[EditLead]:
    """The best for each set of tests comes before the second of any. None mends only a part of what another does."""
    by_diff: dict[str, EditLead] = {}
    for lead in leads:
        # The searches for two groups of tests may find the same edit.
        same = by_diff.get(lead.diff, lead)
        tests = tuple(dict.fromkeys((*same.tests, *lead.tests)))
        by_diff[lead.diff] = replace(same, tests=tests, checked=max(same.checked, lead.checked))
    widest = [lead for lead in by_diff.values() if not _is_outdone(lead.tests, by_diff.values())]
    return _in_turns(widest, lambda lead: frozenset(lead.tests))


def _confirmed(session: Session, mend: Mend, failing: Sequence[str], folder: str) -> Iterator[EditLead]:
    """The search ran only some of the failing tests, so the lead is for those that pass now."""
    site, rewrite = mend.variant.site, mend.variant.rewrite
    assert rewrite
    edited = site.source[: rewrite.start] + rewrite.text + site.source[rewrite.end :]
    tests = session.replay.in_build_order((*failing, *mend.checked))
    run = session.quick_engine(failing[0]).attempt({site.path: edited}, frozenset(), tests, session.journal.deadline)
    passed = {test for test in tests if run.outcomes.get(test) is Outcome.PASSED}
    mended = tuple(test for test in failing if test in passed)
    if mended and passed.issuperset(mend.checked):
        diff = diff_for(site.path, site.source, edited, folder)
        yield EditLead(site.path, mend.variant.line, rewrite.summary, diff, mended, len(mend.checked))


def _adds_nothing(mend: Mend, tests: Sequence[str], leads: Sequence[EditLead]) -> bool:
    places = [(lead.path, lead.line) for lead in leads if set(lead.tests) == set(tests)]
    is_known = (mend.variant.site.path, mend.variant.line) in places
    return is_known or len(places) >= _MOST_LEADS_FOR_THE_SAME_TESTS or _is_outdone(tests, leads)


def _is_outdone(tests: Sequence[str], leads: Iterable[EditLead]) -> bool:
    return any(set(tests) < set(lead.tests) for lead in leads)


def _in_turns[Item](items: Iterable[Item], group_of: Callable[[Item], Hashable]) -> list[Item]:
    """The first of each group, then the second of each, and so on."""
    turns: dict[Hashable, Iterator[int]] = defaultdict(count)
    return sorted(items, key=lambda item: next(turns[group_of(item)]))


def diff_for(path: str, source: bytes, edited: bytes, folder: str) -> str:
    """One hunk, of the lines between those that both start and end with."""
    today, wanted = lines_of(source), lines_of(edited)
    start = _lines_in_common(today, wanted)
    at_end = _lines_in_common(today[start:][::-1], wanted[start:][::-1])
    # A patch undoes a hunk, so what is wanted is the hunk's old side.
    hunk = Hunk(start + 1, wanted[start : len(wanted) - at_end], start + 1, today[start : len(today) - at_end])
    return patch_undoing(FileChange(path, path, (hunk,)), today, folder)


def _lines_in_common(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (left, right) in pairs if left != right), min(len(one), len(other)))


def _likeliest_first(mend: Mend) -> tuple[int, bool, int]:
    turn = _PLACES_WORTH_A_KIND * list(EditKind).index(mend.variant.kind) + mend.variant.site.suspect
    return len(mend.out_of_reach), not mend.checked, turn
