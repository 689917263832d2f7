"""Prints tables of docs/figures.md that `fltool evaluate` gives only a row at a time.

    python -m benchmarks.accuracy TABLE[,TABLE...] INDEX --sources TREES [OPTION OF EVALUATE...]

levels       the default ranker at each level, in five folds of whole projects
regressions  the same models on simulated regressions
across       trained on the set v1.2 and tested on v2.0, with GRACE's three losses and two ablations
within       GRACE on v1.2, in five folds that each hold a fifth of every project
evidence     the default ranker trained on v1.2 without one kind of evidence, and tested on all other cases
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from benchmarks.grace_ablations import PER_TEST, CountsForTests, ablated_predictions, one_node_a_method
from fltool.cli import case_options
from fltool.cli.progress import progress
from fltool.domain.evidence import Level
from fltool.domain.ranking import STRONG_LEAD
from fltool.lab.evaluation.levels import Variant
from fltool.lab.evaluation.metrics import Prediction, bootstrap_interval, calibration_error, mean_ranks
from fltool.lab.evaluation.predict import CHANGED_BY_OCHIAI, Question, predict
from fltool.lab.evaluation.splits import folds_by_project, folds_within_projects
from fltool.lab.training.cross_validation import held_out_models
from fltool.lab.training.trainer import Settings, TrainingData

FOLDS, OLD, NEW = 5, "v1.2", "v2.0"
RECORDED = Variant(Level.RECORDED)
HIDDEN = {
    "the contrast with passing tests": ("spectrum.", "grace.", "steps.in_failing_odds", "steps.unchecked_odds"),
    "the steps": ("steps.",),
    "the stack and the message": ("stack.", "message.", "code.fits_symptom"),
    "the failing test's calls and words": ("calls.", "test."),
    "the issue": ("issue.",),
    "GRACE's score": ("grace.",),
}

Row = Sequence[object]


class Study:
    """Models for some folds, and what `localize` answers with them for the cases that they never saw."""

    def __init__(self, loaded: TrainingData, folds: Sequence[Sequence[int]], settings: Settings) -> None:
        self.clones = loaded.clones
        self.folds = list(held_out_models(loaded, folds, settings, "cpu", progress))

    def __call__(self, variant: Variant, ranker: str = "default", with_issue: bool = True) -> list[Prediction]:
        question = Question(variant, ranker, with_issue, clones=self.clones)
        answers = (predict(case, question, models) for cases, models in self.folds for case in cases)
        return [prediction for prediction in answers if prediction]


def first_ranks(predictions: Sequence[Prediction]) -> np.ndarray:
    return np.array([prediction.first_rank for prediction in predictions])


def shares(ranks: np.ndarray, *tops: int) -> list[str]:
    return [f"{(ranks <= top).mean():.1%}" for top in tops]


def confidence_cells(predictions: Sequence[Prediction]) -> Row:
    rated = [prediction for prediction in predictions if prediction.confidence is not None]
    confidence, right = np.array([prediction.confidence for prediction in rated]), first_ranks(rated) == 1
    strong = right[confidence >= STRONG_LEAD]
    return [f"{calibration_error(confidence, right):.3f}", len(strong), f"{strong.sum() / max(len(strong), 1):.0%}"]


def by_project(loaded: TrainingData, settings: Settings) -> Study:
    return Study(loaded, folds_by_project([example.case for example in loaded.examples], FOLDS), settings)


def levels(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    study, confidence = by_project(loaded, settings), []
    yield ["Level", "Top-1", "95% interval", "Top-3", "Top-5", "Top-1 without the issue", "Top-5 without"]
    for name, level, ranker in [*((f"`{it}`", it, "default") for it in Level), ("Ochiai", Level.PER_TEST, "ochiai")]:
        predictions, without = study(Variant(level), ranker), ["", ""]
        ranks, lines = first_ranks(predictions), np.array([prediction.line_rank for prediction in predictions])
        if level != Level.ISSUE and ranker == "default":
            without = shares(first_ranks(study(Variant(level), with_issue=False)), 1, 5)
            in_lines = *shares(lines, 1, 5), *shares(np.maximum(lines, ranks), 1)
            confidence.append([name, *confidence_cells(predictions), *in_lines])
        interval = "{:.1%} to {:.1%}".format(*bootstrap_interval(ranks == 1))
        yield [name, *shares(ranks, 1), interval, *shares(ranks, 3, 5), *without]
    yield []
    yield ["Level", "Calibration error", "Strong leads", "Right", "Line Top-1", "Line Top-5", "First line of all"]
    yield from confidence


def regressions(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    study = by_project(loaded, settings)
    yield ["Level", "Cases", "Default ranker, Top-1 / Top-5", "Changed methods by Ochiai", "Calibration error"]
    for level in case_options.REGRESSION_LEVELS:
        ours, baseline = (study(Variant(level, True), ranker, False) for ranker in ("default", CHANGED_BY_OCHIAI))
        tops = (" / ".join(shares(first_ranks(predictions), 1, 5)) for predictions in (ours, baseline))
        yield [f"`{level}`", len(ours), *tops, confidence_cells(ours)[0]]


def counts(name: str, predictions: Sequence[Prediction]) -> Row:
    ranks = first_ranks(predictions)
    return [name, len(ranks), *((ranks <= top).sum() for top in (1, 3, 5)), *mean_ranks(predictions)]


def of_sets(loaded: TrainingData, *sets: str) -> TrainingData:
    return replace(loaded, examples=[example for example in loaded.examples if example.case.set in sets])


def trained_on_old(loaded: TrainingData, settings: Settings) -> Study:
    return Study(loaded, [[at for at, example in enumerate(loaded.examples) if example.case.set != OLD]], settings)


def across(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    loaded = of_sets(loaded, OLD, NEW)
    yield ["Ranker", "Cases", "Top-1", "Top-3", "Top-5", "MFR", "MAR"]
    yield counts("default", trained_on_old(loaded, settings)(RECORDED))
    for loss in ("listwise", "pairwise", "pointwise"):
        study = trained_on_old(replace(loaded, extra=()), replace(settings, loss=loss, parts=("grace",)))
        yield counts(f"`grace`, {loss}", study(PER_TEST, "grace"))
    sets = of_sets(loaded, OLD).examples, of_sets(loaded, NEW).examples
    yield counts("one node a method", ablated_predictions(*sets, settings, redraw=one_node_a_method))
    yield counts("test counts for test nodes", ablated_predictions(*sets, settings, network=CountsForTests))


def within(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    loaded = replace(of_sets(loaded, OLD), extra=())
    folds = folds_within_projects([example.case for example in loaded.examples], FOLDS)
    study = Study(loaded, folds, replace(settings, parts=("grace",)))
    yield ["Ranker", "Cases", "Top-1", "Top-3", "Top-5", "MFR", "MAR"]
    for ranker in ("grace", "ochiai"):
        yield counts(f"`{ranker}`", study(PER_TEST, ranker))


def evidence(loaded: TrainingData, settings: Settings) -> Iterator[Row]:
    """The intervals are of the difference on the same cases."""
    whole = first_ranks(trained_on_old(loaded, settings)(RECORDED))
    yield ["Without", "Top-1", "Change, with its 95% interval", "MRR", "Change, with its 95% interval"]
    yield [f"nothing ({len(whole)} cases)", *shares(whole, 1), "", f"{(1 / whole).mean():.3f}", ""]
    for name, hidden in HIDDEN.items():
        study = trained_on_old(loaded, replace(settings, hidden=hidden))
        ranks = first_ranks(study(RECORDED, with_issue="issue." not in hidden))
        hits, reciprocal = 100.0 * (ranks == 1) - 100.0 * (whole == 1), 1 / ranks - 1 / whole
        yield [
            *(name, *shares(ranks, 1), "{:+.1f} ({:+.1f} to {:+.1f})".format(hits.mean(), *bootstrap_interval(hits))),
            f"{(1 / ranks).mean():.3f}",
            "{:+.3f} ({:+.3f} to {:+.3f})".format(reciprocal.mean(), *bootstrap_interval(reciprocal)),
        ]


TABLES = {table.__name__: table for table in (levels, regressions, across, within, evidence)}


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
