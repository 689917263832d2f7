"""Runs every speed benchmark that it has the inputs for, one after another, and prints the tables of the docs.

    python -m benchmarks --build ROOT REPORTS CASE.npz --issue CHECKOUT issue.md --green PROJECT --red MODULE

The machine should be idle. `python -m benchmarks.NAME --help` says what each input must be.
"""

import argparse
import subprocess
import sys


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )

    def inputs(flag: str, benchmark: str, *names: str) -> None:
        parser.add_argument(flag, nargs=len(names), action="append", default=[], metavar=names, help=f"for {benchmark}")

    inputs("--build", "localize_speed", "ROOT", "REPORTS", "CASE")
    inputs("--issue", "text_speed", "CHECKOUT", "ISSUE")
    inputs("--graph", "grace_speed", "ROOT", "CASE")
    inputs("--green", "recorder_cost", "PROJECT")
    inputs("--red", "peers", "MODULE")
    inputs("--rerun", "replay_speed", "PROJECT")
    inputs("--cases", "training_speed", "INDEX", "TREES")
    parser.add_argument("--rounds", default="3")
    parser.add_argument("--only-given", action="store_true", help="leave out those that need no input")
    given = parser.parse_args()
    rounds = ["--rounds", given.rounds]
    runs = [["localize_speed", root, reports, "--case", case, *rounds] for root, reports, case in given.build]
    runs += [["text_speed", *paths, *rounds] for paths in given.issue]
    runs += [["grace_speed", *paths] for paths in given.graph]
    for name, folders in (("recorder_cost", given.green), ("peers", given.red)):
        runs += [[name, *(folder for [folder] in folders), *rounds]] if folders else []
    runs += [["replay_speed", *(folder for [folder] in given.rerun)]] if given.rerun else []
    runs += [["training_speed", index, "--sources", trees] for index, trees in given.cases]
    runs += (
        [] if given.only_given else [["large_inputs"], ["recorded_memory"], ["action_setup", "--repeats", given.rounds]]
    )
    failed = []
    for name, *arguments in runs:
        print(f"\n## {' '.join([name, *arguments])}\n", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments]).returncode:
            failed.append(name)
    if failed:
        print(f"These stopped with an error: {', '.join(failed)}", file=sys.stderr)
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
