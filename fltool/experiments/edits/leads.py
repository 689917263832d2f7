"""From the edits that mended the tests in the warm JVM, to the few that are shown."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from fltool.domain.change import FileChange, Hunk
from fltool.domain.edits import EditLead
from fltool.execution.replay.outcomes import Outcome
from fltool.experiments.edits.search import Mend
from fltool.experiments.edits.sites import EditKind
from fltool.experiments.session import Session
from fltool.experiments.trials import UnlikeTheBuildError
from fltool.project.patches import lines_of, patch_undoing

MOST_LEADS = 3

_MOST_CONFIRMED = 6
_PLACES_WORTH_A_KIND = 2


def confirmed_leads(session: Session, mends: Sequence[Mend], failing: Sequence[str], folder: str) -> Iterator[EditLead]:
    """Each is compiled as it is shown, and all `failing` tests and the checked ones pass with it in a fresh JVM.

    `folder` is the root's place in its repository.
    """
    shown: set[tuple[str, int]] = set()
    tries = 0
    with suppress(TimeoutError, UnlikeTheBuildError):
        for variant, checked in sorted(mends, key=_likeliest_first):
            site, rewrite = variant.site, variant.rewrite
            if not rewrite or (site.path, variant.line) in shown:
                continue
            if len(shown) == MOST_LEADS or (tries := tries + 1) > _MOST_CONFIRMED:
                return
            edited = site.source[: rewrite.start] + rewrite.text + site.source[rewrite.end :]
            tests = session.replay.in_build_order((*failing, *checked))
            engine = session.quick_engine(failing[0])
            outcomes = engine.attempt({site.path: edited}, frozenset(), tests, session.journal.deadline).outcomes
            if all(outcomes.get(test) is Outcome.PASSED for test in tests):
                shown.add((site.path, variant.line))
                diff = diff_for(site.path, site.source, edited, folder)
                yield EditLead(site.path, variant.line, rewrite.summary, diff, tuple(failing), len(checked))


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


def _likeliest_first(mend: Mend) -> tuple[bool, int]:
    variant = mend.variant
    return not mend.checked, _PLACES_WORTH_A_KIND * list(EditKind).index(variant.kind) + variant.site.suspect
