"""Models that never saw the cases they rank. They are trained and exported as any others, and cached."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from fltool.domain.evidence import Level
from fltool.errors import lab as messages
from fltool.lab.cases.format import Case
from fltool.lab.evaluation.progress import Progress
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.export import export
from fltool.lab.training.recipes import SHIPPED, first_try
from fltool.lab.training.trainer import Settings, TrainingData, fingerprint, train
from fltool.storage import cache_folder, shipped, write_output

CHECKPOINT = "checkpoint.npz"


def held_out_models(
    data: TrainingData, folds: Sequence[Sequence[int]], settings: Settings, device: str, progress: Progress
) -> Iterator[tuple[list[Case], Path]]:
    """For each fold, its cases and a folder of models that were trained on all the others."""
    for number, fold in enumerate(folds, start=1):
        held_out = set(fold)
        rest = replace(data, examples=[one for at, one in enumerate(data.examples) if at not in held_out])
        if not rest.examples or not fold:
            raise messages.EMPTY_SPLIT.error("the index")
        cases = [data.examples[at].case for at in fold]
        projects = {case.project.casefold() for case in cases}
        rest = replace(rest, extra=[one for one in rest.extra if one.case.project.casefold() not in projects])
        yield cases, _models(rest, settings, device, _of_fold(progress, f"fold {number} of {len(folds)}"))


def as_first_try(settings: Settings, level: Level) -> Settings:
    """A model folder needs GRACE and a text model. The shipped ones do, as this recipe never reads their scores."""
    return replace(settings, parts=("default",), reuse=shipped("models") / CHECKPOINT, recipe=first_try(level))


def _models(data: TrainingData, settings: Settings, device: str, progress: Progress) -> Path:
    if "default" in settings.parts and not (settings.start or settings.reuse):
        # GRACE and the text model take longest, and are the same for every recipe of the default ranker.
        below = replace(settings, parts=("similarity", "grace"), recipe=SHIPPED)
        reuse = _trained(replace(data, extra=()), below, device, progress).path
        settings = replace(settings, parts=("default",), reuse=reuse)
    checkpoint = _trained(data, settings, device, progress)
    folder = checkpoint.path.parent
    if not (folder / "whole").exists():
        export(checkpoint, folder)
        write_output(folder / "whole", b"")
    return folder


def _trained(data: TrainingData, settings: Settings, device: str, progress: Progress) -> Checkpoint:
    return train(cache_folder() / "folds" / fingerprint(data, settings) / CHECKPOINT, data, settings, device, progress)


def _of_fold(progress: Progress, fold: str) -> Progress:
    return lambda step, parts: progress(f"{fold}, {step}", parts)
