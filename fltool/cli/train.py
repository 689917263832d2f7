"""`fltool train`: trains the models, or fine-tunes trained ones, and writes a checkpoint."""

import argparse
from dataclasses import replace
from functools import partial
from pathlib import Path

from fltool.cli.case_options import (
    add_case_options,
    load_training_data,
    require_training_libraries,
    settings_of,
    shipped_lexicon,
)
from fltool.cli.progress import progress
from fltool.errors import lab as messages
from fltool.pipeline import DEVICES
from fltool.storage import shipped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_case_options(parser)
    option = parser.add_argument
    option("--output", type=Path, default=Path("checkpoint.npz"), metavar="FILE", help="(default: checkpoint.npz)")
    option("--device", choices=DEVICES, default="auto", help="(default: the GPU if there is one)")
    begin_from = partial(
        parser.add_mutually_exclusive_group().add_argument,
        type=Path,
        nargs="?",
        const=shipped("models") / "checkpoint.npz",
        metavar="CHECKPOINT",
    )
    begin_from(
        "--fine-tune",
        help="start from these weights (default: the shipped ones), and report held-out accuracy before and after",
    )
    begin_from(
        "--reuse",
        help="keep GRACE and the text model of this checkpoint (default: the shipped one), and train the rest",
    )
    option("--taggers", type=Path, metavar="DIR", help="nltk's taggers, to train new word vectors on --reports")
    option(
        "--note", action="append", default=[], metavar="TEXT", help="a paragraph for the model cards, such as credit"
    )


def execute(arguments: argparse.Namespace) -> int:
    require_training_libraries("fltool train", word_vectors=bool(arguments.taggers))
    from fltool.lab.cases.bug_reports import read_reports
    from fltool.lab.training.checkpoint import Checkpoint
    from fltool.lab.training.fine_tuning import before_and_after
    from fltool.lab.training.similarity import train_lexicon
    from fltool.lab.training.trainer import lexicon_of, torch_device, train

    device, settings = torch_device(arguments.device), replace(settings_of(arguments), start=arguments.fine_tune)
    if arguments.reuse:
        settings = replace(settings, parts=("default",), reuse=arguments.reuse)
    origin = settings.start or settings.reuse
    if origin and origin.resolve() == arguments.output.resolve():
        raise messages.WOULD_OVERWRITE_START.error("--output")
    if arguments.reuse and arguments.reports:
        raise messages.REPORTS_TEACH_NOTHING.error("--reports")
    if arguments.taggers and (origin or not (arguments.reports and arguments.clones)):
        raise messages.TAGGERS_NEED_FULL_TRAINING.error("--taggers")
    if arguments.taggers:
        lexicon = train_lexicon(
            read_reports(arguments.reports), arguments.clones, arguments.taggers, seed=settings.seed
        )
    else:
        lexicon = lexicon_of(Checkpoint.load(origin)) if origin else shipped_lexicon()
    data = load_training_data(arguments, lexicon)
    notes = list(arguments.note)
    if settings.start:
        notes.append(before_and_after(data, settings, device, progress))
        print(notes[-1])
    checkpoint = train(arguments.output, data, settings, device, progress)
    checkpoint.facts["notes"] = list(dict.fromkeys([*checkpoint.facts.get("notes", ()), *notes]))
    checkpoint.save()
    print(f"Wrote {arguments.output}, trained on {device}. Next: fltool export {arguments.output} --output DIR")
    return 0
