"""The one recorded control run of `--rerun`: do the failed tests fail again, and what do they run?"""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from fltool.domain.evidence import Coverage, Evidence, Failure, Level
from fltool.errors import FltoolError, Problem
from fltool.errors import replay as messages
from fltool.execution.replay.comparison import own_frames
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.outcomes import Attempt, Outcome, Run
from fltool.inputs.notes import some_of
from fltool.inputs.recording.format import parse_recording
from fltool.inputs.recording.reader import read_recordings
from fltool.inputs.recording.verdicts import judge

MOST_SECONDS = 600.0
MOST_SECONDS_OF_EARLIER_TESTS = 60.0

_WHERE = "--rerun"
_BREAK_THE_ORDER = (Outcome.HUNG, Outcome.DIED, Outcome.NOT_FOUND)
_NOTES = {
    Outcome.OTHER_FAILURE: messages.FAILED_DIFFERENTLY,
    Outcome.SKIPPED: messages.SKIPPED,
    Outcome.NOT_FOUND: messages.NOT_FOUND,
    Outcome.DIED: messages.DIED,
}


@dataclass(frozen=True)
class Rerun:
    """`attempts` has the last try of each test that was run, and lacks those left out of a sample.

    `needs_earlier_tests` has the failures that came back only after these other tests. `flaky` passed with the
    build's launch and order, and are among the flaky tests of `evidence`, not its failures.
    """

    evidence: Evidence
    attempts: Mapping[str, Attempt] = field(default_factory=dict)
    needs_earlier_tests: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    flaky: tuple[str, ...] = ()


def rerun(evidence: Evidence, replay: Replay, deadline: float | None = None) -> Rerun:
    """Adds coverage and notes. What cannot be run again only adds a note, and no failure is replaced by another."""
    if not evidence.failures:
        return Rerun(evidence)
    chosen = replay.sample(evidence.failures)
    control = _Control(evidence, replay, time.monotonic() + MOST_SECONDS if deadline is None else deadline)
    if len(chosen) < len(evidence.failures):
        control.notes.append(messages.SAMPLED.note(_WHERE, failed=len(evidence.failures), sampled=len(chosen)))
    try:
        control.run(replay.in_build_order(failure.test for failure in chosen))
    except TimeoutError:
        control.notes.append(messages.OUT_OF_TIME.note(_WHERE))
    return control.result()


