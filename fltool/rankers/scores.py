"""What every ranker of a failed build gives."""

from dataclasses import dataclass

import numpy as np

from fltool.features.build import BuildFeatures
from fltool.features.columns import Floats, Integers

# Sums differ in their last bits between devices and thread counts. Rounding turns such near-ties into ties.
DECIMALS = 4


def rounded(scores: Floats) -> Floats:
    return scores.astype(np.float64).round(DECIMALS)


def log_softmax(scores: Floats) -> Floats:
    shifted = scores.astype(np.float64) - scores.max()
    logs: Floats = shifted - np.log(np.exp(shifted).sum())
    return logs


@dataclass(frozen=True, eq=False)
class Scores:
    """`positions` in the features' candidates, with their `values` and, if the ranker can tell, their `confidence`.

    `statements` has a suspicion of 0 or more for each of the features' statements.
    """

    positions: Integers
    values: Floats
    statements: Floats
    confidence: Floats | None = None

    def lines_of(self, features: BuildFeatures, position: int) -> dict[int, float]:
        """The suspicion of each line on which statements of that candidate begin."""
        own = features.owner == position
        lines: dict[int, float] = {}
        for line, suspicion in zip(features.line[own].tolist(), self.statements[own].tolist(), strict=True):
            lines[line] = lines.get(line, 0.0) + suspicion
        return lines
