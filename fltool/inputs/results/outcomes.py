"""From every try of every test, as the reports list them, to one verdict for each test."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from pathlib import Path
from typing import NamedTuple

from fltool.domain import limits
from fltool.domain.evidence import Failure, Results
from fltool.inputs.results.naming import method_of, method_shown_as
from fltool.inputs.results.stack_trace import parse_failure
from fltool.inputs.text_files import printable
from fltool.project.layout import Resolver


class Verdict(Enum):
    PASSED = "passed"
    FAILED = "failed"
    RETRIED = "failed, and was tried again"


class Attempt(NamedTuple):
    test: str
    verdict: Verdict
    trace: str = ""


class Detail(IntEnum):
    """TestNG runs are reported up to three times, with different names for one test. The most exact report counts."""

    ROWS_SHARE_A_NAME = 0
    USUAL = 1
    ROWS_HAVE_PARAMETERS = 2


@dataclass
class Suite:
    """One result file. `announced` is how many failures it claims, which only shows that some are missing.

    `classes` includes those whose tests were all skipped. `is_selection` means that the user picked the tests to run.
    """

    path: Path
    attempts: list[Attempt] = field(default_factory=list)
    crashes: list[str] = field(default_factory=list)
    detail: Detail = Detail.USUAL
    repeats_are_retries: bool = False
    classes: set[str] = field(default_factory=set)
    is_selection: bool = False
    announced: int = 0
    seconds: float = 0.0
    _repeats: Counter[str] = field(default_factory=Counter)

    def numbered(self, test: str) -> str:
        """A name of its own for each of several tests that share one."""
        self._repeats[test] += 1
        return test if self._repeats[test] == 1 else f"{test}[{self._repeats[test]}]"

    def add(self, test: str, verdict: Verdict, trace: str = "") -> None:
        if len(self.attempts) == limits.TESTS_IN_A_REPORT:
            raise limits.over_limit(self.path, "tests", limits.TESTS_IN_A_REPORT)
        self.attempts.append(Attempt(test, verdict, printable(trace) if trace else ""))

    @property
    def has_failed_attempt(self) -> bool:
        return any(attempt.verdict is not Verdict.PASSED for attempt in self.attempts)


def settle(suites: Iterable[Suite], resolver: Resolver) -> Results:
    """A test that several files hold counts once, and as failed if any of them says so."""
    by_detail = defaultdict(list)
    for suite in suites:
        by_detail[suite.detail].append(_settle_suite(suite, resolver))
    return combine(_without_copies([combine(by_detail[detail]) for detail in sorted(by_detail, reverse=True)]))


def combine(parts: Iterable[Results]) -> Results:
    """Sorted, so that the order of the files does not matter."""
    parts = list(parts)
    failures = _one_each(failure for part in parts for failure in part.failures)
    flaky = _one_each(failure for part in parts for failure in part.flaky if failure.test not in failures)
    passed = {test for part in parts for test in part.passed} - failures.keys() - flaky.keys()
    crashes = {crash for part in parts for crash in part.crashes}
    return Results(tuple(failures.values()), tuple(flaky.values()), tuple(sorted(passed)), tuple(sorted(crashes)))


def _one_each(failures: Iterable[Failure]) -> dict[str, Failure]:
    """Of several traces for one test the longest is kept, as others may be trimmed."""
    ordered = sorted(failures, key=lambda failure: (failure.test, len(failure.stack_trace), failure.stack_trace))
    return {failure.test: failure for failure in ordered}


def _settle_suite(suite: Suite, resolver: Resolver) -> Results:
    failed: dict[str, Failure] = {}
    retried: dict[str, Failure] = {}
    passed = set()
    names_of_one_test: dict[str, str] = {}
    for test, verdict, trace in suite.attempts:
        if verdict is Verdict.PASSED:
            passed.add(name := names_of_one_test.get(test, test))
            if suite.repeats_are_retries and test in names_of_one_test and name in failed:
                retried[name] = failed.pop(name)
            continue
        failure = parse_failure(test, trace)
        name, is_unique = method_shown_as(failure, resolver)
        if is_unique:
            names_of_one_test[test] = name
        (failed if verdict is Verdict.FAILED else retried).setdefault(name, Failure(name, trace, failure.chain))
    flaky = [failure for name, failure in retried.items() if name in passed]
    never_passed = [failure for name, failure in retried.items() if name not in passed and name not in failed]
    return Results((*failed.values(), *never_passed), tuple(flaky), tuple(passed), tuple(suite.crashes))


def _without_copies(best_first: list[Results]) -> list[Results]:
    """Each test method is taken from the best report in which it fails, else from the best that has it."""
    if len(best_first) < 2:
        return best_first
    source: dict[str, int] = {}
    for index, results in enumerate(best_first):
        for failure in results.failures:
            source.setdefault(method_of(failure.test), index)
    for index, results in enumerate(best_first):
        for test in (*results.passed, *(failure.test for failure in results.flaky)):
            source.setdefault(method_of(test), index)
    return [
        Results(
            tuple(failure for failure in results.failures if source[method_of(failure.test)] == index),
            tuple(failure for failure in results.flaky if source[method_of(failure.test)] == index),
            tuple(test for test in results.passed if source[method_of(test)] == index),
            results.crashes,
        )
        for index, results in enumerate(best_first)
    ]
