"""The whole training run: the similarity networks, GRACE, and the default ranker over both."""

import hashlib
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from fltool.errors import lab as messages
from fltool.features.text.similarity import Lexicon
from fltool.features.text.similarity.lexicon import FILE_NAME
from fltool.lab.evaluation.examples import Example
from fltool.lab.evaluation.progress import Progress
from fltool.lab.training import similarity
from fltool.lab.training.checkpoint import FORMAT, Checkpoint
from fltool.lab.training.fit_default import STEPS, fit_default, tune_default
from fltool.lab.training.fit_grace import fit_grace_epoch, grace_scores
from fltool.lab.training.grace import Grace
from fltool.lab.training.lists import Listing, listings_of
from fltool.lab.training.recipes import SHIPPED, Recipe
from fltool.rankers.inputs import text_columns
from fltool.storage import code_digest

FINE_TUNING_PACE = 0.2


@dataclass(frozen=True)
class Settings:
    """`parts` are the models to train, and `recipe` is for the default ranker.

    `start` is a checkpoint to fine-tune. `reuse` is one that gives the models that are not among the `parts`.
    """

    seed: int = 0
    epochs: int = 10
    loss: str = "listwise"
    start: Path | None = None
    parts: tuple[str, ...] = ("similarity", "grace", "default")
    reuse: Path | None = None
    recipe: Recipe = SHIPPED


@dataclass(frozen=True)
class TrainingData:
    """`reports` makes the bug reports' examples, which takes minutes, so it is called only if they are needed.

    Only the default ranker learns from the `extra` examples.
    """

    examples: Sequence[Example]
    lexicon: Lexicon
    reports: Callable[[], Sequence[similarity.Example]] | None = None
    extra: Sequence[Example] = ()


def torch_device(choice: str) -> str:
    """The device that `--device` means on this machine. `cuda` without a GPU is an error."""
    if choice == "cuda" and not torch.cuda.is_available():
        raise messages.NO_GPU.error("--device cuda")
    return "cuda" if choice != "cpu" and torch.cuda.is_available() else "cpu"


def fingerprint(data: TrainingData, settings: Settings) -> str:
    """The same for two runs only if they would train the same models."""
    cases = [
        [(one.key, one.case.project, one.faulty.nonzero(), sorted(one.builds)) for one in examples]
        for examples in (data.examples, data.extra)
    ]
    start = [hashlib.sha256(path.read_bytes()).digest() for path in (settings.start, settings.reuse) if path]
    parts = (cases, settings, start, bool(data.reports), code_digest("lab/training", "rankers"))
    return hashlib.sha256(repr(parts).encode() + data.lexicon.vectors.tobytes()).hexdigest()[:16]


def train(path: Path, data: TrainingData, settings: Settings, device: str, progress: Progress) -> Checkpoint:
    """Goes on from the checkpoint at `path` if the same run left it there."""
    torch.set_flush_denormal(True)  # vanishing gradients otherwise slow a CPU down many times
    # A case whose fault is in no method teaches nothing, but shows how often a lead is wrong.
    labelled, extra = (
        [one for one in given if one.case.faults and one.builds] for given in (data.examples, data.extra)
    )
    examples = [one for one in labelled if one.faulty.any()]
    if not examples:
        raise messages.NO_USABLE_CASE.error("the index")
    checkpoint = _resumed_or_new(path, data, settings)
    pace = FINE_TUNING_PACE if settings.start else 1.0

    def is_due(step: str) -> bool:
        return step.partition(" ")[0] in settings.parts and step not in checkpoint.facts["done"]

    def finish(step: str) -> None:
        checkpoint.facts["done"].append(step)
        checkpoint.save()

    if is_due("similarity"):
        with progress("similarity networks", 1) as advance:
            _fit_similarity(checkpoint, data, settings, device)
            advance()
        finish("similarity")
    if epochs := [epoch for epoch in range(settings.epochs) if is_due(f"grace {epoch}")]:
        with progress("GRACE", len(epochs)) as advance:
            for epoch in epochs:
                fit_grace_epoch(
                    checkpoint, examples, epoch, settings.epochs, settings.loss, settings.seed, device, pace
                )
                finish(f"grace {epoch}")
                advance()
    if is_due("default"):
        bugs = _listings(checkpoint, [*labelled, *extra], device, progress)
        if settings.start:
            tune_default(checkpoint, bugs, seed=settings.seed, device=device, pace=pace)
        else:
            with progress("default ranker", STEPS) as advance:
                own, others = bugs[: len(labelled)], bugs[len(labelled) :]
                fit_default(
                    checkpoint, own, others, settings.recipe, seed=settings.seed, device=device, advance=advance
                )
        finish("default")
    return checkpoint


