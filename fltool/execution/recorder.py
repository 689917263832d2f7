"""Runs a build under the recorder, and keeps what it wrote."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote
from zlib import crc32

from fltool.domain.evidence import Sources
from fltool.errors import FltoolError
from fltool.errors import recording as messages
from fltool.execution.entry import EVERY_JVM, Entry
from fltool.execution.process import MARK, callers_environment, run_build
from fltool.execution.tools import Tool
from fltool.inputs.recording.format import SUFFIX
from fltool.storage import cache_folder, shipped, write_atomically

KEPT = Path(".fltool", "recordings")

_AGENT = "fltool-agent.jar"
_JARS = ("fltool-recorder.jar", "fltool-gradle.jar", _AGENT)
# The JVM ends the path at `=` and reads it in an encoding that we cannot know, and shell scripts split and expand it.
_PLAIN_PATH = re.compile(r"[\w ./\\:+@~-]*" if os.name == "nt" else r"[\w./+@~-]*", re.ASCII)


class Recorder:
    """One run. Its folder lies outside the project, beyond the reach of `clean`, and can hold secrets."""

    def __init__(self, sources: Sources, folder: Path) -> None:
        self._root = sources.root
        self._command: Sequence[str] = ()
        self.folder = folder
        files = [*(f"M{path}" for path in sources.main), *(f"T{path}" for path in sources.test)]
        text = "\n".join([str(sources.root.resolve()), *filter(str.isprintable, files)])
        (folder / "project.txt").write_text(text, encoding="utf-8", errors="replace")
        # By the file system's clock, which lags behind the process's.
        self.started = (folder / "project.txt").stat().st_mtime

    def run(
        self,
        command: Sequence[str],
        tool: Tool | None,
        folder: Path,
        output: IO[Any] | None = None,
        errors: IO[Any] | None = None,
        every_jvm: bool = False,
    ) -> int:
        """The build's exit status. If the recorder cannot be attached, the build runs without it."""
        self._command = command
        environment = {**callers_environment(), MARK: str(self.folder)}
        changed = dict(environment)
        try:
            entry = Entry(self.agent_option(), self._jars, self.folder, changed, folder)
            command, environment = entry.enter(command, tool, every_jvm or bool(changed.get(EVERY_JVM))), changed
        except Exception as error:
            say_not_recorded(error)
        return run_build(command, folder, environment, output, errors)

    @property
    def recordings(self) -> list[Path]:
        return sorted(self.folder.glob(f"*{SUFFIX}"))

    @property
    def saw_a_failure(self) -> bool:
        return (self.folder / "failed").exists()

    def discard_earlier(self) -> None:
        for old in (self._root / KEPT).glob(f"*{SUFFIX}"):
            old.unlink(missing_ok=True)

    def keep(self) -> None:
        """Replaces the recordings of the run before, even with none. The copies have the build's secrets masked."""
        self.discard_earlier()
        if recordings := self.recordings:
            from fltool.execution.keeping import keep_copy

            write_atomically(self._root / KEPT / ".gitignore", b"*\n")
            for recording in recordings:
                keep_copy(recording, self._root / KEPT, self._command)

    def agent_option(self) -> str:
        return f"-javaagent:{self._jars / _AGENT}={quote(os.fsencode(self.folder))}"

    @cached_property
    def _jars(self) -> Path:
        """A copy goes to the cache if it can, so that it is made only once."""
        jars = shipped("jars").resolve()
        if _PLAIN_PATH.fullmatch(str(jars)):
            return jars
        name = f"jars-{crc32(b''.join((jars / jar).read_bytes() for jar in _JARS)):08x}"
        for copy in (cache_folder().absolute() / name, self.folder / name):
            with suppress(OSError):
                if _PLAIN_PATH.fullmatch(str(copy)):
                    for jar in _JARS:
                        if not (copy / jar).exists():
                            write_atomically(copy / jar, (jars / jar).read_bytes())
                    return copy
        raise messages.NO_PLAIN_FOLDER.error(jars)


@contextmanager
def recorder_for(sources: Sources) -> Iterator[Recorder]:
    with tempfile.TemporaryDirectory(prefix="fltool-", ignore_cleanup_errors=True) as folder:
        yield Recorder(sources, Path(folder))


def say_not_recorded(error: Exception) -> None:
    reason = str(error).removesuffix(".") if isinstance(error, FltoolError | OSError) else repr(error)
    say(messages.NOT_RECORDED.note("fltool", reason=reason))


def say(line: str) -> None:
    """Writes to stderr, which may be closed or full like anything else."""
    with suppress(OSError, ValueError):
        print(line, file=sys.stderr, flush=True)
