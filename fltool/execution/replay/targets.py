"""What a JVM is told about each test, and how long the test may take."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from fltool.domain.evidence import Failure, Invocation, Results
from fltool.errors import replay as messages
from fltool.execution.replay.comparison import HANG, JVM_EXIT
from fltool.execution.replay.launch import Launch
from fltool.execution.replay.places import reporting_class

SECONDS_FOR_ANY_TEST = 10.0
TIMES_ITS_OWN_SECONDS = 5
MOST_SECONDS_FOR_SHARED_SET_UP = 30.0

_NUMBERED_ROW = re.compile(r"([\w$]+)\[([0-9]+)\](\(.*\))?", re.DOTALL)
_ENGINES_THAT_SUREFIRE_ADDS = {"[engine:junit-vintage]": "junit-vintage-engine", "[engine:testng]": "testng-engine"}


class Target(NamedTuple):
    """A test to run. `request` finds it in the JVM, `expected` is the build's failure, and `seconds` its time limit."""

    invocation: Invocation
    request: tuple[object, ...]
    expected: Failure | None
    seconds: float


class Targets:
    """The tests of a build. `invocations` has them by name, in the order in which they ran."""

    def __init__(self, results: Results) -> None:
        self.invocations = {invocation.test: invocation for invocation in results.invocations}
        self._failures = {failure.test: failure for failure in results.failures}
        self._slowest: dict[str, float] = defaultdict(float)
        self._namesakes_before = {}
        # Gradle calls the first row of every method `[1] ...`, and TestNG may give all rows one name.
        seen: Counter[tuple[object, ...]] = Counter()
        for each in results.invocations:
            name = each.source, each.module, each.owner, each.label, each.unique_id
            self._namesakes_before[each.test] = seen[name]
            seen[name] += 1
            self._slowest[each.module] = max(self._slowest[each.module], self._own_seconds(each))

    def expect(self, failure: Failure) -> None:
        self._failures[failure.test] = failure

    def invocation(self, test: str) -> Invocation:
        if test not in self.invocations:
            raise messages.NOT_IN_A_REPORT.error(test)
        return self.invocations[test]

    def target(self, test: str, launch: Launch) -> Target:
        invocation = self.invocation(test)
        unique_id = invocation.unique_id
        jar = _ENGINES_THAT_SUREFIRE_ADDS.get(unique_id.partition("/")[0])
        if jar and not any(entry.name.startswith(jar) for entry in (*launch.class_path, *launch.module_path)):
            unique_id = ""
        suite = reporting_class(invocation)
        request = (invocation.owner, _label(invocation, launch), unique_id, suite, self._namesakes_before[test])
        # Alone, a test may have to start what another one started in the build.
        shared_set_up = min(2 * self._slowest[invocation.module], MOST_SECONDS_FOR_SHARED_SET_UP)
        limit = SECONDS_FOR_ANY_TEST + TIMES_ITS_OWN_SECONDS * self._own_seconds(invocation) + shared_set_up
        return Target(invocation, request, self._failures.get(test), limit)

    def expected_seconds(self, test: str) -> float:
        if test not in self.invocations:
            return 0.0
        return SECONDS_FOR_ANY_TEST if self._was_stopped(test) else self.invocations[test].seconds

    def _own_seconds(self, invocation: Invocation) -> float:
        """The time of a test that was stopped from outside says only how patient the build was."""
        return 0.0 if self._was_stopped(invocation.test) else invocation.seconds

    def _was_stopped(self, test: str) -> bool:
        failure = self._failures.get(test)
        return bool(failure and failure.chain and failure.chain[0].type in (HANG, JVM_EXIT))


def _label(invocation: Invocation, launch: Launch) -> str:
    """TestNG's `adds[1]` is the second row for the recorder and Gradle, but for Surefire the row that has a 1."""
    row = _NUMBERED_ROW.fullmatch(invocation.label)
    if not row or not any(entry.name.startswith("testng") for entry in launch.class_path):
        return invocation.label
    is_recorded = invocation.unique_id.startswith((f"{invocation.owner}#", "[engine:testng]"))
    is_gradles = row[3] and invocation.source.parent.parent.name == "test-results"
    return f"{row[1]}[row {row[2]}]" if is_recorded or is_gradles else invocation.label
