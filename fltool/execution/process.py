"""Runs a build in the foreground, and ends all of it when the user interrupts."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from fltool.errors import recording as messages
from fltool.execution.windows import windows_command

MARK = "FLTOOL_RUN"
"""Every process of the build inherits this variable, so it also finds those whose parent has died."""

_SECONDS_TO_STOP = 3
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Interrupted(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


def callers_environment() -> dict[str, str]:
    """Where no locale is set, Python adds LC_CTYPE, which would change the default charset of the build's tests."""
    environment = dict(os.environ)
    environment.pop("FLTOOL_TOKEN", None)  # the Action's token is not for the user's code
    if environment.get("LC_CTYPE") in ("C.UTF-8", "C.utf8"):
        with suppress(OSError):
            at_start = Path("/proc/self/environ").read_bytes().split(b"\0")
            del environment["LC_CTYPE"]
            for entry in at_start:
                if entry.startswith(b"LC_CTYPE="):
                    environment["LC_CTYPE"] = os.fsdecode(entry.partition(b"=")[2])
    return environment


def start_build(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], **options: Any
) -> subprocess.Popen[bytes]:
    """Starts a build tool in `folder` with exactly these arguments, on any system. `options` go to `Popen`."""
    words = windows_command(command, folder, environment) if os.name == "nt" else list(command)
    try:
        return subprocess.Popen(words, cwd=folder, env=environment, **options)
    except OSError as error:
        raise messages.CANNOT_START.error(command[0], reason=error.strerror) from error


def run_build(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], output: IO[Any] | None, errors: IO[Any] | None
) -> int:
    """The exit status as a shell gives it. The build shares our terminal, so its colours and prompts work."""
    started = time.time()
    # A signal that our caller ignores, as under nohup, stays ignored.
    watched = [number for number in _STOP_SIGNALS if signal.getsignal(number) is not signal.SIG_IGN]
    if threading.current_thread() is not threading.main_thread():
        watched = []
    before = {number: signal.signal(number, _interrupt) for number in watched}
    try:
        status = start_build(command, folder, environment, stdout=output, stderr=errors).wait()
    except Interrupted as interruption:
        for number in watched:
            signal.signal(number, signal.SIG_IGN)
        _stop_all(environment[MARK], started, interruption.number)
        raise
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    return status if status >= 0 else 128 - status


def _interrupt(number: int, frame: object) -> None:
    raise Interrupted(number)


def _stop_all(mark: str, since: float, number: int) -> None:
    """A terminal signals the whole build, but a CI runner signals only us."""
    import psutil

    def of_the_build() -> list[psutil.Process]:
        found = psutil.Process().children(recursive=True)
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                # Start times are counted from a boot time that is known only to the second.
                if process.create_time() > since - 2 and process.environ().get(MARK) == mark:
                    found.append(process)
        return list(dict.fromkeys(found))

    def is_alive(process: psutil.Process) -> bool:
        with suppress(psutil.Error):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    def wait_for(processes: list[psutil.Process]) -> None:
        deadline = time.monotonic() + _SECONDS_TO_STOP
        while any(map(is_alive, processes)) and time.monotonic() < deadline:
            time.sleep(0.05)

    processes = of_the_build()
    for process in processes:
        with suppress(psutil.Error):
            process.send_signal(signal.SIGTERM if os.name == "nt" else number)
    wait_for(processes)
    processes += of_the_build()
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
    wait_for(processes)
