"""Models that never saw the cases they rank. They are trained and exported as any others, and cached."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from fltool.errors import lab as messages
from fltool.lab.cases.format import Case
from fltool.lab.evaluation.progress import Progress
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.export import export
from fltool.lab.training.trainer import Settings, TrainingData, fingerprint, train
from fltool.storage import cache_folder, write_output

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
        yield cases, _trained(rest, settings, device, _of_fold(progress, f"fold {number} of {len(folds)}"))


def _trained(data: TrainingData, settings: Settings, device: str, progress: Progress) -> Path:
    folder = cache_folder() / "folds" / fingerprint(data, settings)
    if not (folder / "whole").exists():
        if settings.hidden and "default" in settings.parts:
            # Hiding columns changes only the last step, so the others are taken from the run that hides none.
            begun = Checkpoint.load(_trained(data, replace(settings, hidden=()), device, progress) / CHECKPOINT)
            begun.path, begun.facts["run"] = folder / CHECKPOINT, folder.name
            begun.facts["done"].remove("default")
            begun.save()
        export(train(folder / CHECKPOINT, data, settings, device, progress), folder)
        write_output(folder / "whole", b"")
    return folder


def _of_fold(progress: Progress, fold: str) -> Progress:
    return lambda step, parts: progress(f"{fold}, {step}", parts)
