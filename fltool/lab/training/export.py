"""A checkpoint as a folder of ONNX models. The folder is touched only once every model has passed its check."""

import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from fltool.errors import lab as messages
from fltool.features.coverage.spectrum import RunKind
from fltool.lab.training import grace, network, similarity
from fltool.lab.training.cards import provenance, write_card
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.fit_default import load_default
from fltool.lab.training.onnx_export import export_checked, write_checked
from fltool.lab.training.trainer import lexicon_of
from fltool.lab.training.trees import trees_to_onnx
from fltool.project.java.tables import Kind
from fltool.rankers.config import write_config
from fltool.rankers.inputs import ABSENT
from fltool.storage import write_output

# Methods, statements, patterns and tests of each trial graph, from the least possible to a large project's.
GRACE_TRIALS = ((5, 30, 7, 9), (1, 0, 1, 1), (60, 500, 100, 40), (1200, 10_000, 2500, 900))
DEFAULT_TRIALS = ((7, 20), (1, 0), (288, 5000))


def export(checkpoint: Checkpoint, folder: Path) -> None:
    """Writes each model that the checkpoint holds. One whose training did not finish is an error."""
    try:
        run = checkpoint.facts["runs"][-1]
        wanted = {f"grace {run['epochs'] - 1}" if part == "grace" else part for part in run["parts"]}
        is_whole = wanted <= set(checkpoint.facts["done"])
    except LookupError, TypeError:
        is_whole = False
    if not is_whole:
        raise messages.TRAINING_UNFINISHED.error(checkpoint.path)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if checkpoint.has("grace"):
            _export_grace(checkpoint, scratch / "grace")
        if checkpoint.has("similarity"):
            similarity.export(checkpoint.arrays, lexicon_of(checkpoint), scratch / "similarity", provenance(checkpoint))
        if checkpoint.has("network"):
            _export_default(checkpoint, scratch / "default")
        for file in sorted(scratch.glob("*/*")):
            write_output(folder / file.relative_to(scratch), file.read_bytes())


def random_graph(methods: int, statements: int, patterns: int, tests: int) -> tuple[torch.Tensor, ...]:
    """GRACE's inputs, in order."""
    random, nodes = np.random.default_rng(statements), methods + statements
    own = np.arange(nodes)
    arrays = (
        np.concatenate([np.full(methods, Kind.METHOD), random.integers(1, len(Kind), statements)]),
        np.concatenate([np.arange(methods), random.integers(np.arange(methods, nodes))]),
        np.where((own >= methods) & (own % 2 == 0), random.integers(methods, size=nodes), own),
        random.random(methods, np.float32),
        np.concatenate([np.zeros(methods, np.int64), random.integers(patterns, size=statements)]),
        (random.random((patterns, tests)) * np.arange(patterns).clip(0, 1)[:, None] > 0.7).astype(np.float32),
        random.integers(max(RunKind) + 1, size=tests),
        random.integers(1, 5, tests).astype(np.float32),
    )
    return tuple(map(torch.from_numpy, arrays))


def _export_grace(checkpoint: Checkpoint, folder: Path) -> None:
    model = grace.Grace()
    checkpoint.restore("grace", model)
    trials = [random_graph(*sizes) for sizes in GRACE_TRIALS]
    export_checked(model, trials, folder / "model.onnx", grace.INPUTS, ["scores"])
    write_config(folder)
    write_card(folder, checkpoint)


def _default_trials(model: network.DefaultNetwork) -> Iterator[tuple[torch.Tensor, ...]]:
    random = torch.Generator().manual_seed(0)

    def rows(count: int, scale: network.Standardize) -> torch.Tensor:
        values = scale.mean + torch.randn(count, len(scale.mean), generator=random) / scale.scale
        return values.masked_fill(torch.rand(values.shape, generator=random) < 0.1, ABSENT)

    for methods, statements in DEFAULT_TRIALS:
        calls = (torch.rand(methods, methods, generator=random) < 0.1).float()
        yield rows(methods, model.method_scale), calls, rows(statements, model.statement_scale)


def _export_default(checkpoint: Checkpoint, folder: Path) -> None:
    config, model, trees = load_default(checkpoint)
    trials = list(_default_trials(model))
    export_checked(model, trials, folder / "network.onnx", network.INPUTS, ["scores", "statement_scores"])
    rows = [methods.numpy() for methods, _, _ in trials]
    samples = [({"methods": methods}, [np.column_stack([one.predict(methods) for one in trees])]) for methods in rows]
    write_checked(trees_to_onnx(trees), samples, folder / "trees.onnx")
    write_config(folder, **asdict(config))
    write_card(folder, checkpoint)
