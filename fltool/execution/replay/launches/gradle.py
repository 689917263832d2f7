"""The launch of a plain Gradle build. Gradle's reports say nothing of it."""

import zipfile
from contextlib import suppress
from pathlib import Path

from fltool.execution.guard import MARK
from fltool.execution.replay.launch import Launch, split_module_path
from fltool.execution.replay.launches.asking import BuildTool
from fltool.execution.replay.launches.implied_jars import with_implied_jars
from fltool.execution.replay.modules import module_name


def gradle_launch(reports: Path, module: str, tool: BuildTool) -> Launch:
    task = tool.gradle_task(reports)
    folder = Path(task["folder"])
    options, module_path = split_module_path(task["options"], folder)
    class_path = tuple(map(Path, task["classPath"]))
    # Gradle uses the module path only for tests that are a module themselves.
    if task["infersModulePath"] and any(module_name(Path(classes)) for classes in task["testClasses"]):
        module_path = tuple(filter(_is_module, class_path))
        class_path = tuple(entry for entry in class_path if entry not in module_path)
        options += ("--add-modules=ALL-MODULE-PATH",)
    environment = {name: value for name, value in task["environment"].items() if name != MARK}
    launch = Launch(Path(task["java"]), options, class_path, module_path, folder, environment, module)
    return with_implied_jars(launch, [Path(jar) for jar in task["spareJars"]])


def _is_module(entry: Path) -> bool:
    with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(entry) as jar:
        is_declared = any(name.endswith("module-info.class") for name in jar.namelist())
        return is_declared or b"Automatic-Module-Name:" in jar.read("META-INF/MANIFEST.MF")
    return bool(module_name(entry))
