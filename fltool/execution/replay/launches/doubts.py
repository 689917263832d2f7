"""Whether a replay may differ from the build in a way that a test can notice."""

import re
from pathlib import Path

from fltool.domain.evidence import Sources
from fltool.execution.replay.launch import Launch
from fltool.project.layout import text_of

_GRADLE_FILES = ("build.gradle", "build.gradle.kts")
_READS_THE_COMMAND = re.compile(r"getenv|environmentVariable|(?:get|find|has|gradle)Propert|System\.properties")
_IN_PARALLEL = re.compile(r"parallel\.enabled\s*[=:]\s*true|<parallel>(?!none)")


def ran_in_parallel(root: Path, launch: Launch) -> bool:
    """A replay runs one test at a time."""
    files = [text_of(entry, "junit-platform.properties") for entry in launch.class_path if entry.is_dir()]
    files += [text_of(root / module, "pom.xml") for module in {"", launch.module}]
    properties = (f"{name}={value}" for name, value in launch.properties.items())
    return any(map(_IN_PARALLEL.search, (*launch.options, *properties, *files)))


def reads_the_environment(sources: Sources) -> bool:
    return any("getenv" in text_of(sources.root, path) for path in (*sources.test, *sources.main))


def takes_gradle_options(root: Path, launch: Launch) -> bool:
    scripts = (text_of(root / module, name) for module in {"", launch.module} for name in _GRADLE_FILES)
    return any(map(_READS_THE_COMMAND.search, scripts))


def was_compiled_after(report: Path, launch: Launch) -> bool:
    """An IDE compiles into the same folders, so the test may pass because it has been mended since."""
    patches = (entry for entries in launch.patches.values() for entry in entries)
    folders = [entry for entry in (*launch.class_path, *launch.module_path, *patches) if entry.is_dir()]
    reported = report.stat().st_mtime
    return any(file.stat().st_mtime > reported for folder in folders for file in folder.rglob("*.class"))
