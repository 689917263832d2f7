"""Reads jacoco.exec. Its probes mean nothing without the class files, so JaCoCo's own analysis runs on those.

The converter in the recorder's jar prints tab-separated lines. Classes and patterns are numbered from 0 as they come.

    class NAME SOURCE FOLDER LINES    pattern CLASS LINES    session ID TIME    ran PATTERN
    mismatch NAME    unreadable FILE    truncated FILE    damaged FILE REASON
"""

import os
import re
import shutil
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from fltool.domain import limits
from fltool.domain.evidence import Evidence, Level, Sources
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs.coverage.matrix import MERGED, CoverageBuilder
from fltool.inputs.notes import Notes, some_of
from fltool.inputs.results.naming import from_unique_id, qualified
from fltool.project.layout import Resolver, list_folder
from fltool.storage import shipped

# Every dump starts with the file's header, then a session: its tag, and the length and text of its name.
_SESSION = re.compile(rb"\x01\xc0\xc0\x10\x07\x10(..)", re.DOTALL)
_CLASS = r"(?P<owner>(?:[\w$]+[./])*[\w$]*[A-Z][\w$]*)"
_TEST_NAMES = [
    re.compile(rf"{_CLASS}(?:#|::| )(?P<name>\S.*)"),
    re.compile(rf"(?P<name>[^(]+)\({_CLASS}\)"),
    re.compile(r"(?P<owner>(?:[\w$]+[./])*[A-Z][\w$]*)[./](?P<name>[a-z][\w$]*(?:[(\[].*)?)"),
]
_CLASS_FOLDERS = ("target/classes", "build/classes/java/main", "build/classes/main", "bin/main")
_PLAIN_CLASS_FOLDERS = ("build/classes", "classes", "bin", "out")


def read_exec(paths: Iterable[Path], sources: Sources) -> Evidence:
    """Coverage is `per-test` if most sessions are named after tests, and else `merged`."""
    paths = list(paths)
    notes = Notes(sources.root)
    builder = CoverageBuilder(sources)
    resolver = Resolver(sources)
    classes: list[dict[str, int]] = []
    patterns: list[NDArray[np.int32]] = []
    sessions: dict[str, set[int]] = defaultdict(set)
    session = sessions[""]
    named = defaultdict(list)
    for kind, *fields in _convert(paths, sources):
        if kind == "ran":
            session.add(int(fields[0]))
        elif kind == "pattern":
            ids = classes[int(fields[0])]
            patterns.append(np.array([ids[line] for line in fields[1].split()] if ids else [], dtype=np.int32))
        elif kind == "session":
            session = sessions[fields[0]]
        elif kind == "class":
            name, file_name, folder, lines = fields
            path = resolver.find_class(name, file_name, Path(folder))
            numbers = lines.split() if path else []
            classes.append(dict(zip(numbers, builder.add_lines(path or "", map(int, numbers)).tolist(), strict=True)))
        elif kind == "damaged":
            raise messages.DAMAGED_EXEC.error(fields[0], reason=fields[1].rstrip("."))
        else:
            named[kind].append(fields[0])
    _note_problems(named, paths, notes)
    if not any(map(len, patterns)):
        raise _nothing_matches(paths[0], named["mismatch"])
    level = _add_runs(builder, {name: ran for name, ran in sessions.items() if ran}, patterns)
    return Evidence(sources, coverage=builder.build(level), notes=notes.all())


def has_test_sessions(path: Path) -> bool:
    """Whether `read_exec` would give `per-test`, judged from the start of the file and without a JVM."""
    with path.open("rb") as file:
        start = file.read(4 * limits.MB)
    names = {start[found.end() : found.end() + int.from_bytes(found[1])] for found in _SESSION.finditer(start)}
    return _mostly_tests([name.decode(errors="replace") for name in names if name])


