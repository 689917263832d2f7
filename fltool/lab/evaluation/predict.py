"""A ranker's answer for a case, from the same features and models that `localize` uses, and how good it was."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from fltool.domain.evidence import Level
from fltool.features.columns import Vector
from fltool.lab.evaluation.examples import Example, Variant
from fltool.pipeline.suspects import best_first
from fltool.rankers.inputs import text_columns
from fltool.rankers.models import Models
from fltool.rankers.scores import rounded

CHANGED_BY_OCHIAI = "changed-by-ochiai"
"""The baseline for regressions: the changed methods by their Ochiai score, and then the rest."""

PREDICTIONS_KEPT = 500


@dataclass(frozen=True, eq=False)
class Prediction:
    """`methods` are rows of the example's methods, best first. `line_rank` is within the best-ranked faulty method."""

    example: Example
    methods: Vector
    scores: Vector
    confidence: float | None = None
    line_rank: float = math.inf

    @property
    def ranks(self) -> list[int]:
        """Of the faulty methods that were ranked, best first. A fault that ties with other methods comes after them."""
        faulty = self.example.faulty[self.methods]
        others = self.scores[~faulty]
        return [place + int((others >= score).sum()) for place, score in enumerate(self.scores[faulty].tolist(), 1)]

    @property
    def first_rank(self) -> float:
        return min(self.ranks, default=math.inf)

    def as_json(self) -> dict[str, Any]:
        """The leading suspects, and all that tie with the last of them."""
        table = self.example.methods
        kept = self.scores >= self.scores[:PREDICTIONS_KEPT].min(initial=np.inf)
        suspects = [
            {"path": table.paths[table.file[method]], "end_line": int(table.end_line[method]), "score": score}
            for method, score in zip(self.methods[kept].tolist(), self.scores[kept].tolist(), strict=True)
        ]
        return {"id": self.example.case.id, "suspects": suspects}


def predict(
    example: Example, variant: Variant, models: Models, ranker: str, *, with_issue: bool, with_history: bool = False
) -> Prediction:
    text = example.methods.text if with_issue else None
    text = text if with_history or not text else text.without_history()
    features = example.builds.get(variant)
    if text and (variant.level == Level.ISSUE or ranker == "similarity"):
        values = rounded(models.issue_scores(ranker, text).methods)
        order = best_first(np.arange(len(values)), values)
        return Prediction(example, order, values[order])
    if not features or ranker == "similarity":
        return Prediction(example, np.zeros(0, np.intp), np.zeros(0))

    features = features if with_issue else features.without_issue()
    columns = text_columns(models.similarity, text) if text and ranker == "default" else None
    scores = models.score("ochiai" if ranker == CHANGED_BY_OCHIAI else ranker, features, columns)
    values = scores.values
    if ranker == CHANGED_BY_OCHIAI:
        changed = np.flatnonzero(features.methods["change.method"] > 0)
        values = values + 2 * np.isin(scores.positions, changed)
    methods = features.candidates[scores.positions]
    order = best_first(methods, values)
    confidence = None if scores.confidence is None else float(scores.confidence[order[0]])

    line_rank, marked = math.inf, example.faulty_statements(features)
    for position in scores.positions[order][example.faulty[methods[order]]][:1].tolist():
        lines = scores.lines_of(features, position)
        right = set(features.line[marked & (features.owner == position)].tolist())
        if right:
            best = max(lines[line] for line in right)
            line_rank = 1 + sum(suspicion >= best for line, suspicion in lines.items() if line not in right)
    return Prediction(example, methods[order], values[order], confidence, line_rank)
