"""The few weights that follow the default ranker's models, fitted to scores of bugs that those models never saw."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from fltool.domain.evidence import Level
from fltool.features.columns import Floats, Mask, Sheet
from fltool.lab.training.fit_network import PADDING
from fltool.lab.training.lists import Listing
from fltool.lab.training.losses import listwise_padded
from fltool.rankers.default import WITH_CHANGE, after_change, change_inputs, confidence_inputs

CALIBRATED_ROWS = 3
PULL_TO_START = 2.0
START_BLEND, START_CONFIDENCE = (0.5, 0.5), (0.8, 0.8, -0.3)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """`scores` has a column for the network and one for the trees."""

    listing: Listing
    scores: Floats
    statements: Floats


def _minimise(total_loss: Callable[[Tensor], Tensor], start: Sequence[float]) -> list[float]:
    """With little data, the weights stay near their start."""
    origin = torch.tensor(start, dtype=torch.float64)
    weights = origin.clone().requires_grad_()
    optimizer = torch.optim.LBFGS([weights], max_iter=60, line_search_fn="strong_wolfe")

    def closure() -> Tensor:
        optimizer.zero_grad()
        loss = total_loss(weights) + PULL_TO_START * (weights - origin).square().sum()
        torch.autograd.backward(loss)
        return loss

    optimizer.step(closure)  # type: ignore[no-untyped-call]
    return [round(weight, 4) for weight in weights.tolist()]


def _fit_choice(lists: Sequence[tuple[Floats, Mask]], start: Sequence[float]) -> list[float]:
    """Weights for the columns under which the marked rows are the likeliest of their lists."""
    lists = [(rows, marked) for rows, marked in lists if marked.any()]
    if not lists:
        return list(start)
    pad = torch.nn.utils.rnn.pad_sequence
    inputs = pad([torch.from_numpy(rows).double() for rows, _ in lists], batch_first=True)
    faulty = pad([torch.from_numpy(marked) for _, marked in lists], batch_first=True)
    padding = pad([torch.zeros(len(marked)) for _, marked in lists], batch_first=True, padding_value=PADDING)
    return _minimise(lambda weights: listwise_padded(inputs @ weights + padding, faulty) * len(lists), start)


def fit_blend(held_out: Sequence[HeldOut]) -> list[float]:
    """The weights of the network's score and of the trees'."""
    return _fit_choice([(one.scores, one.listing.faulty) for one in held_out], START_BLEND)


def _fit_change(lists: Sequence[tuple[Floats, Sheet, Mask]]) -> dict[str, float]:
    names = ["score", *sorted({name for _, sheet, _ in lists for name in sheet.names if name.startswith("change.")})]
    choices = [(change_inputs(scores, sheet, names), marked) for scores, sheet, marked in lists]
    return dict(zip(names, _fit_choice(choices, [1.0] + [0.0] * (len(names) - 1)), strict=True))


def fit_change(regressions: Sequence[HeldOut], blend: list[float]) -> tuple[dict[str, float], dict[str, float]]:
    """The change's weights for methods, and for the statements of a faulty one."""
    methods = [(one.scores @ blend, one.listing.features.methods, one.listing.faulty) for one in regressions]
    statements = [
        (one.statements[rows], one.listing.features.statements.rows(rows), marked)
        for one in regressions
        for rows, marked in one.listing.faulty_methods()
    ]
    return _fit_change(methods), _fit_change(statements)


def fit_confidence(held_out: Sequence[HeldOut], blend: list[float], change: dict[str, float]) -> dict[str, list[float]]:
    """Cases whose fault is no candidate count too: that is part of the chance of being wrong."""
    rows = defaultdict(list)
    for one in held_out:
        scores = after_change(one.scores @ blend, one.listing.features.methods, change)
        leading = np.argsort(-scores, kind="stable")[:CALIBRATED_ROWS]
        key = WITH_CHANGE if one.listing.is_regression else one.listing.features.level
        rows[key].append(np.column_stack([confidence_inputs(scores), one.listing.faulty])[leading])

    def fit(key: str) -> list[float]:
        table = torch.from_numpy(np.concatenate([np.zeros((0, 4)), *rows[key]]))
        inputs, is_faulty = table[:, :-1], table[:, -1]
        loss = torch.nn.functional.binary_cross_entropy_with_logits
        return _minimise(lambda weights: loss(inputs @ weights, is_faulty, reduction="sum"), START_CONFIDENCE)

    return {str(key): fit(key) for key in (*Level, WITH_CHANGE) if key != Level.ISSUE}
