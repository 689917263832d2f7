"""Prints tables of docs/figures.md that `fltool evaluate` gives only a row at a time.

    python -m benchmarks.accuracy TABLE[,TABLE...] INDEX --sources TREES [OPTION OF EVALUATE...]

levels    the default ranker at each level, in five folds of whole projects, beside the first try and Ochiai
others    the same models on the extra cases: regressions, old bugs and simulated faults
leads     how often their strong leads are right, in each group of cases
across    trained on the set v1.2 and tested on v2.0, with and without the cases' stored edits
grace     the same for GRACE, with its three losses and two ablations
within    GRACE on v1.2, in five folds that each hold a fifth of every project
evidence  the default ranker trained on v1.2 alone, without one kind of evidence, and tested on the other projects
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from benchmarks.grace_ablations import PER_TEST, CountsForTests, ablated_predictions, one_node_a_method
from benchmarks.study import FOLDS, Study
from fltool.cli import case_options
from fltool.domain.evidence import Level
from fltool.domain.ranking import STRONG_LEAD
from fltool.lab.evaluation.levels import BUILD_LEVELS, Variant
from fltool.lab.evaluation.metrics import Prediction, bootstrap_interval, calibration_error, mean_ranks
from fltool.lab.evaluation.predict import CHANGED_BY_OCHIAI, Question
from fltool.lab.evaluation.splits import folds_within_projects
from fltool.lab.training.cross_validation import as_first_try
from fltool.lab.training.recipes import Recipe
from fltool.lab.training.trainer import Settings, TrainingData

OLD, NEW, LARGE = "v1.2", "v2.0", "Closure"
RECORDED = Question(Variant(Level.RECORDED))
USUAL_LEVELS = (Level.RECORDED, Level.RERUN, Level.MERGED)
HIDDEN = {
    "the contrast with passing tests": ("spectrum.", "grace.", "steps.in_failing_odds", "steps.unchecked_odds"),
    "the steps": ("steps.",),
    "the stack and the message": ("stack.", "message.", "code.fits_symptom"),
    "the failing test's calls and words": ("calls.", "test."),
    "the issue": ("issue.",),
    "GRACE's score": ("grace.",),
}

type Row = Sequence[object]


class Group(NamedTuple):
    """The extra cases of these `sets`, or with none, the cases of the index."""

    sets: tuple[str, ...] = ()
    with_change: bool = False
    with_edits: bool = False

    def question(self, level: Level) -> Question:
        return Question(Variant(level, self.with_change), with_edits=self.with_edits)


SEEDED = ("seeded", "seeded-few", "seeded-many")
GROUPS = {
    "the index": Group(),
    "regressions, with their diff": Group(("regression",), with_change=True),
    "bugs older than the diff": Group(("already-failing", "kept"), with_change=True),
    "both, with their diff": Group(("regression", "already-failing", "kept"), with_change=True),
    "both, with no diff": Group(("regression", "already-failing", "kept")),
    "old bugs": Group(("old-bug",)),
    "simulated faults": Group(SEEDED),
    "simulated faults, with stored edits": Group(SEEDED, with_edits=True),
}


def first_ranks(predictions: Sequence[Prediction]) -> np.ndarray:
    return np.array([prediction.first_rank for prediction in predictions])


def shares(ranks: np.ndarray, *tops: int) -> list[str]:
    return [f"{(ranks <= top).mean():.1%}" for top in tops]


def top_1_and_5(predictions: Sequence[Prediction]) -> str:
    return " / ".join(shares(first_ranks(predictions), 1, 5)) if predictions else ""


def of_project(predictions: Sequence[Prediction], project: str) -> list[Prediction]:
    return [prediction for prediction in predictions if prediction.case.project == project]


def levels(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    def row(name: str, study: Study, level: Level, ranker: str = "default") -> Row:
        predictions = study.ask(Question(Variant(level), ranker))
        ranks, lines = first_ranks(predictions), np.array([prediction.line_rank for prediction in predictions])
        projects = {prediction.case.project for prediction in predictions}
        mean = np.mean([(first_ranks(of_project(predictions, project)) == 1).mean() for project in projects])
        large = top_1_and_5(of_project(predictions, LARGE))
        return [name, top_1_and_5(predictions), f"{mean:.1%}", large, *shares(np.maximum(lines, ranks), 1)]

    ours = Study.by_project(loaded, settings)
    yield ["Level", "Top-1 / Top-5", "Top-1, mean of projects", LARGE, "Likeliest line is right"]
    for level in BUILD_LEVELS:
        yield row(f"`{level}`", ours, level)
    for level in (Level.RECORDED, Level.MERGED):
        first_try = Study.by_project(replace(loaded, extra=()), as_first_try(settings, level))
        yield row(f"first try at `{level}`", first_try, level)
    yield row("Ochiai at `per-test`", ours, Level.PER_TEST, "ochiai")


def others(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    study = Study.by_project(loaded, settings)
    yield ["Cases", "Count", *(f"`{level}`" for level in USUAL_LEVELS), "Baseline at `recorded`"]
    for name, group in GROUPS.items():
        questions = [group.question(level) for level in USUAL_LEVELS]
        baseline = replace(questions[0], ranker=CHANGED_BY_OCHIAI if group.with_change else "ochiai", with_edits=False)
        if group.sets and all(answers := [study.ask(question, group.sets) for question in (*questions, baseline)]):
            yield [name, len(answers[0]), *map(top_1_and_5, answers)]


def leads(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    def cell(predictions: Sequence[Prediction]) -> str:
        rated = [prediction for prediction in predictions if prediction.confidence is not None]
        confidence, right = np.array([prediction.confidence for prediction in rated]), first_ranks(rated) == 1
        strong = right[confidence >= STRONG_LEAD]
        return f"{strong.sum()} of {len(strong)} ({calibration_error(confidence, right):.2f})" if rated else ""

    study = Study.by_project(loaded, settings)
    yield ["Strong leads that are right (calibration error)", *(f"`{level}`" for level in USUAL_LEVELS)]
    for name, group in GROUPS.items():
        yield [name, *(cell(study.ask(group.question(level), group.sets)) for level in USUAL_LEVELS)]


def counts(name: str, predictions: Sequence[Prediction]) -> Row:
    ranks = first_ranks(predictions)
    return [name, len(ranks), *((ranks <= top).sum() for top in (1, 3, 5)), *mean_ranks(predictions)]


def of_sets(loaded: TrainingData, *sets: str) -> TrainingData:
    return replace(loaded, examples=[example for example in loaded.examples if example.case.set in sets])


def trained_on_old(loaded: TrainingData, settings: Settings) -> Study:
    """Later bugs of the projects in the old set are left out, because the models know those projects."""
    known = {example.case.project for example in of_sets(loaded, OLD).examples}
    examples = [example for example in loaded.examples if example.case.set == OLD or example.case.project not in known]
    unseen = [at for at, example in enumerate(examples) if example.case.set != OLD]
    return Study(replace(loaded, examples=examples), [unseen], settings)


def across(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    study = trained_on_old(of_sets(loaded, OLD, NEW), settings)
    yield ["Ranker", "Cases", "Top-1", "Top-3", "Top-5", "MFR", "MAR"]
    yield counts("default", study.ask(RECORDED))
    yield counts("default, with stored edits", study.ask(replace(RECORDED, with_edits=True)))


def grace(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    loaded = replace(of_sets(loaded, OLD, NEW), extra=())
    yield ["Ranker", "Cases", "Top-1", "Top-3", "Top-5", "MFR", "MAR"]
    for loss in ("listwise", "pairwise", "pointwise"):
        study = trained_on_old(loaded, replace(settings, loss=loss, parts=("grace",)))
        yield counts(f"`grace`, {loss}", study.ask(Question(PER_TEST, "grace")))
    sets = of_sets(loaded, OLD).examples, of_sets(loaded, NEW).examples
    yield counts("one node a method", ablated_predictions(*sets, settings, redraw=one_node_a_method))
    yield counts("test counts for test nodes", ablated_predictions(*sets, settings, network=CountsForTests))


def within(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    loaded = replace(of_sets(loaded, OLD), extra=())
    folds = folds_within_projects([example.case for example in loaded.examples], FOLDS)
    study = Study(loaded, folds, replace(settings, parts=("grace",)))
    yield ["Ranker", "Cases", "Top-1", "Top-3", "Top-5", "MFR", "MAR"]
    for ranker in ("grace", "ochiai"):
        yield counts(f"`{ranker}`", study.ask(Question(PER_TEST, ranker)))


def evidence(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    """The intervals are of the difference on the same cases."""
    loaded = replace(loaded, extra=())
    whole = first_ranks(trained_on_old(loaded, settings).ask(RECORDED))
    yield ["Without", "Top-1", "Change, with its 95% interval", "MRR", "Change, with its 95% interval"]
    yield [f"nothing ({len(whole)} cases)", *shares(whole, 1), "", f"{(1 / whole).mean():.3f}", ""]
    for name, hidden in HIDDEN.items():
        study = trained_on_old(loaded, replace(settings, recipe=Recipe(hidden=hidden)))
        ranks = first_ranks(study.ask(replace(RECORDED, with_issue="issue." not in hidden)))
        hits, reciprocal = 100.0 * (ranks == 1) - 100.0 * (whole == 1), 1 / ranks - 1 / whole
        yield [
            *(name, *shares(ranks, 1), "{:+.1f} ({:+.1f} to {:+.1f})".format(hits.mean(), *bootstrap_interval(hits))),
            f"{(1 / ranks).mean():.3f}",
            "{:+.3f} ({:+.3f} to {:+.3f})".format(reciprocal.mean(), *bootstrap_interval(reciprocal)),
        ]


TABLES = {table.__name__: table for table in (levels, others, leads, across, grace, within, evidence)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", metavar="TABLE", type=lambda names: names.split(","))
    case_options.add_case_options(parser)
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - TABLES.keys():
        parser.error(f"there is no table {', '.join(unknown)}")
    loaded = case_options.load_training_data(arguments, case_options.shipped_lexicon())
    for name in arguments.tables:
        is_heading = True
        for row in (*TABLES[name](loaded, case_options.settings_of(arguments)), []):
            print(f"| {' | '.join(map(str, row))} |" if row else "", flush=True)
            if is_heading:
                print("|---|" + "--:|" * (len(row) - 1))
            is_heading = not row


if __name__ == "__main__":
    main()
