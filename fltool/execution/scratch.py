"""A private folder, and processes that cannot outlive fltool."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from fltool.errors import replay as messages
from fltool.execution import guard
from fltool.execution.process import start_build


class Scratch:
    """Nothing is made before the first use. A guard process cleans up if fltool is killed before `close`."""

    def __init__(self) -> None:
        self._guard: subprocess.Popen[bytes] | None = None

    @cached_property
    def folder(self) -> Path:
        folder = Path(tempfile.mkdtemp(prefix="fltool-replay-")).resolve()
        self._guard = subprocess.Popen(
            [sys.executable, "-P", guard.__file__, folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        return folder

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def start(self, command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> subprocess.Popen[bytes]:
        """With pipes for its input and for all its output."""
        marked = {**environment, guard.MARK: str(self.folder)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return start_build(command, folder, marked, start_new_session=True, **pipes)

    def run(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str], deadline: float | None
    ) -> tuple[int, str]:
        """The exit status and the output. Raises `TimeoutError` at the deadline."""
        process = self.start(command, folder, environment)
        try:
            output, _ = process.communicate(timeout=seconds_until(deadline))
        except subprocess.TimeoutExpired:
            raise TimeoutError from None
        finally:
            kill_with_children(process)
        return process.returncode, output.decode(errors="replace")

    def close(self) -> None:
        if self._guard:
            guard.sweep(str(self.folder))
            with self._guard:
                self._guard.kill()
            self._guard = None
            del self.folder


def kill_with_children(process: subprocess.Popen[bytes]) -> None:
    """Children that have left its group, and all of them on Windows, live until the scratch is closed."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def seconds_until(deadline: float | None) -> float | None:
    return None if deadline is None else max(deadline - time.monotonic(), 0.0)


@contextmanager
def explaining_a_full_disk() -> Iterator[None]:
    try:
        yield
    except TimeoutError:
        raise
    except OSError as error:
        raise messages.NO_SCRATCH.error("--rerun", reason=error.strerror) from error
