"""What `localize` answers for a case, and how good that answer was."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from fltool.domain.evidence import Evidence, Level
from fltool.domain.ranking import Status, Suspect
from fltool.features.code.codebase import Codebase
from fltool.features.failed_build import FailedBuild
from fltool.lab.cases.format import Case, read_evidence
from fltool.lab.evaluation.examples import history_before_fix
from fltool.lab.evaluation.levels import Variant, in_variant
from fltool.lab.evaluation.metrics import Prediction, ScoredMethod, worst_ranks
from fltool.pipeline import Request, localize

CHANGED_BY_OCHIAI = "changed-by-ochiai"
"""The baseline for regressions: changed methods that a failing test ran, and then the rest, each by Ochiai."""

# More than Ochiai's highest score, which is 1.
_LEAD_OF_CHANGED_METHODS = 2


@dataclass(frozen=True)
class Question:
    """How each case is put to `localize`: which of its evidence is shown, and to which ranker.

    History comes from the git `clones`.
    """

    variant: Variant
    ranker: str = "default"
    with_issue: bool = True
    with_history: bool = False
    with_edits: bool = False
    clones: str = ""
    device: str = "cpu"


def predict(case: Case, question: Question, models: Path) -> Prediction | None:
    """Asks the use case that users run. An abstention is a miss, and so is a case that lacks what the ranker reads.

    None if the question shows the change, and the case has none.
    """
    evidence = _evidence_shown(case, question)
    if question.variant.with_change and evidence.change is None:
        return None
    needs_issue = question.variant.level == Level.ISSUE or question.ranker == "similarity"
    if not evidence.sources.main or (needs_issue and not evidence.issue):
        return Prediction(case)
    is_baseline = question.ranker == CHANGED_BY_OCHIAI
    ranker = "ochiai" if is_baseline else question.ranker
    ranking = localize(
        Request(case.tree, evidence=evidence, ranker=ranker, top=0, device=question.device, models=models)
    )
    if ranking.status is not Status.RANKED:
        return Prediction(case, abstained=ranking.status is Status.ABSTAINED)
    scored = [ScoredMethod(suspect.path, suspect.end_line, suspect.score) for suspect in ranking.suspects]
    if is_baseline:
        return Prediction.of(case, _changed_first(scored, evidence))
    # A ranker that cannot tell gives the confidence 0.
    confidence = next((suspect.confidence or None for suspect in ranking.suspects), None)
    return replace(Prediction.of(case, scored), confidence=confidence, line_rank=_line_rank(case, ranking.suspects))


def _evidence_shown(case: Case, question: Question) -> Evidence:
    evidence = read_evidence(case)
    if not question.with_issue:
        evidence = replace(evidence, issue=None)
    if question.with_history and evidence.issue:
        evidence = replace(evidence, history=history_before_fix(case, question.clones))
    if not question.with_edits:
        evidence = replace(evidence, edits=())
    return in_variant(evidence, question.variant)


def _changed_first(suspects: Iterable[ScoredMethod], evidence: Evidence) -> list[ScoredMethod]:
    build = FailedBuild(evidence, Codebase(evidence.sources, evidence.failures))
    project = build.project
    methods = set(project.slot_method[build.changed_slots].tolist()) - {-1}
    changed = {(project.paths[project.method_file[row]], int(project.methods["end_line"][row])) for row in methods}
    raised = [
        one._replace(score=one.score + _LEAD_OF_CHANGED_METHODS) if (one.path, one.end_line) in changed else one
        for one in suspects
    ]
    return sorted(raised, key=lambda suspect: -suspect.score)


def _line_rank(case: Case, suspects: Iterable[Suspect]) -> float:
    """A ranking scores the lines of its leading suspects only, so a fault further down is a miss here."""
    if not case.faults:
        return math.inf
    fault = next((one for one in suspects if (one.path, one.end_line) in case.faults.methods), None)
    if not fault or not fault.line_scores:
        return math.inf
    lines, scores = zip(*fault.line_scores, strict=True)
    faulty = case.faults.statements(fault.path, fault.start_line, fault.end_line, lines)
    return min(worst_ranks(np.array(scores), faulty), default=math.inf)
