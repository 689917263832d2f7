"""What the benchmarks on Maven builds share: timing whole processes, and fetching tools."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

# The project's own JaCoCo is off, so that it weighs on no side.
MAVEN = ["mvn", "--batch-mode", "-Djacoco.skip=true"]
DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"


class Cost(NamedTuple):
    """In seconds. `cpu` includes every child process, and `peak` is the largest one's memory in MB."""

    wall: float
    cpu: float
    peak: float = 0

    def __add__(self, other: Cost) -> Cost:  # type: ignore[override]
        return Cost(self.wall + other.wall, self.cpu + other.cpu, max(self.peak, other.peak))


def timed(command: Sequence[object], folder: Path, status: int = 0) -> Cost:
    """Stops the benchmark unless the command exits with `status`."""
    with tempfile.TemporaryFile() as log:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        _, code, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(code)
        if process.returncode != status:
            log.seek(0)
            raise RuntimeError(
                f"{command[0]} exited with {process.returncode}:\n{log.read()[-3000:].decode(errors='replace')}"
            )
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def interleaved(runs: Mapping[str, Callable[[], Cost]], rounds: int) -> dict[str, Cost]:
    """Medians. The order turns with each round, so that a busy spell falls on all alike."""
    names = list(runs)
    costs: dict[str, list[Cost]] = {name: [] for name in names}
    for number in range(rounds):
        for name in names[number % len(names) :] + names[: number % len(names)]:
            costs[name].append(runs[name]())
    return {name: Cost(*map(median, zip(*own, strict=True))) for name, own in costs.items()}


def print_ratios(costs: Mapping[str, Cost], compared_with: Mapping[str, str]) -> None:
    print("| Run | Seconds | CPU seconds | Peak MB | Compared with | Ratio |\n|---|--:|--:|--:|---|--:|")
    for row, cost in costs.items():
        other = compared_with.get(row, "")
        ratio = f"{cost.wall / costs[other].wall:.2f}" if other else ""
        print(f"| {row} | {cost.wall:.2f} | {cost.cpu:.2f} | {cost.peak:.0f} | {other} | {ratio} |")


def fetch_jar(coordinates: str, folder: Path) -> Path:
    """For `group:artifact:version:jar:classifier`."""
    timed([*MAVEN, f"{DEPENDENCY_PLUGIN}:copy", f"-Dartifact={coordinates}", f"-DoutputDirectory={folder}"], folder)
    return next(folder.glob(f"{coordinates.split(':')[1]}-*.jar"))
