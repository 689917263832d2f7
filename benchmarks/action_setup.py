"""Times the Action's set-up, cold and cached, beside a plain `pip install`. Prints the table in docs/figures.md.

Cold is a hosted runner's case. Cached is a self-hosted runner's, whose tool cache has kept the wheels.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

CHECKOUT = Path(__file__).parent.parent
FOLDERS = ("action", "fltool", "models", "templates")
IMPORTS = {
    "success": "fltool.github.action.report, fltool.reports.markdown",
    "failure": "fltool.github.action.report, fltool.reports.markdown, fltool.reports.terminal, numpy, onnxruntime",
}
"""What the report step loads after a green and a red build. Importing it also compiles it, for the cache."""


def seconds(*command: object, **variables: object) -> float:
    environment = {
        **os.environ,
        "ORT_DISABLE_TELEMETRY": "1",
        **{name: str(value) for name, value in variables.items()},
    }
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), env=environment, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def fresh_checkout(folder: Path) -> Path:
    for name in FOLDERS:
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, folder)
    return folder


def set_up(job: Path, status: str, tool_cache: Path) -> float:
    """The Action's steps up to the point where the report step starts its work."""
    checkout, outputs = fresh_checkout(job / "checkout"), job / "outputs"
    tool_cache.mkdir(exist_ok=True)
    variables = {"GITHUB_OUTPUT": outputs, "RUNNER_TOOL_CACHE": tool_cache, "FLTOOL_INPUT_CACHE": "true"}
    total = seconds("bash", checkout / "action" / "find-python.sh", **variables, PATH=_path())
    python = outputs.read_text().strip().removeprefix("python=")
    script = f"""
import sys
sys.path.insert(0, {str(checkout)!r})
from fltool.github.action.steps import use_dependencies
use_dependencies(for_ranking={status == "failure"})
import {IMPORTS[status]}
"""
    return total + seconds(python, "-I", "-S", "-c", script, **variables)


def plain_install(job: Path) -> float:
    checkout = fresh_checkout(job / "checkout")
    total = seconds(sys.executable, "-m", "venv", job / "venv")
    total += seconds(job / "venv" / "bin" / "pip", "install", "--quiet", "--no-cache-dir", checkout)
    return total + seconds(job / "venv" / "bin" / "python", "-I", "-c", f"import {IMPORTS['failure']}")


def _path() -> str:
    return f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    times: dict[str, list[float]] = defaultdict(list)
    megabytes = {}
    for _ in range(parser.parse_args().repeats):
        with tempfile.TemporaryDirectory() as scratch:
            times["plain"].append(plain_install(Path(scratch, "plain")))
            for status in IMPORTS:
                tool_cache = Path(scratch, f"{status}-tools")
                for start in ("cold", "cached"):
                    times[f"{status} {start}"].append(set_up(Path(scratch, f"{status}-{start}"), status, tool_cache))
                megabytes[status] = sum(path.stat().st_size for path in tool_cache.rglob("*")) / 1e6
    median = {name: statistics.median(values) for name, values in times.items()}
    print("| Set-up | Cold | Cached | On disk |\n|---|--:|--:|--:|")
    for status, label in (("success", "After a green build"), ("failure", "After a red build")):
        cold_time, cached_time = median[f"{status} cold"], median[f"{status} cached"]
        print(f"| {label} | {cold_time:.1f} s | {cached_time:.1f} s | {megabytes[status]:.0f} MB |")
    print(f"| `pip install .` into a new venv, for comparison | {median['plain']:.1f} s | | |")


if __name__ == "__main__":
    main()
