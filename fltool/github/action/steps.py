"""Starts the Action's steps. It imports only the standard library, since it runs before anything is installed."""

import importlib
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from fltool.errors import github as messages
from fltool.github.action.dependencies import Dependencies, InstallError


def main(arguments: Sequence[str]) -> int:
    """`build STARTED-FILE`, or `report` with the token on standard input."""
    _restore_library_path()
    if arguments[0] == "build":
        from fltool.github.action.build import record

        return record(os.environ["FLTOOL_INPUT_RUN"], Path(arguments[1]))
    try:
        return _report(token=sys.stdin.read().strip())
    except InstallError:
        print(f"::warning title=fltool::{messages.NOT_INSTALLED.text()}")
        return 0


def use_dependencies(*, for_ranking: bool) -> None:
    """Makes them importable, and installs those that the runner has not kept."""
    chosen = os.environ.get("FLTOOL_INPUT_DEVICE", "").lower()
    wants_gpu = chosen == "cuda" or (chosen == "auto" and shutil.which("nvidia-smi"))
    folders = Dependencies("cuda" if wants_gpu else "cpu", for_ranking).provide(_home_of_dependencies())
    sys.path.extend(map(str, folders))
    importlib.invalidate_caches()


def _report(token: str) -> int:
    is_red = os.environ.get("FLTOOL_INPUT_BUILD_STATUS") != "success" and not os.environ.get("FLTOOL_INPUT_POST")
    use_dependencies(for_ranking=is_red)
    from fltool.github.action.report import report

    try:
        return report(token)
    except ModuleNotFoundError:
        # A build can pass although a test failed, as with Surefire's testFailureIgnore.
        use_dependencies(for_ranking=True)
        return report(token)


def _home_of_dependencies() -> Path:
    # A job that posts for forks holds a write token, and runs nothing that another job could have left.
    may_keep = os.environ.get("FLTOOL_INPUT_CACHE") == "true" and not os.environ.get("FLTOOL_INPUT_POST")
    tool_cache = os.environ.get("RUNNER_TOOL_CACHE", "")
    return Path(tool_cache if may_keep and os.access(tool_cache, os.W_OK) else os.environ["RUNNER_TEMP"])


def _restore_library_path() -> None:
    """Takes back what the launcher from find-python.sh put first. The loader has read it, and no build may."""
    if launcher := os.environ.pop("FLTOOL_LAUNCHER", ""):
        sys.executable = launcher  # pip and the worker processes need the library too.
        if of_the_job := os.environ.pop("LD_LIBRARY_PATH").partition(":")[2]:
            os.environ["LD_LIBRARY_PATH"] = of_the_job
