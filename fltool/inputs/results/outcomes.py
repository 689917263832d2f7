"""From every try of every test, as the reports list them, to one verdict for each test."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fltool.domain import limits
from fltool.domain.evidence import Failure, Invocation, Results
from fltool.errors import FltoolError
from fltool.inputs.results.invocations import in_module, in_several_modules, module_of_report
from fltool.inputs.results.naming import method_of, method_shown_as
from fltool.inputs.results.stack_trace import parse_failure
from fltool.inputs.text_files import printable
from fltool.project.layout import Layout, Resolver


class Verdict(Enum):
    PASSED = "passed"
    FAILED = "failed"
    RETRIED = "failed, and was tried again"


class Attempt(NamedTuple):
    """`label` is the test's name exactly as its report has it."""

    test: str
    verdict: Verdict
    trace: str
    label: str
    seconds: float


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
    crashes: list[FltoolError] = field(default_factory=list)
    detail: Detail = Detail.USUAL
    repeats_are_retries: bool = False
    classes: set[str] = field(default_factory=set)
    is_selection: bool = False
    announced: int = 0
    seconds: float = 0.0
    timestamp: str = ""
    _repeats: Counter[str] = field(default_factory=Counter)

    def numbered(self, test: str) -> str:
        """A name of its own for each of several tests that share one."""
        self._repeats[test] += 1
        return test if self._repeats[test] == 1 else f"{test}[{self._repeats[test]}]"

    def add(self, test: str, verdict: Verdict, trace: str = "", label: str = "", seconds: float = 0.0) -> None:
        if len(self.attempts) == limits.TESTS_IN_A_REPORT:
            raise limits.over_limit(self.path, "tests", limits.TESTS_IN_A_REPORT)
        label = label or test.partition("::")[2]
        self.attempts.append(Attempt(test, verdict, printable(trace) if trace else "", label, seconds))

    @property
    def has_failed_attempt(self) -> bool:
        return any(attempt.verdict is not Verdict.PASSED for attempt in self.attempts)


def settle(suites: Sequence[Suite], layout: Layout) -> Results:
    """`suites` are in the order in which they ran.

    A test that several files of one module hold counts once, and as failed if any of them says so.
    """
    resolver = Resolver(layout.sources)
    settled = [_settle_suite(suite, layout, resolver) for suite in suites]
    twins = in_several_modules((run.test, run.module) for results in settled for run in results.invocations)
    by_detail = defaultdict(list)
    for suite, results in zip(suites, settled, strict=True):
        names = {run.test: in_module(run.test, run.module) for run in results.invocations if run.test in twins}
        by_detail[suite.detail].append(renamed(results, names))
    return combine(_without_copies([combine(by_detail[detail]) for detail in sorted(by_detail, reverse=True)]))


def combine(parts: Iterable[Results]) -> Results:
    """Sorted, so that the order of the files does not matter."""
    parts = list(parts)
    failures = _one_each(failure for part in parts for failure in part.failures)
    flaky = _one_each(failure for part in parts for failure in part.flaky if failure.test not in failures)
    passed = {test for part in parts for test in part.passed} - failures.keys() - flaky.keys()
    crashes = {crash for part in parts for crash in part.crashes}
    return Results(
        tuple(failures.values()),
        tuple(flaky.values()),
        tuple(sorted(passed)),
        tuple(sorted(crashes)),
        _invocations(parts),
    )


def renamed(results: Results, names: Mapping[str, str]) -> Results:
    """`names` maps old names to new ones."""
    if not names:
        return results
    return replace(
        results,
        failures=tuple(replace(one, test=names.get(one.test, one.test)) for one in results.failures),
        flaky=tuple(replace(one, test=names.get(one.test, one.test)) for one in results.flaky),
        passed=tuple(names.get(test, test) for test in results.passed),
        invocations=tuple(run._replace(test=names.get(run.test, run.test)) for run in results.invocations),
    )


def only(results: Results, is_kept: Callable[[str], bool]) -> Results:
    """The tests whose names `is_kept` accepts."""
    return replace(
        results,
        failures=tuple(failure for failure in results.failures if is_kept(failure.test)),
        flaky=tuple(failure for failure in results.flaky if is_kept(failure.test)),
        passed=tuple(filter(is_kept, results.passed)),
        invocations=tuple(run for run in results.invocations if is_kept(run.test)),
    )


def _invocations(parts: list[Results]) -> tuple[Invocation, ...]:
    """A test that ran in several places, such as two Gradle tasks, is to be found again where it failed."""
    runs: dict[str, Invocation] = {}
    for part in parts:
        failed = {failure.test for failure in part.failures}
        for run in part.invocations:
            if run.test in failed or run.test not in runs:
                runs.pop(run.test, None)
                runs[run.test] = run
    return tuple(runs.values())


def _one_each(failures: Iterable[Failure]) -> dict[str, Failure]:
    """Of several traces for one test the longest is kept, as others may be trimmed."""
    ordered = sorted(failures, key=lambda failure: (failure.test, len(failure.stack_trace), failure.stack_trace))
    return {failure.test: failure for failure in ordered}


def _settle_suite(suite: Suite, layout: Layout, resolver: Resolver) -> Results:
    failed: dict[str, Failure] = {}
    retried: dict[str, Failure] = {}
    passed = set()
    names_of_one_test: dict[str, str] = {}
    module_of = cache(lambda owner: module_of_report(suite.path, owner, layout, resolver))
    runs: dict[str, Invocation] = {}
    for test, verdict, trace, label, seconds in suite.attempts:
        owner = test.partition("::")[0]
        run = Invocation(test, module_of(owner), owner, label, "", seconds, suite.path)
        if verdict is Verdict.PASSED:
            passed.add(name := names_of_one_test.get(test, test))
            runs.setdefault(name, run._replace(test=name))
            if suite.repeats_are_retries and test in names_of_one_test and name in failed:
                retried[name] = failed.pop(name)
            continue
        failure = parse_failure(test, trace)
        name, is_unique = method_shown_as(failure, resolver)
        runs.setdefault(name, run._replace(test=name))
        if is_unique:
            names_of_one_test[test] = name
        (failed if verdict is Verdict.FAILED else retried).setdefault(name, Failure(name, trace, failure.chain))
    flaky = [failure for name, failure in retried.items() if name in passed]
    never_passed = [failure for name, failure in retried.items() if name not in passed and name not in failed]
    return Results((*failed.values(), *never_passed), tuple(flaky), tuple(passed), (), tuple(runs.values()))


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

    def taken_from(index: int) -> Results:
        return only(best_first[index], lambda test: source[method_of(test)] == index)

    return [taken_from(index) for index in range(len(best_first))]
