"""GRACE's gated graph network (Lou et al., ESEC/FSE 2021) on the merged form of its graph."""

import torch
from torch import Tensor, nn

from fltool.features.spectrum import Outcome
from fltool.java.tables import Kind

WIDTH, ROUNDS = 32, 5
INPUTS = {
    "kind": {0: "nodes"},
    "parent": {0: "nodes"},
    "correlation": {0: "methods"},
    "pattern": {0: "nodes"},
    "incidence": {0: "patterns", 1: "tests"},
    "outcome": {0: "tests"},
    "multiplicity": {0: "tests"},
}


def sum_into(values: Tensor, rows: Tensor, size: int) -> Tensor:
    """`scatter_add` exports as ScatterElements. `index_add` would give ScatterND, which races on equal rows."""
    return values.new_zeros(size, values.shape[1]).scatter_add(0, rows[:, None].expand_as(values), values)


class Gate(nn.Module):
    """One round: forget and input gates driven by the neighbours' message, a residual connection and layer norm."""

    def __init__(self, width: int, message_width: int) -> None:
        super().__init__()
        self.forget, self.admit, self.propose = (nn.Linear(message_width, width) for _ in range(3))
        self.norm = nn.LayerNorm(width)

    def forward(self, state: Tensor, message: Tensor) -> Tensor:
        gated = self.forget(message).sigmoid() * state + self.admit(message).sigmoid() * self.propose(message).tanh()
        normalised: Tensor = self.norm(state + gated)
        return normalised


class Grace(nn.Module):
    """Each round has its own weights, as in the authors' code."""

    def __init__(self) -> None:
        super().__init__()
        self.kinds = nn.Embedding(len(Kind), WIDTH - 1)
        self.outcomes = nn.Embedding(max(Outcome) + 1, WIDTH)
        self.gates = nn.ModuleList(Gate(WIDTH, WIDTH) for _ in range(ROUNDS))
        self.score = nn.Linear(WIDTH, 1)

    def embed(self, kind: Tensor, correlation: Tensor) -> Tensor:
        last_column = nn.functional.pad(correlation, (0, kind.shape[0] - correlation.shape[0]))
        return torch.cat([self.kinds(kind), last_column[:, None]], dim=1)

    def forward(
        self,
        kind: Tensor,
        parent: Tensor,
        correlation: Tensor,
        pattern: Tensor,
        incidence: Tensor,
        outcome: Tensor,
        multiplicity: Tensor,
    ) -> Tensor:
        nodes, patterns = kind.shape[0], incidence.shape[0]
        code, tests = self.embed(kind, correlation), self.outcomes(outcome)
        has_parent = (kind != int(Kind.METHOD)).to(code.dtype)[:, None]
        copies = multiplicity[:, None]
        code_degree = has_parent + sum_into(has_parent, parent, nodes) + (incidence @ copies).index_select(0, pattern)
        test_degree = incidence.T @ sum_into(torch.ones_like(has_parent), pattern, patterns)
        code_scale, test_scale = code_degree.clamp(min=1).rsqrt(), test_degree.clamp(min=1).rsqrt()
        for number, gate in enumerate(self.gates, start=1):
            sent = code * code_scale
            syntax = sent.index_select(0, parent) * has_parent + sum_into(sent * has_parent, parent, nodes)
            if number == ROUNDS:
                # Only the roots are scored, and no test is linked to a root.
                roots = correlation.shape[0]
                code = gate(code[:roots], (syntax * code_scale)[:roots])
                break
            from_tests = (incidence @ (tests * test_scale * copies)).index_select(0, pattern)
            code = gate(code, (syntax + from_tests) * code_scale)
            tests = gate(tests, incidence.T @ sum_into(sent, pattern, patterns) * test_scale)
        scores: Tensor = self.score(code)[:, 0]
        return scores
