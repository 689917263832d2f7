"""The long-lived JVM that compiles each fault and runs its tests under the recorder."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote_plus, unquote_plus

from fltool.domain.evidence import Sources
from fltool.errors import FltoolError
from fltool.execution.process import callers_environment
from fltool.execution.recorder import Recorder
from fltool.inputs.recording.format import Recording, parse_recording
from fltool.lab.seeding.maven import Runtime

# Project classes live for one run, so optimizing or verifying them would only waste time.
_OPTIONS = (
    *("-ea", "-Xms256m", "-Xmx1g", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError", "-XX:TieredStopAtLevel=1"),
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"),
    "-XX:MetaspaceSize=256m",
)


@dataclass
class Answer:
    """`scopes` are the numbers that the run has in the recording. Without `ok`, the request was not carried out."""

    ok: bool = True
    scopes: range = range(0)
    failed: list[str] = field(default_factory=list)
    slow: list[str] = field(default_factory=list)


class Jvm:
    def __init__(self, runtime: Runtime, sources: Sources, scratch: Path, timeout: float) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="jvm-", dir=scratch))
        self._recorder = Recorder(sources, self._folder)
        self.scope_count = 0
        self.is_alive = True
        java = runtime.java_home / "bin" / "java"
        command = [
            *(str(java), *_OPTIONS, self._recorder.agent_option(), f"-Dbasedir={runtime.working_folder}"),
            *("-cp", os.pathsep.join(map(str, runtime.jars)), str(Path(__file__).with_name("FaultRunner.java"))),
            *(str(timeout), *map(str, runtime.folders)),
        ]
        log = self._folder / "log"
        with log.open("wb") as errors:
            self._process = subprocess.Popen(
                command,
                cwd=runtime.working_folder,
                env=callers_environment(),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        if not self._answer().ok:
            print(log.read_text(errors="replace"), file=sys.stderr)
            self.close()
            raise FltoolError(java, "it cannot run the seeded faults", "Let Maven run the tests on JDK 11 or later")

    def compile(self, source: Path, output: Path) -> bool:
        return self._ask("compile", str(source), str(output)).ok

    def run(self, overlay: Path, tests: Sequence[str]) -> Answer:
        """The classes in `overlay` replace the project's own."""
        return self._ask("run", str(overlay), *tests)

    def recording(self) -> Recording:
        """All runs so far. Processes that the tests started are not recorded."""
        return parse_recording(self._recorder.recordings[0])

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            self.is_alive = False
        shutil.rmtree(self._folder, ignore_errors=True)

    def _ask(self, *words: str) -> Answer:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(" ".join(map(quote_plus, words)).encode() + b"\n")
            self._process.stdin.flush()
        return self._answer()

    def _answer(self) -> Answer:
        assert self._process.stdout
        answer = Answer()
        for line in self._process.stdout:
            match line.decode(errors="replace").removesuffix("\n").split(" "):
                case ["fltool", "done", count]:
                    answer.scopes = range(self.scope_count + 1, int(count) + 1)
                    self.scope_count = int(count)
                    return answer
                case ["fltool", "failed", test]:
                    answer.failed.append(unquote_plus(test))
                case ["fltool", "slow", test]:
                    answer.slow.append(unquote_plus(test))
                case ["fltool", "error", _]:
                    answer.ok = False
        answer.ok = self.is_alive = False
        return answer
