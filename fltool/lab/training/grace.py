"""GRACE's gated graph network (Lou et al., ESEC/FSE 2021) on the merged form of its graph."""

import torch
from torch import Tensor, nn

from fltool.features.coverage.spectrum import RunKind
from fltool.project.java.tables import Kind

WIDTH, ROUNDS = 32, 5
# Starting scales. A failing test is one neighbour among thousands, and the correlation one number among 32.
KIND_SCALE, FAILING_SCALE, CORRELATION_SCALE = 0.3, 20, 5
INPUTS = {
    "kind": {0: "nodes"},
    "parent": {0: "nodes"},
    "shortcut": {0: "nodes"},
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
    """As in the authors' code, each round has its own weights, and a statement that ran is linked to its root."""

    def __init__(self) -> None:
        super().__init__()
        self.kinds = nn.Embedding(len(Kind), WIDTH - 1)
        self.outcomes = nn.Embedding(max(RunKind) + 1, WIDTH)
        self.gates = nn.ModuleList(Gate(WIDTH, WIDTH) for _ in range(ROUNDS))
        self.score = nn.Linear(WIDTH, 1)
        with torch.no_grad():
            self.kinds.weight *= KIND_SCALE
            self.outcomes.weight[int(RunKind.FAILED) :] *= FAILING_SCALE

    def embed(self, kind: Tensor, correlation: Tensor) -> Tensor:
        last_column = nn.functional.pad(correlation * CORRELATION_SCALE, (0, kind.shape[0] - correlation.shape[0]))
        return torch.cat([self.kinds(kind), last_column[:, None]], dim=1)

    def forward(
        self,
        kind: Tensor,
        parent: Tensor,
        shortcut: Tensor,
        correlation: Tensor,
        pattern: Tensor,
        incidence: Tensor,
        outcome: Tensor,
        multiplicity: Tensor,
    ) -> Tensor:
        nodes, patterns = kind.shape[0], incidence.shape[0]
        code, tests, copies = self.embed(kind, correlation), self.outcomes(outcome), multiplicity[:, None]
        itself = torch.arange(nodes, device=kind.device)
        links = [(above, (above != itself).to(code.dtype)[:, None]) for above in (parent, shortcut)]

        def from_code(sent: Tensor) -> Tensor:
            by_parent, by_shortcut = (
                sent.index_select(0, above) * exists + sum_into(sent * exists, above, nodes) for above, exists in links
            )
            return by_parent + by_shortcut

        ones = torch.ones_like(code[:, :1])
        code_scale = (from_code(ones) + (incidence @ copies).index_select(0, pattern)).clamp(min=1).rsqrt()
        test_scale = (incidence.T @ sum_into(ones, pattern, patterns)).clamp(min=1).rsqrt()
        *gates, last_gate = self.gates
        for gate in gates:
            sent = code * code_scale
            from_tests = (incidence @ (tests * test_scale * copies)).index_select(0, pattern)
            code = gate(code, (from_code(sent) + from_tests) * code_scale)
            tests = gate(tests, incidence.T @ sum_into(sent, pattern, patterns) * test_scale)
        # Only the roots are scored, and no test is linked to a root.
        roots = correlation.shape[0]
        scores: Tensor = self.score(last_gate(code[:roots], (from_code(code * code_scale) * code_scale)[:roots]))
        return scores[:, 0]
