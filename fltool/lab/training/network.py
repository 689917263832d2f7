"""The default ranker's network: methods are nodes that carry all their features, and calls are the edges."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from fltool.lab.training.grace import Gate
from fltool.rankers.inputs import ABSENT

WIDTH, MEMBERS, DROPOUT = 32, 4, 0.5
INPUTS = {"methods": {0: "listed"}, "calls": {0: "listed", 1: "listed"}, "statements": {0: "statement_count"}}


class Standardize(nn.Module):
    """An absent value becomes the mean, so hiding some evidence leaves the rest to speak."""

    mean: Tensor
    scale: Tensor

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(columns))
        self.register_buffer("scale", torch.ones(columns))

    def fit(self, rows: Tensor) -> None:
        present = rows > ABSENT
        count = present.sum(0).clamp(min=1)
        self.mean = (rows * present).sum(0) / count
        self.scale = 1 / ((((rows - self.mean) * present).square().sum(0) / count).sqrt() + 0.05)

    def forward(self, rows: Tensor) -> Tensor:
        return ((rows - self.mean) * self.scale).clamp(-5, 5) * (rows > ABSENT)


class Member(nn.Module):
    """Scores each method alone, then once more after a gated round in which suspected neighbours speak loudest.

    It starts as a linear model, because a few hundred bugs support little more.
    """

    def __init__(self, columns: int) -> None:
        super().__init__()
        self.embed = nn.Linear(columns, WIDTH)
        self.gate = Gate(WIDTH, 2 * WIDTH + 3)
        self.direct, self.alone, self.in_context = (nn.Linear(n, 1, bias=False) for n in (columns, WIDTH, WIDTH))
        for head in (self.direct, self.alone, self.in_context):
            nn.init.zeros_(head.weight)

    def forward(self, methods: Tensor, calls: Tensor, offset: Tensor) -> Tensor:
        if self.training:
            # Whole columns are dropped, so that the methods of one bug stay comparable.
            methods = methods * functional.dropout(torch.ones_like(methods[..., :1, :]), DROPOUT)
        state = functional.gelu(self.embed(methods))
        first = self.direct(methods) + self.alone(state)
        chance = (first.detach() + offset[..., None]).softmax(-2)
        parts = [(chance + 1e-3).log() / 3 + 1]
        for edges in (calls, calls.transpose(-1, -2)):
            weight = edges @ chance + 0.01
            parts += [edges @ (chance * state) / weight, weight.log() / 3 + 1]
        scores: Tensor = first + self.in_context(self.gate(state, torch.cat(parts, dim=-1)))
        return scores[..., 0]


class DefaultNetwork(nn.Module):
    """Scores methods by the mean of its members, and statements by a small network of their own."""

    def __init__(self, method_columns: int, statement_columns: int, members: int = MEMBERS) -> None:
        super().__init__()
        self.method_scale, self.statement_scale = Standardize(method_columns), Standardize(statement_columns)
        self.members = nn.ModuleList(Member(method_columns) for _ in range(members))
        self.lines = nn.Sequential(
            nn.Dropout(DROPOUT), nn.Linear(statement_columns, WIDTH), nn.GELU(), nn.Linear(WIDTH, 1, bias=False)
        )

    def each_member(self, methods: Tensor, calls: Tensor, offset: Tensor) -> Tensor:
        scaled = self.method_scale(methods)
        return torch.stack([member(scaled, calls, offset) for member in self.members])

    def statement_scores(self, statements: Tensor) -> Tensor:
        scores: Tensor = self.lines(self.statement_scale(statements))
        return scores[..., 0]

    def forward(self, methods: Tensor, calls: Tensor, statements: Tensor) -> tuple[Tensor, Tensor]:
        by_member = self.each_member(methods, calls, torch.zeros_like(methods[..., 0]))
        return by_member.mean(0), self.statement_scores(statements)
