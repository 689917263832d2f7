"""The evidence that a ranking used, and the one step that would improve it."""

from collections.abc import Iterator

from fltool.domain.evidence import Evidence, Level
from fltool.pipeline.reasons import counted

COVERAGE = {
    Level.RECORDED: "the lines that each test ran, and the steps of the failing ones",
    Level.PER_TEST: "the lines that each test ran",
    Level.RERUN: "the lines and steps of the failing tests, from a rerun",
    Level.MERGED: "coverage merged over all tests",
}
RECORD = "Run the build as `fltool run -- mvn test`, or the like, to record the lines that each test runs."
RERUN = "Add `--rerun`, which runs only the failed tests again and records the lines that they run."
ADVICE = {
    Level.PER_TEST: RECORD,
    Level.RERUN: RECORD,
    Level.MERGED: RERUN,
    Level.RESULTS: RERUN,
    Level.ISSUE: "Write a test that shows the bug, and run it with `fltool run`.",
}


def evidence_used(evidence: Evidence, level: Level, *, reads_all: bool) -> Iterator[str]:
    """GRACE and the formulas read only the tests and their coverage."""
    if evidence.results and level != Level.ISSUE:
        passed = len(evidence.results.passed)
        yield f"results of {len(evidence.failures):,} failing and {counted(passed, 'passing test')}"
    if level in COVERAGE:
        yield COVERAGE[level]
    if evidence.failures and level in (Level.MERGED, Level.RESULTS):
        yield "what the failing tests ran, as inferred from their stack traces and source"
    if reads_all and evidence.issue:
        yield f"the text of the issue {evidence.issue.label}".strip()
        if evidence.history:
            yield f"{counted(len(evidence.history), 'earlier commit')}, compared with the issue"
    if reads_all and evidence.change and level != Level.ISSUE:
        yield f"the change since `{evidence.change.base}`, in {counted(len(evidence.change.lines), 'file')}"
    yield counted(len(evidence.sources.main), "production source file")


def advice(evidence: Evidence, level: Level) -> str:
    if level in ADVICE:
        return ADVICE[level]
    if not evidence.change:
        return "If these tests passed before, add `--base REF` so that the change since then counts as evidence."
    return ""
