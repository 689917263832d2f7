"""Models for some folds, and what `localize` answers with them for cases that they never saw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from fltool.cli.progress import progress
from fltool.lab.cases.format import Case
from fltool.lab.evaluation.metrics import Prediction
from fltool.lab.evaluation.predict import Question, predict
from fltool.lab.evaluation.splits import folds_by_project
from fltool.lab.training.cross_validation import held_out_models
from fltool.lab.training.trainer import Settings, TrainingData

FOLDS = 5


def extra_folds(folds: Sequence[Sequence[Case]], extra: Sequence[Case]) -> list[list[Case]]:
    """A project that a fold already has joins that one, and the others are spread evenly, largest first."""
    fold_of = {case.project.casefold(): at for at, fold in enumerate(folds) for case in fold}
    spread: list[list[Case]] = [[] for _ in folds]
    sizes = Counter(case.project.casefold() for case in extra)
    for project in sorted(sizes, key=lambda project: (-sizes[project], project)):
        chosen = spread[fold_of[project]] if project in fold_of else min(spread, key=len)
        chosen += [case for case in extra if case.project.casefold() == project]
    return spread


class Study:
    """`extra` has, for each fold, the extra cases that are held out with it."""

    def __init__(
        self,
        loaded: TrainingData,
        folds: Sequence[Sequence[int]],
        settings: Settings,
        extra: Sequence[Sequence[Case]] = (),
    ) -> None:
        self._folds: list[tuple[Sequence[Case], Sequence[Case], Path]] = []
        for fold, held_out in zip(folds, extra or [()] * len(folds), strict=True):
            projects = {case.project for case in held_out}
            rest = replace(loaded, extra=[example for example in loaded.extra if example.case.project not in projects])
            [(cases, models)] = held_out_models(rest, [fold], settings, "cpu", progress)
            self._folds.append((cases, held_out, models))

    @classmethod
    def by_project(cls, loaded: TrainingData, settings: Settings) -> Self:
        cases = [example.case for example in loaded.examples]
        folds = folds_by_project(cases, FOLDS)
        extra = extra_folds([[cases[at] for at in fold] for fold in folds], [example.case for example in loaded.extra])
        return cls(loaded, folds, settings, extra)

    def ask(self, question: Question, sets: Sequence[str] = ()) -> list[Prediction]:
        """About the cases of the index, or else the extra cases of these sets."""
        answers = (
            predict(case, question, models)
            for cases, extra, models in self._folds
            for case in ([case for case in extra if case.set in sets] if sets else cases)
        )
        return [prediction for prediction in answers if prediction]
