"""Follows one JVM through one run, and stops a test that takes too long."""

import os
import re
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fltool.domain.evidence import Failure
from fltool.errors import replay as messages
from fltool.execution.jvm import ENDED, Jvm
from fltool.execution.replay.comparison import HANG, JVM_EXIT, same_failure
from fltool.execution.replay.outcomes import Attempt, Outcome
from fltool.execution.replay.targets import Target
from fltool.execution.scratch import seconds_until
from fltool.inputs.results.stack_trace import parse_failure

_SECONDS_FOR_A_STACK = 3
_MOST_SLOWDOWN_BY_LOAD = 5
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_PER_CPU_SECOND = 10
_OUR_FRAME = re.compile(r"^\tat (?:\S*/)?(?:java\.)?fltool\..*\n?", re.MULTILINE)
_WITHOUT_A_FAILURE = {"PASSED": Outcome.PASSED, "SKIPPED": Outcome.SKIPPED, "MISSING": Outcome.NOT_FOUND}


@dataclass
class Watch:
    """Call `follow` once. `longest_set_up` is then the longest time that passed outside any test.

    `scope_count` is how many scopes the JVM's recording has so far, after an isolated run. `closing_words` are
    whatever else the JVM said when the run was done.
    """

    jvm: Jvm
    targets: Sequence[Target]
    set_up_seconds: float
    lines_may_move: bool
    counts_cpu_time: bool = False
    scope_count: int = 0
    longest_set_up: float = 0.0
    is_alive: bool = True
    closing_words: Sequence[str] = ()

    def follow(self, run_request: Sequence[object], deadline: float | None) -> Mapping[str, Attempt]:
        """At least one attempt. After a hang or a death, the tests that were not reached have none."""
        self.jvm.send([*(("test", at, *target.request) for at, target in enumerate(self.targets)), run_request])
        attempts: dict[int, Attempt] = {}
        busy_with: list[int] = []
        in_test = False
        last_words = ""
        while True:
            waiting_since = time.monotonic()
            answer = self._receive(self._limit(busy_with, in_test), deadline)
            waited = time.monotonic() - waiting_since
            if answer and not in_test:
                self.longest_set_up = max(self.longest_set_up, waited)
            match answer:
                case ["test" | "set-up" as phase, *numbers]:
                    in_test, busy_with = phase == "test", [int(number) for number in numbers]
                case ["result", number, status, nanoseconds, unique_id, trace]:
                    attempts[int(number)] = self._attempt(int(number), status, int(nanoseconds) / 1e9, unique_id, trace)
                case ["exit", frames] if frames:
                    last_words = last_words or f"{JVM_EXIT}: System.exit was called during the test\n{frames}"
                case ["fatal", trace]:
                    last_words = trace
                case ["done", count, *words]:
                    self.scope_count, self.closing_words = int(count), words
                    break
                case None | ["ended"]:
                    # Where nothing has ended, the first test answers for it, so that every JVM makes progress.
                    responsible = [number for number in busy_with if number not in attempts] or (
                        [] if attempts else [0]
                    )
                    outcome, trace = self._hang(responsible, waited) if answer is None else self._death(last_words)
                    attempts |= {number: self._failed(number, outcome, waited, "", trace) for number in responsible}
                    self.is_alive = False
                    break
        return {self.targets[number].invocation.test: attempt for number, attempt in attempts.items()}

    def _limit(self, busy_with: Sequence[int], in_test: bool) -> float:
        of_tests = [self.targets[number].seconds for number in busy_with]
        if not in_test:
            return max([self.set_up_seconds, *of_tests])
        # A test that was not asked for is another row of the same method.
        return max(of_tests or (target.seconds for target in self.targets))

    def _receive(self, limit: float, deadline: float | None) -> list[str] | None:
        """A busy machine gets more time, so that a slow test is not taken for a hang."""
        since = time.monotonic()
        if self.counts_cpu_time:
            return self._receive_within_cpu_time(limit, deadline)
        answer = self._receive_until(since + limit, deadline)
        return answer or self._receive_until(since + limit * _slowdown_by_load(), deadline)

    def _receive_within_cpu_time(self, limit: float, deadline: float | None) -> list[str] | None:
        """A test that only waits uses none, so there is a limit by the clock too."""
        if answer := self._receive_until(time.monotonic() + _SECONDS_BETWEEN_LOOKS, deadline):
            return answer
        cpu_end, end = self.jvm.cpu_seconds() + limit, time.monotonic() + limit * _SECONDS_PER_CPU_SECOND
        while not answer and self.jvm.cpu_seconds() < cpu_end and time.monotonic() < end:
            answer = self._receive_until(time.monotonic() + _SECONDS_BETWEEN_LOOKS, deadline)
        return answer

    def _receive_until(self, end: float, deadline: float | None) -> list[str] | None:
        answer = self.jvm.receive(seconds_until(end if deadline is None else min(end, deadline)))
        if seconds_until(deadline) == 0:
            raise TimeoutError
        return answer

    def _hang(self, responsible: Sequence[int], waited: float) -> tuple[Outcome, str]:
        owner = self.targets[responsible[0] if responsible else 0].invocation.owner
        self.jvm.send([("stack", owner.partition("$")[0])])
        end = time.monotonic() + _SECONDS_FOR_A_STACK
        while (answer := self.jvm.receive(seconds_until(end))) and answer[0] not in ("stuck", ENDED):
            pass
        self.jvm.kill()
        frames = answer[1] if answer and answer[0] == "stuck" else ""
        return Outcome.HUNG, f"{HANG}: the test was stopped after {waited:.0f} s\n{frames}"

    def _death(self, last_words: str) -> tuple[Outcome, str]:
        if not self.jvm.has_started:
            raise messages.JVM_DID_NOT_START.error("--rerun", output=self.jvm.last_output.removesuffix("."))
        return Outcome.DIED, last_words or f"{JVM_EXIT}: the JVM was stopped during the test"

    def _attempt(self, number: int, status: str, seconds: float, unique_id: str, trace: str) -> Attempt:
        if status == "FAILED":
            return self._failed(number, Outcome.OTHER_FAILURE, seconds, unique_id, trace)
        reason = self._failure(number, trace) if status == "MISSING" and trace else None
        return Attempt(_WITHOUT_A_FAILURE[status], reason, seconds, unique_id)

    def _failed(self, number: int, unless_same: Outcome, seconds: float, unique_id: str, trace: str) -> Attempt:
        failure, expected = self._failure(number, trace), self.targets[number].expected
        is_same = expected is not None and same_failure(expected, failure, lines_may_move=self.lines_may_move)
        return Attempt(Outcome.SAME_FAILURE if is_same else unless_same, failure, seconds, unique_id)

    def _failure(self, number: int, trace: str) -> Failure:
        return parse_failure(self.targets[number].invocation.test, _OUR_FRAME.sub("", trace).strip())


def _slowdown_by_load() -> float:
    import psutil

    return min(max(psutil.getloadavg()[0] / (os.cpu_count() or 1), 1.0), _MOST_SLOWDOWN_BY_LOAD)
