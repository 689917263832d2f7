"""Finds the cause of every failing test, one after another, until all have one or the budget is spent."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from fltool.domain.cause import Cause, CauseKind, Place
from fltool.domain.change import Change
from fltool.domain.ranking import Ranking, Suspect
from fltool.errors import FltoolError
from fltool.errors import experiments as messages
from fltool.execution.replay.outcomes import Outcome
from fltool.execution.replay.rerun import Rerun
from fltool.execution.scratch import explaining_a_full_disk
from fltool.experiments import conclusions
from fltool.experiments.cut_change import CutChange
from fltool.experiments.history import Turn, find_turn
from fltool.experiments.inquiry import Inquiry, UnsteadyError
from fltool.experiments.order import reproduce
from fltool.experiments.pieces import Piece
from fltool.experiments.session import Session
from fltool.experiments.steadiness import FlakyError, fails_in_other_words

# Where nothing can be undone, all that is left to find is that a test is flaky or depends on order.
_MOST_EXAMINED_FOR_FLAKINESS = 5
_PASSED_AGAIN = "It passed in a JVM started as the build started it, after the same tests."
_PASSED_AND_FAILED = "Run again on the build's own classes, in fresh JVMs, it both passed and failed."


class Investigation:
    """`ranking` says what to try first. `wider_change` is tried where the base is only the last commit, and is red."""

    def __init__(
        self, session: Session, control: Rerun, ranking: Ranking, wider_change: Callable[[], Change | None]
    ) -> None:
        self._session, self._control, self._ranking, self._wider_change = session, control, ranking, wider_change
        session.reproduced = {test for test, each in control.attempts.items() if each.outcome is Outcome.SAME_FAILURE}
        self._inquiry: Inquiry | None = None
        self._examined = 0
        self._red_bases: dict[str, Change] = {}

    def causes(self) -> list[Cause]:
        """A test that is in none of them could not be made to fail again, and the notes of the control run say why."""
        session = self._session
        causes = [conclusions.flaky(self._control.flaky, _PASSED_AGAIN)] if self._control.flaky else []
        causes += self._second_look()
        not_sampled = [test for test in session.failures if test not in self._control.attempts]
        pending = [test for test in self._control.attempts if test in session.reproduced]
        if pending:
            pending += [test for test in not_sampled if test in session.invocations]
        try:
            while pending:
                causes.append(self._cause_of(pending[0], pending[1:]))
                settled = set(causes[-1].tests)
                pending = [test for test in pending if test not in settled]
        except TimeoutError:
            causes += self._out_of_time(pending)
        return [part for cause in causes for part in self._with_history(cause)]

    def _second_look(self) -> Iterator[Cause]:
        """At the tests that ran in the control, and not as in the build. Some are flaky, and some do reproduce."""
        session = self._session
        session.journal.step = "running the test by itself"
        ran = (Outcome.PASSED, Outcome.OTHER_FAILURE)
        tests = [test for test, each in self._control.attempts.items() if each.outcome in ran]
        until = time.monotonic() + session.journal.seconds_left / 3
        for test in [test for test in tests if test in session.failures][:_MOST_EXAMINED_FOR_FLAKINESS]:
            try:
                if time.monotonic() < until and fails_in_other_words(session, [test]):
                    session.reproduced.add(test)
            except FlakyError:
                yield conclusions.flaky([test], _PASSED_AND_FAILED)
            except OSError, FltoolError:
                return

    def _cause_of(self, test: str, others: Sequence[str]) -> Cause:
        self._inquiry = None
        try:
            with explaining_a_full_disk():
                return self._examine(test, others)
        except FlakyError:
            return conclusions.flaky([test], _PASSED_AND_FAILED)
        except UnsteadyError:
            return conclusions.unsettled([test], [messages.UNSTEADY.text()])
        except FltoolError as error:
            reason = messages.COULD_NOT_RUN.text(problem=error.problem, remedy=error.remedy)
            return conclusions.unsettled([test], [reason])

    def _examine(self, test: str, others: Sequence[str]) -> Cause:
        session = self._session
        session.journal.step = "running the test by itself"
        if not self._cut and self._examined >= _MOST_EXAMINED_FOR_FLAKINESS:
            return conclusions.unsettled([test, *others], [messages.NO_BASE.text()])
        self._examined += 1
        if test not in session.reproduced:
            if session.as_built([test])[test] is not Outcome.SAME_FAILURE:
                return conclusions.unsettled([test], [])
            session.reproduced.add(test)
        reproduction = reproduce(session, test, self._earlier_in_the_control(test))
        if not reproduction:
            raise UnsteadyError
        sequence = reproduction.sequence
        inquiry = self._inquiry = self._inquiry_on(sequence, () if reproduction.passes_alone else others)
        if reproduction.passes_alone:
            undoing = (
                inquiry.undoing(self._cut, self._cut.pieces - inquiry.own_pieces(self._cut)) if self._cut else None
            )
            cause = conclusions.order(sequence, filter(None, map(session.place_of, sequence[:-1])), undoing)
            return replace(cause, command=session.replay.command_for(sequence))
        if not self._cut:
            inquiry.rule_out_chance()
            return conclusions.unsettled([test], [messages.NO_BASE.text()])
        cut = self._cut
        cause = inquiry.cause(cut)
        if cause.kind is CauseKind.ALREADY_FAILING and self._wider_cut:
            cut = self._wider_cut
            cause = inquiry.cause(cut)
        if cause.kind is CauseKind.ALREADY_FAILING:
            self._red_bases[test] = cut.change
        return replace(cause, command=session.replay.command_for(sequence)) if sequence[1:] else cause

    @cached_property
    def _cut(self) -> CutChange | None:
        change = self._session.evidence.change
        return CutChange(self._session.root, change, self._session.journal.deadline) if change else None

    @cached_property
    def _wider_cut(self) -> CutChange | None:
        change = self._wider_change()
        return CutChange(self._session.root, change, self._session.journal.deadline) if change else None

    def _earlier_in_the_control(self, test: str) -> Sequence[str]:
        """The control run had all failing tests in one JVM, so one of those may have spoiled this one."""
        if test in self._control.needs_earlier_tests or test not in self._control.attempts:
            return self._control.needs_earlier_tests.get(test, ())
        order = list(self._control.attempts)
        return self._session.of_the_same_jvm(test, order[: order.index(test)])

    def _inquiry_on(self, sequence: Sequence[str], others: Sequence[str]) -> Inquiry:
        test = sequence[-1]
        own_group = (group.suspects for group in self._ranking.groups if test in group.tests)
        suspects: list[Suspect] = [*next(own_group, ()), *self._ranking.suspects]
        in_question: list[Place] = [p for cause in self._ranking.causes if test in cause.tests for p in cause.places]
        others = [other for other in others if other not in self._control.needs_earlier_tests or other in sequence]
        return Inquiry(self._session, sequence, self._session.of_the_same_jvm(test, others), suspects, in_question)

    def _out_of_time(self, pending: Sequence[str]) -> list[Cause]:
        caveats = [messages.OUT_OF_TIME.text(budget=self._session.journal.budget)]
        first = conclusions.unsettled(pending[:1], caveats, ["Run again, it failed as in the build."])
        if self._inquiry and self._inquiry.unconfirmed:
            first = conclusions.passed_once_without(first, self._inquiry.unconfirmed)
        return [first, *([conclusions.unsettled(pending[1:], caveats)] if pending[1:] else [])]

    def _with_history(self, cause: Cause) -> Iterator[Cause]:
        """Spends what is left of the budget on the commit that broke tests which fail on the base."""
        change = self._red_bases.get(cause.tests[0])
        tests = list(cause.tests)
        is_outside = any(each.kind is CauseKind.ENVIRONMENT and tests[0] in each.tests for each in self._ranking.causes)
        with suppress(OSError, FltoolError, FlakyError, UnsteadyError):
            while change and change.commit and cause.proven and tests and not is_outside:
                self._session.journal.step = "going back through the history"
                sequence = (*self._control.needs_earlier_tests.get(tests[0], ()), tests[0])
                turn = find_turn(self._session, change, sequence)
                if not turn:
                    break
                undoing = None if turn.was_new else self._within(turn, self._inquiry_on(sequence, tests[1:]))
                explained = undoing.tests if undoing else tests[:1]
                yield conclusions.since_commit(
                    replace(cause, tests=tuple(explained)), turn.commit, turn.was_new, undoing
                )
                tests = [test for test in tests if test not in explained]
        if tests:
            yield replace(cause, tests=tuple(tests))

    def _within(self, turn: Turn, inquiry: Inquiry) -> Cause | None:
        """The lines of that commit, as far as they still stand."""
        hunks = {file.name: file.hunks for file in turn.files}

        def is_of_the_commit(piece: Piece) -> bool:
            if piece.file.path not in hunks or not piece.hunk:
                return piece.file.path in hunks
            written = {line.strip() for hunk in hunks[piece.file.path] for line in (*hunk.old, *hunk.new)}
            return any(line.strip() in written for line in (*piece.hunk.old, *piece.hunk.new))

        allowed = frozenset(filter(is_of_the_commit, turn.since.pieces)) - inquiry.own_pieces(turn.since)
        with suppress(TimeoutError):
            return inquiry.undoing(turn.since, allowed)
        return None
