"""Asks Maven or Gradle how it starts the tests. It builds nothing and downloads nothing."""

import json
import math
import os
import shlex
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from fltool.domain.secrets import Secrets
from fltool.errors import replay as messages
from fltool.execution.jvm import JAR
from fltool.execution.process import callers_environment
from fltool.execution.replay.launches.poms import read_pom
from fltool.execution.scratch import Scratch
from fltool.execution.tools import Tool, launcher
from fltool.project.layout import text_of

CLASS_PATHS = "-Dfltool.class.paths=true"

# The first would write to build/reports, and the others would keep the init script from seeing every task.
_GRADLE_SETTINGS = (
    "-Dorg.gradle.problems.report=false",
    "-Dorg.gradle.configuration-cache=false",
    "-Dorg.gradle.configureondemand=false",
)
_LONGEST_WAIT = 120
_LONGEST_LINE_SHOWN = 300
_QUICK_JVM = "-XX:TieredStopAtLevel=1"


def extra_arguments() -> list[str]:
    """What the user says that the build was given."""
    try:
        return shlex.split(os.environ.get("FLTOOL_RERUN_ARGS", ""))
    except ValueError as error:
        raise messages.OPEN_QUOTE.error("--rerun") from error


def extra_properties() -> dict[str, str]:
    """The `-D` options among them. As for Maven, one without a value is true."""
    definitions = (word.removeprefix("-D").partition("=") for word in extra_arguments() if word.startswith("-D"))
    return {name: value if equals else "true" for name, equals, value in definitions if name}


class BuildTool:
    """Each question is asked once. A daemon that it started is ended at once, before a build can take it up."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.deadline: float | None = None
        self._poms: dict[tuple[str, ...], dict[Path, Element]] = {}
        self._gradle_tasks: list[dict[str, Any]] = []
        self._output: dict[Tool, str] = {}

    @property
    def names_profiles(self) -> bool:
        words = [*extra_arguments(), *text_of(self.root, ".mvn/maven.config").split()]
        return any(word.startswith(("-P", "--activate-profiles", "-s", "--settings")) for word in words)

    def effective_pom(self, module: Path, options: Sequence[str]) -> Element:
        """Its properties include `basedir`, and with `CLASS_PATHS` among the options also `fltool.class.path`."""
        question = tuple(options)
        if question not in self._poms:
            with closing(Scratch()) as scratch:
                ours = ["--batch-mode", "--quiet", f"-Dmaven.ext.class.path={JAR}", f"-Dfltool.poms={scratch.folder}"]
                self._ask(Tool.MAVEN, [*options, *ours, "validate"], scratch)
                poms = (pom for path in scratch.folder.iterdir() if (pom := read_pom(path)) is not None)
                self._poms[question] = {Path(pom.findtext("properties/basedir", "")).resolve(): pom for pom in poms}
        if module.resolve() not in self._poms[question]:
            raise messages.TOOL_DID_NOT_ANSWER.error("--rerun", tool="Maven", output=self._output[Tool.MAVEN])
        return self._poms[question][module.resolve()]

    def gradle_task(self, reports: Path) -> dict[str, Any]:
        """The test task that writes its reports to this folder, as launches.gradle describes it."""
        if Tool.GRADLE not in self._output:
            with closing(Scratch()) as scratch:
                answer = scratch.folder / "launches"
                answer.touch()
                script = str(Path(__file__).with_name("launches.gradle"))
                # With an empty cache, Gradle would compile the build's own plugins again, over the user's files.
                cache = [] if self._builds_its_plugins else ["--project-cache-dir", str(scratch.folder / "cache")]
                ours = ["--dry-run", "--quiet", "--init-script", script, f"-Dfltool.launches={answer}", "help"]
                self._ask(Tool.GRADLE, [*cache, *_GRADLE_SETTINGS, *ours], scratch)
                self._gradle_tasks = [json.loads(line) for line in answer.read_bytes().splitlines()]
        for task in self._gradle_tasks:
            if Path(task["reports"]).resolve() == reports.resolve():
                return task
        raise messages.TOOL_DID_NOT_ANSWER.error("--rerun", tool="Gradle", output=self._output[Tool.GRADLE])

    @property
    def _builds_its_plugins(self) -> bool:
        settings = text_of(self.root, "settings.gradle") + text_of(self.root, "settings.gradle.kts")
        return (self.root / "buildSrc").is_dir() or "includeBuild" in settings

    def _ask(self, tool: Tool, arguments: Sequence[str], scratch: Scratch) -> None:
        command = [*launcher(tool, self.root), "--offline", *extra_arguments(), *arguments]
        environment = callers_environment()
        if tool is Tool.MAVEN:
            environment["MAVEN_OPTS"] = f"{_QUICK_JVM} {environment.get('MAVEN_OPTS', '')}"
        deadline = min(self.deadline or math.inf, time.monotonic() + _LONGEST_WAIT)
        _, output = scratch.run(command, self.root, environment, deadline)
        output = Secrets(environment, command).mask(output)
        output = output.rpartition("* What went wrong:")[2].partition("* Try:")[0]
        lines = [line.strip() for line in output.splitlines() if 0 < len(line.strip()) <= _LONGEST_LINE_SHOWN]
        self._output[tool] = " ".join(lines[:3]).removesuffix(".") or "it printed nothing"
