"""Times whole `fltool localize` processes beside the floor of reading the same inputs, and prints Markdown tables.

    python -m benchmarks.localize_speed ROOT REPORTS [--case CASE.npz] [--rounds 5]

REPORTS holds `jacoco.xml`, `surefire-reports/` and `issue.md` for the failed build of the project in ROOT. With a
recorded case of the same build, the per-test levels are timed too, through the Python API.
"""

import argparse
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks.build_timing import Cost, interleaved, print_ratios, timed
from fltool.project.layout import find_sources
from fltool.reports.render import FORMATS

FLOOR = """
import os, pathlib, sys, xml.parsers.expat
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import numpy, onnxruntime, tree_sitter, tree_sitter_java
parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_java.language()))
for path in pathlib.Path(sys.argv[1]).rglob("*.java"):
    parser.parse(path.read_bytes())
for given in map(pathlib.Path, sys.argv[2:]):
    for path in given.glob("*.xml") if given.is_dir() else [given]:
        if path.suffix == ".xml":
            xml.parsers.expat.ParserCreate().Parse(path.read_bytes(), True)
        elif path.suffix == ".npz":
            dict(numpy.load(path))
"""
FROM_CASE = """
import pathlib, sys
from fltool.domain.evidence import Level
from fltool.lab.evaluation.levels import at_level
from fltool.pipeline import rank
from fltool.lab.cases.format import Case, read_evidence
from fltool.reports.render import render
case = Case("", "", "", pathlib.Path(sys.argv[2]), pathlib.Path(sys.argv[1]), None, None)
render(rank(at_level(read_evidence(case), Level(sys.argv[3]))), "markdown")
"""
FLTOOL = Path(sys.executable).with_name("fltool")


def run(command: Sequence[object], scratch: Path, cache: str = "cold") -> Cost:
    shutil.rmtree(scratch / "cold", ignore_errors=True)
    return timed(["env", f"FLTOOL_CACHE={scratch / cache}", *command], scratch)


def after_an_edit(command: Sequence[object], root: Path, scratch: Path) -> Cost:
    with (root / find_sources(root).main[0]).open("a") as source:
        source.write("\n")
    return run(command, scratch, "warm")


def localize(root: Path, reports: Path, format: str = "markdown", coverage: bool = True) -> list[object]:
    named = ["--results", reports / "surefire-reports", "--issue", reports / "issue.md", "--format", format]
    return [FLTOOL, "localize", "--root", root, *named, *(["--coverage", reports / "jacoco.xml"] if coverage else [])]


def copies(root: Path, reports: Path, count: int, folder: Path) -> tuple[Path, Path]:
    """Each further copy is a module whose packages have a prefix, and whose tests all pass."""
    sources, many_reports = find_sources(root), shutil.copytree(reports, folder / "reports", copy_function=shutil.copy)
    head, packages, tail = re.split(r"(?s)(<package .*</package>)", (reports / "jacoco.xml").read_text("utf-8"))
    for number in range(count):
        prefix = f"copy{number}." if number else ""
        for path in (*sources.main, *sources.test):
            target = folder / "project" / (f"module{number}" if number else "") / path
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(re.sub(rb"(?m)^package ", f"package {prefix}".encode(), (root / path).read_bytes()))
        head += packages.replace('<package name="', f'<package name="{prefix.replace(".", "/")}')
        for report in (reports / "surefire-reports").glob("*.xml") if number else ():
            passing = re.sub(r"(?s)<(failure|error)\b.*?</\1>", "", report.read_text("utf-8"))
            renamed = passing.replace('classname="', f'classname="{prefix}')
            (many_reports / "surefire-reports" / f"TEST-{prefix}{report.name}").write_text(renamed, "utf-8")
    (many_reports / "jacoco.xml").write_text(head + tail, "utf-8")
    return folder / "project", many_reports


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("root", type=Path)
    parser.add_argument("reports", type=Path)
    parser.add_argument("--case", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch, python = Path(name), [sys.executable, "-c"]
        # A child's peak memory starts at its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as apart:
            copy = partial(copies, arguments.root, arguments.reports)
            (root, reports), ten = apart.map(copy, (1, 10), (scratch / "one", scratch / "ten"))
        merged, results = localize(root, reports), reports / "surefire-reports"
        (scratch / "green").mkdir()
        (scratch / "green" / "TEST-a.xml").write_text('<testsuite><testcase classname="a.B" name="c"/></testsuite>')
        # Each row is what is timed, and what it is compared with.
        rows: dict[str, tuple[Sequence[object], str]] = {
            "floor, with `jacoco.xml`": ([*python, FLOOR, root, results, reports / "jacoco.xml"], ""),
            "floor, with results": ([*python, FLOOR, root, results], ""),
            "bare Python": ([*python, ""], ""),
            "`merged`": (merged, "floor, with `jacoco.xml`"),
            "`results`": (localize(root, reports, coverage=False), "floor, with results"),
            "`issue`": ([*merged, "--issue-only"], "floor, with results"),
            "ten copies, `merged`": (localize(*ten), "`merged`"),
            "`--help`": ([FLTOOL, "--help"], "bare Python"),
            "a green build": ([FLTOOL, "localize", "--root", root, "--results", scratch / "green"], "bare Python"),
        }
        if arguments.case:
            rows["floor, with the case"] = ([*python, FLOOR, root, arguments.case.resolve()], "")
            for level in ("recorded", "per-test", "rerun"):
                rows[f"`{level}`"] = (
                    [*python, FROM_CASE, root, arguments.case.resolve(), level],
                    "floor, with the case",
                )
        runs: dict[str, Callable[[], Cost]] = {
            row: partial(run, command, scratch) for row, (command, _) in rows.items()
        }
        run(merged, scratch, "warm")
        for format in FORMATS:
            row = f"warm, one file changed, as {format}"
            rows[row] = (localize(root, reports, format), "`merged`")
            runs[row] = partial(after_an_edit, rows[row][0], root, scratch)
        costs = interleaved(runs, arguments.rounds)
    print_ratios(costs, {row: other for row, (_, other) in rows.items() if other})


if __name__ == "__main__":
    main()
