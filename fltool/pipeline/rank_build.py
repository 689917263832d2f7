"""Ranking the suspects of a build with failing tests."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from fltool.domain.evidence import Evidence, Failure, Level
from fltool.domain.ranking import FailureGroup, Ranking, Suspect
from fltool.errors import reading as messages
from fltool.errors.runtime import RANKED_WITHOUT_MODELS
from fltool.features.build import BuildFeatures, build_features
from fltool.features.code.codebase import Codebase
from fltool.features.coverage.formulas import FORMULAS
from fltool.features.failed_build import FailedBuild
from fltool.features.text.similarity import text_features
from fltool.inputs.notes import some_of
from fltool.pipeline.failing_code import stem_of
from fltool.pipeline.grouping import Scored, separate_causes, with_only
from fltool.pipeline.outdated import outdated_tests
from fltool.pipeline.real_failure import origins, outside_cause
from fltool.pipeline.reasons import build_reasons, known
from fltool.pipeline.summary import advice, evidence_used
from fltool.pipeline.suspects import best_first, suspect, suspect_files
from fltool.pipeline.triage import abstained
from fltool.rankers.inputs import text_columns
from fltool.rankers.models import Models
from fltool.rankers.runtime import NoRuntimeError, load_runtime
from fltool.rankers.scores import Scores

SUSPECTS_OF_A_GROUP = 3
LEADING, WEAKEST_LEAD = 10, 0.1


def rank_build(ranking: Ranking, evidence: Evidence, models: Models, top: int | None) -> Ranking:
    """Only failures that tell of the code count: not those that follow from another, or come from the machine."""
    ranking = _with_a_usable_ranker(ranking, models)
    origin_of = {test: origin for test, origin in origins(evidence.failures).items() if not outside_cause(origin)}
    telling = [origin for test, origin in origin_of.items() if origin.test == test]
    codebase = Codebase(evidence.sources, telling)
    build, is_default = FailedBuild(with_only(evidence, telling), codebase), ranking.ranker == "default"
    ranking = replace(
        ranking,
        level=build.level,
        evidence=tuple(evidence_used(evidence, build.level, reads_all=is_default)),
        notes=(*ranking.notes, *codebase.notes.all(), *_doubts(build)),
        advice=advice(evidence, build.level),
    )
    if not build.candidates.any():
        return abstained(ranking, messages.RAN_NO_METHOD.text())
    if not _is_of_these_sources(build):
        if not evidence.issue:
            return abstained(ranking, messages.NOTHING_IN_THE_SOURCES.text())
        ranking = replace(ranking, notes=(*ranking.notes, messages.TESTS_NOT_IN_THE_SOURCES.text()))
    text = None
    if is_default and evidence.issue:
        lexicon = models.similarity.lexicon
        compared = text_features(codebase.project, evidence.issue, evidence.history, lexicon, comments=False)
        text = text_columns(models.similarity, compared)

    def scored(part: FailedBuild) -> Scored:
        features = build_features(part)
        return Scored(part, features, models.score(ranking.ranker, features, text))

    _, features, scores = whole = scored(build)
    causes = separate_causes(build, scored) if is_default else []
    groups = tuple(
        FailureGroup(_tests_of(cause.build, origin_of), _suspects(*cause, SUSPECTS_OF_A_GROUP)) for cause in causes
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
        return abstained(ranking, messages.TOO_WEAK.text())
    return ranking


def _is_of_these_sources(build: FailedBuild) -> bool:
    if build.knows_failing_lines or any(site.test_file >= 0 or site.stack or site.test_stack for site in build.sites):
        return True
    in_other_languages = set(map(stem_of, build.evidence.sources.others))
    has_frame_there = build.codebase.resolver.is_in_another_language
    return any(
        site.class_name.partition("$")[0] in in_other_languages
        or any(has_frame_there(frame.file) for thrown in site.failure.chain for frame in thrown.frames)
        for site in build.sites
    )


def _tests_of(cause: FailedBuild, origin_of: Mapping[str, Failure]) -> tuple[str, ...]:
    """With those that follow from its failures."""
    own = {failure.test for failure in cause.evidence.failures}
    return tuple(test for test, origin in origin_of.items() if origin.test in own)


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
        yield messages.COVERAGE_NOT_USED.text()
    elif build.level != evidence.level:
        yield messages.COUNTS_AS_MERGED.text()
    edited = set(build.project.slot_method[build.changed_slots].tolist()) - {-1}
    if changed := [site.failure.test for site in build.sites if site.test_method in edited]:
        yield messages.TEST_CHANGED.text(tests=some_of(f"`{test}`" for test in changed))
    if behind := {site.failure.test: at for site, at in outdated_tests(build) if site.test_method not in edited}:
        places = some_of(set(behind.values()))
        yield messages.TEST_OUTDATED.text(tests=some_of(f"`{test}`" for test in behind), places=places)


def _with_a_usable_ranker(ranking: Ranking, models: Models) -> Ranking:
    """Where ONNX Runtime is missing, a formula ranks, so that the failures and any proof are still reported."""
    try:
        if ranking.ranker not in FORMULAS:
            load_runtime()
    except NoRuntimeError as error:
        if models.device_used == "cuda":
            raise
        return replace(ranking, ranker="ochiai", notes=(*ranking.notes, RANKED_WITHOUT_MODELS.text(error=error)))
    return ranking
