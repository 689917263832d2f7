"""Joins two accounts of one test run, such as Surefire's and a coverage tool's, which name some tests differently."""

import re
from collections import defaultdict
from dataclasses import replace

from fltool.domain.evidence import Coverage, Results
from fltool.inputs.results.naming import method_of
from fltool.inputs.results.outcomes import combine, only

_ROW = re.compile(r"\[([0-9]+)")


def overlay(first: Results | None, second: Results | None) -> Results | None:
    """The second account only adds the tests that the first does not have."""
    if first is None or second is None:
        return first or second
    failed = [failure.test for failure in (*first.failures, *first.flaky)]
    methods = {method_of(test) for test in (*failed, *first.passed)}
    classes = set(map(_class_of, methods))
    failed_classes = set(map(_class_of, failed))

    def is_new(test: str) -> bool:
        return method_of(test) not in methods and _class_of(test) not in failed_classes

    passed = set(second.passed)
    addition = only(second, lambda test: _class_of(test) not in classes if test in passed else is_new(test))
    addition = replace(addition, crashes=() if first.crashes else second.crashes)
    traces = {failure.test: failure for failure in second.failures}
    # Teamscale may give an outcome without its stack trace.
    failures = tuple(
        failure if any(thrown.frames for thrown in failure.chain) else traces.get(failure.test, failure)
        for failure in first.failures
    )
    return combine([replace(first, failures=failures), addition])


def aligned(coverage: Coverage, results: Results) -> Coverage:
    """Renames the column of each failed test to its name in the results, where exactly one column fits."""
    failed = {failure.test for failure in results.failures}
    columns = defaultdict(list)
    for test in set(coverage.tests) - failed:
        columns[_method_and_rows(test)].append(test)
    names = {}
    for test in sorted(failed - set(coverage.tests)):
        if len(fitting := columns.pop(_method_and_rows(test), [])) == 1:
            names[fitting[0]] = test
    return replace(coverage, tests=tuple(names.get(test, test) for test in coverage.tests))


def _class_of(test: str) -> str:
    return test.partition("::")[0]


def _method_and_rows(test: str) -> tuple[str, ...]:
    return method_of(test), *_ROW.findall(test)
