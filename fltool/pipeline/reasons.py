"""Why a method is a suspect. Each phrase states a fact of the evidence; none claims to explain the model."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import isnan

from fltool.domain.evidence import Issue
from fltool.features.failed_build import FailedBuild
from fltool.project.java.terms import word_parts

TELLING_LITERAL = 12


def counted(count: float, noun: str) -> str:
    return f"{count:,.0f} {noun}{'' if count == 1 else 's'}"


def known(names: tuple[str, ...], values: list[float]) -> Mapping[str, float]:
    """A row of features in which an absent one reads as 0."""
    return defaultdict(float, {name: value for name, value in zip(names, values, strict=True) if not isnan(value)})


def build_reasons(build: FailedBuild, method: int, row: Mapping[str, float]) -> list[str]:
    """Strongest first."""
    one = len(build.evidence.failures) == 1
    a_test = "the failing test" if one else "a failing test"
    reasons = []
    if row["change.method"]:
        ran = row["change.ran"] and build.knows_failing_lines
        reasons.append(f"this change edits lines in it that {a_test} ran" if ran else "this change edits it")
    if row["edits.mends_all"]:
        # A search runs only a sample of the failing tests, and only those that seem to share a cause.
        tried = "the failing test" if one else "the failing tests that were tried"
        reasons.append(f"a small edit to it makes {tried} pass")
    elif row["edits.mended_share"]:
        reasons.append(f"a small edit to it makes {a_test} pass, but not all tests")
    if row["stack.on"]:
        reasons.append(
            "the first of the project's methods in the stack trace"
            if row["stack.top"]
            else "in the failure's stack trace"
        )
    reasons += _coverage_reasons(build, row, a_test)
    reasons += issue_reasons(build.evidence.issue, row)
    if row["message.literal"] >= TELLING_LITERAL:
        reasons.append("one of its strings is in the failure's message")
    reasons += _test_reasons(build, method, row, a_test)
    if row["change.caller"] or row["change.callee"]:
        reasons.append("may call a changed method" if row["change.caller"] else "a changed method may call it")
    if row["merged.lines"] and not reasons:
        reasons.append("run by some test")
    return reasons or ["no direct evidence, only its size and the names in it"]


def _coverage_reasons(build: FailedBuild, row: Mapping[str, float], a_test: str) -> Iterator[str]:
    if build.measured and row["run.failing_tests"]:
        failing, passing = build.measured.totals
        ran = f"run by {row['run.failing_tests']:,.0f} of {failing:,} failing"
        if passing:
            yield f"{ran} and {row['spectrum.passing_tests']:,.0f} of {passing:,} passing tests"
        else:
            yield f"{ran} tests" if failing > 1 else "run by the failing test"
    if lines := row["spectrum.failing_only_lines"]:
        yield f"{counted(lines, 'line')} that only failing tests ran"
    if row["steps.new_in_failing"] and all(site.test_stack for site in build.sites):
        yield f"some of its lines first ran during the statement where {a_test} failed"


def _test_reasons(build: FailedBuild, method: int, row: Mapping[str, float], a_test: str) -> Iterator[str]:
    if row["calls.certain"]:
        yield f"called by {a_test}"
    elif row["calls.distance_before"] in (1, 2, 3):
        yield f"{a_test} may reach it in {counted(row['calls.distance_before'] + 1, 'call')}"
    name = [part for part in word_parts(build.project.names[method]) if part not in ("get", "set", "is")]
    if name and any(set(name) <= set(word_parts(site.test_name)) for site in build.sites):
        yield f"{a_test} is named after it"
    if row["test.subject"]:
        yield f"in the class that {a_test} is written for"


def issue_reasons(issue: Issue | None, row: Mapping[str, float]) -> Iterator[str]:
    """The row has the `issue.` columns. No phrase quotes the issue, which may be another repository's."""
    if not issue:
        return
    if row["issue.on_stack"]:
        yield "in the issue's stack trace"
    if row["issue.named_with_class"] or row["issue.named"]:
        yield "named in the issue" if row["issue.named_with_class"] else "its name is in the issue"
    elif row["issue.class_named"]:
        yield "the issue names its class"
    if row["issue.literal"] >= TELLING_LITERAL:
        yield "the issue quotes one of its strings"
    if row["issue.text.body"] >= 0.8:
        yield "its code uses the same words as the issue"
