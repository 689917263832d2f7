"""The evidence that a ranking used, and the one step that would improve it."""

from collections.abc import Iterator
from dataclasses import replace

from fltool.domain.evidence import Evidence, Level
from fltool.domain.ranking import Ranking
from fltool.pipeline.request import Request

COVERAGE = {
    Level.RECORDED: "the lines that each test ran, and the steps of the failing ones",
    Level.PER_TEST: "the lines that each test ran",
    Level.RERUN: "the lines and steps of the failing tests, from a rerun",
    Level.MERGED: "coverage merged over all tests",
}
RECORD = "Run the build as `fltool run -- mvn test`, or the like, to record the lines that each test runs."
RERUN = "Add `--rerun`, which runs only the failed tests again and records the lines that they run."
GIVE_A_BASE = "If these tests passed before, add `--base REF` so that the change since then counts as evidence."
ADVICE = {
    Level.PER_TEST: RECORD,
    Level.RERUN: RECORD,
    Level.MERGED: RERUN,
    Level.RESULTS: RERUN,
    Level.ISSUE: "Write a test that shows the bug, and run it with `fltool run`.",
}


def evidence_used(evidence: Evidence, level: Level, *, reads_all: bool) -> Iterator[str]:
    """GRACE and the formulas read only the tests and their coverage."""
    from fltool.pipeline.reasons import counted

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
        files = counted(len(evidence.change.files or evidence.change.lines), "file")
        yield f"the change since `{evidence.change.base}`, in {files}"
    if reads_all and evidence.edits:
        mending = sum(edit.mended > 0 for edit in evidence.edits)
        yield f"{counted(len(evidence.edits), 'small edit')}, of which {mending:,} made a failing test pass"
    yield counted(len(evidence.sources.main), "production source file")


def advice(evidence: Evidence, level: Level) -> str:
    if level in ADVICE:
        return ADVICE[level]
    if not evidence.change:
        return GIVE_A_BASE
    return ""


def without_circular_advice(ranking: Ranking, request: Request) -> Ranking:
    """Never advises what the user has just done. Where that did not help, a note has said why."""
    was_recorded = bool(request.build and request.build.started is not None)
    has_tried = {
        RERUN: request.rerun or request.try_edits or was_recorded,
        RECORD: was_recorded,
        GIVE_A_BASE: request.base is not None or request.fetch_change is not None,
    }
    if not has_tried.get(ranking.advice):
        return ranking
    return replace(ranking, advice=RECORD if ranking.advice == RERUN and not was_recorded else "")
