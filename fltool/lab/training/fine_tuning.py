"""Whether fine-tuning helps a team, measured on its newest bugs before any model has seen them."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fltool.domain.evidence import Level
from fltool.errors import lab as messages
from fltool.lab.cases.format import Case
from fltool.lab.evaluation.levels import Variant
from fltool.lab.evaluation.predict import Question, predict
from fltool.lab.evaluation.progress import Progress
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.cross_validation import held_out_models
from fltool.lab.training.export import export
from fltool.lab.training.trainer import Settings, TrainingData

FEWEST_CASES, HELD_OUT_SHARE = 4, 0.25


def before_and_after(data: TrainingData, settings: Settings, device: str, progress: Progress) -> str:
    """A Markdown table. The index is taken to run from oldest to newest."""
    assert settings.start
    count = len(data.examples)
    if count < FEWEST_CASES:
        raise messages.TOO_FEW_TO_HOLD_OUT.error("the index", fewest=FEWEST_CASES)
    newest = range(count - round(count * HELD_OUT_SHARE), count)
    [(held_out, tuned)] = held_out_models(data, [newest], settings, device, progress)
    with tempfile.TemporaryDirectory() as scratch:
        export(Checkpoint.load(settings.start), Path(scratch))
        rows = [_row("Before", held_out, Path(scratch)), _row("After", held_out, tuned)]
    heading = f"The last {len(held_out)} of {count} cases, with models tuned on the earlier ones only:"
    return "\n".join([heading, "", "| Fine-tuning | Top-1 | Top-5 | MRR |", "|---|--:|--:|--:|", *rows])


def _row(name: str, cases: Sequence[Case], folder: Path) -> str:
    predictions = (predict(case, Question(Variant(Level.RECORDED)), folder) for case in cases)
    first = np.array([prediction.first_rank for prediction in predictions if prediction])
    return f"| {name} | {(first <= 1).mean():.1%} | {(first <= 5).mean():.1%} | {(1 / first).mean():.3f} |"
