"""The default ranker: a graph network and boosted trees over all the evidence, blended and calibrated."""

from dataclasses import dataclass, field, fields
from pathlib import Path

import numpy as np

from fltool.domain.evidence import Level
from fltool.errors import ranking as messages
from fltool.features.build import BuildFeatures
from fltool.features.columns import Floats, Sheet, group_max
from fltool.rankers.config import FILE, read_config
from fltool.rankers.inputs import call_matrix, views
from fltool.rankers.reweighing import UNTUNED_EDITS, UNTUNED_EDITS_IN_LINES, Weights, has_a_say, reweighed
from fltool.rankers.runtime import Network
from fltool.rankers.scores import Scores, log_softmax, rounded

WITH_CHANGE, WITH_EDITS = "change", "edits"
# These keep the logarithms and the exponentials of the calibration finite.
LEAST_SHARE, GREATEST_SHARE, LARGEST_LOG_ODDS = 1e-12, 1 - 1e-3, 30
PLACES_TO_A_POINT = 1000
# In these cases, the surest guesses were right less than nine times in ten, so none allows a strong lead.
CEILING_WITH_ONE_CANDIDATE, CEILING_WITHOUT_FAILING_LINES, CEILING_AFTER_EDITS = 0.75, 0.85, 0.85


@dataclass(frozen=True)
class DefaultConfig:
    """The columns that the models read, and the few weights that follow them.

    `blend` weighs the network and the trees. The change and the edits each have weights for methods and for lines.
    `confidence` has the weights of `confidence_inputs` for each level, for a change, and for edits if any real case
    had them. `tree_set` says which column of the trees' scores serves a level, if not the first.
    """

    method_columns: list[str]
    statement_columns: list[str]
    blend: list[float]
    change: Weights
    change_in_lines: Weights
    confidence: dict[str, list[float]]
    edits: Weights = field(default_factory=UNTUNED_EDITS.copy)
    edits_in_lines: Weights = field(default_factory=UNTUNED_EDITS_IN_LINES.copy)
    tree_set: dict[str, int] = field(default_factory=dict)
    by_rank: bool = False

    def method_inputs(self, sheet: Sheet) -> Floats:
        return views(sheet, self.method_columns, by_rank=self.by_rank)

    def confidence_key(self, sheet: Sheet, level: Level) -> str:
        if has_a_say(sheet, self.change):
            return WITH_CHANGE
        return WITH_EDITS if WITH_EDITS in self.confidence and has_a_say(sheet, self.edits) else level

    def check(self) -> None:
        """Raises one of the built-in errors if a part has the wrong shape."""
        keys = [level for level in Level if level != Level.ISSUE] + [WITH_CHANGE] * bool(self.change)
        named = (self.change, self.change_in_lines, self.edits, self.edits_in_lines)
        weights = [*self.blend, *(weight for part in named for weight in part.values())]
        calibrations = np.array([self.confidence[key] for key in {*keys, *self.confidence}], dtype=float)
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


def _ceiling(features: BuildFeatures, config: DefaultConfig) -> float:
    if len(features.candidates) == 1:
        # It has the whole share, which says nothing about whether the fault is in a method at all.
        return CEILING_WITH_ONE_CANDIDATE
    if has_a_say(features.methods, config.edits):
        # An edit that makes the tests pass may only hide the fault.
        return CEILING_AFTER_EDITS
    return CEILING_WITHOUT_FAILING_LINES if features.level in (Level.MERGED, Level.RESULTS) else 1.0


class DefaultModel:
    """Opens its folder at once. One that is incomplete or from a newer fltool is an error."""

    def __init__(self, folder: Path, device: str) -> None:
        stored = read_config(folder)
        try:
            names = {part.name for part in fields(DefaultConfig)}
            self.config = DefaultConfig(**{name: stored[name] for name in names & stored.keys()})
            self.config.check()
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise messages.CONFIG_INCOMPLETE.error(folder / FILE, reason=error) from error
        self.network = Network(folder / "network.onnx", device)
        self.trees = Network(folder / "trees.onnx")  # ONNX Runtime has trees on the CPU only

    def score(self, features: BuildFeatures, sheet: Sheet) -> Scores:
        """Scores every candidate. `sheet` is the shortlist's, with the other models' scores among its columns."""
        config = self.config
        methods = config.method_inputs(sheet)
        by_network, statements = self.network.run(
            methods=methods,
            calls=call_matrix(features.calls, len(methods)),
            statements=views(features.statements, config.statement_columns),
        )
        [by_tree_set] = self.trees.run(methods=methods)
        by_trees = by_tree_set[:, config.tree_set.get(features.level, 0)]
        blended = np.column_stack([by_network, by_trees]) @ np.array(config.blend)
        listed = reweighed(blended, sheet, config.change, config.edits)
        # Beyond the shortlist, the rough order stands.
        rest = listed.min() - 1 - np.arange(len(features.candidates) - len(listed)) / PLACES_TO_A_POINT
        # The same shift for all turns the shortlist's scores into the logs of their shares.
        values = np.concatenate([listed, rest]) - listed[0] + log_softmax(listed)[0]
        confidence = _confidence(listed, config.confidence[config.confidence_key(sheet, features.level)])
        confidence *= min(1, _ceiling(features, config) / float(confidence.max()))

        statements = reweighed(statements, features.statements, config.change_in_lines, config.edits_in_lines)
        best_in_method = group_max(features.owner, statements, len(listed))[features.owner]
        return Scores(
            positions=np.arange(len(features.candidates)),
            values=rounded(values),
            statements=np.exp(rounded(statements - best_in_method)),
            confidence=np.pad(confidence, (0, len(rest))),
        )
