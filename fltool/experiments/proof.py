"""Turns the result of a search into a proof: it is run again, with the other tests that have a say."""

import re
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from fltool.domain.cause import Place
from fltool.domain.evidence import Invocation, Level, Results
from fltool.execution.replay.outcomes import Outcome
from fltool.experiments.cut_change import CutChange
from fltool.experiments.pieces import Files, Pieces, files_without
from fltool.experiments.reach import tests_that_run
from fltool.experiments.session import Session
from fltool.experiments.steadiness import REPEATS, FlakyError, fails_in_other_words, keeps_failing, repeats
from fltool.experiments.trials import Trials, UnlikeTheBuildError
from fltool.project.patches import content_at

# By their times in the build. Tests that pass are only a check on the patch, so they get less.
_SHARE_FOR_FAILING_TESTS = 0.2
_SECONDS_FOR_NEW_TESTS = 10.0
_SECONDS_FOR_PASSING_TESTS = 1.0
_MOST_PASSING_TESTS = 100
_RUNS_THAT_MUST_FIT = 2.5
# A test that fails half the time passes and fails so, by chance, in 1 of 64 proofs.
_FEWEST_ROUNDS_WITH_CHANCE = 3


@dataclass(frozen=True)
class Proof:
    """With `pieces` undone, `tests` pass. With nothing undone, built and run in the same way, they fail as before.

    `new_tests` are the change's own, and `passing_tests` some of the `reaching` others that reach the lines.
    Those of both that need the change are `broken`. `times` says how often the first test passed and failed so.
    `passes_only_alone` says that with the pieces undone, it did not pass in the run with the other tests.
    """

    pieces: Pieces
    tests: tuple[str, ...]
    builder: str
    times: int
    new_tests: tuple[str, ...]
    passing_tests: tuple[str, ...]
    reaching: int
    broken: tuple[str, ...]
    passes_only_alone: bool


def prove(session: Session, cut: CutChange, trials: Trials, pieces: Pieces, others: Sequence[str]) -> Proof | None:
    """`others` are failing tests that may share the cause. None if the pass does not repeat.

    Raises `FlakyError`, or `UnlikeTheBuildError` if the test passes in these trials with nothing undone, or
    `TimeoutError` if there is no time to rule out chance.
    """
    test, journal = trials.test, session.journal
    undone = files_without(pieces)
    as_is = {path: content_at(session.root, path) for path in undone}

    def run(files: Files, more: Iterable[str] = (), deadline: float = journal.deadline) -> Mapping[str, Outcome]:
        return trials.engine.attempt(files, pieces, [*dict.fromkeys([*trials.sequence, *more])], deadline).outcomes

    others = _within(session, others, journal.seconds_left * _SHARE_FOR_FAILING_TESTS)
    new_tests, reaching = _witnesses(session, cut, pieces, test)
    new_tests = _within(session, new_tests, _SECONDS_FOR_NEW_TESTS)
    passing = _within(session, reaching, _SECONDS_FOR_PASSING_TESTS)[:_MOST_PASSING_TESTS]
    patched: Mapping[str, Outcome] = {}
    # Should the other tests take too long, two more runs must still fit.
    spare = min(journal.seconds_left / 2, journal.seconds_left - _RUNS_THAT_MUST_FIT * trials.slowest)
    if spare > trials.slowest:
        with suppress(TimeoutError):
            patched = run(undone, [*others, *new_tests, *passing], time.monotonic() + spare)
    has_failed_patched = bool(patched) and patched.get(test) is not Outcome.PASSED
    passes_only_alone = has_failed_patched and bool(others or new_tests or passing)
    if patched.get(test) is not Outcome.PASSED:
        new_tests, passing = [], []
        patched = run(undone, () if patched else others)
    mended = [other for other in others if patched.get(other) is Outcome.PASSED]
    lost = [each for each in (*new_tests, *passing) if patched.get(each) is not Outcome.PASSED]
    doubtful = [other for other in mended if session.chance.may_decide(other)]
    may_be_chance = has_failed_patched or session.chance.may_decide(test)

    def control_after(patched: Mapping[str, Outcome], more: Iterable[str]) -> Mapping[str, Outcome] | None:
        if patched.get(test) is not Outcome.PASSED:
            keeps_failing(session, trials.sequence, 2 * REPEATS)
            return None
        control = run(as_is, more)
        if control.get(test) is Outcome.OTHER_FAILURE and fails_in_other_words(session, trials.sequence):
            control = run(as_is, more)
        if control.get(test) is not Outcome.SAME_FAILURE:
            _explain_the_control(session, trials, as_is, pieces)
        return control

    control = control_after(patched, [*mended, *lost])
    if not control:
        return None
    broken = tuple(each for each in lost if control.get(each) is Outcome.PASSED)
    unsteady = {other for other in mended if control.get(other) is not Outcome.SAME_FAILURE}
    times, fewest = 1, _FEWEST_ROUNDS_WITH_CHANCE if may_be_chance else 1
    with suppress(TimeoutError):
        for _ in repeats(session, REPEATS if may_be_chance or doubtful else 0, at_least=fewest - 1):
            again = run(undone, doubtful)
            control = control_after(again, doubtful)
            if not control:
                return None
            as_expected = Outcome.PASSED, Outcome.SAME_FAILURE
            unsteady |= {other for other in doubtful if (again.get(other), control.get(other)) != as_expected}
            times += 1
    if times < fewest:
        raise TimeoutError
    if times < _FEWEST_ROUNDS_WITH_CHANCE:
        unsteady.update(doubtful)
    tests = (test, *(other for other in mended if other not in unsteady))

    def that_count(witnesses: Iterable[str]) -> tuple[str, ...]:
        """One that fails here even with nothing undone says nothing about the patch."""
        return tuple(each for each in witnesses if each not in lost or each in broken)

    return Proof(
        pieces,
        tests,
        trials.engine.builder,
        times,
        that_count(new_tests),
        that_count(passing),
        len(reaching),
        broken,
        passes_only_alone,
    )


