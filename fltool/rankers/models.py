"""A folder of models, each opened when it is first needed, and every ranker by its name."""

from functools import cached_property
from pathlib import Path

import numpy as np

from fltool.errors import ranking as messages
from fltool.features.build import BuildFeatures
from fltool.features.columns import Columns, Floats
from fltool.features.coverage.formulas import FORMULAS
from fltool.features.coverage.graph import Graph
from fltool.features.text.similarity import TextFeatures
from fltool.rankers.config import read_config
from fltool.rankers.default import DefaultModel
from fltool.rankers.inputs import with_model_scores
from fltool.rankers.runtime import Network
from fltool.rankers.scores import Scores, rounded
from fltool.rankers.similarity import SimilarityModel, TextScores

GPU_FROM_CELLS = 200_000_000
"""The size of the coverage matrix from which `auto` tries the GPU. GRACE takes some seconds of CPU time there."""


class Models:
    """`device` is `cpu`, `cuda`, or `auto` for a GPU where the graph is large enough to gain from one."""

    def __init__(self, folder: Path, device: str) -> None:
        if not folder.is_dir():
            raise messages.NOT_A_MODEL_FOLDER.error(folder)
        self.folder = folder
        self._device = device
        # The other networks take milliseconds on a CPU, which is less than a GPU takes to start.
        self._device_if_small = "cuda" if device == "cuda" else "cpu"
        self._graces: dict[str, Network] = {}
        self._ran_on_gpu = False

    @property
    def device_used(self) -> str:
        """Where the models that were asked so far really ran."""
        return "cuda" if self._ran_on_gpu or self._device == "cuda" else "cpu"

    @cached_property
    def similarity(self) -> SimilarityModel:
        return SimilarityModel(self.folder / "similarity", self._device_if_small)

    @cached_property
    def default(self) -> DefaultModel:
        return DefaultModel(self.folder / "default", self._device_if_small)

    def grace(self, graph: Graph) -> Floats:
        """A raw score for each method in the graph."""
        if not len(graph.correlation):
            return graph.correlation
        is_large = len(graph.incidence) * len(graph.outcome) >= GPU_FROM_CELLS
        device = self._device if is_large else self._device_if_small
        if device not in self._graces:
            read_config(self.folder / "grace")
            self._graces[device] = Network(self.folder / "grace" / "model.onnx", device)
        [scores] = self._graces[device].run(**graph.inputs())
        # With `auto`, a network moves to the CPU if the GPU fails while it runs.
        self._ran_on_gpu |= self._graces[device].device == "cuda"
        return scores

    def issue_scores(self, ranker: str, features: TextFeatures) -> TextScores:
        """By the paper's network for the ranker `similarity`, and by the default one for any other."""
        return self.similarity.paper(features) if ranker == "similarity" else self.similarity.default(features)

    def score(self, ranker: str, features: BuildFeatures, text: Columns | None = None) -> Scores:
        """The default ranker scores every candidate, and the others those that a failing test ran."""
        if ranker == "default":
            return self.default.score(features, with_model_scores(features, self.grace(features.graph), text))
        if ranker in FORMULAS and self._device == "cuda":
            raise messages.FORMULA_ON_GPU.error("--device cuda", ranker=ranker)
        values = features.formulas[ranker] if ranker in FORMULAS else rounded(self.grace(features.graph))
        # These rankers score no statements, so each takes the first of these columns that the evidence gave it.
        evidence = features.statements.select(["spectrum.ochiai", "run.failing_share", "on_stack"])
        best_known = np.argmax(~np.isnan(evidence), axis=1)
        return Scores(features.in_graph, values, np.take_along_axis(evidence, best_known[:, None], axis=1)[:, 0])
