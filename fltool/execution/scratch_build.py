"""Maven or Gradle in a copy of the project, for what only the build tool can do."""

import os
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from fltool.execution.process import callers_environment
from fltool.execution.replay.launches.asking import extra_arguments
from fltool.execution.scratch import Scratch, explaining_a_full_disk
from fltool.execution.tools import Tool, launcher, tool_of, tools_in
from fltool.project.git import git
from fltool.project.layout import Layout
from fltool.project.patches import content_at

# The options of the build that decide what is built and how. Its goals are never repeated: they may publish.
_KEPT_WITH_A_VALUE = ("-D", "-P", "--define", "--activate-profiles", "--project-prop", "--system-prop")
_KEPT_WITH_A_FILE = (
    *("-s", "--settings", "-gs", "--global-settings", "-t", "--toolchains"),
    *("-I", "--init-script", "-g", "--gradle-user-home"),
)
_KEPT_ALONE = ("-o", "--offline", "-nsu", "--no-snapshot-updates")
_CHOOSE_TESTS = ("test=", "it.test=", "surefire.rerunFailingTestsCount=", "surefire.skipAfterFailureCount=")
_NEVER_COPIED = {".git", ".fltool", ".gradle", ".kotlin", "node_modules"}
_OUTPUT = {Tool.MAVEN: "target", Tool.GRADLE: "build"}
_STALE_BETWEEN_BUILDS = {Tool.MAVEN: "target", Tool.GRADLE: "build/test-results"}


class ScratchBuild:
    """The copy is made at the first build. `command` is the user's build, if it is known."""

    def __init__(self, layout: Layout, tool: Tool, command: Sequence[str], scratch: Scratch) -> None:
        self.tool = tool
        self._layout, self._scratch = layout, scratch
        self._options = list(_options_of(command)) if command and tool_of(command) else []
        is_installed = command and tool_of(command) and Path(command[0]).stem.lower() in ("mvn", "gradle")
        self._program = shutil.which(command[0]) if is_installed else None
        self._original = layout.sources.root.resolve()
        self._replaced: set[str] = set()
        self.root: Path | None = None

    def run(self, files: Mapping[str, bytes | None], arguments: Sequence[str], deadline: float) -> tuple[int, str]:
        """Builds the project with these files replaced, or removed for None. Returns the status and the log."""
        with explaining_a_full_disk():
            root = self.root = self.root or self._copy(deadline)
            self._write(root, files)
            for module in self._layout.modules:
                # Maven does not notice all that has changed, and neither tool removes every old report.
                shutil.rmtree(root / module / _STALE_BETWEEN_BUILDS[self.tool], ignore_errors=True)
        environment = callers_environment()
        environment["MAVEN_OPTS"] = f"-XX:TieredStopAtLevel=1 {environment.get('MAVEN_OPTS', '')}"
        program = [str(Path(self._program).absolute())] if self._program else launcher(self.tool, root)
        command = [*program, *self._options, *extra_arguments(), *self._own_options(), *arguments]
        return self._scratch.run(command, root, environment, deadline)

    def _own_options(self) -> list[str]:
        if self.tool is Tool.MAVEN:
            return ["--batch-mode", "-Dmaven.test.failure.ignore=true", "-Dmaven.build.cache.enabled=false"]
        # A daemon of our own stays warm between builds, and ends with the scratch folder.
        daemon = ["--daemon", f"-Dorg.gradle.daemon.registry.base={self._scratch.folder / 'daemon'}"]
        kotlin = "-Pkotlin.compiler.execution.strategy=in-process"
        return ["--console=plain", "--continue", "--no-build-cache", "--no-scan", kotlin, *daemon]

    def _copy(self, deadline: float) -> Path:
        """From the top of the repository if the build reaches above the root, as to a parent pom."""
        folder = (git(self._original, "rev-parse", "--show-prefix") or "").removesuffix("\n")
        above = self._original.parents[: folder.count("/")]
        top = next((parent for parent in reversed(above) if tools_in(parent)), self._original)
        copy = self._scratch.new_folder() / top.name

        def left_out(parent: str, names: list[str]) -> set[str]:
            if time.monotonic() > deadline:
                raise TimeoutError
            is_module = tools_in(Path(parent)) or "src" in names
            outputs = {name for name in _OUTPUT.values() if is_module and not Path(parent, name, "src").is_dir()}
            own = {name for name in names if Path(parent, name) == self._scratch.folder or _is_special(parent, name)}
            return _NEVER_COPIED | outputs | own

        try:
            shutil.copytree(top, copy, symlinks=True, ignore=left_out, copy_function=shutil.copy)
        except shutil.Error:
            # What we may not read, such as a container's volume, is seldom needed. The control run will tell.
            if time.monotonic() > deadline:
                raise TimeoutError from None
        self._lend_history(copy)
        return copy / self._original.relative_to(top)

    def _lend_history(self, copy: Path) -> None:
        """Builds ask git for their version. A repository that borrows the objects can do no harm to the user's."""
        places = git(self._original, "rev-parse", "--git-path", "objects", "--git-path", "shallow", "HEAD")
        if places is None or git(copy, "init", "--quiet", "--template=") is None:
            return
        objects, shallow, head = places.splitlines()
        (copy / ".git/objects/info/alternates").write_bytes(os.fsencode(self._original / objects))
        if (self._original / shallow).is_file():
            shutil.copyfile(self._original / shallow, copy / ".git/shallow")
        git(copy, "update-ref", "HEAD", head)

    def _write(self, root: Path, files: Mapping[str, bytes | None]) -> None:
        restored = {path: content_at(self._original, path) for path in self._replaced - files.keys()}
        for path, content in (restored | dict(files)).items():
            file = root / path
            if not file.parent.resolve().is_relative_to(root.resolve()):
                continue  # A link in the copy may lead back into the user's tree.
            mode = file.stat().st_mode | 0o200 if file.is_file() else 0o644
            file.unlink(missing_ok=True)
            if content is not None:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
                file.chmod(mode)
        self._replaced = set(files)


def _is_special(parent: str, name: str) -> bool:
    """A pipe, a socket or a device."""
    path = Path(parent, name)
    return not (path.is_file() or path.is_dir() or path.is_symlink())


def _options_of(command: Sequence[str]) -> Iterator[str]:
    words = iter(command[1:])
    for word in words:
        if word in _KEPT_WITH_A_FILE:
            yield from (word, str(Path(next(words, "")).absolute()))
        elif word in _KEPT_WITH_A_VALUE:
            if not (value := next(words, "")).startswith(_CHOOSE_TESTS):
                yield from (word, value)
        elif (
            word in _KEPT_ALONE
            or word.partition("=")[0] in _KEPT_WITH_A_FILE
            or (word.startswith(_KEPT_WITH_A_VALUE) and not word[2:].startswith(_CHOOSE_TESTS))
        ):
            yield word
