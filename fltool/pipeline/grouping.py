"""Telling whether failures have one cause or several: rank them apart, and see if their suspects meet."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from fltool.domain.evidence import Evidence, Failure
from fltool.features.build import BuildFeatures
from fltool.features.columns import Vector, group_sum
from fltool.features.failed_build import FailedBuild
from fltool.rankers.scores import Scores

MOST_GROUPS = 4
SHARED_SUSPICION = 0.03

Scored = tuple[FailedBuild, BuildFeatures, Scores]


def separate_causes(build: FailedBuild, scored: Callable[[FailedBuild], Scored]) -> list[Scored]:
    """Each cause's own ranking, or nothing if there seems to be just one. Failing far and wide suggests one."""
    alike = defaultdict(list)
    for failure in build.evidence.failures:
        alike[_symptom(build, failure)].append(failure)
    if not 1 < len(alike) <= MOST_GROUPS:
        return []
    parts = [_only(build, alike[symptom]) for symptom in sorted(alike)]
    if not all(part.candidates.any() for part in parts):
        return []
    apart = [scored(part) for part in parts]
    suspicions = [_suspicion(one) for one in apart]
    cause_of = list(range(len(apart)))
    for later, suspicion in enumerate(suspicions):
        for earlier in range(later):
            if np.minimum(suspicion, suspicions[earlier]).sum() >= SHARED_SUSPICION:
                cause_of = [cause_of[earlier] if cause == cause_of[later] else cause for cause in cause_of]
    causes = [
        [one for one, own in zip(apart, cause_of, strict=True) if own == cause] for cause in sorted(set(cause_of))
    ]
    if len(causes) < 2:
        return []
    return [
        scored(_only(build, [failure for one in cause for failure in one[0].evidence.failures]))
        if cause[1:]
        else cause[0]
        for cause in causes
    ]


def _symptom(build: FailedBuild, failure: Failure) -> str:
    """The innermost production method on the stack, or else the test's class."""
    top = next((place.method for place in build.locator.places(failure) if place.method < build.size), None)
    return failure.test.partition("::")[0].partition("$")[0] if top is None else str(top)


def with_only(evidence: Evidence, failures: Sequence[Failure]) -> Evidence:
    """The other failures count as flaky, so as neither failing nor passing."""
    results, kept = evidence.results, {failure.test for failure in failures}
    assert results
    others = [failure for failure in results.failures if failure.test not in kept]
    return replace(evidence, results=replace(results, failures=tuple(failures), flaky=(*results.flaky, *others)))


def _only(build: FailedBuild, failures: Sequence[Failure]) -> FailedBuild:
    return FailedBuild(with_only(build.evidence, failures), build.codebase)


def _suspicion(scored: Scored) -> Vector:
    build, features, scores = scored
    assert scores.confidence is not None
    return group_sum(features.candidates[scores.positions], scores.confidence / scores.confidence.sum(), build.size)