def _resumed_or_new(path: Path, data: TrainingData, settings: Settings) -> Checkpoint:
    origin = settings.start or settings.reuse
    checkpoint = Checkpoint.load(origin) if origin else Checkpoint(path)
    run = fingerprint(data, settings)
    if path.exists() and (earlier := Checkpoint.load(path)).facts.get("run") == run:
        return earlier
    checkpoint.path = path
    cases, extra = (
        dict(sorted(Counter(example.case.project or "unnamed" for example in examples).items()))
        for examples in (data.examples, data.extra)
    )
    history = {
        **{name: getattr(settings, name) for name in ("seed", "epochs", "loss", "parts")},
        "reused": bool(settings.reuse),
        "cases": cases,
        "extra": extra,
        "reports": bool(data.reports),
    }
    if settings.reuse:
        # They may describe the default ranker that is being replaced.
        checkpoint.facts.pop("notes", None)
    checkpoint.facts |= {"format": FORMAT, "run": run, "done": [], "runs": [*checkpoint.facts.get("runs", ()), history]}
    with tempfile.TemporaryDirectory() as scratch:
        data.lexicon.save(Path(scratch))
        checkpoint.arrays["lexicon.file"] = np.fromfile(Path(scratch, FILE_NAME), np.uint8)
    return checkpoint


def lexicon_of(checkpoint: Checkpoint) -> Lexicon:
    """The word vectors that the checkpoint was trained with."""
    if not checkpoint.has("lexicon"):
        raise messages.NO_WORD_VECTORS.error(checkpoint.path)
    with tempfile.TemporaryDirectory() as scratch:
        checkpoint.arrays["lexicon.file"].tofile(Path(scratch, FILE_NAME))
        return Lexicon.load(Path(scratch))


def _fit_similarity(checkpoint: Checkpoint, data: TrainingData, settings: Settings, device: str) -> None:
    builds = []
    for example in data.examples:
        if example.methods.text and example.faulty.any():
            faulty = np.flatnonzero(example.faulty)
            builds.append(
                similarity.BuildExample(example.methods.text, np.unique(example.methods.file[faulty]), faulty)
            )
    reports = data.reports() if data.reports else ()
    start = dict(checkpoint.arrays) if settings.start else None
    for fit in (similarity.fit_paper, similarity.fit_default):
        checkpoint.arrays |= fit(reports, builds, start=start, seed=settings.seed, device=device)


def _listings(
    checkpoint: Checkpoint, examples: Sequence[Example], device: str, progress: Progress
) -> list[list[Listing]]:
    grace = Grace()
    checkpoint.restore("grace", grace)
    grace.to(device)
    text_ranker = similarity.torch_ranker(checkpoint.arrays) if checkpoint.has("similarity") else None
    bugs = []
    with progress("scoring with both models", len(examples)) as advance:
        for number, example in enumerate(examples):
            text = None
            if text_ranker and (compared := example.methods.text):
                # Most CI checkouts are shallow, so every other bug is shown without its history.
                text = text_columns(text_ranker, compared.without_history() if number % 2 else compared)
            bugs.append(list(listings_of(example, grace_scores(grace, example, device), text)))
            advance()
    return bugs
