"""The default ranker: a graph network and boosted trees over all the evidence, blended and calibrated."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np

from fltool.domain.evidence import Level
from fltool.errors import ranking as messages
from fltool.features.build import BuildFeatures
from fltool.features.columns import Floats, Sheet, group_max
from fltool.rankers.config import FILE, read_config
from fltool.rankers.inputs import call_matrix, views
from fltool.rankers.runtime import Network
from fltool.rankers.scores import Scores, log_softmax, rounded

WITH_CHANGE = "change"
# These keep the logarithms and the exponentials of the calibration finite.
LEAST_SHARE, GREATEST_SHARE, LARGEST_LOG_ODDS = 1e-12, 1 - 1e-3, 30
PLACES_TO_A_POINT = 1000


@dataclass(frozen=True)
class DefaultConfig:
    """The columns that the models read, and the few weights that follow them.

    `blend` weighs the network and the trees. `change` and `change_in_lines` weigh a score, named `score`, against
    the change's columns. `confidence` has the weights of `confidence_inputs` for each level.
    """

    method_columns: list[str]
    statement_columns: list[str]
    blend: list[float]
    change: dict[str, float]
    change_in_lines: dict[str, float]
    confidence: dict[str, list[float]]

    def check(self) -> None:
        """Raises one of the built-in errors if a part has the wrong shape."""
        keys = [level for level in Level if level != Level.ISSUE] + [WITH_CHANGE] * bool(self.change)
        weights = [*self.blend, *self.change.values(), *self.change_in_lines.values()]
        calibrations = np.array([self.confidence[key] for key in keys], dtype=float)
        names_are_text = all(isinstance(name, str) for name in (*self.method_columns, *self.statement_columns))
        if not (
            np.isfinite(weights).all() and len(self.blend) == 2 and calibrations.shape[1:] == (3,) and names_are_text
        ):
            raise ValueError("a weight or a column is malformed")


def confidence_inputs(scores: Floats) -> Floats:
    """Beta calibration: the logs of a method's softmax share and of the rest's."""
    share = np.exp(log_softmax(scores)).clip(LEAST_SHARE, GREATEST_SHARE)
    return np.column_stack([np.log(share), -np.log1p(-share), np.ones(len(share))])


def _confidence(scores: Floats, weights: list[float]) -> Floats:
    log_odds = (confidence_inputs(scores) @ np.array(weights)).clip(-LARGEST_LOG_ODDS, LARGEST_LOG_ODDS)
    chances: Floats = 1 / (1 + np.exp(-log_odds))
    # A fault may span methods, but people read the chances as shares. So the others get what the best one leaves.
    best = float(chances.max())
    others = chances < best
    chances[others] *= min(1, (1 - best) / max(float(chances[others].sum()), 1e-9))
    return chances


def change_inputs(scores: Floats, sheet: Sheet, names: list[str]) -> Floats:
    """The named columns, where `score` names the scores. An absent value is 0."""
    return np.nan_to_num(sheet.extended({"score": scores}).select(names))


def change_counts(sheet: Sheet, weights: dict[str, float]) -> bool:
    """Whether a change touches any of the rows, and the model has learned what that is worth."""
    return bool(weights) and any(name.startswith("change.") and sheet[name].any() for name in sheet.names)


def after_change(scores: Floats, sheet: Sheet, weights: dict[str, float]) -> Floats:
    """The change is evidence and never a filter: it adds to some scores and removes no method."""
    if not change_counts(sheet, weights):
        return scores
    adjusted: Floats = change_inputs(scores, sheet, list(weights)) @ np.array(list(weights.values()))
    return adjusted


class DefaultModel:
    """Opens its folder at once. One that is incomplete or from a newer fltool is an error."""

    def __init__(self, folder: Path, device: str) -> None:
        stored = read_config(folder)
        try:
            self.config = DefaultConfig(**{field.name: stored[field.name] for field in fields(DefaultConfig)})
            self.config.check()
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise messages.CONFIG_INCOMPLETE.error(folder / FILE, reason=error) from error
        self.network = Network(folder / "network.onnx", device)
        self.trees = Network(folder / "trees.onnx")  # ONNX Runtime has trees on the CPU only

    def score(self, features: BuildFeatures, sheet: Sheet) -> Scores:
        """Scores every candidate. `sheet` is the shortlist's, with the other models' scores among its columns."""
        config = self.config
        methods = views(sheet, config.method_columns)
        by_network, statements = self.network.run(
            methods=methods,
            calls=call_matrix(features.calls, len(methods)),
            statements=views(features.statements, config.statement_columns),
        )
        [by_trees] = self.trees.run(methods=methods)
        blended = np.column_stack([by_network, by_trees]) @ np.array(config.blend)
        listed = after_change(blended, sheet, config.change)
        # Beyond the shortlist, the rough order stands.
        rest = listed.min() - 1 - np.arange(len(features.candidates) - len(listed)) / PLACES_TO_A_POINT
        # The same shift for all turns the shortlist's scores into the logs of their shares.
        values = np.concatenate([listed, rest]) - listed[0] + log_softmax(listed)[0]
        calibration = config.confidence[WITH_CHANGE if change_counts(sheet, config.change) else features.level]

        statements = after_change(statements, features.statements, config.change_in_lines)
        best_in_method = group_max(features.owner, statements, len(listed))[features.owner]
        return Scores(
            positions=np.arange(len(features.candidates)),
            values=rounded(values),
            statements=np.exp(rounded(statements - best_in_method)),
            confidence=np.pad(_confidence(listed, calibration), (0, len(rest))),
        )
