"""Models that never saw the cases they rank. They are trained and exported as any others, and cached."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from fltool.errors import FltoolError
from fltool.evaluation.examples import Example
from fltool.evaluation.progress import Progress
from fltool.storage import cache_folder, write_output
from fltool.training.export import export
from fltool.training.trainer import Material, Settings, fingerprint, train


def held_out_models(
    material: Material, folds: Sequence[Sequence[int]], settings: Settings, device: str, progress: Progress
) -> Iterator[tuple[list[Example], Path]]:
    """For each fold, its examples and a folder of models that were trained on all the others."""
    for number, fold in enumerate(folds, start=1):
        held_out = set(fold)
        rest = replace(material, examples=[one for at, one in enumerate(material.examples) if at not in held_out])
        if not rest.examples or not fold:
            raise FltoolError(
                "the index", "the split leaves one side with no case", "Give cases of several projects or sets"
            )
        folder = cache_folder() / "folds" / fingerprint(rest, settings)
        if not (folder / "whole").exists():
            steps = _of_fold(progress, f"fold {number} of {len(folds)}")
            export(train(folder / "checkpoint.npz", rest, settings, device, steps), folder)
            write_output(folder / "whole", b"")
        yield [material.examples[at] for at in fold], folder


def _of_fold(progress: Progress, fold: str) -> Progress:
    return lambda step, parts: progress(f"{fold}, {step}", parts)
