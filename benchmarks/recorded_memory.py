"""Peak memory of `fltool localize` at level `recorded`, for a made-up project and for one ten times its size.

python -m benchmarks.recorded_memory [--modules 5]

Each module has 100 classes and 400 tests. Every module calls the first, which has the fault.
"""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.build_timing import Cost, fetch_jar, timed
from benchmarks.large_inputs import write

CLASSES, METHODS, CHAIN, TESTS_IN_A_CLASS = 100, 12, 10, 20
TESTED = range(0, CLASSES, 5)
LIBRARIES = ("junit:junit:4.13.2:jar", "org.hamcrest:hamcrest-core:1.3:jar")


def method(module: int, owner: int, number: int) -> str:
    """Each class calls the next. The last of a chain calls the last of a chain in the first module."""
    callee = f"C{owner + 1}" if (owner + 1) % CHAIN else f"p0.C{(owner + CHAIN) % CLASSES}" if module else ""
    value = f"{callee}.f{number}(x)" if callee else "x"
    step = "- 1" if (module, owner, number) == (0, CHAIN - 1, 0) else "+ 1"
    return (
        f"    public static int f{number}(int x) {{\n        int y = {value};\n"
        f"        if (x > 1000) {{\n            return -1;\n        }}\n        return y {step};\n    }}\n"
    )


def test(module: int, owner: int, number: int) -> str:
    expected = number + CHAIN - owner % CHAIN + bool(module)
    check = f"org.junit.Assert.assertEquals({expected}, C{owner}.f{number % METHODS}({number}));"
    return f"    @org.junit.Test public void t{number}() {{ {check} }}\n"


def write_project(root: Path, modules: int) -> list[str]:
    """Returns the names of the test classes."""
    write(root / "pom.xml", "<project/>")
    for module in range(modules):
        write(root / f"m{module}/pom.xml", "<project/>")
        for owner in range(CLASSES):
            path = root / f"m{module}/src/main/java/p{module}/C{owner}.java"
            members = (method(module, owner, number) for number in range(METHODS))
            write(path, f"package p{module};\npublic class C{owner} {{\n", members, "}\n")
        for owner in TESTED:
            path = root / f"m{module}/src/test/java/p{module}/C{owner}Test.java"
            members = (test(module, owner, number) for number in range(TESTS_IN_A_CLASS))
            write(path, f"package p{module};\npublic class C{owner}Test {{\n", members, "}\n")
    return [f"p{module}.C{owner}Test" for module in range(modules) for owner in TESTED]


def measure(root: Path, modules: int, libraries: list[Path]) -> Cost:
    tests = write_project(root, modules)
    write(root / "sources.txt", (f"{path.relative_to(root)}\n" for path in root.rglob("*.java")))
    class_path = ["-cp", os.pathsep.join(map(str, ["out", *libraries]))]
    timed(["javac", *class_path, "-d", "out", "@sources.txt"], root)
    fltool = [sys.executable, "-m", "fltool"]
    timed([*fltool, "run", "--budget", 0, "--", "java", *class_path, "org.junit.runner.JUnitCore", *tests], root, 1)
    cost = timed([*fltool, "localize", "--format", "json", "--output", "result.json"], root)
    if (level := json.loads((root / "result.json").read_bytes())["level"]) != "recorded":
        raise RuntimeError(f"the level is {level}")
    return cost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--modules", type=int, default=5, help="in the smaller project")
    fewer = parser.parse_args().modules
    with tempfile.TemporaryDirectory() as scratch:
        libraries = [fetch_jar(name, Path(scratch)) for name in LIBRARIES]
        costs = {count: measure(Path(scratch, str(count)), count, libraries) for count in (fewer, 10 * fewer)}
    print("| Tests | CPU seconds | Peak MB | Times the first |\n|--:|--:|--:|--:|")
    for modules, cost in costs.items():
        tests = modules * len(TESTED) * TESTS_IN_A_CLASS
        print(f"| {tests:,} | {cost.cpu:.1f} | {cost.peak:.0f} | {cost.peak / costs[fewer].peak:.1f} |")


if __name__ == "__main__":
    main()
