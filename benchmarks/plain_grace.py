"""GRACE in its plain form, with a node for every test and a list of edges. The merged form must give its scores."""

import numpy as np
import torch

from fltool.lab.training.grace import Grace


def plain_graph(inputs: dict[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """Each test's outcome, and the undirected edges. Test nodes are numbered after the code nodes."""
    nodes = np.arange(len(inputs["kind"]))
    copies = np.repeat(np.arange(len(inputs["outcome"])), inputs["multiplicity"].astype(int))
    statements, tests = np.nonzero(inputs["incidence"].astype(bool)[inputs["pattern"]][:, copies])
    edges = [np.column_stack([statements, len(nodes) + tests])]
    edges += [np.column_stack([nodes, inputs[link]])[inputs[link] != nodes] for link in ("parent", "shortcut")]
    return inputs["outcome"][copies], np.concatenate(edges)


def plain_scores(model: Grace, inputs: dict[str, np.ndarray]) -> np.ndarray:
    outcomes, edges = (torch.from_numpy(array) for array in plain_graph(inputs))
    code = model.embed(torch.from_numpy(inputs["kind"]), torch.from_numpy(inputs["correlation"]))
    state = torch.cat([code, model.outcomes(outcomes)])
    senders, receivers = torch.cat([edges, edges.flip(1)]).T
    scale = torch.bincount(receivers, minlength=len(state)).clamp(min=1).rsqrt()
    weights = (scale[senders] * scale[receivers])[:, None]
    for gate in model.gates:
        state = gate(state, torch.zeros_like(state).index_add(0, receivers, state[senders] * weights))
    return model.score(state)[: len(inputs["correlation"]), 0].detach().numpy()
