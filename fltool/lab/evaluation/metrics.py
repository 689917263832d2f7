"""How good answers were. Ties take the worst rank, and a case with no ranked fault is a miss."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from fltool.domain.ranking import STRONG_LEAD
from fltool.features.columns import Floats, Mask, Numbers
from fltool.lab.cases.format import Case

TOPS = (1, 3, 5, 10)
CALIBRATION_BINS, RESAMPLES = 10, 2000
SUSPECTS_KEPT = 500


def worst_ranks(scores: Floats, faulty: Collection[int]) -> tuple[int, ...]:
    """The ranks of the `faulty` rows, ascending. They take the last places among the rows that they tie with."""
    own = np.sort(scores[list(faulty)])[::-1]
    others = [int(np.count_nonzero(scores >= score) - np.count_nonzero(own >= score)) for score in own]
    return tuple(ahead + place for place, ahead in enumerate(others, 1))


class ScoredMethod(NamedTuple):
    path: str
    end_line: int
    score: float


@dataclass(frozen=True)
class Prediction:
    """The answer for one case. With no other field than the case, it is a miss.

    `leading` are the first suspects, and all that tie with the last of them. `ranks` are those of the faulty methods
    among all suspects. `confidence` is the first suspect's, and `line_rank` is within the best-ranked faulty method.
    """

    case: Case
    leading: tuple[ScoredMethod, ...] = ()
    ranks: tuple[int, ...] = ()
    confidence: float | None = None
    line_rank: float = math.inf
    abstained: bool = False

    @classmethod
    def of(cls, case: Case, best_first: Sequence[ScoredMethod]) -> Self:
        labels = case.faults.methods if case.faults else frozenset()
        faulty = [row for row, method in enumerate(best_first) if (method.path, method.end_line) in labels]
        scores = np.array([method.score for method in best_first], np.float64)
        lowest_kept = scores[:SUSPECTS_KEPT].min(initial=np.inf)
        return cls(
            case, tuple(method for method in best_first if method.score >= lowest_kept), worst_ranks(scores, faulty)
        )

    @property
    def first_rank(self) -> float:
        return min(self.ranks, default=math.inf)

    def as_json(self) -> dict[str, Any]:
        return {"id": self.case.id, "suspects": [method._asdict() for method in self.leading]}


def _row(name: str, predictions: Sequence[Prediction]) -> str:
    first = np.array([prediction.first_rank for prediction in predictions])
    tops = [f"{(first <= top).sum()} ({(first <= top).mean():.1%})" for top in TOPS]
    return f"| {' | '.join([name, str(len(first)), *tops, f'{(1 / first).mean():.3f}', *mean_ranks(predictions)])} |"


def mean_ranks(predictions: Sequence[Prediction]) -> list[str]:
    """MFR and MAR are over the cases in which some fault was ranked, as no rank can stand for a miss."""
    found = [ranks for prediction in predictions if (ranks := prediction.ranks)]
    return [f"{np.mean([pick(ranks) for ranks in found]):.2f}" if found else "-" for pick in (min, _mean)]


def _mean(ranks: Sequence[int]) -> float:
    return sum(ranks) / len(ranks)


def calibration_error(confidence: Floats, right: Mask) -> float:
    """The expected calibration error, over bins of equal width."""
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(np.intp), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def bootstrap_interval(hits: Numbers) -> tuple[float, float]:
    """The middle 95% of the hit rate when the cases are drawn again with replacement."""
    rates = np.random.default_rng(0).choice(hits, (RESAMPLES, len(hits))).mean(axis=1)
    low, high = np.percentile(rates, [2.5, 97.5]).tolist()
    return low, high


def accuracy_report(predictions: Sequence[Prediction]) -> str:
    """Markdown: a table by project and by set, and then the figures for lines and for confidence."""
    labelled = [prediction for prediction in predictions if prediction.case.faults is not None]
    if not labelled:
        return f"Ranked {len(predictions)} cases. None has labels, so there is no accuracy to report.\n"
    groups = defaultdict(list)
    for prediction in labelled:
        case = prediction.case
        groups[0, case.project or "unnamed"].append(prediction)
        if case.set:
            groups[1, f"set {case.set}"].append(prediction)
    lines = [
        f"| Cases of | Count | {' | '.join(f'Top-{top}' for top in TOPS)} | MRR | MFR | MAR |",
        "|---|" + "--:|" * (len(TOPS) + 4),
        *(_row(name, groups[kind, name]) for kind, name in sorted(groups)),
        _row("all", labelled),
        "",
    ]
    first = np.array([prediction.first_rank for prediction in labelled])
    lines.append("Top-1 is between {:.1%} and {:.1%} (95% bootstrap interval).".format(*bootstrap_interval(first == 1)))
    if abstentions := sum(prediction.abstained for prediction in labelled):
        lines.append(f"fltool abstained on {abstentions} of {len(labelled)} cases, and those count as misses.")
    line_rank = np.array([prediction.line_rank for prediction in labelled])
    if np.isfinite(line_rank).any():
        lines.append(
            f"Within the faulty method, a faulty line is first in {(line_rank <= 1).mean():.1%} of all cases "
            f"and among the first five in {(line_rank <= 5).mean():.1%}. "
            f"The first line of the first suspect is faulty in {((line_rank <= 1) & (first == 1)).mean():.1%}."
        )
    rated = np.array([prediction.confidence is not None for prediction in labelled])
    if rated.any():
        confidence = np.array([prediction.confidence or 0 for prediction in labelled])[rated]
        right = (first == 1)[rated]
        strong = right[confidence >= STRONG_LEAD]
        lines.append(f"The first suspect's expected calibration error is {calibration_error(confidence, right):.3f}.")
        lines.append(
            f"Of {len(strong)} strong leads, {strong.sum()} are right ({strong.sum() / max(len(strong), 1):.1%})."
        )
    return "\n".join(lines) + "\n"
