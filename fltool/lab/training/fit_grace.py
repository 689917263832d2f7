"""Training GRACE on the graphs of every evidence level at once."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from fltool.domain.evidence import Level
from fltool.features.columns import Floats, Mask
from fltool.features.coverage.graph import Graph
from fltool.lab.evaluation.examples import Example
from fltool.lab.evaluation.levels import Variant
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.grace import Grace
from fltool.lab.training.losses import LOSSES

RATE, BATCH = 0.005, 2
LEVEL_SHARES = {Level.PER_TEST: 0.7, Level.RERUN: 0.1, Level.MERGED: 0.12, Level.RESULTS: 0.08}
# A graph of twice this size is shown every other epoch. That saves most of the time, and no one project dominates.
USUAL_NODES = 2500


def graph_tensors(graph: Graph, device: str = "cpu") -> dict[str, Tensor]:
    return {name: torch.from_numpy(array).to(device) for name, array in graph.inputs().items()}


def _epoch(examples: Sequence[Example], random: np.random.Generator) -> Iterator[tuple[Graph, Mask]]:
    for at in random.permutation(len(examples)).tolist():
        level = list(LEVEL_SHARES)[random.choice(len(LEVEL_SHARES), p=list(LEVEL_SHARES.values()))]
        features = examples[at].builds.get(Variant(level))
        if features and random.random() * len(features.graph.kind) < USUAL_NODES:
            faulty = examples[at].faulty[features.candidates[features.in_graph]]
            if faulty.any():
                yield features.graph, faulty


def fit_grace_epoch(
    checkpoint: Checkpoint,
    examples: Sequence[Example],
    epoch: int,
    epochs: int,
    loss: str,
    seed: int,
    device: str,
    pace: float,
    network: type[Grace] = Grace,
) -> None:
    """An epoch depends only on the checkpoint and its own seed, so a resumed run equals an unbroken one."""
    torch.manual_seed(seed)
    model = network()
    if checkpoint.has("grace"):
        checkpoint.restore("grace", model)
    parameters = list(model.to(device).train().parameters())
    optimizer = torch.optim.Adam(parameters, RATE * pace * (1 - epoch / epochs))
    saved = optimizer.state_dict()
    for key, tensor in checkpoint.tensors("optimizer").items():
        number, name = key.split(".")
        saved["state"].setdefault(int(number), {})[name] = tensor
    optimizer.load_state_dict(saved)

    shown = list(_epoch(examples, np.random.default_rng([seed, epoch])))
    for start in range(0, len(shown), BATCH):
        optimizer.zero_grad()
        for graph, faulty in shown[start : start + BATCH]:
            scores = model(**graph_tensors(graph, device))
            torch.autograd.backward(LOSSES[loss](scores, torch.from_numpy(faulty).to(device)) / BATCH)
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimizer.step()

    checkpoint.put("grace", model.state_dict())
    moments = optimizer.state_dict()["state"] if epoch + 1 < epochs else {}
    checkpoint.put("optimizer", {f"{at}.{name}": value for at in moments for name, value in moments[at].items()})


def grace_scores(model: Grace, example: Example, device: str) -> dict[Variant, Floats]:
    """The graph holds neither steps nor the change, so variants that differ only in those share their scores."""
    by_level: dict[Level, Floats] = {}
    scores = {}
    with torch.no_grad():
        for variant, features in example.builds.items():
            level = Level.PER_TEST if variant.level == Level.RECORDED else variant.level
            if level not in by_level:
                empty = not len(features.in_graph)
                by_level[level] = np.zeros(0) if empty else model(**graph_tensors(features.graph, device)).cpu().numpy()
            scores[variant] = by_level[level]
    return scores
