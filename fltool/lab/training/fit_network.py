"""Training the default ranker's network on lists of methods, and of a faulty method's statements."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from fltool.lab.training.lists import Choice
from fltool.lab.training.losses import listwise_padded
from fltool.lab.training.network import DefaultNetwork

BATCH, PASSES, RATE, DECAY = 16, 12, 1e-3, 0.1
LINE_PASSES, LINE_RATE = 20, 5e-3
PADDING = -1e4

type ByBug = Sequence[Sequence[Choice]]


def fit_methods(network: DefaultNetwork, bugs: ByBug, seed: int, device: str, pace: float = 1.0) -> None:
    """`pace` scales the learning rate. Below 1 it means fine-tuning, which keeps the scaling of the inputs."""
    if pace == 1:
        network.method_scale.fit(_some_rows(bugs))

    def loss(inputs: Tensor, faulty: Tensor, offset: Tensor, calls: Tensor) -> Tensor:
        return listwise_padded(network.each_member(inputs, calls, offset) + offset, faulty)

    _fit(network, network.members.parameters(), loss, bugs, PASSES, RATE * pace, seed, device)


def fit_lines(network: DefaultNetwork, bugs: ByBug, seed: int, device: str, pace: float = 1.0) -> None:
    """Trains the scorer of statements, or leaves it as it is with no lists. `pace` is as in `fit_methods`."""
    if not bugs:
        return
    if pace == 1:
        network.statement_scale.fit(_some_rows(bugs))

    def loss(inputs: Tensor, faulty: Tensor, offset: Tensor, _: Tensor) -> Tensor:
        return listwise_padded(network.statement_scores(inputs) + offset, faulty)

    _fit(network, network.lines.parameters(), loss, bugs, LINE_PASSES, LINE_RATE * pace, seed, device)


def _some_rows(bugs: ByBug) -> Tensor:
    return torch.from_numpy(np.concatenate([choices[at % len(choices)].inputs for at, choices in enumerate(bugs)]))


def _batch(choices: Sequence[Choice], device: str) -> list[Tensor]:
    size, width = max(len(choice.faulty) for choice in choices), choices[0].inputs.shape[1]
    inputs, faulty = np.zeros((len(choices), size, width), np.float32), np.zeros((len(choices), size), np.bool_)
    offset, calls = np.full(faulty.shape, PADDING, np.float32), np.zeros((len(choices), size, size), np.float32)
    for at, choice in enumerate(choices):
        rows, linked = len(choice.faulty), len(choice.calls)
        inputs[at, :rows], faulty[at, :rows], offset[at, :rows] = choice.inputs, choice.faulty, choice.offset
        calls[at, :linked, :linked] = choice.calls
    return [torch.from_numpy(array).to(device) for array in (inputs, faulty, offset, calls)]


def _fit(
    network: nn.Module,
    parameters: Iterable[nn.Parameter],
    loss: Callable[..., Tensor],
    bugs: ByBug,
    passes: int,
    rate: float,
    seed: int,
    device: str,
) -> None:
    """A pass shows each bug once, under a random choice of its evidence."""
    random = np.random.default_rng(seed)
    torch.manual_seed(seed)
    network.to(device).train()
    optimizer = torch.optim.AdamW(parameters, rate, weight_decay=DECAY, fused=True)
    batches = math.ceil(len(bugs) / BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, total_steps=passes * batches, pct_start=0.15)
    for _ in range(passes):
        for batch in np.array_split(random.permutation(len(bugs)), batches):
            choices = [bugs[at][int(random.integers(len(bugs[at])))] for at in batch.tolist()]
            optimizer.zero_grad()
            torch.autograd.backward(loss(*_batch(choices, device)))
            optimizer.step()
            schedule.step()
    network.cpu().eval()
