#!/usr/bin/env python3
"""Runs `fltool localize` on huge and on malformed inputs, each under a cap on memory and time. Linux only.

Every input is made at a quarter of its size and at its full size. Linear cost gives a growth of 4 or less.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

MEMORY_CAP = 1_000_000_000
CPU_SECONDS_CAP = 120
METHODS_IN_A_CLASS = 50
RESULTS = "target/surefire-reports/TEST-a.BigTest.xml"
COVERAGE = "target/site/jacoco/jacoco.xml"
COUNTERS = "".join(
    f'<counter type="{kind}" missed="0" covered="4"/>'
    for kind in ("INSTRUCTION", "BRANCH", "LINE", "COMPLEXITY", "METHOD")
)
DESCRIPTOR = "(Ljava/lang/String;Ljava/util/List;Ljava/util/function/Function;)Ljava/util/concurrent/CompletableFuture;"


def write(path: Path, *parts: str | Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        for part in parts:
            file.writelines([part] if isinstance(part, str) else part)


def megabytes(unit: str, count: float) -> Iterator[str]:
    return repeat(unit * (100_000 // len(unit)), round(count * 10))


def write_project(root: Path, classes: int = 100) -> None:
    """Method `m` of each class has its four statements on lines `6m + 3` to `6m + 6`."""
    for number in range(classes):
        methods = (
            f"int step{m}(int x) {{\nint y = x * {m};\ny += x;\ny -= 1;\nreturn y + {number};\n}}\n"
            for m in range(METHODS_IN_A_CLASS)
        )
        write(root / f"src/main/java/a/Part{number}.java", f"package a; class Part{number} {{\n", methods, "}\n")
    tests = (f"void test{n}() {{ new Part{n % 100}().step{n // 100}(1); }}\n" for n in range(5000))
    write(root / "src/test/java/a/BigTest.java", "package a; class BigTest {\n", tests, "}\n")
    write(root / RESULTS, "<testsuite>", failure(0), "</testsuite>")


def failure(number: int, trace: Iterable[str] = ()) -> Iterator[str]:
    part, method = number % 100, number // 100
    yield f'<testcase classname="a.BigTest" name="test{number}"><error>java.lang.IllegalStateException: {number}'
    yield from trace
    yield f"\n\tat a.Part{part}.step{method}(Part{part}.java:{6 * method + 3})"
    yield f"\n\tat a.BigTest.test{number}(BigTest.java:{number + 2})"
    yield from (f"\n\tat org.junit.Runner.step{depth}(Runner.java:{depth + 1})" for depth in range(70))
    yield "</error></testcase>"


def noisy_results(root: Path, scale: float) -> None:
    output = megabytes("12:00:00 DEBUG \x1b[32mpool\x1b[0m a & b <ok> größe\n", 1000 * scale)
    write(root / RESULTS, "<testsuite><system-out><![CDATA[", output, "]]></system-out>", failure(0), "</testsuite>")


def large_coverage(root: Path, scale: float) -> None:
    """As dense as real reports, with 600 bytes and four lines for each method. One class in twenty ran."""
    classes = round(6700 * scale)
    write_project(root, classes)

    def entry(number: int) -> Iterator[str]:
        yield f'<class name="a/Part{number}" sourcefilename="Part{number}.java">'
        for method in range(METHODS_IN_A_CLASS):
            yield f'<method name="step{method}" desc="{DESCRIPTOR}" line="{6 * method + 3}">{COUNTERS}</method>'
        yield f'</class><sourcefile name="Part{number}.java">'
        for line in (6 * method + offset for method in range(METHODS_IN_A_CLASS) for offset in (3, 4, 5, 6)):
            yield f'<line nr="{line}" mi="0" ci="{int(number % 20 == 0)}" mb="0" cb="0"/>'
        yield "</sourcefile>"

    entries = ("".join(entry(number)) for number in range(classes))
    write(root / COVERAGE, '<report name="big"><package name="a">', entries, "</package></report>")


def many_failures(root: Path, scale: float) -> None:
    write(root / RESULTS, "<testsuite>", ("".join(failure(n)) for n in range(round(5000 * scale))), "</testsuite>")


def deep_trace(root: Path, scale: float) -> None:
    places = ((n % 100, n // 100 % METHODS_IN_A_CLASS) for n in range(round(10_000 * scale)))
    frames = (f"\n\tat a.Part{part}.step{m}(Part{part}.java:{6 * m + 3})" for part, m in places)
    write(root / RESULTS, "<testsuite>", failure(0, frames), "</testsuite>")


def endless(start: str, unit: str, end: str = "") -> Callable[[Path, float], None]:
    return lambda root, scale: write(root / RESULTS, start, megabytes(unit, 200 * scale), end)


def entity_bomb(root: Path, scale: float) -> None:
    levels = round(40 * scale)
    entities = (f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(levels))
    write(root / RESULTS, '<!DOCTYPE testsuite [<!ENTITY e0 "x">', entities, f"]><testsuite>&e{levels};</testsuite>")


_IN_A_FAILURE = '<testsuite><testcase classname="a.BigTest" name="test0"><error>', "</error></testcase></testsuite>"
INPUTS: dict[str, Callable[[Path, float], None]] = {
    "system-out": noisy_results,
    "jacoco": large_coverage,
    "failures": many_failures,
    "frames": deep_trace,
    "message": endless(_IN_A_FAILURE[0], "at a.b ", _IN_A_FAILURE[1]),
    "causes": endless(_IN_A_FAILURE[0], "\nCaused by: a.E\n\tat a.B.c(B.java:1)\n\t... 9999 more", _IN_A_FAILURE[1]),
    "nesting": endless("<testsuite>", "<a>"),
    "attribute": endless('<testsuite name="', "x"),
    "tests": endless("<testsuite>", '<testcase name="t"/>'),
    "entities": entity_bomb,
}


class Run(NamedTuple):
    input_bytes: int
    seconds: float
    peak_bytes: int
    outcome: str


def apply_caps() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))


def measure(make: Callable[[Path, float], None], scale: float, options: list[str]) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write_project(root)
        make(root, scale)
        output, log = root / "result.json", root / "log.txt"
        command = [sys.executable, "-m", "fltool", "localize", "--root", scratch, "--results", str(root / RESULTS)]
        with log.open("w") as errors:
            process = subprocess.Popen(
                [*command, "--format", "json", "--output", str(output), *options],
                env={**os.environ, "FLTOOL_CACHE": str(root / ".cache")},
                stderr=errors,
                preexec_fn=apply_caps,
            )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = usage.ru_utime + usage.ru_stime
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode == 0:
            result = json.loads(output.read_text(encoding="utf-8"))
            outcome = f"{result['status']} at level {result['level']}"
        elif process.returncode == 2:
            outcome = "refused: " + log.read_text().partition(".xml: ")[2].partition(". ")[0]
        else:
            outcome = f"FAILED with status {process.returncode}: {log.read_text()[-300:]}"
        return Run(
            sum(path.stat().st_size for path in root.glob("target/**/*.xml")), seconds, usage.ru_maxrss << 10, outcome
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(INPUTS))
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full size")
    arguments, options = parser.parse_known_args()
    print("| Input | MB | CPU seconds | Growth | Peak MB | Outcome |\n|---|--:|--:|--:|--:|---|")
    failed = False
    for name in arguments.only or INPUTS:
        small, full = (measure(INPUTS[name], arguments.scale * share, options) for share in (0.25, 1))
        failed |= "FAILED" in small.outcome + full.outcome
        cells = f"{full.input_bytes / 1e6:,.1f} | {full.seconds:.1f} | {full.seconds / small.seconds:.1f}"
        print(f"| {name} | {cells} | {full.peak_bytes / 1e6:,.0f} | {full.outcome} |", flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
