"""Times `fltool train`, `export` and `evaluate` as whole processes, once each.

    python -m benchmarks.training_speed INDEX --sources TREES [--keep DIR] [OPTION OF TRAIN...]

Features that are in fltool's cache are not computed again, so a second run shows the cost of a retraining.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.build_timing import print_ratios, timed
from benchmarks.localize_speed import FLTOOL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("index", type=Path)
    parser.add_argument("--sources", type=Path, required=True)
    parser.add_argument("--clones", default="")
    parser.add_argument("--keep", type=Path, help="a folder for the checkpoint and the models")
    arguments, of_train = parser.parse_known_args()
    cases = [arguments.index, "--sources", arguments.sources, "--clones", arguments.clones]
    with tempfile.TemporaryDirectory() as scratch:
        models = arguments.keep or Path(scratch)
        commands = {
            "train": [*cases, *of_train, "--output", models / "checkpoint.npz"],
            "export": [models / "checkpoint.npz", "--output", models],
            "evaluate": [*cases, "--models", models],
        }
        costs = {f"`{name}`": timed([FLTOOL, name, *options], Path()) for name, options in commands.items()}
    print_ratios(costs, {})


if __name__ == "__main__":
    main()
