"""A JVM that runs a program of fltool-replay.jar, and the lines that pass to and from it."""

import threading
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from urllib.parse import quote_plus, unquote_plus

from fltool.domain.secrets import Secrets
from fltool.execution.scratch import Scratch, kill_with_children
from fltool.storage import shipped

JAR = shipped("jars").resolve() / "fltool-replay.jar"
ENDED = "ended"
"""The last answer of every JVM."""

_ANSWER = b"@fltool "
_LONGEST_LINE = 8_000_000
_OUTPUT_LINES_KEPT = 3
_OUTPUT_LINE_LENGTH = 300
_SECONDS_TO_EXIT = 3


class Jvm:
    """Neither `send` nor `receive` can be blocked for good by a JVM that has stopped listening or talking."""

    def __init__(self, command: Sequence[str], folder: Path, environment: Mapping[str, str], scratch: Scratch) -> None:
        self.has_started = False
        self._command, self._environment = command, environment
        self._process = scratch.start(command, folder, environment)
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._answers: SimpleQueue[list[str]] = SimpleQueue()
        self._output: deque[str] = deque(maxlen=_OUTPUT_LINES_KEPT)
        self._exited = threading.Event()
        for work in (self._write, self._read, self._watch):
            threading.Thread(target=work, daemon=True).start()

    @property
    def last_output(self) -> str:
        """What the JVM itself printed last, with secrets masked."""
        output = Secrets(self._environment, self._command).mask(" ".join(self._output))
        return output or f"exit status {self._process.returncode}"

    def cpu_seconds(self) -> float:
        """Nothing once it has ended."""
        import psutil

        with suppress(psutil.Error):
            times = psutil.Process(self._process.pid).cpu_times()
            return times.user + times.system
        return 0.0

    def send(self, requests: Iterable[Iterable[object]]) -> None:
        lines = (" ".join(quote_plus(str(word), errors="replace") for word in words) for words in requests)
        if text := "".join(f"{line}\n" for line in lines):
            self._requests.put(text.encode())

    def receive(self, seconds: float | None) -> list[str] | None:
        """The words of the next answer, or None if there is none in time."""
        try:
            return self._answers.get(timeout=seconds)
        except Empty:
            return None

    def finish(self) -> None:
        """Lets shutdown hooks run first, as they delete the tests' temporary files."""
        self._requests.put(b"")
        self._exited.wait(_SECONDS_TO_EXIT)
        self.kill()

    def kill(self) -> None:
        self._requests.put(b"")
        if not self._exited.is_set():
            self._process.kill()
            self._exited.wait()

    def _write(self) -> None:
        assert self._process.stdin
        with suppress(OSError), self._process.stdin as pipe:
            while request := self._requests.get():
                pipe.write(request)
                pipe.flush()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as pipe:
            while line := pipe.readline(_LONGEST_LINE):
                if line == _ANSWER + b"started\n":
                    self.has_started = True
                elif line.startswith(_ANSWER) and line.endswith(b"\n"):
                    words = line.removeprefix(_ANSWER).removesuffix(b"\n").decode(errors="replace").split(" ")
                    self._answers.put([unquote_plus(word) for word in words])
                elif line.strip() and len(line) <= _OUTPUT_LINE_LENGTH and not line.startswith((b"\tat ", b"Picked")):
                    # A longer line is left out, as cutting it could leave half a secret that nothing would mask.
                    self._output.append(line.decode(errors="replace").strip())
        self._exited.wait()
        self._answers.put([ENDED])

    def _watch(self) -> None:
        """A child of the JVM would keep the output open, and so hide the JVM's end."""
        self._process.wait()
        kill_with_children(self._process)
        self._exited.set()
