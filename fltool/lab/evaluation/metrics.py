"""Accuracy as a Markdown table. Ties take the worst rank, and a case with no ranked fault is a miss."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from fltool.domain.ranking import STRONG_LEAD
from fltool.features.columns import Vector
from fltool.lab.evaluation.predict import Prediction

TOPS = (1, 3, 5, 10)
CALIBRATION_BINS, RESAMPLES = 10, 2000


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


def calibration_error(confidence: Vector, right: Vector) -> float:
    """The expected calibration error, over bins of equal width."""
    bins = np.minimum((confidence * CALIBRATION_BINS).astype(np.intp), CALIBRATION_BINS - 1)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def bootstrap_interval(hits: Vector) -> tuple[float, float]:
    """The middle 95% of the hit rate when the cases are drawn again with replacement."""
    rates = np.random.default_rng(0).choice(hits, (RESAMPLES, len(hits))).mean(axis=1)
    low, high = np.percentile(rates, [2.5, 97.5]).tolist()
    return low, high


def accuracy_report(predictions: Sequence[Prediction]) -> str:
    labelled = [prediction for prediction in predictions if prediction.example.case.faults is not None]
    if not labelled:
        return f"Ranked {len(predictions)} cases. None has labels, so there is no accuracy to report.\n"
    groups = defaultdict(list)
    for prediction in labelled:
        case = prediction.example.case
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
