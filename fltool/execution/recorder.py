"""Attaches the recorder to a build, through the environment or an init script, and keeps what it wrote."""

import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from urllib.parse import quote

from fltool.domain.evidence import Sources
from fltool.execution.process import MARK, callers_environment, run_build
from fltool.execution.tools import Tool
from fltool.inputs.recording.format import SUFFIX
from fltool.storage import shipped

KEPT = Path(".fltool", "recordings")

_OPTIONS = "JAVA_TOOL_OPTIONS"
_AGENT = "fltool-agent.jar"
_OUTER_AGENT = re.compile(r' ?"-javaagent:[^"]*fltool-agent\.jar=[^"]*"')


class Recorder:
    """One run. Its folder lies outside the project, beyond the reach of `clean` and of licence checks."""

    def __init__(self, sources: Sources, folder: Path) -> None:
        self._root = sources.root
        self.folder = folder
        index = [
            str(sources.root.resolve()),
            *(f"M{path}" for path in sources.main),
            *(f"T{path}" for path in sources.test),
        ]
        text = "\n".join(line for line in index if line.isprintable())
        (folder / "project.txt").write_text(text, encoding="utf-8")
        # By the file system's clock, which lags behind the process's.
        self.started = (folder / "project.txt").stat().st_mtime

    def run(
        self,
        command: Sequence[str],
        tool: Tool | None,
        folder: Path,
        output: IO[Any] | None = None,
        errors: IO[Any] | None = None,
    ) -> int:
        environment = {**callers_environment(), MARK: str(self.folder)}
        if options := _OUTER_AGENT.sub("", environment.pop(_OPTIONS, "")):
            environment[_OPTIONS] = options
        if tool is Tool.GRADLE:
            # The daemon outlives the run, so only its test JVMs get the agent.
            script = str(Path(__file__).with_name("record.gradle"))
            end = list(command).index("--") if "--" in command else len(command)
            ours = ["--init-script", script, f"-Dfltool.agent={quote(self.agent_option(), safe='')}"]
            command = [*command[:end], *ours, *command[end:]]
        else:
            environment[_OPTIONS] = f'{options} "{self.agent_option()}"'.lstrip()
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
        """Replaces the recordings of the run before, even with none."""
        self.discard_earlier()
        kept = self._root / KEPT
        if recordings := self.recordings:
            kept.mkdir(parents=True, exist_ok=True)
            (kept / ".gitignore").write_text("*\n", encoding="utf-8")
            for recording in recordings:
                shutil.move(recording, kept / recording.name)

    def agent_option(self) -> str:
        jars = shipped("jars").resolve()
        # The JVM ends the path at `=`, and reads it in an encoding that we cannot know.
        if not re.fullmatch(r"[ !#-<>-~]*", str(jars)):
            jars = Path(shutil.copytree(jars, self.folder / "jars", dirs_exist_ok=True))
        return f"-javaagent:{jars / _AGENT}={quote(str(self.folder))}"


@contextmanager
def recorder_for(sources: Sources) -> Iterator[Recorder]:
    with tempfile.TemporaryDirectory(prefix="fltool-", ignore_cleanup_errors=True) as folder:
        yield Recorder(sources, Path(folder))
