"""Installs the pinned wheels into a folder of their own, with the standard library and the runner's pip alone."""

import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path

from fltool.storage import shipped

RUNTIME = ("onnxruntime", "nvidia-")
RANKING_GROUPS = (("numpy",), ("pystemmer", "rich", "tree-sitter"), RUNTIME)
"""Only a red build needs these. Each group gets a pip of its own, and they run side by side."""

PIP = "-I -m pip install --no-deps --require-hashes --only-binary=:all: --no-compile --no-cache-dir --no-user"
PIP_SETTINGS = {
    "PIP_QUIET": "1",
    "PIP_NO_COLOR": "1",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    "PIP_REQUIRE_VIRTUALENV": "0",
    "PIP_ROOT_USER_ACTION": "ignore",
}
LONGEST_INSTALL = 600


class InstallError(Exception):
    """pip failed, and has printed why."""


@dataclass(frozen=True)
class Dependencies:
    """Without `for_ranking`, just enough to see that a build is green and to write a comment."""

    device: str
    for_ranking: bool

    @property
    def groups(self) -> list[str]:
        """The text of a requirements file for each pip."""
        pins = re.findall(r"^\w.*\n(?: .*\n)*", _lock(self.device), re.MULTILINE)
        ranking = [[pin for pin in pins if pin.startswith(names)] for names in RANKING_GROUPS]
        rest = [pin for pin in pins if not any(pin in group for group in ranking)]
        return ["".join(group) for group in ([rest, *ranking] if self.for_ranking else [rest])]

    def provide(self, home: Path) -> list[Path]:
        """The folders to import from, each installed under `home` unless it is there. Raises `InstallError`.

        ONNX Runtime alone may be missing from them: some systems have no wheel, and a proof needs no model.
        """
        with ThreadPoolExecutor() as pool:
            folders = pool.map(partial(_provide_group, home), self.groups)
        return [folder for folder in folders if folder]


def _provide_group(home: Path, pins: str) -> Path | None:
    try:
        return _installed(home, pins)
    except InstallError:
        if pins.startswith(RUNTIME):
            return None
        raise


def _lock(device: str) -> str:
    return (shipped("action") / f"requirements-{device}.txt").read_text(encoding="utf-8")


def _installed(home: Path, pins: str) -> Path:
    """The folder appears whole or not at all, since several jobs may share `home`."""
    folder = home / _folder_name(pins)
    if folder.exists():
        return folder
    # On the same disk as the target, so that the files are moved there and not copied.
    with tempfile.TemporaryDirectory(prefix="fltool-pip-", dir=home, ignore_cleanup_errors=True) as scratch:
        requirements, target = Path(scratch, "requirements.txt"), Path(scratch, "target")
        requirements.write_text(pins, encoding="utf-8")
        command = [sys.executable, *PIP.split(), "--target", str(target), "--requirement", str(requirements)]
        environment = {**os.environ, **PIP_SETTINGS, "TMPDIR": scratch}
        try:
            subprocess.run(command, stdin=subprocess.DEVNULL, env=environment, timeout=LONGEST_INSTALL, check=True)
            target.rename(folder)
        except (subprocess.SubprocessError, OSError) as error:
            if not folder.exists():  # Otherwise another job was quicker.
                raise InstallError from error
    return folder


def _folder_name(pins: str) -> str:
    # Wheels are chosen by the C library too, which differs between job containers.
    libc = ""
    with suppress(AttributeError, ValueError, OSError):  # Only glibc answers.
        libc = os.confstr("CS_GNU_LIBC_VERSION") or ""
    digest = sha256(f"{libc}\n{pins}".encode()).hexdigest()[:16]
    return f"fltool-{sys.implementation.cache_tag}-{sysconfig.get_platform()}-{digest}"
