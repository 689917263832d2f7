"""Ranking files and methods from an issue's text."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from fltool.domain.evidence import Evidence, Level
from fltool.domain.ranking import Ranking
from fltool.errors import ranking as messages
from fltool.features.code.codebase import Codebase
from fltool.features.columns import Sheet, prefixed
from fltool.features.failed_build import FailedBuild
from fltool.features.text.issue import mention_columns
from fltool.features.text.search import TermWeights, query_of
from fltool.features.text.similarity import text_features
from fltool.pipeline.reasons import issue_reasons, known
from fltool.pipeline.summary import advice, evidence_used
from fltool.pipeline.suspects import WITH_SOURCE, best_first, suspect, suspect_files
from fltool.pipeline.triage import abstained
from fltool.project.java.terms import terms
from fltool.rankers.models import Models
from fltool.rankers.scores import rounded

ALIKE_COMMIT = 0.3
NEVER_RAN_PENALTY = 1.0


def rank_issue(ranking: Ranking, evidence: Evidence, models: Models, top: int | None) -> Ranking:
    """Adds suspects and files to the ranking, or abstains. Comments count only where no test fails."""
    issue = evidence.issue
    assert issue
    codebase = Codebase(evidence.sources, ())
    project = codebase.project
    features = text_features(
        project, issue, evidence.history, models.similarity.lexicon, comments=not evidence.failures
    )
    scores = models.issue_scores(ranking.ranker, features)
    methods, level = np.arange(project.main_methods), Level.ISSUE
    method_scores = scores.methods
    if ranking.ranker == "default" and evidence.coverage and (build := FailedBuild(evidence, codebase)).measured:
        # With no test results, coverage says only that a method which never ran is a poorer suspect.
        may_have_run = build.candidates | (features.methods["stack"] > 0)
        method_scores, level = method_scores - NEVER_RAN_PENALTY * ~may_have_run, Level.MERGED
    method_scores = rounded(method_scores)
    ranking = replace(
        ranking,
        level=level,
        device=models.device_used,
        evidence=tuple(evidence_used(evidence, level, reads_all=True)),
        notes=(*ranking.notes, *codebase.notes.all()),
        advice="" if evidence.failures else advice(evidence, Level.ISSUE),
    )
    if not features.has_word_in_common:
        return abstained(ranking, messages.NO_WORD_IN_COMMON.text())

    order = best_first(methods, method_scores)[:top]
    facts = {**mention_columns(project, issue, order), "on_stack": features.methods["stack"][order]}
    sheet = Sheet.of(prefixed("issue", facts))
    query = query_of([issue.title, issue.title, issue.body])
    suspects = []
    for place, method in enumerate(order.tolist()):
        reasons = list(issue_reasons(issue, known(sheet.names, sheet.values[place].tolist())))
        if features.files["like_best"][project.method_file[method]] >= ALIKE_COMMIT:
            reasons.append("a commit that reads like the issue changed its file")
        lines = _matching_lines(codebase, method, query) if place < WITH_SOURCE else {}
        if lines:
            reasons.append("shares words with the issue")
        suspects.append(suspect(codebase, method, float(method_scores[method]), None, lines, reasons, place))
    files = suspect_files(codebase, np.arange(project.main_files), rounded(scores.files), top)
    return replace(ranking, suspects=tuple(suspects), files=files)


def _matching_lines(codebase: Codebase, method: int, query: TermWeights) -> Mapping[int, float]:
    project = codebase.project
    statements = project.statements["start_line"][project.statements["method"] == method]
    text = codebase.lines(int(project.method_file[method]))
    weights = {
        line: sum(query.get(term, 0) for term in set(terms(text[line - 1]).tolist())) for line in statements.tolist()
    }
    return weights if any(weights.values()) else {}
