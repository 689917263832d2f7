"""How often and how fast `fltool run` proves the cause of a red build, and whether the real build agrees.

    python -m benchmarks.proofs CASE... --results FOLDER [--held-out] [--baseline 4]

`proofs_case.py` describes a case folder. Each case costs three builds: the one under `fltool run`, with an empty cache,
one for a single test as the unit of time, and one with each proven patch applied. Results and logs are stored as they
come, and a second call goes on where the first stopped. The machine should be idle. The cases' tests are run as they
are, so cut off the network for projects that you do not trust.
"""

import argparse
import hashlib
import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.proofs_baseline import hunks_that_ran, run_baseline
from benchmarks.proofs_case import Case
from benchmarks.proofs_score import MANY_HUNKS, REGRESSION, changed_lines, report, verdict
from fltool.storage import write_atomically

type Result = dict[str, Any]
# A flaky test does not turn every build red.
MOST_ATTEMPTS = 10
BASELINE_SECONDS = 120


def stamping_launcher(program: str, folder: Path, stamps: Path) -> Path:
    """A script of the same name as the build tool, which runs it and adds the time of its end to `stamps`."""
    script = folder / Path(program).name
    real = shlex.quote(shutil.which(program) or program)
    script.write_text(f'#!/bin/sh\n{real} "$@"\nstatus=$?\ndate +%s.%N >> {shlex.quote(str(stamps))}\nexit $status\n')
    script.chmod(0o755)
    return script


def run_fltool(case: Case, logs: Path) -> Result | None:
    """None if the build was green. The time runs from the end of the build to fltool's exit."""
    output, trace, stamps = logs / "fltool.json", logs / "trace.jsonl", logs / "build-ends.txt"
    output.unlink(missing_ok=True)
    trace.write_text("")
    stamps.write_text("")
    with tempfile.TemporaryDirectory() as scratch:
        build = [str(stamping_launcher(case.build[0], Path(scratch), stamps)), *case.build[1:]]
        command = ["fltool", "run", "--base", case.base, "--format", "json", "--output", str(output), "--", *build]
        run = case.run(command, logs / "fltool.log", {"FLTOOL_TRACE": str(trace), "FLTOOL_CACHE": f"{scratch}/cache"})
        ended = time.time()
    if run.status == 0:
        return None
    build_ends = stamps.read_text().split()
    if not build_ends or not output.exists():
        return {"error": f"fltool wrote no result, see {logs / 'fltool.log'}"}
    return {
        "causes": json.loads(output.read_text(encoding="utf-8")).get("causes", []),
        "seconds": ended - float(build_ends[0]),
        "runs": len(trace.read_bytes().splitlines()),
        "hunks_ran": hunks_that_ran(case),
    }


def confirm(case: Case, cause: Result, log: Path) -> bool:
    """Whether the cause's tests pass in the case's own build, with the patch applied."""
    with case.restored():
        patch = cause["patch"].encode(errors="surrogateescape")
        applied = subprocess.run(["git", "apply"], cwd=case.tree, input=patch, capture_output=True)
        if applied.returncode:
            log.write_bytes(applied.stderr)
            return False
        case.drop_classes()
        case.run(case.build, log)
        return case.passed(cause["tests"])


def measure(case: Case, logs: Path, quick: bool) -> Result:
    answer = None
    for _ in range(MOST_ATTEMPTS):
        with case.restored():
            if answer := run_fltool(case, logs):
                break
    result: Result = {
        **{part: getattr(case, part) for part in ("name", "project", "kind", "held_out", "expected")},
        "commit_lines": changed_lines(case.git("diff", case.base, "HEAD").decode(errors="replace")),
        "causes": [],
        **(answer or {"error": "the build stayed green"}),
    }
    if quick:
        return result
    if case.failing:
        with case.restored():
            result["single_test_seconds"] = case.run(case.single_test_build(), logs / "single-test.log").seconds
    for number, cause in enumerate(result["causes"]):
        if cause["proven"] and cause.get("patch"):
            cause["confirmed"] = confirm(case, cause, logs / f"patch-{number}.log")
    return result


def baseline_sample(results: Sequence[Result], size: int) -> list[Result]:
    """`size` regressions in which few hunks ran and as many in which many did, drawn by name and not by outcome."""
    eligible = [result for result in results if result["kind"] == REGRESSION and "hunks_ran" in result]
    eligible.sort(key=lambda result: hashlib.sha256(result["name"].encode()).digest())
    few = [result for result in eligible if len(result["hunks_ran"]) < MANY_HUNKS]
    many = [result for result in eligible if len(result["hunks_ran"]) >= MANY_HUNKS]
    return few[:size] + many[:size]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.proofs", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("cases", nargs="+", type=Path, metavar="CASE")
    parser.add_argument("--results", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--held-out", action="store_true", help="also run the cases that were set aside")
    parser.add_argument("--redo", action="store_true", help="measure again the given cases that have a result")
    parser.add_argument("--quick", action="store_true", help="run only fltool: check no patch and time no single test")
    parser.add_argument(
        "--baseline",
        type=int,
        default=0,
        metavar="N",
        help=f"run delta debugging, for at most {BASELINE_SECONDS} s, on N small and N large regressions",
    )
    return parser.parse_args()


def main() -> None:
    given = parse_arguments()
    folder = given.results.resolve()
    cases = {case.name: case for case in map(Case.read, given.cases) if given.held_out or not case.held_out}

    def store(result: Result) -> None:
        write_atomically(folder / result["name"] / "result.json", json.dumps(result, indent=1).encode())

    results = []
    for name, case in cases.items():
        stored = folder / name / "result.json"
        result = json.loads(stored.read_bytes()) if stored.exists() and not given.redo else None
        if result is None or (result["quick"] and not given.quick):
            stored.parent.mkdir(parents=True, exist_ok=True)
            result = {**measure(case, stored.parent, given.quick), "quick": given.quick}
            store(result)
            print(verdict(result), file=sys.stderr)
        results.append(result)
    for result in baseline_sample(results, given.baseline):
        if "baseline" not in result:
            case = cases[result["name"]]
            with case.restored():
                log = folder / case.name / "baseline.log"
                result["baseline"] = run_baseline(case, result["hunks_ran"], log, BASELINE_SECONDS)
            store(result)
            print(f"{case.name}: baseline: {result['baseline']}", file=sys.stderr)
    print(report(results))


if __name__ == "__main__":
    main()
