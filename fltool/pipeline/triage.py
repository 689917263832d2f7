"""What can be said before any source is parsed: that the build is green, or that its cause is not in the code."""

from dataclasses import replace

from fltool.domain.evidence import Evidence, Failure, Results
from fltool.domain.ranking import FailedTest, Ranking, Status
from fltool.errors import reading as messages
from fltool.inputs.results.stack_trace import as_written
from fltool.pipeline.real_failure import origins, outside_cause, telling_cause, telling_message
from fltool.project.layout import Resolver, survey

FRAMES_SHOWN = 5


def tally(evidence: Evidence, ranker: str) -> Ranking:
    """A ranking that has the tests' outcomes and no suspects yet."""
    results = evidence.results or Results()
    ranking = Ranking(Status.RANKED, evidence.level, ranker, "cpu", passed=len(results.passed), notes=evidence.notes)
    if not (results.failures or results.flaky):
        return ranking
    resolver = Resolver(evidence.sources)
    return replace(
        ranking,
        failures=tuple(_failed_test(test, origin, resolver) for test, origin in origins(results.failures).items()),
        flaky=tuple(_failed_test(failure.test, failure, resolver) for failure in results.flaky),
    )


def without_suspects(evidence: Evidence, ranker: str) -> tuple[Ranking, bool]:
    """The ranking but for its suspects, and whether it is already the whole answer."""
    _check_input(evidence, ranker)
    results = evidence.results or Results()
    ranking = tally(evidence, ranker)
    if reason := _reason_to_abstain(evidence):
        return abstained(ranking, reason), True
    if evidence.results and not results.failures:
        advice = "To rank from the issue's text though no test fails, add `--issue-only`." if evidence.issue else ""
        return replace(ranking, status=Status.NO_FAILURES, advice=advice), True
    return replace(ranking, notes=(*results.crashes, *ranking.notes)), False


def abstained(ranking: Ranking, reason: str) -> Ranking:
    return replace(ranking, status=Status.ABSTAINED, abstention=reason)


def _check_input(evidence: Evidence, ranker: str) -> None:
    root, notes = evidence.sources.root, "".join(f"{note} " for note in evidence.notes)
    if evidence.results and not evidence.failures:
        return
    if not (evidence.results or evidence.coverage or evidence.issue):
        raise messages.NO_RESULTS.error(root, notes=notes)
    if not evidence.sources.main and not (evidence.failures and survey(root).other_languages):
        raise messages.NO_PRODUCTION_SOURCE.error(root, notes=notes)
    if ranker == "similarity" and not evidence.issue:
        raise messages.RANKER_NEEDS_AN_ISSUE.error("--ranker", notes=notes)
    if ranker not in ("default", "similarity") and not evidence.failures:
        raise messages.RANKER_NEEDS_A_FAILURE.error("--ranker", ranker=ranker, notes=notes)


def _reason_to_abstain(evidence: Evidence) -> str:
    if evidence.results and evidence.results.crashes and not evidence.failures:
        return messages.RUN_NOT_COMPLETE.text(signs=" ".join(evidence.results.crashes))
    if not evidence.results and not evidence.issue:
        return messages.COVERAGE_ALONE.text()
    if evidence.failures and not evidence.sources.main:
        return messages.NO_JAVA_TO_RANK.text()
    causes = {outside_cause(origin) or "" for origin in origins(evidence.failures).values()}
    if causes and all(causes):
        return messages.ALL_FROM_OUTSIDE.text(causes=" or ".join(sorted(causes)))
    return ""


def _failed_test(test: str, failure: Failure, resolver: Resolver) -> FailedTest:
    telling = telling_cause(failure)
    if telling is None:
        return FailedTest(test, "", "")
    # What `assertAll` suppressed says where it failed, and so goes before it. A cause goes before everything.
    deepest_first = [*([] if telling is failure.chain[0] else [telling]), *reversed(failure.chain)]
    frames: dict[str, None] = {}
    for frame in (frame for thrown in deepest_first for frame in (*thrown.mentioned, *thrown.frames)):
        if len(frames) == FRAMES_SHOWN:
            break
        is_generated = "$$" in frame.owner or not (frame.file or frame in telling.frames)
        if not is_generated and (resolver.find_frame(frame) or resolver.is_in_another_language(frame.file)):
            frames[as_written(frame)] = None
    return FailedTest(test, telling.type, telling_message(failure, telling), tuple(frames))
