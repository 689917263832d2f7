"""The few weights that follow the default ranker's models, fitted to scores of bugs that those models never saw."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor

from fltool.domain.evidence import Level
from fltool.features.columns import Floats, Mask, Sheet
from fltool.lab.training.fit_network import PADDING
from fltool.lab.training.lists import Listing
from fltool.lab.training.losses import listwise_padded
from fltool.rankers.default import WITH_CHANGE, WITH_EDITS, DefaultConfig, confidence_inputs
from fltool.rankers.reweighing import Weights, has_a_say, reweighed, weighed_inputs

CALIBRATED_ROWS = 3
PULL_TO_START = 2.0
START_CONFIDENCE = (0.8, 0.8, -0.3)

type Marked = tuple[Floats, Sheet, Mask]
"""The scores of some rows, their columns, and marks on the faulty ones."""


@dataclass(frozen=True, eq=False)
class HeldOut:
    """`scores` has a column for the network and one for the trees. `statements` is empty with no change or edits."""

    listing: Listing
    scores: Floats
    statements: Floats


def calibrated(config: DefaultConfig, held_out: Sequence[HeldOut], simulated: Sequence[HeldOut]) -> DefaultConfig:
    """The config's weights are the start, so those that no case has evidence for stay as they are.

    `simulated` faults count only for the edits. They stand for slips in new code, which old bugs seldom are.
    """
    with_change = [one for one in held_out if one.listing.with_change]
    plain = [one for one in held_out if not one.listing.with_change]
    blend = _fit_choice([(one.scores, one.listing.faulty) for one in plain], config.blend)
    config = replace(
        config,
        blend=blend,
        change=_fit_weights(_methods(with_change, blend), config.change),
        change_in_lines=_fit_weights(_lines(with_change), config.change_in_lines),
        edits=_fit_weights(_methods([*plain, *simulated], blend), config.edits),
        edits_in_lines=_fit_weights(_lines([*plain, *simulated]), config.edits_in_lines),
    )
    return replace(config, confidence=_fit_confidence(held_out, config))


def _methods(held_out: Sequence[HeldOut], blend: list[float]) -> list[Marked]:
    return [(one.scores @ blend, one.listing.features.methods, one.listing.faulty) for one in held_out]


def _lines(held_out: Sequence[HeldOut]) -> list[Marked]:
    return [
        (one.statements[rows], one.listing.features.statements.rows(rows), marked)
        for one in held_out
        if len(one.statements)
        for rows, marked in one.listing.faulty_methods()
    ]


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


def _fit_weights(lists: Sequence[Marked], start: Weights) -> Weights:
    choices = [
        (weighed_inputs(scores, sheet, start), marked) for scores, sheet, marked in lists if has_a_say(sheet, start)
    ]
    return dict(zip(start, _fit_choice(choices, list(start.values())), strict=True))


def _fit_confidence(held_out: Sequence[HeldOut], config: DefaultConfig) -> dict[str, list[float]]:
    """Cases whose fault is in no candidate, or in no method, count too: that is part of the chance of being wrong."""
    rows = defaultdict(list)
    for one in held_out:
        sheet = one.listing.features.methods
        scores = reweighed(one.scores @ config.blend, sheet, config.change)
        # A case that has edits also stands for the many users who try none.
        by_key = {config.confidence_key(sheet.without("edits."), one.listing.features.level): scores}
        if has_a_say(sheet, config.edits):
            by_key[WITH_EDITS] = reweighed(scores, sheet, config.edits)
        for key, values in by_key.items():
            leading = np.argsort(-values, kind="stable")[:CALIBRATED_ROWS]
            rows[key].append(np.column_stack([confidence_inputs(values), one.listing.faulty])[leading])

    def fit(key: str) -> list[float]:
        table = torch.from_numpy(np.concatenate([np.zeros((0, 4)), *rows[key]]))
        inputs, is_faulty = table[:, :-1], table[:, -1]
        loss = torch.nn.functional.binary_cross_entropy_with_logits
        return _minimise(lambda weights: loss(inputs @ weights, is_faulty, reduction="sum"), START_CONFIDENCE)

    return {str(key): fit(key) for key in dict.fromkeys((*Level, WITH_CHANGE, *rows)) if key != Level.ISSUE}
