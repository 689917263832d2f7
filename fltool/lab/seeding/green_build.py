"""One recorded Maven build of a copy of the project."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from fltool.domain.secrets import Secrets
from fltool.errors import seeding as messages
from fltool.execution.process import callers_environment
from fltool.execution.recorder import Recorder
from fltool.execution.tools import Tool, launcher, tools_in
from fltool.project.layout import find_sources

_OPTIONS = (
    "--batch-mode",
    "-Dmaven.test.failure.ignore=true",
    "-Dsurefire.useModulePath=false",
    "-Djunit.jupiter.execution.parallel.enabled=false",
    "-Djacoco.skip=true",
    "-Drat.skip=true",
)
_LOG_LINES_SHOWN = 25


@dataclass(frozen=True)
class GreenBuild:
    """`project` is the built copy. `private_folder` has its recordings and launches."""

    project: Path
    private_folder: Path
    recordings: tuple[Path, ...]


def build_copy(
    root: Path, scratch: Path, arguments: Sequence[str], leave_out: Path, show: Callable[[str], None]
) -> GreenBuild:
    """Nothing outside `scratch` is built. If the build fails, `show` gets the last lines of its log, masked."""
    if Tool.MAVEN not in tools_in(root):
        raise messages.NO_POM.error(root)
    project, private_folder, log = scratch / "project", scratch / "green", scratch / "maven.log"

    def not_needed(folder: str, names: list[str]) -> list[str]:
        unwanted = {".git", ".fltool", "target"} if "pom.xml" in names else set()
        return [name for name in names if name in unwanted or Path(folder, name) == leave_out]

    try:
        shutil.copytree(root.resolve(), project, symlinks=True, ignore=not_needed)
    except OSError as error:
        raise messages.CANNOT_COPY.error(root, reason=error) from error
    private_folder.mkdir()
    recorder = Recorder(find_sources(project), private_folder)
    command = [*launcher(Tool.MAVEN, project), *_OPTIONS, *arguments, "test"]
    with log.open("wb") as output:
        status = recorder.run(command, Tool.MAVEN, project, output, output)
    if status or not recorder.recordings:
        masked = Secrets(callers_environment(), command).mask(log.read_text(errors="replace"))
        for line in masked.splitlines()[-_LOG_LINES_SHOWN:]:
            show(line)
        raise (messages.BUILD_FAILED if status else messages.NO_TESTS_RAN).error(root)
    return GreenBuild(project, private_folder, tuple(recorder.recordings))
