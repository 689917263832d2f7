"""Starts each step of the Action. fltool runs from this checkout, so Action, code and models always match."""

import importlib
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from action.dependencies import Dependencies, InstallError


def build(started: str) -> int:
    """Recording needs no dependency, so the build never waits for an install."""
    from fltool.github.action.build import record

    return record(os.environ["FLTOOL_INPUT_RUN"], Path(started))


def plan() -> int:
    dependencies = likely_dependencies()
    # A job that posts for forks holds a write token, and runs nothing that another job could have left.
    may_cache = os.environ.get("FLTOOL_INPUT_CACHE") == "true" and not os.environ.get("FLTOOL_INPUT_POST")
    set_output("folder", str(dependencies.folder))
    set_output("cache", dependencies.key if may_cache and not dependencies.is_installed else "")
    return 0


def report() -> int:
    os.environ.pop("INPUT_TOKEN", None)  # as in build.sh
    dependencies = likely_dependencies()
    try:
        if use(dependencies):
            set_output("installed", "true")
        try:
            return run_report()
        except ModuleNotFoundError:
            # A build can pass although a test failed, as with Surefire's testFailureIgnore.
            use(replace(dependencies, device=device(), for_ranking=True))
            return run_report()
    except InstallError as error:
        print(f"::warning title=fltool::There is no report, as the dependencies could not be installed: {error}.")
        return 0


def run_report() -> int:
    from fltool.github.action.report import report

    return report()


def likely_dependencies() -> Dependencies:
    is_red = os.environ.get("FLTOOL_INPUT_BUILD_STATUS") != "success" and not os.environ.get("FLTOOL_INPUT_POST")
    return Dependencies(device() if is_red else "cpu", for_ranking=is_red)


def device() -> str:
    chosen = os.environ.get("FLTOOL_INPUT_DEVICE")
    return "cuda" if chosen == "cuda" or (chosen == "auto" and shutil.which("nvidia-smi")) else "cpu"


def use(dependencies: Dependencies) -> bool:
    """Returns whether they had to be installed."""
    were_missing = not dependencies.is_installed
    if were_missing:
        dependencies.install()
    sys.path.extend(dependencies.import_path)
    importlib.invalidate_caches()
    return were_missing


def set_output(name: str, value: str) -> None:
    with Path(os.environ["GITHUB_OUTPUT"]).open("a", encoding="utf-8") as outputs:
        outputs.write(f"{name}={value}\n")


if __name__ == "__main__":
    step = sys.argv[1]
    sys.exit(build(sys.argv[2]) if step == "build" else plan() if step == "plan" else report())
