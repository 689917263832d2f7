"""`fltool doctor`: what fltool finds here, the level of evidence that gives, and how to reach the next."""

import argparse
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from fltool.domain.evidence import Evidence, Level
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.execution.tools import Tool, launcher, tool_for
from fltool.inputs.coverage.jacoco_exec import find_java, has_test_sessions
from fltool.inputs.discovery import COVERAGE, RESULTS, discover, usual_files
from fltool.inputs.dropped_jacoco import note_dropped_jacoco
from fltool.inputs.formats import Format
from fltool.inputs.gather import gather
from fltool.inputs.notes import Notes
from fltool.project.git import git
from fltool.project.layout import Layout, survey

_OLDEST_JAVA = 8
_MEANING = {
    Level.RECORDED: "the lines of every test, with steps for the failing ones",
    Level.PER_TEST: "the lines of every test",
    Level.RERUN: "the lines and steps of the failing tests",
    Level.MERGED: "test results, and the lines that any test ran",
    Level.RESULTS: "test names, messages and stack traces",
    Level.ISSUE: "no test results, so only the text of an --issue",
}
_SETTINGS_FILES = ("pom.xml", "build.gradle", "build.gradle.kts", "src/test/resources/junit-platform.properties")
_OBSTACLES = {
    r"parallel\.enabled\W+true|<parallel>\s*(?!none|false)\w": messages.MAY_RUN_IN_PARALLEL,
    r"<(?:maven\.compiler\.)?debug>\s*false|options\.debug\s*=\s*false|-g:none": messages.MAY_LACK_LINE_NUMBERS,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--root", type=Path, default=Path(), metavar="DIR", help="the top folder of the project")


def execute(arguments: argparse.Namespace) -> int:
    layout = survey(arguments.root)
    for label, text in _findings(layout):
        print(f"{label:<10}{''.join(letter if letter.isprintable() else ' ' for letter in text)}")
    return 0


def _findings(layout: Layout) -> Iterator[tuple[str, str]]:
    sources = layout.sources
    yield "Sources", f"Java files: {len(sources.main):,} production, {len(sources.test):,} test"
    if not sources.main:
        yield "Next", "Give --root the top folder of a Java project."
        return
    build, command = _build(layout)
    yield "Build", build
    yield "Java", _java()
    yield "History", _history(sources.root)
    reports = _reports(layout)
    for kind, paths in reports.items():
        names = Notes(sources.root).names(paths if len(paths) == 1 else (path.parent for path in paths))
        yield "Found", f"{kind.value}: {names}"
    try:
        evidence = gather(sources.root)
    except FltoolError as error:
        evidence = Evidence(sources, notes=(str(error),))
    if results := evidence.results:
        yield "Tests", f"{len(results.failures):,} failed, {len(results.flaky):,} flaky, {len(results.passed):,} passed"
    for note in dict.fromkeys((*(results.crashes if results else ()), *evidence.notes, *_obstacles(layout))):
        yield "Warning", note
    is_green = results is not None and not results.failures and not results.crashes
    level = _level_once_red(reports) if is_green else evidence.level
    yield "Level", f"{level}{', once a test fails' if is_green else ''}: {_MEANING[level]}"
    yield "Next", _next_step(level, command, can_rerun=bool(evidence.failures))


def _build(layout: Layout) -> tuple[str, str]:
    """A description, and the command that runs the tests if there is one."""
    try:
        tool = tool_for(layout)
    except FltoolError:
        return "neither Maven nor Gradle; `fltool run --every-jvm` takes any command that starts a test JVM", ""
    try:
        program = Path(launcher(tool, layout.sources.root)[-1])
    except FltoolError as error:
        return f"{tool.value}, but {error.problem}", "mvn test" if tool is Tool.MAVEN else "gradle test"
    shown = f"./{program.name}" if program.is_absolute() else program.name
    return f"{tool.value}, through {shown}", f"{shown} test"


def _java() -> str:
    java = find_java()
    if java is None:
        return "not found; the build needs it, and so does reading jacoco.exec"
    answer = subprocess.run([java, "-version"], capture_output=True, text=True, errors="replace").stderr
    version = re.search(r'version "((?:1\.)?(\d+)[^"]*)"', answer)
    if version is None:
        return f"{java} does not start"
    return version[1] + (f"; the recorder needs {_OLDEST_JAVA} or later" if int(version[2]) < _OLDEST_JAVA else "")


def _history(root: Path) -> str:
    shallow = git(root, "rev-parse", "--is-shallow-repository")
    if shallow is None:
        return "no git repository, so neither the change nor earlier fixes can be used"
    return "a shallow clone; fetch it whole to use earlier fixes" if shallow.strip() == "true" else "git"


def _reports(layout: Layout) -> dict[Format, list[Path]]:
    files = usual_files(layout)
    by_format = defaultdict(list)
    for wanted in (RESULTS, COVERAGE):
        for report in discover(files, wanted, Notes(layout.sources.root)).reports:
            by_format[report.format].append(report.path)
    return by_format


def _level_once_red(reports: dict[Format, list[Path]]) -> Level:
    """The coverage of a green build is never read, so this goes by the kinds of file."""
    if Format.RECORDING in reports:
        return Level.RECORDED
    by_session = any(map(has_test_sessions, reports.get(Format.JACOCO_EXEC, ())))
    if by_session or Format.GZOLTAR_MATRIX in reports or Format.TEAMSCALE in reports:
        return Level.PER_TEST
    return Level.MERGED if reports.keys() & COVERAGE.formats else Level.RESULTS


def _obstacles(layout: Layout) -> tuple[str, ...]:
    """Settings that limit coverage. Profiles and parent builds are not worked out, so these are hints."""
    notes = Notes(layout.sources.root)
    paths = (layout.sources.root / module / name for module in layout.modules for name in _SETTINGS_FILES)
    settings = {path: path.read_text(encoding="utf-8", errors="replace") for path in paths if path.is_file()}
    for pattern, message in _OBSTACLES.items():
        if where := notes.names(path for path, text in settings.items() if re.search(pattern, text)):
            notes.say(message, where)
    note_dropped_jacoco(layout, notes)
    return notes.all()


def _next_step(level: Level, command: str, *, can_rerun: bool) -> str:
    record = f"`fltool run -- {command or 'YOUR TEST COMMAND'}`"
    if level is Level.RECORDED:
        return f"This is the best level. Keep building with {record}."
    if can_rerun and command and level is not Level.PER_TEST:
        return f"`fltool localize --rerun` gives level rerun now, and {record} gives level recorded."
    return f"{record} gives level recorded, with no change to the build files."