class _Control:
    def __init__(self, evidence: Evidence, replay: Replay, deadline: float | None) -> None:
        self.notes: list[str] = []
        self._evidence = evidence
        self._replay = replay
        self._deadline = deadline
        self._records = evidence.level not in (Level.RECORDED, Level.PER_TEST)
        self._attempts: dict[str, Attempt] = {}
        self._needs: dict[str, tuple[str, ...]] = {}
        self._ran_in_order: set[str] = set()
        self._recorded: list[tuple[Run, Sequence[str]]] = []

    def run(self, tests: Sequence[str]) -> None:
        by_launch = defaultdict(list)
        for test in tests:
            try:
                by_launch[self._replay.launch_of(test, self._deadline)].append(test)
            except FltoolError as error:
                self.notes.append(str(FltoolError(_WHERE, error.problem, error.remedy)))
        for its_tests in by_launch.values():
            try:
                self._run_one_launch(its_tests)
            except FltoolError as error:
                self.notes.append(str(error))

    def result(self) -> Rerun:
        before = self._evidence.results
        assert before
        flaky = [
            test
            for test, attempt in self._attempts.items()
            if attempt.outcome is Outcome.PASSED
            and test in self._ran_in_order
            and self._replay.has_the_builds_launch(test)
        ]
        results = replace(
            before,
            failures=tuple(self._fullest(failure) for failure in before.failures if failure.test not in flaky),
            flaky=(*before.flaky, *(failure for failure in before.failures if failure.test in flaky)),
        )
        coverage = self._coverage() or self._evidence.coverage
        notes = tuple(dict.fromkeys((*self._evidence.notes, *self.notes, *self._notes_on_tests(flaky))))
        evidence = replace(self._evidence, results=results, coverage=coverage, notes=notes)
        return Rerun(evidence, self._attempts, self._needs, tuple(flaky))

    def _run_one_launch(self, tests: Sequence[str]) -> None:
        """What does not fail again is tried after the earlier tests of its class, and then after all earlier ones."""
        replay = self._replay
        latest = replay.run(tests, deadline=self._deadline, record=self._records)
        self._attempts |= latest.attempts
        self._recorded.append((latest, tests))
        for within_class in (True, False):
            earlier = {test: replay.tests_before(test) for test in tests if self._may_depend_on_order(test)}
            wanted = {
                test: tuple(each for each in before if not within_class or _class_of(each) == _class_of(test))
                for test, before in earlier.items()
            }
            together = set(tests).union(*wanted.values())
            is_quick = replay.seconds_in_build(together - set(tests)) <= MOST_SECONDS_OF_EARLIER_TESTS
            if is_quick and not together.issubset(latest.attempts):
                latest = self._run_after(wanted, replay.in_build_order(together), tests)
            self._ran_in_order |= {test for test, before in earlier.items() if _ran_after(before, test, latest)}

    def _run_after(self, earlier: Mapping[str, tuple[str, ...]], order: Sequence[str], tests: Sequence[str]) -> Run:
        run = self._replay.run(order, deadline=self._deadline, record=self._records)
        for test in earlier:
            self._attempts[test] = run.attempts[test]
            if run.attempts[test].outcome is Outcome.SAME_FAILURE:
                self._needs[test] = tuple(order[: order.index(test)])
                self._recorded[-1] = (run, tests)
        return run

    def _may_depend_on_order(self, test: str) -> bool:
        return self._attempts[test].outcome in (Outcome.PASSED, Outcome.OTHER_FAILURE, Outcome.SKIPPED)

    def _fullest(self, failure: Failure) -> Failure:
        """Surefire may have trimmed the build's stack trace."""
        attempt = self._attempts.get(failure.test)
        if not attempt or attempt.outcome is not Outcome.SAME_FAILURE or not attempt.failure:
            return failure
        if [each.type for each in attempt.failure.chain[:1]] != [each.type for each in failure.chain[:1]]:
            return failure
        return max(failure, attempt.failure, key=lambda each: sum(len(own_frames(thrown)) for thrown in each.chain))

    def _coverage(self) -> Coverage | None:
        """Only of the tests that failed as in the build, under the build's names."""
        assert self._evidence.results
        paths: list[Path] = [path for run, _ in self._recorded for path in run.recordings]
        wanted = {}
        for run, tests in self._recorded:
            for test in tests:
                if run.attempts[test].outcome is Outcome.SAME_FAILURE:
                    wanted.update(
                        dict.fromkeys(((path, run.attempts[test].unique_id) for path in run.recordings), test)
                    )
        failed_again = any(attempt.outcome is Outcome.SAME_FAILURE for attempt in self._attempts.values())
        if self._records and failed_again and not paths:
            self.notes.append(messages.NOT_RECORDED.note(_WHERE))
        if not wanted:
            return None
        try:
            recordings = sorted(map(parse_recording, paths), key=lambda recording: (recording.started, recording.path))
            failing = judge(recordings).failing
            names = {name: wanted.get((jvm.path, scope.id), "") for name, (jvm, scope) in failing.items()}
            again = read_recordings(paths, self._evidence.sources, lambda name: bool(names.get(name)))
        except FltoolError as error:
            self.notes.append(str(FltoolError(_WHERE, error.problem, error.remedy)))
            return None
        self.notes += again.notes
        if not again.coverage or (again.level is not Level.RERUN and self._evidence.coverage):
            return None
        return replace(again.coverage, tests=tuple(names.get(name) or name for name in again.coverage.tests))

    def _notes_on_tests(self, flaky: Sequence[str]) -> list[str]:
        by_message: dict[Problem, list[str]] = defaultdict(list)
        by_fault = defaultdict(list)
        hangs = []
        for test, attempt in self._attempts.items():
            if test in flaky:
                by_message[messages.FLAKY].append(test)
            elif test in self._needs:
                by_message[messages.NEEDS_EARLIER_TESTS].append(test)
            elif self._may_depend_on_order(test) and test not in self._ran_in_order:
                by_message[messages.ORDER_NOT_REPEATED].append(test)
            elif attempt.outcome is Outcome.PASSED:
                by_message[messages.PASSED_IN_DOUBT].append(test)
            elif attempt.outcome is Outcome.HUNG:
                hangs.append(messages.HUNG.note(test, place=_stuck_place(attempt.failure)))
            elif attempt.outcome is Outcome.NOT_FOUND and attempt.failure and attempt.failure.chain:
                by_fault[attempt.failure.chain[-1].type].append(test)
            elif attempt.outcome in _NOTES:
                by_message[_NOTES[attempt.outcome]].append(test)
        return [
            *(message.note(some_of(tests)) for message, tests in by_message.items()),
            *(messages.NOT_LOADED.note(some_of(tests), thrown=fault) for fault, tests in by_fault.items()),
            *hangs,
        ]


def _ran_after(before: Sequence[str], test: str, run: Run) -> bool:
    """In this very order, which a class that shuffles its tests does not keep, and in one JVM."""
    order = list(run.attempts)
    were_run = all(run.attempts[each].outcome not in _BREAK_THE_ORDER for each in before if each in run.attempts)
    return were_run and order[: order.index(test)] == list(before)


def _class_of(test: str) -> str:
    return test.partition("::")[0].partition("$")[0]


def _stuck_place(failure: Failure | None) -> str:
    frames = own_frames(failure.chain[0]) if failure and failure.chain else []
    return f"{frames[0].owner}.{frames[0].method}({frames[0].file}:{frames[0].line})" if frames else "an unknown place"
