"""Options that several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from fltool.pipeline import DEVICES, RANKERS


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or len(text) > 9:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds")
    return float(text)


def add_build_options(option: Callable[..., object], coverage: str) -> None:
    """`option` is a parser's or a group's `add_argument`, and `coverage` says which kinds the command can use."""
    for flag, what in (("--coverage", coverage), ("--results", "test reports")):
        explanation = f"{what}: a file, folder or glob; may be repeated (default: look under the root)"
        option(flag, action="append", default=[], metavar="PATH", help=explanation)
    option("--issue", metavar="N|URL|FILE", help="a GitHub issue, or a file whose first line is the title")


def add_model_options(parser: argparse.ArgumentParser, rankers: tuple[str, ...] = RANKERS) -> None:
    option = parser.add_argument_group("ranker").add_argument
    option("--ranker", choices=rankers, default="default", metavar="NAME", help=f"one of {', '.join(rankers)}")
    option("--device", choices=DEVICES, default="auto", help="where the models run (default: auto)")
    option("--models", type=Path, metavar="DIR", help="a folder that `fltool export` wrote (default: the shipped one)")
