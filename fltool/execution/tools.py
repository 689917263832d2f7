"""Which build tool a command or a project uses."""

import os
import re
import shutil
from collections.abc import Sequence
from enum import Enum
from pathlib import Path

from fltool.errors import recording as messages
from fltool.project.layout import Layout, list_folder


class Tool(Enum):
    MAVEN = "Maven"
    GRADLE = "Gradle"


_BY_PROGRAM = {"mvn": Tool.MAVEN, "mvnw": Tool.MAVEN, "mvnd": Tool.MAVEN, "gradle": Tool.GRADLE, "gradlew": Tool.GRADLE}
_BUILD_FILES = {
    Tool.MAVEN: ("pom.xml",),
    Tool.GRADLE: ("settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"),
}
_PROGRAMS = {Tool.MAVEN: ("mvn", "mvnw", "mvnw.cmd"), Tool.GRADLE: ("gradle", "gradlew", "gradlew.bat")}
_WRAPPERS = {
    Tool.MAVEN: (".mvn/wrapper/maven-wrapper.properties", "MAVEN_USER_HOME", "~/.m2"),
    Tool.GRADLE: ("gradle/wrapper/gradle-wrapper.properties", "GRADLE_USER_HOME", "~/.gradle"),
}
_RESULTS = {Tool.MAVEN: "target/surefire-reports", Tool.GRADLE: "build/test-results"}
_PROJECT_OPTIONS = ("-f", "--file", "-p", "--project-dir")


def tool_of(command: Sequence[str]) -> Tool | None:
    return _BY_PROGRAM.get(Path(command[0]).stem.lower())


def tools_in(folder: Path) -> list[Tool]:
    return [tool for tool, names in _BUILD_FILES.items() if any((folder / name).is_file() for name in names)]


def tool_for(layout: Layout) -> Tool:
    """Where a project has both builds, the one that wrote test results last."""
    root = layout.sources.root
    tools = tools_in(root)
    if not tools:
        raise messages.NO_BUILD_FILE.error(root)

    def last_results(tool: Tool) -> float:
        folders = (root / module / _RESULTS[tool] for module in layout.modules)
        return max((entry.stat().st_mtime for folder in folders for entry in list_folder(folder)), default=0.0)

    return max(tools, key=last_results)


def launcher(tool: Tool, root: Path) -> list[str]:
    """The project's own wrapper, unless it would first have to download a tool that is installed."""
    installed, unix_wrapper, windows_wrapper = _PROGRAMS[tool]
    wrapper = root.absolute() / (windows_wrapper if os.name == "nt" else unix_wrapper)
    if wrapper.is_file() and not (shutil.which(installed) and _wrapper_would_download(tool, root)):
        # A wrapper that was committed from Windows has no execute bit.
        return [str(wrapper)] if os.access(wrapper, os.X_OK) else ["sh", str(wrapper)]
    if shutil.which(installed):
        return [installed]
    raise messages.TOOL_MISSING.error(installed, tool=tool.value)


def _wrapper_would_download(tool: Tool, root: Path) -> bool:
    settings, variable, usual_home = _WRAPPERS[tool]
    text = (root / settings).read_text(encoding="latin-1") if (root / settings).is_file() else ""
    archive = re.search(r"(?m)^\s*distributionUrl\b.*/(.+?)\.(?:zip|tar\.gz)\s*$", text)
    if not archive:
        return False
    downloads = Path(os.environ.get(variable) or Path(usual_home).expanduser(), "wrapper", "dists")
    # Maven's newer wrapper drops the `-bin`. A download that failed leaves its folder, with nothing unpacked in it.
    return not any(any((downloads / name).glob("*/**/bin")) for name in {archive[1], archive[1].removesuffix("-bin")})


def working_folder(command: Sequence[str], root: Path) -> Path:
    """The current folder, unless the build tool would find no project there and does find one at the root."""
    tool = tool_of(command)
    names_a_project = any(word.partition("=")[0] in _PROJECT_OPTIONS for word in command)
    if tool and not names_a_project and tool not in tools_in(Path()) and tool in tools_in(root):
        return Path() if Path.cwd().is_relative_to(root.resolve()) else root
    return Path()
