"""From a launch to the JVM that replays it: the same, but for what would write over the build's files."""

import hashlib
import os
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fltool.execution.jvm import JAR, Jvm
from fltool.execution.replay.launch import Launch
from fltool.execution.replay.modules import module_name
from fltool.execution.scratch import Scratch

type Swaps = Mapping[Path, tuple[Path, ...]]

# Coverage agents, debuggers, logs and dumps, and the means by which Gradle starts a worker on Java 8.
_UNWANTED_OPTION = re.compile(
    r"-javaagent:[^=]*(?:jacoco|kover|intellij-coverage|fltool-agent)[^=/\\]*(?:=|$)|-agentlib:jdwp|-Xrunjdwp|"
    r"-Xlog(?:gc)?:|-XX:(?:\+HeapDumpOn|StartFlightRecording|ArchiveClassesAtExit|\+AutoCreateSharedArchive)|"
    r"-Djava\.security\.manager=worker\.|-Djava\.class\.path=|-Dsun\.java\.|-Djdk\.module\."
)
_JVMS_OWN_PROPERTY = re.compile(r"java\.class\.path|user\.dir|sun\.java\.command|jdk\.module\..*|java\.vm\..*")
_LAUNCHER_NEEDS = ("util", "logging")
_MANIFEST_LINE_LENGTH = 70


@dataclass(frozen=True)
class Start:
    """Two equal ones make the same JVM. `jar_times` tell of a swapped jar that was written again."""

    command: tuple[str, ...]
    folder: Path
    environment: tuple[tuple[str, str], ...]
    properties: tuple[tuple[str, str], ...]
    jar_times: tuple[int, ...]

    def jvm(self, scratch: Scratch) -> Jvm:
        jvm = Jvm(self.command, self.folder, dict(self.environment), scratch)
        jvm.send(("property", *pair) for pair in self.properties)
        return jvm


def start_for(launch: Launch, swaps: Swaps, root: Path, scratch: Scratch, more_options: Sequence[str] = ()) -> Start:
    class_path = _swapped(launch.class_path, swaps)
    options = [
        _outside(option, root, scratch)
        for option in launch.options
        if not _UNWANTED_OPTION.match(option) and not option.startswith("--patch-module=")
    ]
    ours = [
        "-XX:-UsePerfData",
        f"-XX:ErrorFile={scratch.folder / 'crash-%p.log'}",
        *_module_options(launch, swaps),
        *more_options,
    ]
    # As under Surefire, a jar stands for the class path, which may be too long for a command line.
    program = ["-cp", str(_jar_standing_for([*class_path, JAR], scratch.folder)), "fltool.replay.Runner"]
    properties = {name: value for name, value in launch.properties.items() if not _JVMS_OWN_PROPERTY.fullmatch(name)}
    if _is_inside(properties.get("java.io.tmpdir", ""), root):
        properties["java.io.tmpdir"] = str(scratch.folder)
    properties["java.class.path"] = os.pathsep.join(map(str, class_path))
    for name in ("fltool.replay.reports", "allure.results.directory", "jacoco-agent.destfile"):
        properties[name] = str(scratch.folder / name)
    return Start(
        (str(launch.java), *options, *ours, *program),
        launch.folder,
        tuple(launch.environment.items()),
        tuple(properties.items()),
        tuple(entry.stat().st_mtime_ns for entries in swaps.values() for entry in entries if entry.is_file()),
    )


def moved(launch: Launch, root: Path, copy: Path) -> Launch:
    """The launch in a copy of the project. What the copy lacks, and the class path, stay where they are."""
    inside = re.compile(rf"{re.escape(str(root))}((?:[/\\][^{os.pathsep},=]*)?)(?=$|[{os.pathsep},=])")

    def in_copy(text: str) -> str:
        def path(found: re.Match[str]) -> str:
            there = f"{copy}{found[1]}"
            return there if os.path.exists(there) or not os.path.exists(found[0]) else found[0]  # noqa: PTH110

        return inside.sub(path, text)

    folder = copy / launch.folder.relative_to(root) if launch.folder.is_relative_to(root) else launch.folder
    folder.mkdir(parents=True, exist_ok=True)
    return replace(
        launch,
        folder=folder,
        options=tuple(in_copy(option) if option.startswith("-D") else option for option in launch.options),
        properties={name: in_copy(value) for name, value in launch.properties.items()},
        environment={name: in_copy(value) for name, value in launch.environment.items()},
    )


def _swapped(entries: Iterable[Path], swaps: Swaps) -> list[Path]:
    return [new.absolute() for entry in entries for new in swaps.get(entry, (entry,))]


def _module_options(launch: Launch, swaps: Swaps) -> list[str]:
    """A module is one entry. Where a swap makes it several, the others are patched into it."""
    patches = {name: _swapped(entries, swaps) for name, entries in launch.patches.items()}
    module_path = []
    for entry in launch.module_path:
        parts = _swapped([entry], swaps)
        if len(parts) > 1 and (declaring := [part for part in parts if module_name(part)]):
            patches.setdefault(module_name(declaring[-1]), []).extend(part for part in parts if part != declaring[-1])
            parts = declaring[-1:]
        module_path += parts
    options = [f"--patch-module={name}={os.pathsep.join(map(str, parts))}" for name, parts in patches.items()]
    if module_path:
        options.append(f"--module-path={os.pathsep.join(map(str, module_path))}")
    if any(entry.name.startswith("junit-platform-commons") for entry in module_path):
        commons = "org.junit.platform.commons"
        options += (f"--add-opens={commons}/{commons}.{package}=ALL-UNNAMED" for package in _LAUNCHER_NEEDS)
    return options


def _outside(option: str, root: Path, scratch: Scratch) -> str:
    """Gradle keeps the tests' temporary files in the build folder."""
    name, _, value = option.partition("=")
    return f"{name}={scratch.folder}" if name == "-Djava.io.tmpdir" and _is_inside(value, root) else option


def _is_inside(path: str, root: Path) -> bool:
    return bool(path) and (root / path).is_relative_to(root)


def _jar_standing_for(class_path: Sequence[Path], folder: Path) -> Path:
    urls = (entry.as_uri() + ("" if entry.is_file() or entry.suffix == ".jar" else "/") for entry in class_path)
    line = f"Class-Path: {' '.join(urls)}"
    jar = folder / f"{hashlib.sha256(line.encode()).hexdigest()[:16]}.jar"
    if not jar.exists():
        pieces = (line[at : at + _MANIFEST_LINE_LENGTH] for at in range(0, len(line), _MANIFEST_LINE_LENGTH))
        with zipfile.ZipFile(jar, "w") as archive:
            archive.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n" + "\n ".join(pieces) + "\n")
    return jar
