"""Ranking the suspects of a build with failing tests."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fltool.domain.evidence import Evidence, Level
from fltool.domain.ranking import FailureGroup, Ranking, Suspect
from fltool.features.build import BuildFeatures, build_features
from fltool.features.code.codebase import Codebase
from fltool.features.failed_build import FailedBuild
from fltool.features.text.similarity import text_features
from fltool.inputs.notes import some_of
from fltool.pipeline.grouping import separate_causes
from fltool.pipeline.outdated import outdated_tests
from fltool.pipeline.reasons import build_reasons, known
from fltool.pipeline.summary import advice, evidence_used
from fltool.pipeline.suspects import best_first, suspect, suspect_files
from fltool.pipeline.triage import abstained
from fltool.rankers.inputs import text_columns
from fltool.rankers.models import Models
from fltool.rankers.scores import Scores

SUSPECTS_OF_A_GROUP = 3
LEADING, WEAKEST_LEAD = 10, 0.1


def rank_build(ranking: Ranking, evidence: Evidence, models: Models, top: int | None) -> Ranking:
    codebase = Codebase(evidence.sources, evidence.failures)
    build, is_default = FailedBuild(evidence, codebase), ranking.ranker == "default"
    ranking = replace(
        ranking,
        level=build.level,
        evidence=tuple(evidence_used(evidence, build.level, reads_all=is_default)),
        notes=(*ranking.notes, *codebase.notes.all(), *_doubts(build)),
        advice=advice(evidence, build.level),
    )
    if not build.candidates.any():
        return abstained(ranking, "The failing tests ran no production method that is in the sources.")
    if not (
        build.knows_failing_lines or any(site.test_file >= 0 or site.stack or site.test_stack for site in build.sites)
    ):
        if not evidence.issue:
            return abstained(ranking, "Neither the failing tests nor any frame of their stacks is in these sources.")
        ranking = replace(
            ranking, notes=(*ranking.notes, "The failing tests are not in these sources. Check `--root`.")
        )
    text = None
    if is_default and evidence.issue:
        lexicon = models.similarity.lexicon
        compared = text_features(codebase.project, evidence.issue, evidence.history, lexicon, comments=False)
        text = text_columns(models.similarity, compared)

    def scored(part: FailedBuild) -> tuple[FailedBuild, BuildFeatures, Scores]:
        features = build_features(part)
        return part, features, models.score(ranking.ranker, features, text)

    _, features, scores = whole = scored(build)
    causes = separate_causes(build, scored) if is_default else []
    groups = tuple(
        FailureGroup(
            tuple(failure.test for failure in cause[0].evidence.failures), _suspects(*cause, SUSPECTS_OF_A_GROUP)
        )
        for cause in causes
    )
    files = codebase.project.method_file[features.candidates[scores.positions]]
    ranking = replace(
        ranking,
        device=models.device_used,
        suspects=_suspects(*whole, top),
        files=suspect_files(codebase, files, scores.values, top),
        groups=groups,
    )
    if scores.confidence is not None and np.sort(scores.confidence)[-LEADING:].sum() < WEAKEST_LEAD and not groups:
        return abstained(ranking, "The evidence is too weak: no method stands out from the rest.")
    return ranking


def _suspects(build: FailedBuild, features: BuildFeatures, scores: Scores, top: int | None) -> tuple[Suspect, ...]:
    suspects = []
    order = best_first(features.candidates[scores.positions], scores.values)[:top]
    for place, at in enumerate(order.tolist()):
        position = int(scores.positions[at])
        method, reasons, lines = int(features.candidates[position]), [], {}
        if position < len(features.methods.values):
            row = known(features.methods.names, features.methods.values[position].tolist())
            reasons = build_reasons(build, method, row)
            lines = scores.lines_of(features, position)
        confidence = None if scores.confidence is None else float(scores.confidence[at])
        suspects.append(suspect(build.codebase, method, float(scores.values[at]), confidence, lines, reasons, place))
    return tuple(suspects)


def _doubts(build: FailedBuild) -> Iterator[str]:
    evidence = build.evidence
    if evidence.coverage and build.level == Level.RESULTS:
        yield "The coverage was not used: it shows no production method that a failing test may have run."
    elif build.level != evidence.level:
        yield "The per-test coverage has no lines for the failing tests, so it counts as merged coverage."
    edited = set(build.project.slot_method[build.changed_slots].tolist()) - {-1}
    if changed := [site.failure.test for site in build.sites if site.test_method in edited]:
        yield f"{some_of(changed)}: the test itself is new or changed here, so check what it expects too."
    if behind := {site.failure.test: at for site, at in outdated_tests(build) if site.test_method not in edited}:
        places = some_of(set(behind.values()))
        yield f"{some_of(behind)}: got a value that this change wrote at {places}, so the test may be outdated."
