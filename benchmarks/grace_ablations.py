"""The two graph ablations of the GRACE paper. They are run in torch, since `localize` has no use for them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from fltool.domain.evidence import Level
from fltool.features.coverage.graph import Graph
from fltool.features.coverage.spectrum import RunKind
from fltool.lab.evaluation.examples import Example
from fltool.lab.evaluation.levels import Variant
from fltool.lab.evaluation.metrics import Prediction, ScoredMethod
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.fit_grace import fit_grace_epoch, grace_scores
from fltool.lab.training.grace import WIDTH, Grace
from fltool.lab.training.trainer import Settings
from fltool.pipeline.suspects import best_first
from fltool.rankers.scores import rounded

PER_TEST = Variant(Level.PER_TEST)


def one_node_a_method(graph: Graph) -> Graph:
    """A method is linked to every test that ran one of its statements."""
    roots, owner = np.arange(len(graph.correlation)), graph.parent
    while (owner >= len(roots)).any():
        owner = owner[owner]
    incidence = np.zeros((len(roots), graph.incidence.shape[1]), np.uint8)
    for root, pattern in set(zip(owner.tolist(), graph.pattern.tolist(), strict=True)):
        incidence[root] |= graph.incidence[pattern]
    return replace(graph, kind=graph.kind[roots], parent=roots, pattern=roots, incidence=incidence)


class CountsForTests(Grace):
    """No edge leads to a test. A statement knows only how many failing and passing tests ran it."""

    def __init__(self) -> None:
        super().__init__()
        self.counted = nn.Linear(2, WIDTH, bias=False)
        self.counts = torch.zeros(0, 2)

    def embed(self, kind: Tensor, correlation: Tensor) -> Tensor:
        return super().embed(kind, correlation) + self.counted(self.counts.log1p())

    def forward(self, **graph: Tensor) -> Tensor:
        failing = graph["outcome"] >= RunKind.FAILED
        tests = torch.stack([failing, ~failing], dim=1) * graph["multiplicity"][:, None]
        self.counts = (graph["incidence"] @ tests)[graph["pattern"]]
        no_tests = {name: graph[name][..., :0] for name in ("incidence", "outcome", "multiplicity")}
        return super().forward(**graph | no_tests)


def ablated_predictions(
    training: Sequence[Example],
    testing: Sequence[Example],
    settings: Settings,
    network: type[Grace] = Grace,
    redraw: Callable[[Graph], Graph] = lambda graph: graph,
) -> list[Prediction]:
    def redrawn(example: Example) -> Example:
        builds = {variant: replace(one, graph=redraw(one.graph)) for variant, one in example.builds.items()}
        return replace(example, builds=builds)

    checkpoint, model = Checkpoint(Path("unsaved")), network()
    usable = [redrawn(example) for example in training if example.faulty.any() and example.builds]
    for epoch in range(settings.epochs):
        fit_grace_epoch(checkpoint, usable, epoch, settings.epochs, settings.loss, settings.seed, "cpu", 1.0, network)
    checkpoint.restore("grace", model)
    predictions = []
    for example in testing:
        methods, scores = np.zeros(0, np.intp), np.zeros(0)
        if features := example.builds.get(PER_TEST):
            methods = features.candidates[features.in_graph]
            scores = rounded(
                grace_scores(model, redrawn(replace(example, builds={PER_TEST: features})), "cpu")[PER_TEST]
            )
        order = best_first(methods, scores)
        table = example.methods
        scored = [
            ScoredMethod(table.paths[table.file[method]], int(table.end_line[method]), score)
            for method, score in zip(methods[order].tolist(), scores[order].tolist(), strict=True)
        ]
        predictions.append(Prediction.of(example.case, scored))
    return predictions
