"""One recorded Maven build of a copy of the project, and the class paths that its tests had."""

import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import ParseError, iterparse

from fltool.errors import FltoolError
from fltool.execution.recorder import Recorder
from fltool.execution.tools import Tool, launcher, tools_in
from fltool.project.layout import find_sources, survey

_OPTIONS = (
    "--batch-mode",
    "-Dmaven.test.failure.ignore=true",
    "-Dsurefire.useModulePath=false",
    "-Djunit.jupiter.execution.parallel.enabled=false",
    "-Djacoco.skip=true",
    "-Drat.skip=true",
)
_LOG_LINES_SHOWN = 25
# Surefire adds the second of each pair by itself, in the version of the first, and does not list it.
_IMPLIED_JARS = (
    ("junit-jupiter-api", "junit-jupiter-engine"),
    ("junit-platform-commons", "junit-platform-engine"),
    ("junit-platform-commons", "junit-platform-launcher"),
)


@dataclass(frozen=True)
class Workshop:
    """A scratch folder. Nothing that seeding builds or runs lies outside it."""

    folder: Path

    @property
    def project(self) -> Path:
        return self.folder / "project"

    @property
    def green_recordings(self) -> Path:
        return self.folder / "green"


@dataclass(frozen=True)
class Runtime:
    """How Surefire ran the tests of all modules. `folders` hold the project's own classes."""

    java_home: Path
    working_folder: Path
    folders: tuple[Path, ...]
    jars: tuple[Path, ...]


def build_copy(root: Path, workshop: Workshop, arguments: Sequence[str], leave_out: Path) -> None:
    if Tool.MAVEN not in tools_in(root):
        raise FltoolError(root, "there is no pom.xml here", "Give --root the top folder of a Maven project")

    def not_needed(folder: str, names: list[str]) -> list[str]:
        unwanted = {".git", ".fltool", "target"} if "pom.xml" in names else set()
        return [name for name in names if name in unwanted or Path(folder, name) == leave_out]

    try:
        shutil.copytree(root.resolve(), workshop.project, symlinks=True, ignore=not_needed)
    except OSError as error:
        raise FltoolError(root, f"the project cannot be copied ({error})", "Check permissions and space") from error
    workshop.green_recordings.mkdir()
    recorder = Recorder(find_sources(workshop.project), workshop.green_recordings)
    command = [*launcher(Tool.MAVEN, workshop.project), *_OPTIONS, *arguments, "test"]
    log = workshop.folder / "maven.log"
    with log.open("wb") as output:
        status = recorder.run(command, Tool.MAVEN, workshop.project, output, output)
    if status or not recorder.recordings:
        print(*log.read_text(errors="replace").splitlines()[-_LOG_LINES_SHOWN:], sep="\n", file=sys.stderr)
        problem = "`mvn test` failed in a copy of the project" if status else "`mvn test` ran no tests"
        raise FltoolError(root, problem, "Put any options that the build needs after `--`")


def find_runtime(workshop: Workshop) -> Runtime:
    """The module with the most test classes comes first, and gives the working folder."""
    root = workshop.project
    reports = {
        module: sorted((root / module).glob("target/surefire-reports/TEST-*.xml")) for module in survey(root).modules
    }
    modules = sorted((module for module in reports if reports[module]), key=lambda module: -len(reports[module]))
    settings = [_properties(reports[module][0]) for module in modules]
    paths = (each.get("surefire.test.class.path", "") for each in settings)
    entries = list(dict.fromkeys(Path(entry) for path in paths for entry in path.split(os.pathsep) if entry))
    if not entries:
        remedy = "Let Surefire fork its tests and write XML reports to target/surefire-reports"
        raise FltoolError("mvn test", "no Surefire report gives the class path of the tests", remedy)
    jars = [entry for entry in entries if entry.is_file()]
    folders = tuple(entry for entry in entries if entry.is_dir())
    java_home = next(Path(each["java.home"]) for each in settings if each)
    return Runtime(java_home, root / modules[0], folders, (*jars, *_implied(jars)))


def _properties(report: Path) -> dict[str, str]:
    try:
        with report.open("rb") as file:
            for _, element in iterparse(file):
                if element.tag == "properties":
                    return {entry.get("name", ""): entry.get("value", "") for entry in element}
    except ParseError:
        pass
    return {}


def _implied(jars: list[Path]) -> list[Path]:
    """A jar lies in the local repository as GROUP/ARTIFACT/VERSION/FILE."""
    by_artifact = {jar.parent.parent.name: jar.parent for jar in reversed(jars)}
    found = []
    for present, implied in _IMPLIED_JARS:
        if present in by_artifact and implied not in by_artifact:
            group, version = by_artifact[present].parent.parent, by_artifact[present].name
            same_version = group.glob(f"{implied}/{version}/*{version}.jar")
            # Surefire 2, and JUnit's own provider before it, bring an early launcher that also runs later engines.
            early = sorted(group.glob(f"{implied}/1.[0-3].?/*.[0-9].jar"), reverse=True)
            found += [*same_version, *early][:1]
    return found
