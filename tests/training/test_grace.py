from math import e, log

import numpy as np
import pytest
import torch

from benchmarks.plain_grace import plain_graph, plain_scores
from fltool.features.build import build_features
from fltool.features.code.codebase import Codebase
from fltool.features.failed_build import FailedBuild
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.export import random_graph
from fltool.lab.training.grace import INPUTS, Grace
from fltool.lab.training.losses import LOSSES
from fltool.rankers.runtime import Network
from fltool.storage import shipped
from tests.ranking.shop import recorded


@pytest.fixture(scope="module")
def model():
    trained = Grace()
    Checkpoint.load(shipped("models") / "checkpoint.npz").restore("grace", trained)
    return trained


@pytest.mark.parametrize("sizes", [(1, 0, 1, 1), (3, 11, 4, 5), (20, 200, 30, 25), (50, 900, 120, 60)])
def test_the_merged_form_and_the_shipped_onnx_equal_the_plain_edge_list(model, sizes):
    tensors = random_graph(*sizes)
    inputs = {name: tensor.numpy() for name, tensor in zip(INPUTS, tensors, strict=True)}
    plain = plain_scores(model, inputs)
    np.testing.assert_allclose(model(*tensors).detach(), plain, atol=2e-4)
    np.testing.assert_allclose(Network(shipped("models") / "grace" / "model.onnx").run(**inputs)[0], plain, atol=2e-4)


def test_merging_a_real_graph_loses_no_edge(tmp_path):
    evidence = recorded(tmp_path)
    graph = build_features(FailedBuild(evidence, Codebase(evidence.sources, evidence.failures))).graph
    outcomes, edges = plain_graph(graph.inputs())
    # 3 roots, and 8 statements: add has 1, total 2, and discounted an `if`, its block of 2, and a `return`.
    assert (len(graph.kind), len(outcomes)) == (11, 3)
    to_tests = np.bincount(edges[:, 1], minlength=14)[11:]
    assert sorted(to_tests.tolist()) == [1, 5, 7]
    assert len(edges) == 13 + 8 + 6  # coverage, syntax, and a shortcut for each statement that the failing test ran


@pytest.mark.parametrize(
    ("name", "expected"),
    [("listwise", log(e + 1 + e**2) - 1), ("pairwise", 1), ("pointwise", log((1 + 1 / e) * 2 * (1 + e**2)) / 3)],
)
def test_losses_by_hand(name, expected):
    loss = LOSSES[name](torch.tensor([1.0, 0, 2]), torch.tensor([True, False, False]))
    assert loss.item() == pytest.approx(expected)


def test_no_shipped_model_has_an_operator_that_races_or_a_path():
    import onnx

    for path in shipped("models").glob("*/*.onnx"):
        assert "ScatterND" not in {node.op_type for node in onnx.load(path).graph.node}
        assert b".py" not in path.read_bytes().replace(b".pyt", b"")
