"""Whether a test does the same every time. A flaky test passes in some trial sooner or later, and fakes a proof."""

import time
from collections.abc import Iterator, Sequence

from fltool.execution.replay.comparison import in_any_words, same_failure
from fltool.execution.replay.outcomes import Attempt, Outcome
from fltool.experiments.session import Session

REPEATS = 3
"""Further runs of a test whose outcome may depend on chance. One that fails half the time survives 1 in 256 proofs."""

_TRIES_WITH_RANDOM_DATA = 10
_SHARE_OF_THE_BUDGET = 0.15


class FlakyError(Exception):
    """The test has passed and failed with the same code, launch and order."""


def repeats(session: Session, most: int, at_least: int = 0) -> Iterator[int]:
    """Counts up to `most`, unless the runs that the caller makes meanwhile take too much of the budget."""
    until = time.monotonic() + min(session.journal.budget * _SHARE_OF_THE_BUDGET, session.journal.seconds_left / 3)
    for count in range(most):
        if count >= at_least and time.monotonic() > until:
            return
        yield count


def keeps_failing(session: Session, sequence: Sequence[str], times: int) -> int:
    """Runs a test that failed in the control run again. Returns how often it failed, or raises `FlakyError`."""
    failures = 0
    for _ in repeats(session, times):
        if session.as_built(sequence)[sequence[-1]] is Outcome.PASSED:
            raise FlakyError
        failures += 1
    return failures


def always_failing(session: Session, tests: Sequence[str]) -> list[str]:
    """Those of these failing tests that chance cannot have failed, or that fail again and again."""
    doubtful = [test for test in tests if session.chance.may_decide(test)]
    unsteady: set[str] = set()
    for _ in repeats(session, REPEATS if doubtful else 0):
        unsteady |= {test for test, came in session.as_built(doubtful).items() if came is not Outcome.SAME_FAILURE}
    return [test for test in tests if test not in unsteady]


def fails_in_other_words(session: Session, sequence: Sequence[str]) -> bool:
    """For a test that did not fail as in the build. With random data, it may fail at one line with ever new values.

    If so, its message counts no longer. Raises `FlakyError` if it both passes and fails.
    """
    test = sequence[-1]
    attempts: list[Attempt] = []
    for _ in repeats(session, _TRIES_WITH_RANDOM_DATA if session.chance.may_decide(test) else 0):
        attempts.append(session.attempts_as_built(sequence)[test])
        seen = {attempt.outcome for attempt in attempts}
        if Outcome.PASSED in seen and not seen.isdisjoint((Outcome.SAME_FAILURE, Outcome.OTHER_FAILURE)):
            raise FlakyError
    failures = [attempt.failure for attempt in attempts if attempt.failure]
    expected = in_any_words(session.failures[test])
    is_at_one_line = all(same_failure(expected, failure, lines_may_move=False) for failure in failures)
    varies = any(not same_failure(failures[0], failure) for failure in failures)
    if len(failures) < max(len(attempts), REPEATS) or not (is_at_one_line and varies):
        return False
    session.expect(expected)
    return True
