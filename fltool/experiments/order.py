"""Which earlier tests a failure needs."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from fltool.execution.replay.outcomes import Outcome
from fltool.experiments.search import smallest
from fltool.experiments.session import Session
from fltool.experiments.steadiness import REPEATS, FlakyError, repeats


class Reproduction(NamedTuple):
    """`sequence` fails as the build did, and ends with the test. The tests before it spoil it if it `passes_alone`."""

    sequence: tuple[str, ...]
    passes_alone: bool = False


def reproduce(session: Session, test: str, earlier: Sequence[str]) -> Reproduction | None:
    """The test has failed as in the build after `earlier`. None if it does not do so reliably."""
    if not earlier:
        return Reproduction((test,))
    alone = session.as_built([test])[test]
    if alone is Outcome.SAME_FAILURE:
        return Reproduction((test,))

    def sequence_of(some: frozenset[str]) -> tuple[str, ...]:
        return (*(each for each in earlier if each in some), test)

    @cache
    def fails_after(some: frozenset[str]) -> bool:
        return session.as_built(sequence_of(some))[test] is Outcome.SAME_FAILURE

    owner = session.invocations[test].owner
    latest_first = earlier[::-1]
    nearest_first = sorted(latest_first, key=lambda each: session.invocations[each].owner != owner)
    sequence = sequence_of(frozenset(smallest(nearest_first, lambda some: fails_after(frozenset(some)))))
    # Chance alone could have given all this, so both orders must do the same again.
    for _ in repeats(session, REPEATS if session.chance.may_decide(test) else 1):
        again = session.as_built(sequence)[test], session.as_built([test])[test]
        if again[0] is Outcome.PASSED or {alone, again[1]} == {Outcome.PASSED, Outcome.SAME_FAILURE}:
            raise FlakyError
        if again != (Outcome.SAME_FAILURE, alone):
            return None
    return Reproduction(sequence, alone is Outcome.PASSED)
