"""What can be said before any source is parsed: that the build is green, or that its cause is not in the code."""

import re
from dataclasses import replace

from fltool.domain.evidence import Evidence, Failure, Results
from fltool.domain.ranking import FailedTest, Ranking, Status
from fltool.errors import FltoolError
from fltool.project.layout import Resolver

FRAMES_SHOWN = 5
OUTSIDE_CAUSES = {
    "code that did not compile": re.compile(r"^java\.lang\.Error: Unresolved compilation problem"),
    "a host that could not be reached": re.compile(
        r"^java\.net\.(?:UnknownHost|Connect|NoRouteToHost|http\.HttpConnectTimeout)Exception:"
    ),
    "a port that was in use": re.compile(r"^java\.net\.BindException: Address already in use"),
    "a full disk": re.compile(r"^[\w.]+: .{0,300}No space left on device"),
    "a missing Docker engine": re.compile(r"^[\w.]+: .{0,100}[Ff]ind a valid Docker environment"),
    "the machine's limit on threads": re.compile(r"^java\.lang\.OutOfMemoryError: unable to create (?:new )?native"),
    "classes built for a newer JDK": re.compile(r"^java\.lang\.UnsupportedClassVersionError:"),
}


def outside_cause(failure: Failure) -> str | None:
    """A failed assertion never counts: a test may well expect one of these errors."""
    texts = [f"{thrown.type}: {thrown.message}" for thrown in failure.chain]
    if not texts or "Assertion" in failure.chain[0].type:
        return None
    return next((cause for cause, sign in OUTSIDE_CAUSES.items() if any(map(sign.match, texts))), None)


def without_suspects(evidence: Evidence, ranker: str) -> tuple[Ranking, bool]:
    """The ranking but for its suspects, and whether it is already the whole answer."""
    _check_input(evidence, ranker)
    results = evidence.results or Results()
    resolver = Resolver(evidence.sources) if results.failures or results.flaky else None
    ranking = Ranking(
        Status.RANKED,
        evidence.level,
        ranker,
        "cpu",
        failures=tuple(_failed_test(failure, resolver) for failure in results.failures if resolver),
        flaky=tuple(_failed_test(failure, resolver) for failure in results.flaky if resolver),
        passed=len(results.passed),
        notes=evidence.notes,
    )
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
        remedy = f"{notes}If the build compiled and ran its tests, name the reports with --results; or give --issue"
        raise FltoolError(root, "there are no test results here", remedy)
    if not evidence.sources.main:
        raise FltoolError(
            root, "there is no production Java source here", f"{notes}Give --root the project's top folder"
        )
    if ranker == "similarity" and not evidence.issue:
        raise FltoolError("--ranker", "the similarity ranker reads an issue", f"{notes}Give one with --issue")
    if ranker not in ("default", "similarity") and not evidence.failures:
        raise FltoolError("--ranker", f"{ranker} needs a failing test", f"{notes}Give --results, or leave --ranker out")


def _reason_to_abstain(evidence: Evidence) -> str:
    if evidence.results and evidence.results.crashes and not evidence.failures:
        return " ".join(("No test is reported as failing, but the run is not complete.", *evidence.results.crashes))
    if not evidence.results and not evidence.issue:
        return "Coverage alone does not say what failed. Name the test reports with `--results`, or give `--issue`."
    causes = {outside_cause(failure) or "" for failure in evidence.failures}
    if causes and all(causes):
        return f"Every failure comes from {' or '.join(sorted(causes))}, so no method is blamed."
    return ""


def _failed_test(failure: Failure, resolver: Resolver) -> FailedTest:
    if not failure.chain:
        return FailedTest(failure.test, "", "")
    frames: dict[str, None] = {}
    for frame in (frame for thrown in reversed(failure.chain) for frame in thrown.frames):
        if len(frames) == FRAMES_SHOWN:
            break
        if resolver.find_frame(frame):
            place = f"{frame.file}:{frame.line}" if frame.line else frame.file
            frames[f"{frame.owner.rpartition('.')[2]}.{frame.method}({place})"] = None
    return FailedTest(failure.test, failure.chain[0].type, failure.chain[0].message, tuple(frames))
