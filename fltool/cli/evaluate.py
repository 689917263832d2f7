"""`fltool evaluate`: measures accuracy on cases, with given models or by cross-validation."""

import argparse
import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from fltool.cli import case_options
from fltool.cli.options import add_model_options, count
from fltool.cli.progress import progress
from fltool.domain.evidence import Level
from fltool.errors import lab as messages
from fltool.pipeline import RANKERS
from fltool.storage import shipped, write_output

if TYPE_CHECKING:
    from fltool.lab.cases.format import Case

FIRST_TRY = "first-try"
TRAINED_PARTS = {
    "default": ("similarity", "grace", "default"),
    "grace": ("grace",),
    "similarity": ("similarity",),
    FIRST_TRY: ("default",),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    case_options.add_case_options(parser)
    add_model_options(parser, (*RANKERS, "changed-by-ochiai", FIRST_TRY))
    option = parser.add_argument_group("measurement").add_argument
    option("--level", type=Level, choices=list(Level), default=Level.RECORDED, help="(default: recorded)")
    option("--no-issue", action="store_true", help="hide the issues")
    option("--history", action="store_true", help="show the commits before each fix; needs --clones")
    option("--regressions", action="store_true", help="rank only the cases that store a change, and show it")
    option("--try-edits", action="store_true", help="show the outcomes of small edits that the cases store")
    option("--predictions", type=Path, metavar="FILE", help="write each case's suspects here, as JSON lines")
    option("--hide", action="append", default=[], metavar="PREFIX", help="train without these features")
    split = (
        parser.add_argument_group("train models that never saw the cases").add_mutually_exclusive_group().add_argument
    )
    split(
        "--cross-validate", type=count, nargs="?", const=5, metavar="FOLDS", help="folds of whole projects (default: 5)"
    )
    split("--within-projects", type=count, nargs="?", const=5, metavar="FOLDS", help="folds across every project")
    split("--train-on", metavar="SET", help="train on the cases of this set, and rank the rest")


def execute(arguments: argparse.Namespace) -> int:
    from fltool.lab.evaluation.levels import Variant
    from fltool.lab.evaluation.metrics import accuracy_report
    from fltool.lab.evaluation.predict import Question, predict

    folder = arguments.models or shipped("models")
    if arguments.index.is_dir():
        return _evaluate_reports(arguments, folder)
    if arguments.history and not arguments.clones:
        raise messages.HISTORY_NEEDS_CLONES.error("--history")
    if arguments.level == Level.ISSUE and (arguments.no_issue or arguments.ranker not in ("default", "similarity")):
        raise messages.ISSUE_LEVEL_NEEDS_TEXT.error("--level issue")
    question = Question(
        Variant(arguments.level, arguments.regressions),
        "default" if arguments.ranker == FIRST_TRY else arguments.ranker,
        with_issue=not arguments.no_issue,
        with_history=arguments.history,
        with_edits=arguments.try_edits,
        clones=arguments.clones,
        device=arguments.device,
    )
    predictions = []
    for cases, models in _cases_and_models(arguments, folder):
        with progress(f"ranking {len(cases)} cases", len(cases)) as advance:
            for case in cases:
                if prediction := predict(case, question, models):
                    predictions.append(prediction)
                advance()
    if not predictions:
        raise messages.NO_STORED_CHANGE.error("--regressions")
    if arguments.predictions:
        lines = "".join(f"{json.dumps(prediction.as_json())}\n" for prediction in predictions)
        write_output(arguments.predictions, lines.encode())
    print(accuracy_report(predictions), end="")
    return 0


def _cases_and_models(arguments: argparse.Namespace, folder: Path) -> Iterable[tuple[list[Case], Path]]:
    """All cases with the given models, or each fold with models that were trained on the others."""
    from fltool.lab.evaluation.splits import folds_by_project, folds_within_projects

    splits = arguments.cross_validate, arguments.within_projects, arguments.train_on
    is_split = any(split is not None for split in splits)
    if arguments.ranker == FIRST_TRY and not is_split:
        raise messages.BASELINE_NEEDS_TRAINING.error(f"--ranker {FIRST_TRY}")
    if not is_split or arguments.ranker not in TRAINED_PARTS:
        return [(case_options.read_cases(arguments), folder)]

    case_options.require_training_libraries("fltool evaluate")
    from fltool.lab.training.cross_validation import as_first_try, held_out_models
    from fltool.lab.training.trainer import torch_device

    device = torch_device(arguments.device)
    settings = replace(case_options.settings_of(arguments), parts=TRAINED_PARTS[arguments.ranker])
    if arguments.ranker == FIRST_TRY:
        settings = as_first_try(settings, arguments.level)
    settings = replace(settings, recipe=replace(settings.recipe, hidden=tuple(arguments.hide)))
    loaded = case_options.load_training_data(arguments, case_options.shipped_lexicon())
    cases = [example.case for example in loaded.examples]
    if arguments.train_on is not None:
        folds = [[at for at, case in enumerate(cases) if case.set != arguments.train_on]]
    elif arguments.within_projects is not None:
        folds = folds_within_projects(cases, max(arguments.within_projects, 1))
    else:
        folds = folds_by_project(cases, max(arguments.cross_validate, 1))
    return held_out_models(loaded, folds, settings, device, progress)


def _evaluate_reports(arguments: argparse.Namespace, folder: Path) -> int:
    from fltool.lab.evaluation.reports import evaluate_reports
    from fltool.rankers.models import Models

    if not arguments.clones:
        raise messages.FOLDER_NEEDS_CLONES.error(arguments.index)
    model = Models(folder, arguments.device).similarity
    cache = case_options.report_features()
    print(evaluate_reports(arguments.index, arguments.clones, model, arguments.ranker, cache), end="")
    return 0
