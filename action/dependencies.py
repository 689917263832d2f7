"""Installs the pinned wheels into a folder of their own, with the standard library and the runner's pip alone."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

RANKING_GROUPS = (("numpy",), ("onnxruntime", "nvidia-"), ("pystemmer", "rich", "tree-sitter"))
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
    pass


@dataclass(frozen=True)
class Dependencies:
    """Without `for_ranking`, just enough to see that a build is green and to write a comment."""

    device: str
    for_ranking: bool

    @property
    def groups(self) -> list[str]:
        """The text of a requirements file for each pip."""
        lock = Path(__file__).with_name(f"requirements-{self.device}.txt").read_text(encoding="utf-8")
        pins = re.findall(r"^\w.*\n(?: .*\n)*", lock, re.MULTILINE)
        ranking = [[pin for pin in pins if pin.startswith(names)] for names in RANKING_GROUPS]
        rest = [pin for pin in pins if not any(pin in group for group in ranking)]
        return ["".join(group) for group in ([rest, *ranking] if self.for_ranking else [rest])]

    @property
    def key(self) -> str:
        # Wheels are chosen by the C library too, which differs between job containers.
        libc = os.confstr("CS_GNU_LIBC_VERSION") if "CS_GNU_LIBC_VERSION" in getattr(os, "confstr_names", {}) else ""
        digest = sha256(repr([libc, self.groups]).encode()).hexdigest()[:16]
        return f"fltool-{sys.implementation.cache_tag}-{sysconfig.get_platform()}-{digest}"

    @property
    def folder(self) -> Path:
        return Path(os.environ["RUNNER_TEMP"], self.key)

    @property
    def is_installed(self) -> bool:
        return (self.folder / "complete").exists()

    @property
    def import_path(self) -> list[str]:
        return [str(self.folder / str(index)) for index in range(len(self.groups))]

    def install(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        environment = {name: value for name, value in os.environ.items() if name != "FLTOOL_TOKEN"} | PIP_SETTINGS
        # On the same disk as the target, so that pip moves its files there and does not copy them.
        with tempfile.TemporaryDirectory(dir=self.folder.parent, ignore_cleanup_errors=True) as scratch:
            pips = []
            for index, (group, target) in enumerate(zip(self.groups, self.import_path, strict=True)):
                pins = Path(scratch, f"{index}.txt")
                pins.write_text(group, encoding="utf-8")
                command = [sys.executable, *PIP.split(), "--target", target, "--requirement", str(pins)]
                pips.append(subprocess.Popen(command, stdin=subprocess.DEVNULL, env={**environment, "TMPDIR": scratch}))
            try:
                statuses = [pip.wait(LONGEST_INSTALL) for pip in pips]
            except subprocess.TimeoutExpired as error:
                raise InstallError(f"pip took more than {LONGEST_INSTALL} s") from error
            finally:
                for pip in pips:
                    pip.kill()
        if any(statuses):
            raise InstallError("pip failed; its message is in the log")
        (self.folder / "complete").touch()
