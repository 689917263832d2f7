"""Times whole `fltool localize --issue-only` processes beside the floor, with the checkout's history.

    python -m benchmarks.text_speed CHECKOUT ISSUE [--rounds 5]

The floor is that of `localize_speed`, and the same `git log` that fltool asks for.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.build_timing import interleaved, print_ratios
from benchmarks.localize_speed import FLOOR, FLTOOL, run
from fltool.project.history import LOG, MOST_COMMITS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("root", type=Path, help="a git checkout; it is only read")
    parser.add_argument("issue", type=Path, help="a file whose first line is the title")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    root = arguments.root.resolve()
    log = ["git", "-C", str(root), *LOG, f"--max-count={MOST_COMMITS}"]
    floor = [sys.executable, "-c", f"{FLOOR}import subprocess; subprocess.check_output({log!r})", root]
    localize = [FLTOOL, "localize", "--root", root, "--issue", arguments.issue.resolve(), "--issue-only"]
    localize += ["--format", "markdown"]
    with tempfile.TemporaryDirectory() as name:
        runs = {"floor": partial(run, floor, Path(name))}
        runs |= {cache: partial(run, localize, Path(name), cache) for cache in ("cold", "warm")}
        runs["warm"]()
        print_ratios(interleaved(runs, arguments.rounds), {"cold": "floor", "warm": "floor"})


if __name__ == "__main__":
    main()
