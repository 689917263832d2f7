"""Evidence that few training cases have, the change and the edits, joins a score through a handful of weights."""

import numpy as np

from fltool.features.columns import Floats, Sheet

type Weights = dict[str, float]
"""A weight for each of some columns, and one for the score so far, which is named `score`."""

SCORE = "score"
PREFIXES = ("change.", "edits.")
# Training starts from these, and fits no other weights.
UNTUNED_CHANGE = {SCORE: 1.0, "change.method": 3.0, "change.near_ran": 1.0, "change.crowd": 0.0, "change.file": 0.0}
UNTUNED_CHANGE_IN_LINES = {SCORE: 1.0, "change.statement": 4.0}
UNTUNED_EDITS_IN_LINES = {SCORE: 1.0, "edits.mended_share": 1.4, "edits.mends_all": 0.6, "edits.fine_mends_all": 0.5}
UNTUNED_EDITS = UNTUNED_EDITS_IN_LINES | {"edits.mends_deeper": -0.8}


def weighed_inputs(scores: Floats, sheet: Sheet, weights: Weights) -> Floats:
    """A column for each weight. An absent value is 0."""
    return np.nan_to_num(sheet.extended({SCORE: scores}).select(list(weights)))


def has_a_say(sheet: Sheet, weights: Weights) -> bool:
    """Whether any row has the evidence that these weights are for."""
    return bool(np.nan_to_num(sheet.select([name for name in weights if name != SCORE])).any())


def reweighed(scores: Floats, sheet: Sheet, *each: Weights) -> Floats:
    """Applies the weights in turn. They add to some scores, and never filter a row out."""
    for weights in each:
        if has_a_say(sheet, weights):
            scores = weighed_inputs(scores, sheet, weights) @ np.array(list(weights.values()))
    return scores
