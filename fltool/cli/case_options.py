"""What `train` and `evaluate` share: the options that name cases, and loading them."""

import argparse
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from fltool.cli.options import count
from fltool.cli.progress import progress
from fltool.errors import lab as messages
from fltool.storage import cache_folder, shipped

if TYPE_CHECKING:
    from fltool.features.text.similarity import Lexicon
    from fltool.lab.cases.format import Case
    from fltool.lab.evaluation.examples import Example
    from fltool.lab.training.trainer import Settings, TrainingData

TRAINING_LIBRARIES = ("torch", "lightgbm", "onnx", "onnxscript")
WORD_VECTOR_LIBRARIES = ("gensim", "nltk")


def require_training_libraries(command: str, *, word_vectors: bool = False) -> None:
    """An error that names whichever are missing. None of them is imported."""
    for needed, problem in (
        (TRAINING_LIBRARIES, messages.LIBRARIES_MISSING),
        (WORD_VECTOR_LIBRARIES if word_vectors else (), messages.WORD_LIBRARIES_MISSING),
    ):
        if missing := [name for name in needed if not find_spec(name)]:
            raise problem.error(command, libraries=", ".join(missing))


def add_case_options(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument_group("cases").add_argument
    option("index", type=Path, metavar="INDEX", help="the cases' index.jsonl")
    option("--sources", type=Path, metavar="DIR", help="the folder with each case's source tree")
    option("--clones", default="", metavar="PATTERN", help="git clones, such as 'clones/{owner}/{name}'")
    option = parser.add_argument_group("training").add_argument
    option("--reports", type=Path, metavar="DIR", help="bug reports for the similarity networks; needs --clones")
    more = "a folder of further cases that only teach the default ranker"
    option("--extra", type=Path, action="append", default=[], metavar="DIR", help=more)
    option("--seed", type=count, default=0, metavar="N", help="(default: 0)")
    option("--epochs", type=count, default=10, metavar="N", help="of GRACE (default: 10)")
    option("--loss", choices=("listwise", "pairwise", "pointwise"), default="listwise", help="of GRACE")


def read_cases(arguments: argparse.Namespace) -> list[Case]:
    from fltool.lab.cases.format import read_index

    if not arguments.sources:
        raise messages.SOURCES_MISSING.error("--sources")
    return read_index(arguments.index, arguments.sources)


def _examples(cases: Sequence[Case], lexicon: Lexicon, clones: str = "") -> list[Example]:
    from fltool.lab.evaluation.examples import load_example

    examples = []
    with progress(f"features of {len(cases)} cases", len(cases)) as advance:
        for case in cases:
            examples.append(load_example(case, lexicon, clones))
            advance()
    return examples


def shipped_lexicon() -> Lexicon:
    from fltool.features.text.similarity import Lexicon

    return Lexicon.load(shipped("models") / "similarity")


def report_features() -> Path:
    """Where the bug reports' features are kept."""
    from fltool.storage import code_digest

    return cache_folder() / "reports" / code_digest("project/java", "features")


def load_training_data(arguments: argparse.Namespace, lexicon: Lexicon) -> TrainingData:
    """The features of all that the options name."""
    from fltool.lab.cases.bug_reports import read_reports
    from fltool.lab.cases.format import read_index
    from fltool.lab.training import similarity
    from fltool.lab.training.trainer import TrainingData

    if arguments.reports and not arguments.clones:
        raise messages.REPORTS_NEED_CLONES.error("--reports")
    projects = read_reports(arguments.reports) if arguments.reports else {}

    @cache
    def reports() -> list[similarity.Example]:
        return list(similarity.report_examples(projects, arguments.clones, lexicon, report_features()))

    extra_cases = [case for folder in arguments.extra for case in read_index(folder / "index.jsonl", folder / "trees")]
    extra = _examples(extra_cases, lexicon) if extra_cases else []
    examples = _examples(read_cases(arguments), lexicon, arguments.clones)
    return TrainingData(examples, lexicon, reports if projects else None, extra)


def settings_of(arguments: argparse.Namespace) -> Settings:
    from fltool.lab.training.trainer import Settings

    if not arguments.epochs:
        raise messages.NO_EPOCHS.error("--epochs")
    return Settings(arguments.seed, arguments.epochs, arguments.loss)
