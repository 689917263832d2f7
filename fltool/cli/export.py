"""`fltool export`: turns a checkpoint into a folder of ONNX models."""

import argparse
from pathlib import Path

from fltool.cli.case_options import require_training_libraries
from fltool.cli.progress import progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", type=Path, metavar="CHECKPOINT", help="a file that `fltool train` wrote")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR", help="the folder, for `--models`")


def execute(arguments: argparse.Namespace) -> int:
    require_training_libraries("fltool export")
    from fltool.lab.training.checkpoint import Checkpoint
    from fltool.lab.training.export import export

    checkpoint = Checkpoint.load(arguments.checkpoint)
    with progress("exporting and checking the models", 1):
        export(checkpoint, arguments.output)
    print(f"Wrote {arguments.output}. Next: fltool localize --models {arguments.output}")
    return 0
