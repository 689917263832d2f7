"""Times a green `mvn test`: plain, under JaCoCo's agent, and under `fltool run`.

    python -m benchmarks.recorder_cost PROJECT... [--rounds 5]

Each project must fork its tests, which is Surefire's default. An untimed first build compiles it.
"""

import argparse
import shlex
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.build_timing import MAVEN, Cost, fetch_jar, interleaved, timed
from fltool.execution.recorder import KEPT
from fltool.inputs.coverage.jacoco_exec import find_java

JACOCO = "org.jacoco:org.jacoco.agent:0.8.14:jar:runtime"
TEST = [*MAVEN, "--offline", "test"]


def ways_to_attach_jacoco(data: Path) -> list[str]:
    """A pom may fix Surefire's `jvm` or its `argLine`, but seldom both. Either way JaCoCo is spared its plugin."""
    agent = f"-javaagent:{fetch_jar(JACOCO, data.parent)}=destfile={data}"
    script = data.parent / "bin/java"
    script.parent.mkdir()
    script.write_text(f'#!/bin/sh\nexec {shlex.join([str(find_java()), agent])} "$@"\n')
    script.chmod(0o755)
    return [f"-Djvm={script}", f"-DargLine={agent}"]


def measure(project: Path, ways: list[str], data: Path, rounds: int) -> dict[str, Cost]:
    def under_jacoco() -> Cost:
        cost = timed([*TEST, way], project)
        # This fails if the agent did not run.
        data.unlink()
        return cost

    def recorded() -> Cost:
        cost = timed([sys.executable, "-m", "fltool", "run", "--", *TEST], project)
        # This fails if nothing was recorded.
        shutil.rmtree(project / KEPT)
        return cost

    shutil.rmtree(project / KEPT, ignore_errors=True)
    for way in ways:
        timed([*MAVEN, "test", way], project)
        if data.exists():
            data.unlink()
            break
    return interleaved({"plain": partial(timed, TEST, project), "jacoco": under_jacoco, "fltool": recorded}, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    print("| Project | Plain, CPU | JaCoCo | fltool | Plain, wall | JaCoCo | fltool |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch, "jacoco.exec")
        ways = ways_to_attach_jacoco(data)
        for project in arguments.projects:
            plain, *others = measure(project, ways, data, arguments.rounds).values()
            cpu = [f"{plain.cpu:.1f} s", *(f"{cost.cpu / plain.cpu:.2f}x" for cost in others)]
            wall = [f"{plain.wall:.1f} s", *(f"{cost.wall / plain.wall:.2f}x" for cost in others)]
            print(f"| {' | '.join([project.resolve().name, *cpu, *wall])} |", flush=True)


if __name__ == "__main__":
    main()
