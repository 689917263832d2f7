"""Fitting the networks to examples. A state is a flat dictionary of arrays, whose keys start with `similarity.`."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from fltool.errors import lab as messages
from fltool.features.columns import Floats
from fltool.features.text.similarity import PAPER_FEATURES
from fltool.lab.training.similarity.examples import CONFIG, Candidates, Example
from fltool.lab.training.similarity.networks import DefaultNetwork, Members, PaperNetwork
from fltool.rankers.similarity import Scorer, TextConfig, TextRanker

type State = dict[str, NDArray[Any]]
NETWORKS = {"paper": PaperNetwork, "default": DefaultNetwork}
BATCH = 16
CHOICES_TO_STANDARDIZE_ON = 500
# Keeps the exponentials finite in float32.
LARGEST_SCORE = 40
# Without the reports there is little to hold the old weights in place, so they move slowly.
FINE_TUNING = 0.05
_CONFIG_KEY = "similarity.config"
_INPUTS = {"paper.both": "paper_inputs", "default.files": "file_inputs", "default.methods": "method_inputs"}


class Schedule(NamedTuple):
    epochs: int
    rate: float
    decay: float


PAPER, FILES, METHODS = Schedule(4, 1e-2, 0.0), Schedule(10, 1e-3, 1.0), Schedule(10, 2e-3, 1.0)


def _listwise_loss(network: Members, lists: Sequence[Candidates], device: str) -> Tensor:
    inputs, faulty, stands_for = (
        torch.from_numpy(np.concatenate(part)).to(device).float() for part in zip(*lists, strict=True)
    )
    sizes = torch.tensor([len(found.faulty) for found in lists], device=device)
    # A dense membership matrix, because scattered sums are not repeatable on a GPU.
    member = torch.eye(len(lists), device=device).repeat_interleave(sizes, dim=0)
    scores = network.each(inputs).clamp(-LARGEST_SCORE, LARGEST_SCORE)
    whole = ((scores.exp() * stands_for) @ member).log()
    each_fault = (scores * faulty) @ member / (faulty @ member)
    any_fault = ((scores.exp() * faulty) @ member).log()
    return (whole - (each_fault + any_fault) / 2).mean()


def _train(
    network: Members, choices: Sequence[Sequence[Candidates]], schedule: Schedule, seed: int, device: str
) -> None:
    random = np.random.default_rng(seed)
    batches = math.ceil(len(choices) / BATCH)
    network.to(device)
    optimizer = torch.optim.AdamW(network.parameters(), schedule.rate, weight_decay=schedule.decay, fused=True)
    steps = schedule.epochs * batches
    slowing = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: 1 - step / steps)
    for _ in range(schedule.epochs):
        for batch in np.array_split(random.permutation(len(choices)), batches):
            lists = [choices[at][int(random.integers(len(choices[at])))] for at in batch.tolist()]
            optimizer.zero_grad()
            _listwise_loss(network, lists, device).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            slowing.step()
    network.cpu()


def _fit(
    network: Members,
    key: str,
    choices: Sequence[Sequence[Candidates]],
    schedule: Schedule,
    start: Mapping[str, NDArray[Any]] | None,
    seed: int,
    device: str,
    hidden: Sequence[int] = (),
) -> State:
    """Gives nothing for a network that has neither lists nor earlier weights."""
    choices = [lists for lists in choices if lists]
    if start and (earlier := _weights(start, key)):
        inputs = (getattr(config, _INPUTS[key]) for config in (read_state_config(start), CONFIG))
        network.load_state_dict(_widened(earlier, *inputs))
        schedule = schedule._replace(rate=schedule.rate * FINE_TUNING, epochs=schedule.epochs // 2)
    elif choices:
        stride = len(choices) // CHOICES_TO_STANDARDIZE_ON + 1
        sample = [found.inputs for lists in choices[::stride] for found in lists]
        network.standardize_on(torch.from_numpy(np.concatenate(sample)).float())
        network.scale[list(hidden)] = 0
    else:
        return {}
    if choices:
        _train(network, choices, schedule, seed, device)
    state = {f"similarity.{key}.{name}": value.numpy() for name, value in network.state_dict().items()}
    return state | {_CONFIG_KEY: np.frombuffer(json.dumps(asdict(CONFIG)).encode(), np.uint8)}


def _widened(weights: dict[str, Tensor], had: list[str], has: list[str]) -> dict[str, Tensor]:
    """The same network, reading today's inputs. Those that it never had are switched off."""
    if not set(had) <= set(has):
        raise messages.OTHER_SIMILARITY_INPUTS.error("the checkpoint")
    columns = [had.index(name) if name in had else -1 for name in has]
    by_input = ("first.weight", "centre", "scale")
    return weights | {name: nn.functional.pad(weights[name], (0, 1))[..., columns] for name in by_input}


def fit_paper(
    reports: Sequence[Example],
    builds: Sequence[Example],
    *,
    start: Mapping[str, NDArray[Any]] | None = None,
    seed: int = 0,
    device: str = "cpu",
    features: Sequence[str] = PAPER_FEATURES,
) -> State:
    """The five-feature network, or an ablation that reads only `features`. With `start`, it fine-tunes that state."""
    torch.manual_seed(seed)
    choices = [lists for example in (*reports, *builds) for lists in example.paper]
    hidden = [at for at, name in enumerate(PAPER_FEATURES) if name not in features]
    return _fit(PaperNetwork(CONFIG).both, "paper.both", choices, PAPER, start, seed, device, hidden)


def fit_default(
    reports: Sequence[Example],
    builds: Sequence[Example],
    *,
    start: Mapping[str, NDArray[Any]] | None = None,
    seed: int = 0,
    device: str = "cpu",
) -> State:
    """The network for an issue alone. Only builds have faulty methods, so only they train the part for methods."""
    torch.manual_seed(seed)
    network = DefaultNetwork(CONFIG)
    files = [lists for example in (*reports, *builds) for lists in example.files]
    methods = [lists for example in builds for lists in example.methods]
    return {
        **_fit(network.files, "default.files", files, FILES, start, seed, device),
        **_fit(network.methods, "default.methods", methods, METHODS, start, seed, device),
    }


def _weights(state: Mapping[str, NDArray[Any]], key: str) -> dict[str, Tensor]:
    prefix = f"similarity.{key}."
    return {name.removeprefix(prefix): torch.tensor(state[name]) for name in state if name.startswith(prefix)}


def read_state_config(state: Mapping[str, NDArray[Any]]) -> TextConfig:
    if _CONFIG_KEY not in state:
        raise messages.NO_SIMILARITY_MODEL.error("the checkpoint")
    return TextConfig(**json.loads(state[_CONFIG_KEY].tobytes()))


def load_network(state: Mapping[str, NDArray[Any]], name: str) -> nn.Module:
    """A part that the state lacks gives every row the same score."""
    network = NETWORKS[name](read_state_config(state))
    blank = {key: torch.zeros_like(value) for key, value in network.state_dict().items()}
    network.load_state_dict(blank | _weights(state, name))
    return network.eval()


def torch_ranker(state: Mapping[str, NDArray[Any]]) -> TextRanker:
    """Ranks as the exported model would, without the seconds that an export takes."""

    def scorer(network: nn.Module) -> Scorer:
        @torch.no_grad()
        def score(files: Floats, methods: Floats) -> tuple[Floats, Floats]:
            file_scores, method_scores = network(torch.from_numpy(files), torch.from_numpy(methods))
            return file_scores.numpy(), method_scores.numpy()

        return score

    return TextRanker(read_state_config(state), {name: scorer(load_network(state, name)) for name in NETWORKS})
