"""Puts what the experiments found in place of what was guessed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fltool.domain.cause import Cause, CauseKind
from fltool.domain.ranking import Ranking, Suspect
from fltool.experiments.conclusions import joined
from fltool.reports.explanation import holds

# What this change is known to have broken comes first, and what it is known not to have comes last.
_BY_IMPORTANCE = (
    *(CauseKind.COMPILE_ERROR, CauseKind.CHANGE, CauseKind.TEST_ORDER, CauseKind.NEW_TEST, CauseKind.UNKNOWN),
    *(CauseKind.ALREADY_FAILING, CauseKind.ENVIRONMENT, CauseKind.FLAKY),
)


def with_findings(ranking: Ranking, found: Sequence[Cause]) -> Ranking:
    """Every failing test stays in exactly one cause, and a proven method leads the suspects."""
    outside = {test for cause in ranking.causes if cause.kind is CauseKind.ENVIRONMENT for test in cause.tests}
    # That a host is missing on the base too is true, and of less use than that it is missing.
    found = [_unsettled(cause) if _only_repeats(cause, outside) else cause for cause in found]
    settled = [cause for cause in found if cause.summary]
    doubts = [cause for cause in found if not cause.summary]
    taken = {test for cause in settled for test in cause.tests}
    guessed = [_with_doubts(guess, doubts) for guess in _without(ranking.causes, taken)]
    causes = sorted(_joined([*settled, *guessed]), key=_importance)
    flaky = {test for cause in settled if cause.kind is CauseKind.FLAKY for test in cause.tests}
    return replace(
        ranking,
        causes=tuple(causes),
        suspects=_suspects(ranking.suspects, causes),
        failures=tuple(failure for failure in ranking.failures if failure.test not in flaky),
        flaky=(*ranking.flaky, *(failure for failure in ranking.failures if failure.test in flaky)),
        advice=ranking.advice if any(map(needs_a_guess, causes)) else "",
    )


def needs_a_guess(cause: Cause) -> bool:
    is_unplaced = cause.kind is CauseKind.ALREADY_FAILING and not cause.places
    return is_unplaced or cause.kind in (CauseKind.UNKNOWN, CauseKind.NEW_TEST)


def _only_repeats(cause: Cause, outside: set[str]) -> bool:
    return cause.kind in (CauseKind.ALREADY_FAILING, CauseKind.NEW_TEST) and outside.issuperset(cause.tests)


def _unsettled(cause: Cause) -> Cause:
    return Cause(CauseKind.UNKNOWN, False, cause.tests, "", runs=cause.runs, command=cause.command)


def _without(causes: Iterable[Cause], tests: set[str]) -> Iterator[Cause]:
    for cause in causes:
        if rest := tuple(test for test in cause.tests if test not in tests):
            yield replace(cause, tests=rest)


def _with_doubts(guess: Cause, doubts: Iterable[Cause]) -> Cause:
    for doubt in doubts:
        if not set(doubt.tests).isdisjoint(guess.tests):
            runs, caveats = _once(guess.runs, doubt.runs), _once(doubt.caveats, guess.caveats)
            guess = replace(guess, runs=runs, caveats=caveats, command=guess.command or doubt.command)
    return guess


def _joined(causes: Iterable[Cause]) -> list[Cause]:
    """Tests that were examined apart, as in two modules, may turn out to have the same cause."""
    by_finding: dict[tuple[object, ...], Cause] = {}
    for at, cause in enumerate(causes):
        is_joinable = cause.proven and cause.kind is not CauseKind.TEST_ORDER
        key = (cause.kind, cause.places, cause.patch, cause.commit, cause.diff) if is_joinable else (at,)
        by_finding[key] = joined(by_finding[key], cause) if key in by_finding else cause
    return list(by_finding.values())


def _importance(cause: Cause) -> tuple[int, int]:
    return _BY_IMPORTANCE.index(cause.kind), -len(cause.tests) if cause.proven else 0


def _suspects(suspects: Sequence[Suspect], causes: Sequence[Cause]) -> tuple[Suspect, ...]:
    """Once every failure is explained, the models' confidence in any other method no longer holds."""
    places = [place for cause in causes if cause.proven for place in cause.places]

    def first_place_in(suspect: Suspect) -> int:
        within = (at for at, place in enumerate(places) if holds(suspect, place))
        return next(within, len(places))

    def led_by_the_proof(suspect: Suspect) -> Suspect:
        own = range(suspect.start_line, suspect.end_line + 1)
        in_file = [place for place in places if place.path == suspect.path]
        proven = [line for place in in_file for line in own if place.start_line <= line <= place.end_line]
        return replace(suspect, lines=tuple(dict.fromkeys((*proven, *suspect.lines))))

    ordered = sorted(map(led_by_the_proof, suspects), key=first_place_in)
    if any(map(needs_a_guess, causes)):
        return tuple(ordered)
    return tuple(each if first_place_in(each) < len(places) else replace(each, confidence=0.0) for each in ordered)


def _once(*lists: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(item for items in lists for item in items))
