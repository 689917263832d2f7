"""The paper's feed-forward network and the default one. Both score a table of files and a table of methods."""

import torch
from torch import Tensor, nn

from fltool.rankers.similarity import TextConfig


class Members(nn.Module):
    """Several small feed-forward networks side by side. Each learns by itself, and their mean is the score."""

    centre: Tensor
    scale: Tensor

    def __init__(self, inputs: int, width: int, count: int) -> None:
        super().__init__()
        self.count, self.width = count, width
        self.register_buffer("centre", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))
        self.first = nn.Linear(inputs, count * width)
        self.second = nn.Parameter(torch.randn(count, width, width) / (3 * width) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(count, 1, width))
        self.last = nn.Parameter(torch.randn(count, width, 1) / (3 * width) ** 0.5)

    def standardize_on(self, inputs: Tensor) -> None:
        """Rare signs are not blown up, and an input that never varies is switched off."""
        spread = inputs.std(dim=0, correction=0)
        self.centre.copy_(inputs.mean(dim=0))
        self.scale.copy_((spread > 0) / spread.clamp(min=0.15))

    def each(self, inputs: Tensor) -> Tensor:
        """A row of scores for each member."""
        weight = self.first.weight * self.scale
        hidden = nn.functional.linear(inputs, weight, self.first.bias - weight @ self.centre)
        hidden = nn.functional.silu(hidden).reshape(inputs.shape[0], self.count, self.width).transpose(0, 1)
        hidden = hidden + nn.functional.silu(hidden @ self.second + self.bias)
        return (hidden @ self.last).squeeze(2)

    def forward(self, inputs: Tensor) -> Tensor:
        return self.each(inputs).mean(dim=0)


class PaperNetwork(nn.Module):
    def __init__(self, config: TextConfig) -> None:
        super().__init__()
        self.both = Members(len(config.paper_inputs), width=16, count=1)

    def forward(self, files: Tensor, methods: Tensor) -> tuple[Tensor, Tensor]:
        return self.both(files), self.both(methods)


class DefaultNetwork(nn.Module):
    def __init__(self, config: TextConfig) -> None:
        super().__init__()
        self.files = Members(len(config.file_inputs), width=32, count=4)
        self.methods = Members(len(config.method_inputs), width=16, count=4)

    def forward(self, files: Tensor, methods: Tensor) -> tuple[Tensor, Tensor]:
        return self.files(files), self.methods(methods)
