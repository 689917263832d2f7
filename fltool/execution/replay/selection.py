"""Tells Maven or Gradle to run some tests. A row brings its whole method, and a display name its whole class."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from fltool.domain.evidence import Invocation
from fltool.execution.replay import places
from fltool.execution.tools import Tool, tool_of, tools_in
from fltool.inputs.results.naming import method_of
from fltool.project.layout import text_of

_UNKNOWN_CLASS = "*Test*"
_RENAMES_PROJECTS = re.compile(r"\.projectDir\s*=|(?<!rootProject)\.name\s*=")
_PROFILES = re.compile(r"(?<!\S)(?:-P|--activate-profiles[= ]) ?([\w.,!+-]+)(?!\S)")
_PROGRAMS = {Tool.MAVEN: ("mvn", "mvnw"), Tool.GRADLE: ("gradle", "gradlew")}
# cmd.exe takes 8,191 characters.
_LONGEST_PATTERN = 3000


def tool_that_ran(tests: Sequence[Invocation], root: Path, command: Sequence[str] = ()) -> Tool:
    if command and (tool := tool_of(command)):
        return tool
    tools = tools_in(root)
    is_gradles = tools == [Tool.GRADLE] or any(map(_gradle_task, places.with_their_reports(tests[:1], root)))
    return Tool.GRADLE if is_gradles else Tool.MAVEN


def command_for(tests: Sequence[Invocation], root: Path, command: Sequence[str] = ()) -> list[str]:
    """The shortest command that runs them. Empty if there are none, or the root has no build."""
    if not tests or not tools_in(root):
        return []
    tool = tool_that_ran(tests, root, command)
    installed, wrapper = _PROGRAMS[tool]
    has_wrapper = (root / wrapper).is_file() and tuple(command[:1]) != (installed,)
    chosen = profile_options(command) if tool is Tool.MAVEN else []
    return [
        f"./{wrapper}" if has_wrapper else installed,
        *selecting_arguments(tool, tests, root),
        *chosen,
    ]


def profile_options(command: Sequence[str]) -> list[str]:
    """The Maven profiles that a command names, as one option or none."""
    profiles = _PROFILES.findall(" ".join(word for word in command if not word.startswith("-D")))
    return [f"-P{','.join(profiles)}"] if profiles else []


def selecting_arguments(tool: Tool, tests: Sequence[Invocation], root: Path) -> list[str]:
    """The goal or tasks, and the options, that build and run these tests. `root` has the reports of their build."""
    tests = places.with_their_reports(tests, root)
    return _maven_arguments(tests, root) if tool is Tool.MAVEN else _gradle_arguments(tests, root)


def _maven_arguments(tests: Sequence[Invocation], root: Path) -> list[str]:
    integration = [test for test in tests if test.source.parent.name == "failsafe-reports"]
    unit = [test for test in tests if test.source.parent.name != "failsafe-reports"]
    arguments = ["verify" if integration else "test", f"-Dtest={_surefire_pattern(unit, root)}"]
    if integration:
        arguments.append(f"-Dit.test={_surefire_pattern(integration, root)}")
    modules = sorted({test.module or "." for test in tests})
    if modules != ["."]:
        arguments += ["-pl", ",".join(modules), "-am"]
    if modules != ["."] or not unit:
        # Surefire 2 goes by the second name.
        arguments += ["-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"]
    if modules != ["."] and integration:
        arguments += ["-Dfailsafe.failIfNoSpecifiedTests=false", "-Dit.failIfNoSpecifiedTests=false"]
    return arguments


def _gradle_arguments(tests: Sequence[Invocation], root: Path) -> list[str]:
    modules = {test.module for test in tests}
    settings = text_of(root, "settings.gradle") + text_of(root, "settings.gradle.kts")
    # Where projects are not named after their folders, only the folder is known.
    by_folder = len(modules) == 1 and modules != {""} and bool(_RENAMES_PROJECTS.search(settings))
    by_task = defaultdict(list)
    for test in tests:
        project = f":{test.module.replace('/', ':')}:" if test.module else ":"
        by_task[("" if by_folder else project) + (_gradle_task(test) or "test")].append(test)
    arguments = ["-p", *modules] if by_folder else []
    for task, its_tests in by_task.items():
        arguments.append(task)
        classes = _methods_by_class(its_tests, root)
        for owner, methods in () if _UNKNOWN_CLASS in classes else classes.items():
            for pattern in [f"{owner}.{method}" for method in methods] or [owner]:
                arguments += ["--tests", pattern]
    return arguments


def _gradle_task(test: Invocation) -> str:
    return test.source.parent.name if test.source.parent.parent.name == "test-results" else ""


def _surefire_pattern(tests: Sequence[Invocation], root: Path) -> str:
    """Too many methods give way to their classes, and too many classes to the first of them."""
    classes = _methods_by_class(tests, root)
    # Surefire 2.19 finds nothing by a name with a package. A namesake in another package only runs as well.
    methods = [(owner.rpartition(".")[2], names) for owner, names in classes.items()]
    # JUnit 4 has a row's label in its method's name, where JUnit 5 has it after the parameter types.
    rows = {method_of(test.label) for test in tests if test.label.startswith(f"{method_of(test.label)}[")}
    exact = ",".join(
        f"{owner}#{'+'.join(f'{name}+{name}[*]' if name in rows else name for name in names)}" if names else owner
        for owner, names in methods
    )
    if len(exact) <= _LONGEST_PATTERN:
        return exact or "NoTestHasThisName"
    return f"{','.join(owner for owner, _ in methods)},"[:_LONGEST_PATTERN].rpartition(",")[0]


def _methods_by_class(tests: Iterable[Invocation], root: Path) -> dict[str, list[str]]:
    """No methods stand for all. A nested class goes with its outer one, as it may be inherited from another."""
    methods = defaultdict(list)
    source_of = cache(lambda module, owner: places.source_of(owner, root / module))
    for test in tests:
        owner, method = places.entry_class(test, root) or _UNKNOWN_CLASS, method_of(test.label)
        # A label may also be a display name, the name of a field, or a word such as `initializationError`.
        may_be_method = owner == test.owner and "$" not in owner and method.isidentifier()
        is_method = may_be_method and re.search(rf"\b{method}\s*\(", source_of(test.module, owner))
        methods[owner.partition("$")[0]].append(method if is_method else "")
    return {owner: sorted(set(names)) if all(names) else [] for owner, names in methods.items()}