def find_java() -> str | None:
    home = os.environ.get("JAVA_HOME")
    return (home and shutil.which("java", path=Path(home, "bin"))) or shutil.which("java")


def _add_runs(builder: CoverageBuilder, sessions: dict[str, set[int]], patterns: Sequence[NDArray[np.int32]]) -> Level:
    per_test = _mostly_tests(list(sessions))
    runs: dict[str, set[int]] = defaultdict(set)
    for name, ran in sessions.items():
        # Listeners dump what runs between tests under some other name.
        if test := _test_named(name) if per_test else MERGED:
            runs[test] |= ran
    for test, ran in runs.items():
        builder.add_run(test, np.concatenate([patterns[pattern] for pattern in ran]))
    return Level.PER_TEST if per_test else Level.MERGED


def _mostly_tests(sessions: Sequence[str]) -> bool:
    tests = sum(bool(_test_named(name)) for name in sessions)
    return tests > 1 and 2 * tests > len(sessions)


def _test_named(session: str) -> str:
    """`a.CTest#adds`, `a.CTest adds`, `a.CTest.adds`, `adds(a.CTest)`, or a JUnit unique id."""
    if session.startswith("[engine:"):
        return from_unique_id(session)
    for pattern in _TEST_NAMES:
        if found := pattern.fullmatch(session):
            return qualified(found["owner"].replace("/", "."), found["name"])
    return ""


def _convert(paths: Sequence[Path], sources: Sources) -> Iterator[list[str]]:
    for path in paths:
        limits.check_size(path, limits.STREAMED_FILE_BYTES)
    java = find_java()
    if java is None:
        raise messages.NO_JAVA.error(paths[0])
    folders = _class_folders(sources)
    if not folders:
        raise messages.NO_CLASS_FILES.error(paths[0])
    request = [f"classes\t{folder}" for folder in folders] + [f"exec\t{path.absolute()}" for path in paths]
    jar = shipped("jars") / "fltool-recorder.jar"
    done = subprocess.run(
        [java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", str(jar), "fltool.recorder.exec.ExecConverter"],
        input="\n".join(request).encode(errors="replace"),
        capture_output=True,
        env={name: value for name, value in os.environ.items() if name != "JAVA_TOOL_OPTIONS"},
    )
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise messages.JAVA_FAILED.error(paths[0], reason=reason)
    return (line.split("\t") for line in done.stdout.decode(errors="replace").split("\n") if "\t" in line)


def _class_folders(sources: Sources) -> list[Path]:
    """The production classes of every folder that has sources below it."""
    above = {parent for folder in {Path(path).parent for path in sources.main} for parent in (folder, *folder.parents)}
    folders = []
    for module in sorted(sources.root.absolute() / folder for folder in above):
        outputs = {entry.name for entry in list_folder(module)}
        for names in (_CLASS_FOLDERS, _PLAIN_CLASS_FOLDERS):
            if found := [module / name for name in names if name.split("/")[0] in outputs and (module / name).is_dir()]:
                folders += found
                break
    return folders


def _note_problems(named: dict[str, list[str]], paths: Sequence[Path], notes: Notes) -> None:
    if mismatched := named["mismatch"]:
        notes.say(messages.SOME_CLASSES_DIFFER, notes.names(paths), classes=_class_names(mismatched))
    if unreadable := named["unreadable"]:
        notes.say(messages.CANNOT_ANALYZE, notes.names(map(Path, unreadable)))
    if truncated := named["truncated"]:
        notes.say(messages.EXEC_CUT_SHORT, notes.names(map(Path, truncated)))


def _nothing_matches(path: Path, mismatched: list[str]) -> FltoolError:
    if mismatched:
        return messages.ALL_CLASSES_DIFFER.error(path, classes=_class_names(mismatched))
    return messages.COVERS_NO_LINE.error(path)


def _class_names(internal_names: list[str]) -> str:
    return some_of(name.replace("/", ".") for name in internal_names)
