"""The default ranker's boosted trees, trained by LightGBM and written as an ONNX tree ensemble."""

from collections import defaultdict
from typing import Any

import lightgbm
import numpy as np
import onnx
from onnx import TensorProto, helper

from fltool.lab.training.fit_network import ByBug
from fltool.lab.training.lists import Choice
from fltool.lab.training.onnx_export import OPSET

ROUNDS, CHOICES_OF_A_BUG = 400, 4
SETTINGS = {
    "objective": "lambdarank",
    "lambdarank_truncation_level": 15,
    "learning_rate": 0.04,
    "num_leaves": 16,
    "min_data_in_leaf": 60,
    "lambda_l2": 10,
    "feature_fraction": 0.12,
    "extra_trees": True,
    "max_bin": 31,
    "bin_construct_sample_cnt": 20_000,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


def fit_trees(bugs: ByBug, seed: int) -> lightgbm.Booster:
    """Learns from a random half of each bug's lists, and no more than a few, as they are much alike."""
    random = np.random.default_rng(seed)
    chosen: list[Choice] = []
    for bug in bugs:
        count = min(max(len(bug) // 2, 1), CHOICES_OF_A_BUG)
        chosen += [bug[at] for at in random.permutation(len(bug))[:count]]
    data = lightgbm.Dataset(
        np.concatenate([choice.inputs for choice in chosen]),
        np.concatenate([choice.faulty for choice in chosen]),
        group=[len(choice.faulty) for choice in chosen],
    )
    return lightgbm.train({**SETTINGS, "seed": seed}, data, ROUNDS)


def _largest_float32_up_to(threshold: float) -> float:
    """LightGBM compares in float64 and ONNX in float32. With this threshold both give the same answer."""
    nearest = np.float32(threshold)
    return float(nearest if float(nearest) <= threshold else np.nextafter(nearest, np.float32(-np.inf)))


def trees_to_onnx(booster: lightgbm.Booster) -> onnx.ModelProto:
    """A model that gives the booster's scores for rows of float32."""
    attributes: dict[str, Any] = defaultdict(list)

    def add(prefix: str, **values: object) -> None:
        for name, value in values.items():
            attributes[f"{prefix}_{name}"].append(value)

    for tree, info in enumerate(booster.dump_model()["tree_info"]):
        nodes = [info["tree_structure"]]
        for number, node in enumerate(nodes):
            add("nodes", treeids=tree, nodeids=number)
            if "leaf_value" in node:
                add("nodes", modes="LEAF", featureids=0, values=0.0, truenodeids=0, falsenodeids=0)
                add("target", treeids=tree, nodeids=number, ids=0, weights=float(node["leaf_value"]))
            else:
                add("nodes", modes="BRANCH_LEQ", featureids=node["split_feature"])
                add("nodes", values=_largest_float32_up_to(node["threshold"]))
                add("nodes", truenodeids=len(nodes), falsenodeids=len(nodes) + 1)
                nodes += [node["left_child"], node["right_child"]]
    ensemble = helper.make_node(
        "TreeEnsembleRegressor", ["methods"], ["scores"], domain="ai.onnx.ml", n_targets=1, **attributes
    )
    graph = helper.make_graph(
        [ensemble],
        "trees",
        [helper.make_tensor_value_info("methods", TensorProto.FLOAT, ["listed", booster.num_feature()])],
        [helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["listed", 1])],
    )
    return helper.make_model(
        graph, opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid("ai.onnx.ml", 3)]
    )
