"""Adding up, renaming and filtering results, with their invocations kept in step."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from fltool.domain.evidence import Failure, Invocation, Results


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
        frozenset().union(*(part.secrets for part in parts)),
        tuple(error for part in parts for error in part.compile_errors),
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
