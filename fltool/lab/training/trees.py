"""The default ranker's boosted trees, trained by LightGBM and written as an ONNX tree ensemble."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import lightgbm
import numpy as np
import onnx
from onnx import TensorProto, helper

from fltool.lab.training.fit_network import ByBug
from fltool.lab.training.onnx_export import OPSET
from fltool.lab.training.recipes import TreeSettings

LISTS_OF_A_BUG = 2
SETTINGS = {
    "objective": "lambdarank",
    "bin_construct_sample_cnt": 20_000,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


def fit_trees(bugs: ByBug, settings: TreeSettings, seed: int) -> lightgbm.Booster:
    """Learns from only a few of each bug's lists, as they are much alike."""
    random = np.random.default_rng(seed)
    chosen = [bug[at] for bug in bugs for at in random.permutation(len(bug))[:LISTS_OF_A_BUG]]
    data = lightgbm.Dataset(
        np.concatenate([choice.inputs for choice in chosen]),
        np.concatenate([choice.faulty for choice in chosen]),
        group=[len(choice.faulty) for choice in chosen],
        # A list has all its faults but few of its other late rows. Those get a head start, or late rows look faulty.
        init_score=np.concatenate([choice.offset for choice in chosen]),
    )
    return lightgbm.train({**SETTINGS, **dict(settings), "seed": seed}, data)


def _largest_float32_up_to(threshold: float) -> float:
    """LightGBM compares in float64 and ONNX in float32. With this threshold both give the same answer."""
    nearest = np.float32(threshold)
    return float(nearest if float(nearest) <= threshold else np.nextafter(nearest, np.float32(-np.inf)))


def trees_to_onnx(boosters: Sequence[lightgbm.Booster]) -> onnx.ModelProto:
    """A model that gives a column of scores for each booster, for rows of float32."""
    attributes: dict[str, Any] = defaultdict(list)

    def add(prefix: str, **values: object) -> None:
        for name, value in values.items():
            attributes[f"{prefix}_{name}"].append(value)

    trees = [(column, info) for column, booster in enumerate(boosters) for info in booster.dump_model()["tree_info"]]
    for tree, (column, info) in enumerate(trees):
        nodes = [info["tree_structure"]]
        for number, node in enumerate(nodes):
            add("nodes", treeids=tree, nodeids=number)
            if "leaf_value" in node:
                add("nodes", modes="LEAF", featureids=0, values=0.0, truenodeids=0, falsenodeids=0)
                add("target", treeids=tree, nodeids=number, ids=column, weights=float(node["leaf_value"]))
            else:
                add("nodes", modes="BRANCH_LEQ", featureids=node["split_feature"])
                add("nodes", values=_largest_float32_up_to(node["threshold"]))
                add("nodes", truenodeids=len(nodes), falsenodeids=len(nodes) + 1)
                nodes += [node["left_child"], node["right_child"]]
    ensemble = helper.make_node(
        "TreeEnsembleRegressor", ["methods"], ["scores"], domain="ai.onnx.ml", n_targets=len(boosters), **attributes
    )
    graph = helper.make_graph(
        [ensemble],
        "trees",
        [helper.make_tensor_value_info("methods", TensorProto.FLOAT, ["listed", boosters[0].num_feature()])],
        [helper.make_tensor_value_info("scores", TensorProto.FLOAT, ["listed", len(boosters)])],
    )
    return helper.make_model(
        graph, opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid("ai.onnx.ml", 3)]
    )
