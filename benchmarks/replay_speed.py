"""Times `--rerun` against Maven's own run of one failing test, and further runs of it in a warm JVM.

    python -m benchmarks.replay_speed PROJECT...

Each PROJECT is a Maven project whose last plain `mvn test` failed exactly one test. It is built again here, so give a
copy. `--budget 0` leaves the rerun and the ranking, without experiments.
"""

import argparse
import json
import shlex
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.build_timing import MAVEN, interleaved, print_ratios, timed
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.outcomes import Outcome
from fltool.pipeline import collect

WARM_UP_RUNS = 100
WARM_RUNS = 500
FRESH_RUNS = 5
SECONDS_TO_PREPARE = 2


def compare_with_maven(root: Path, selection: list[str], rounds: int) -> None:
    fltool = [sys.executable, "-m", "fltool", "localize", "--rerun", "--budget", "0", "--base", "none"]
    report = subprocess.run([*fltool, "--format", "json"], cwd=root, capture_output=True, check=True).stdout
    if json.loads(report)["level"] != "rerun":
        raise RuntimeError(f"the rerun gave no coverage: {json.loads(report)['notes']}")
    runs = {
        "mvn test -Dtest": lambda: timed([*MAVEN, "--offline", *selection], root, status=1),
        "localize --rerun": lambda: timed(fltool, root),
    }
    print_ratios(interleaved(runs, rounds), {"localize --rerun": "mvn test -Dtest"})


def seconds_for_a_fresh_run(replay: Replay, test: str, *, prepared: bool) -> float:
    times = []
    for _ in range(FRESH_RUNS):
        if prepared:
            replay.prepare([test])
            time.sleep(SECONDS_TO_PREPARE)
        started = time.perf_counter()
        outcome = replay.run([test]).attempts[test].outcome
        times.append(time.perf_counter() - started)
        _check(outcome)
    return median(times)


def warm_runs_a_second(replay: Replay, test: str) -> float:
    """Each run loads the project's classes anew."""
    with replay.warm(replay.launch_of(test)) as jvm:
        for _ in range(WARM_UP_RUNS):
            _check(jvm.run([test]).attempts[test].outcome)
        started = time.perf_counter()
        for _ in range(WARM_RUNS):
            _check(jvm.run([test]).attempts[test].outcome)
        return WARM_RUNS / (time.perf_counter() - started)


def _check(outcome: Outcome) -> None:
    if outcome is not Outcome.SAME_FAILURE:
        raise RuntimeError(f"the test did not fail as in the build: {outcome}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("projects", nargs="+", type=Path, metavar="PROJECT")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--no-warm", action="store_true", help="for a test that is not quick")
    arguments = parser.parse_args()
    for root in (project.resolve() for project in arguments.projects):
        evidence = collect(root)
        [test] = (failure.test for failure in evidence.failures)
        print(f"\n{root.name}: {test}\n")
        with Replay(evidence) as replay:
            selection = shlex.split(replay.command_for([test]))[1:]
            fresh, prepared = (seconds_for_a_fresh_run(replay, test, prepared=each) for each in (False, True))
            print(f"A run in a fresh JVM: {fresh:.3f} s, or {prepared:.3f} s if it was started ahead")
            if not arguments.no_warm:
                print(f"In a warm JVM: {warm_runs_a_second(replay, test):.0f} runs a second")
        print()
        compare_with_maven(root, selection, arguments.rounds)


if __name__ == "__main__":
    main()
