"""Joins two accounts of one test run, such as Surefire's and a recording, which name some tests differently."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import NamedTuple

from fltool.domain.evidence import Coverage, Failure, Results
from fltool.inputs.results.invocations import in_module, in_several_modules
from fltool.inputs.results.naming import method_of
from fltool.inputs.results.outcomes import combine, only, renamed

_ROW = re.compile(r"\[([0-9]+)")
MADE_UP_NAMES = ("", "initializationError", "executionError", "classMethod")


class _Test(NamedTuple):
    """`module` is empty unless it takes one to tell the test's class from another."""

    name: str
    module: str
    owner: str
    method: str
    label: str
    failure: Failure | None


def same_tests(first: Results, second: Results) -> dict[str, str]:
    """For each test of `second` that `first` has too, its name there. Namesakes are paired in the order run."""
    return _paired(*_tests_of(first, second))


def overlay(first: Results | None, second: Results | None) -> Results | None:
    """The second account only adds the tests that the first does not have."""
    if first is None or second is None:
        return first or second
    ours, theirs = _tests_of(first, second)
    names = _paired(ours, theirs)
    methods = {(test.module, test.owner, test.method) for test in ours}
    classes = {(test.module, test.owner) for test in ours}
    failed_classes = {(test.module, test.owner) for test in ours if test.failure}

    def is_new(test: _Test) -> bool:
        """Some names cannot be paired, so a test is new only where the first account has nothing like it."""
        if test.name in names:
            return False
        if test.failure:
            is_known = (test.module, test.owner, test.method) in methods
            return not is_known and (test.module, test.owner) not in failed_classes
        return (test.module, test.owner) not in classes

    addition = only(second, {test.name for test in theirs if is_new(test)}.__contains__)
    taken = {test.name for test in ours}
    clashing = {run.test: in_module(run.test, run.module) for run in addition.invocations if run.test in taken}
    addition = replace(renamed(addition, clashing), crashes=() if first.crashes else second.crashes)
    traces = {failure.test: failure for failure in renamed(second, names).failures}
    # Teamscale may give an outcome without its stack trace.
    failures = tuple(
        failure if any(thrown.frames for thrown in failure.chain) else traces.get(failure.test, failure)
        for failure in first.failures
    )
    return combine([replace(first, failures=failures), addition])


def aligned(coverage: Coverage, results: Results, own_results: Results | None) -> Coverage:
    """Renames the column of each failed test to its name in the results. `own_results` came with the coverage."""
    failed = {failure.test for failure in results.failures}
    paired = same_tests(results, own_results) if own_results else {}
    names = {column: test for column, test in paired.items() if test in failed}
    columns = defaultdict(list)
    for test in set(coverage.tests) - failed - names.keys():
        columns[_method_and_rows(test)].append(test)
    for test in sorted(failed - set(coverage.tests) - set(names.values())):
        if len(fitting := columns.pop(_method_and_rows(test), [])) == 1:
            names[fitting[0]] = test
    return replace(coverage, tests=tuple(names.get(test, test) for test in coverage.tests))


def _tests_of(first: Results, second: Results) -> tuple[list[_Test], list[_Test]]:
    # Tools may disagree about a module, as when a task has another working folder. Real twins show in one account.
    twins = {
        owner
        for results in (first, second)
        for owner in in_several_modules((run.owner, run.module) for run in results.invocations)
    }

    def tests(results: Results) -> list[_Test]:
        failures = {failure.test: failure for failure in (*results.failures, *results.flaky)}
        runs = {run.test: run for run in results.invocations}
        known = dict.fromkeys((*failures, *results.passed))
        found = []
        for name in dict.fromkeys((*(name for name in runs if name in known), *known)):
            owner, _, rest = name.partition("::")
            run = runs.get(name)
            module = run.module if run and owner in twins else ""
            label = (run.label if run else rest).replace("()", "")
            found.append(_Test(name, module, owner, method_of(rest), label, failures.get(name)))
        return found

    return tests(first), tests(second)


def _paired(ours: list[_Test], theirs: list[_Test]) -> dict[str, str]:
    """By ever weaker keys, each of which pairs only what the earlier ones left. A key of None pairs nothing."""
    shared_owners = {test.owner for test in ours} & {test.owner for test in theirs}
    numbered = {test.name.partition("[#")[0] for test in (*ours, *theirs) if "[#" in test.name}

    def by_name(test: _Test) -> Hashable:
        return None if test.name.partition("[#")[0] in numbered else (test.module, test.name)

    def by_failure(test: _Test) -> Hashable:
        if not (test.failure and test.failure.chain and test.failure.chain[0].frames):
            return None
        thrown = test.failure.chain[0]
        return test.module, test.label, thrown.type, thrown.message, thrown.frames[0]

    def by_set_up_failure(test: _Test) -> Hashable:
        """Tools make up a name for a failure outside any test."""
        return (test.module, test.owner) if test.failure and test.method in MADE_UP_NAMES else None

    def by_label(test: _Test) -> Hashable:
        return test.module, test.owner, test.label

    def by_row(test: _Test) -> Hashable:
        return (test.module, test.owner, test.method, *_ROW.findall(test.name)) if test.method else None

    def by_label_alone(test: _Test) -> Hashable:
        """Gradle names a scenario after its feature, and an inherited nested test after the superclass."""
        nested = test.owner.partition("$")[2]
        is_plain_method = not nested and test.label.isidentifier() and test.label[0].islower()
        return None if test.owner in shared_owners or is_plain_method else (nested, test.label)

    names: dict[str, str] = {}
    for key_of in (by_name, by_failure, by_set_up_failure, by_label, by_row, by_label_alone):
        names |= _paired_by(key_of, ours, theirs, names)
    return names


def _paired_by(
    key_of: Callable[[_Test], Hashable], ours: list[_Test], theirs: list[_Test], names: dict[str, str]
) -> dict[str, str]:
    taken = set(names.values())
    waiting = defaultdict(list)
    for test in reversed(ours):
        if test.name not in taken and (key := key_of(test)) is not None:
            waiting[key].append(test.name)
    unpaired = (test for test in theirs if test.name not in names)
    return {test.name: fitting.pop() for test in unpaired if (fitting := waiting.get(key_of(test)))}


def _method_and_rows(test: str) -> tuple[str, ...]:
    return method_of(test), *_ROW.findall(test)
