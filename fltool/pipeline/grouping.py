"""Telling whether failures have one cause or several: rank them apart, and see if their suspects meet."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from fltool.domain.evidence import Evidence, Failure
from fltool.features.build import BuildFeatures
from fltool.features.code.call_graph import FARTHEST
from fltool.features.columns import Floats, Mask, group_sum, marks
from fltool.features.failed_build import FailedBuild
from fltool.rankers.scores import Scores

MOST_GROUPS = 4
# Failures share a cause if their rankings agree on this much suspicion, or if this much of one's lies on methods
# that the other may have run. Both were chosen with benchmarks/grouping.py, on java-diff-utils, Cli and Csv.
SHARED_SUSPICION = 0.03
SUSPICION_WITHIN_REACH = 0.07


class Scored(NamedTuple):
    """Some of a build's failures, and the ranker's view of them."""

    build: FailedBuild
    features: BuildFeatures
    scores: Scores


def separate_causes(build: FailedBuild, scored: Callable[[FailedBuild], Scored]) -> list[Scored]:
    """Each cause's own ranking, or nothing unless the evidence shows several. Failing far and wide suggests one."""
    alike = defaultdict(list)
    for failure in build.evidence.failures:
        alike[_symptom(build, failure)].append(failure)
    if not 1 < len(alike) <= MOST_GROUPS:
        return []
    parts = [_only(build, alike[symptom]) for symptom in sorted(alike)]
    if not all(part.candidates.any() for part in parts):
        return []
    causes: list[list[Scored]] = []
    for part in map(scored, parts):
        related = [cause for cause in causes if any(_may_share_a_cause(part, other) for other in cause)]
        causes = [cause for cause in causes if all(cause is not other for other in related)]
        causes.append([*chain.from_iterable(related), part])
    if len(causes) < 2:
        return []

    def together(cause: list[Scored]) -> Scored:
        failures = [failure for part in cause for failure in part.build.evidence.failures]
        return scored(_only(build, failures)) if len(cause) > 1 else cause[0]

    return list(map(together, causes))


def _symptom(build: FailedBuild, failure: Failure) -> tuple[str, str]:
    """The innermost production method on the stack, or else the test's module and class."""
    top = next((place.method for place in build.locator.places(failure) if place.method < build.size), None)
    return (failure.module, failure.test.partition("::")[0].partition("$")[0]) if top is None else ("", str(top))


def _may_share_a_cause(one: Scored, other: Scored) -> bool:
    ours, theirs = _suspicion(one), _suspicion(other)
    if np.minimum(ours, theirs).sum() >= SHARED_SUSPICION:
        return True
    within_reach = ours[_reach(other.build)].sum(), theirs[_reach(one.build)].sum()
    return bool(max(within_reach) >= SUSPICION_WITHIN_REACH)


def _reach(build: FailedBuild) -> Mask:
    """The production methods that these failing tests ran or, without their coverage, may call."""
    if build.knows_failing_lines or any(site.test_method < 0 for site in build.sites):
        return build.candidates
    known = [site.test_method for site in build.sites]
    known += [place.method for site in build.sites for place in (*site.stack, *site.test_stack)]
    distance = build.calls.distance(marks(known, len(build.project.methods)))
    return distance[: build.size] < FARTHEST


def with_only(evidence: Evidence, failures: Sequence[Failure]) -> Evidence:
    """The other failures count as flaky, so as neither failing nor passing."""
    results, kept = evidence.results, {failure.test for failure in failures}
    assert results
    others = [failure for failure in results.failures if failure.test not in kept]
    return replace(evidence, results=replace(results, failures=tuple(failures), flaky=(*results.flaky, *others)))


def _only(build: FailedBuild, failures: Sequence[Failure]) -> FailedBuild:
    return FailedBuild(with_only(build.evidence, failures), build.codebase)


def _suspicion(scored: Scored) -> Floats:
    build, features, scores = scored
    assert scores.confidence is not None
    return group_sum(features.candidates[scores.positions], scores.confidence / scores.confidence.sum(), build.size)