def _explain_the_control(session: Session, trials: Trials, as_is: Files, pieces: Pieces) -> None:
    """The test has not failed with nothing undone. Either it is flaky, or these trials are unlike the build."""
    seen = set()
    for _ in repeats(session, REPEATS):
        keeps_failing(session, trials.sequence, 1)
        seen.add(trials.engine.attempt(as_is, pieces, trials.sequence, trials.deadline).outcomes.get(trials.test))
        if {Outcome.PASSED, Outcome.SAME_FAILURE} <= seen:
            raise FlakyError
    raise UnlikeTheBuildError


def _within(session: Session, tests: Iterable[str], seconds: float) -> list[str]:
    """The first of them that took no longer than this in the build, in the build's order."""
    chosen = []
    for test in tests:
        if session.invocations[test].seconds <= seconds:
            seconds -= session.invocations[test].seconds
            chosen.append(test)
    return session.replay.in_build_order(chosen)


def _witnesses(session: Session, cut: CutChange, pieces: Pieces, test: str) -> tuple[list[str], list[str]]:
    """Of the tests that passed in the same module: those that the change wrote, and those that reach the pieces."""
    failing = session.invocations[test]
    passed = set((session.evidence.results or Results()).passed)
    neighbours = [
        each for each in session.invocations.values() if each.test in passed and each.module == failing.module
    ]
    neighbours = [each for each in neighbours if each.source.parent == failing.source.parent]
    neighbours.sort(key=lambda each: each.owner != failing.owner)
    new_tests = [each.test for each in neighbours if cut.of_the_test(each)]

    coverage = session.evidence.coverage
    is_in_bodies = all(piece.member.name and not piece.declares for piece in pieces if not piece.member.is_import)
    if coverage and coverage.level in (Level.RECORDED, Level.PER_TEST) and is_in_bodies:
        members = {(piece.file.path, piece.member.lines) for piece in pieces if piece.member.lines}
        ran = tests_that_run((Place(path, lines[0], lines[-1]) for path, lines in members), coverage)
        reaching = [each.test for each in neighbours if each.test in ran]
    else:
        owners = {failing.owner} | _classes_that_name(session, neighbours, pieces)
        reaching = [each.test for each in neighbours if each.owner in owners]
    is_new = set(new_tests)
    return new_tests, [each for each in reaching if each not in is_new]


def _classes_that_name(session: Session, tests: Iterable[Invocation], pieces: Pieces) -> set[str]:
    """Where coverage cannot tell, a test class that names a changed file is taken to reach it."""
    stems = {piece.file.path.rpartition("/")[2].partition(".")[0] for piece in pieces}
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, stems))})\b")
    one_of_each = {each.owner: each.test for each in tests}
    return {owner for owner, test in one_of_each.items() if named.search(session.source_of(test))}
