"""From every try of every test, as the result files list them, to one name and one verdict for each test."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from fltool.domain.evidence import Failure, Invocation, Results
from fltool.inputs.results.declarations import Declarations
from fltool.inputs.results.invocations import in_module, in_several_modules, module_of_report, repeated
from fltool.inputs.results.naming import method_of
from fltool.inputs.results.outcomes import combine, only, renamed
from fltool.inputs.results.stack_trace import parse_failure
from fltool.inputs.results.suite import Entry, Suite, Verdict
from fltool.project.layout import Layout

# Gradle 9 writes `TEST-a.C-1.xml` and `TEST-a.C-2.xml` for two groups of tests with one name.
_NUMBERED_FILE = re.compile(r"-[0-9]+\.xml$")
_NUMBERED_ROW = re.compile(r"\[[0-9]+\] ")


def settle(suites: Sequence[Suite], layout: Layout) -> Results:
    """`suites` are in the order in which they ran.

    A test that several files of one module hold counts once, and as failed if any of them says so.
    """
    declarations = Declarations(layout)
    settled = _namesakes_apart(suites, [_Tally(suite, declarations).results() for suite in suites])
    twins = in_several_modules((run.test, run.module) for results in settled for run in results.invocations)
    by_detail = defaultdict(list)
    for suite, results in zip(suites, settled, strict=True):
        names = {run.test: in_module(run.test, run.module) for run in results.invocations if run.test in twins}
        by_detail[suite.detail].append(renamed(results, names))
    return combine(_without_copies([combine(by_detail[detail]) for detail in sorted(by_detail, reverse=True)]))


class _Tally:
    """One file's tests. A name that repeats is one test that was tried again, or several tests that share it."""

    def __init__(self, suite: Suite, declarations: Declarations) -> None:
        self._suite, self._declarations = suite, declarations
        self._entries = self._with_real_owners()
        self._occurrences = Counter(entry.test for entry in self._entries)
        self._first_rows = Counter(_owner_of(entry) for entry in self._entries if entry.label.startswith("[1] "))
        self._modules = {
            owner: module_of_report(suite.path, owner, declarations.layout, declarations.resolver)
            for owner in set(map(_owner_of, self._entries))
        }
        self._counts: Counter[str] = Counter()
        self._runs: dict[str, Invocation] = {}
        self._failed: dict[str, Failure] = {}
        self._retried: dict[str, Failure] = {}
        self._passed: set[str] = set()
        # For each reported name, the tests that failed under it and have not passed since, the latest last.
        self._awaiting_a_pass: dict[str, dict[str, None]] = defaultdict(dict)

    def results(self) -> Results:
        for entry in self._entries:
            name = self._add_pass(entry) if entry.verdict is Verdict.PASSED else self._add_failure(entry)
            if name not in self._runs:
                owner, source = _owner_of(entry), self._suite.path
                self._runs[name] = Invocation(name, self._modules[owner], owner, entry.label, "", entry.seconds, source)
        never_passed = {name: failure for name, failure in self._retried.items() if name not in self._passed}
        failures = never_passed | self._failed
        flaky = tuple(failure for name, failure in self._retried.items() if name not in failures)
        return Results(tuple(failures.values()), flaky, tuple(self._passed), invocations=tuple(self._runs.values()))

    def _with_real_owners(self) -> list[Entry]:
        entries, runner = [], self._suite.runner
        for entry in self._suite.entries:
            reported, _, name = entry.test.partition("::")
            is_real = not runner or reported == runner
            owner = reported if is_real else self._declarations.owner(reported, runner, method_of(name))
            entries.append(entry if owner == reported else entry._replace(test=f"{owner}::{name}"))
        return entries

    def _add_pass(self, entry: Entry) -> str:
        if awaiting := self._awaiting_a_pass.get(entry.test):
            del awaiting[name := next(iter(awaiting))]
            self._failed.pop(name, None)
        else:
            name = self._own_name(entry, entry.test)
        self._passed.add(name)
        return name

    def _add_failure(self, entry: Entry) -> str:
        failure = replace(parse_failure(entry.test, entry.trace), module=self._modules[_owner_of(entry)])
        name = self._declarations.with_method(failure)
        if entry.verdict is Verdict.FAILED:
            name = self._own_name(entry, name)
            self._failed.setdefault(name, replace(failure, test=name))
        if entry.verdict is Verdict.RETRIED or self._repeats_are_retries(entry):
            self._retried.setdefault(name, replace(failure, test=name))
            self._awaiting_a_pass[entry.test].pop(name, None)
            self._awaiting_a_pass[entry.test][name] = None
        return name

    def _own_name(self, entry: Entry, name: str) -> str:
        if not self._may_be_shared(entry) or self._repeats_are_retries(entry):
            return name
        self._counts[name] += 1
        return repeated(name, self._counts[name])

    def _may_be_shared(self, entry: Entry) -> bool:
        """Coverage reports name no runner, and their names must stay those of their columns."""
        repeats = self._occurrences[entry.test] > 1 and bool(self._suite.runner)
        return repeats and not self._declarations.names_one_test(entry.test, entry.label)

    def _repeats_are_retries(self, entry: Entry) -> bool:
        """Gradle names a row `[2] 7`, as it may a row of another method. More rows than methods tell of a retry."""
        if not self._suite.repeats_are_retries or self._occurrences[entry.test] == 1:
            return False
        if not self._may_be_shared(entry):
            return True
        owner = _owner_of(entry)
        methods = self._declarations.methods_with_rows(owner)
        if methods and _NUMBERED_ROW.match(entry.label):
            return self._first_rows[owner] > methods
        return self._occurrences[entry.test] > methods and self._declarations.gradle_retries


def _owner_of(entry: Entry) -> str:
    return entry.test.partition("::")[0]


def _namesakes_apart(suites: Sequence[Suite], settled: Sequence[Results]) -> list[Results]:
    counts: Counter[tuple[object, str]] = Counter()
    apart = []
    for suite, results in zip(suites, settled, strict=True):
        names = {}
        if suite.repeats_are_retries and _NUMBERED_FILE.search(suite.path.name):
            counts.update((suite.path.parent, run.test) for run in results.invocations)
            names = {run.test: repeated(run.test, counts[suite.path.parent, run.test]) for run in results.invocations}
        apart.append(renamed(results, names))
    return apart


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
