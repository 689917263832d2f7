"""Times GRACE's merged form in ONNX Runtime beside its plain edge list in torch, on one recorded case.

python -m benchmarks.grace_speed ROOT CASE.npz [--device cuda]
"""

import argparse
import time
from pathlib import Path

import numpy as np
import torch

from benchmarks.plain_grace import plain_graph, plain_scores
from fltool.features.code.codebase import Codebase
from fltool.features.coverage.graph import build_graph
from fltool.features.failed_build import FailedBuild
from fltool.lab.cases.format import Case, read_evidence
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.grace import Grace
from fltool.rankers.runtime import Network
from fltool.storage import shipped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("root", type=Path)
    parser.add_argument("case", type=Path)
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    arguments = parser.parse_args()
    evidence = read_evidence(Case("", "", "", arguments.case, arguments.root, None, None))
    scene, model = FailedBuild(evidence, Codebase(evidence.sources, evidence.failures)), Grace()
    Checkpoint.load(shipped("models") / "checkpoint.npz").restore("grace", model)
    started = time.perf_counter()
    inputs = build_graph(scene, scene.measured, np.unique(scene.measured.methods[scene.ran])).inputs()
    [merged] = Network(shipped("models") / "grace" / "model.onnx", arguments.device).run(**inputs)
    between = time.perf_counter()
    with torch.no_grad():
        plain = plain_scores(model, inputs)
    merged_time, plain_time = between - started, time.perf_counter() - between
    outcomes, edges = plain_graph(inputs)
    nodes = len(inputs["kind"]) + len(outcomes)
    print(f"{nodes:,} nodes and {len(edges):,} edges, merged to a matrix of {inputs['incidence'].shape}")
    print(f"merged form, with building the graph and opening the model: {merged_time:.2f} s")
    print(f"plain form: {plain_time:.2f} s, or {plain_time / merged_time:.0f} times as long")
    print(f"largest difference in a score: {np.abs(merged - plain).max():.5f}")


if __name__ == "__main__":
    main()
