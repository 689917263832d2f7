"""Tells Maven or Gradle to run some tests. A row brings its whole method, and a display name its whole class."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from fltool.domain.evidence import Invocation
from fltool.execution.tools import Tool, tool_of, tools_in
from fltool.inputs.results.naming import method_of
from fltool.project.layout import list_folder, text_of

_CLASS_NAME = re.compile(r"[\w$]+(?:\.[\w$]+)*")
_CLASS_IN_ID = re.compile(r"\[(?:suite|class|runner|spec):([\w.$]+)\]")
_REPORT_OF_A_CLASS = re.compile(r"TEST-([\w.]+)(?:[$-].*)?\.xml")
_PROFILES = re.compile(r"(?<!\S)(?:-P|--activate-profiles[= ]) ?([\w.,!+-]+)(?!\S)")
_PROGRAMS = {Tool.MAVEN: ("mvn", "mvnw"), Tool.GRADLE: ("gradle", "gradlew")}
# cmd.exe takes 8,191 characters.
_LONGEST_PATTERN = 3000


def tool_that_ran(tests: Sequence[Invocation], root: Path, command: Sequence[str] = ()) -> Tool:
    if command and (tool := tool_of(command)):
        return tool
    tools = tools_in(root)
    return Tool.GRADLE if Tool.GRADLE in tools and (len(tools) == 1 or _gradle_task(tests[0], root)) else Tool.MAVEN


def command_for(tests: Sequence[Invocation], root: Path, command: Sequence[str] = ()) -> list[str]:
    """The shortest command that runs them. Empty if there are none, or the root has no build."""
    if not tests or not tools_in(root):
        return []
    tool = tool_that_ran(tests, root, command)
    installed, wrapper = _PROGRAMS[tool]
    chosen = profile_options(command) if tool is Tool.MAVEN else []
    return [
        f"./{wrapper}" if (root / wrapper).is_file() else installed,
        *selecting_arguments(tool, tests, root),
        *chosen,
    ]


def profile_options(command: Sequence[str]) -> list[str]:
    """The Maven profiles that a command names, as one option or none."""
    profiles = _PROFILES.findall(" ".join(word for word in command if not word.startswith("-D")))
    return [f"-P{','.join(profiles)}"] if profiles else []


def selecting_arguments(tool: Tool, tests: Sequence[Invocation], root: Path) -> list[str]:
    """The goal or tasks, and the options, that build and run these tests. `root` has the reports of their build."""
    return _maven_arguments(tests, root) if tool is Tool.MAVEN else _gradle_arguments(tests, root)


def _maven_arguments(tests: Sequence[Invocation], root: Path) -> list[str]:
    integration = [test for test in tests if _is_reported(test, root / test.module / "target/failsafe-reports")]
    unit = [test for test in tests if test not in integration]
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
    by_task = defaultdict(list)
    for test in tests:
        project = f":{test.module.replace('/', ':')}" if test.module else ""
        by_task[f"{project}:{_gradle_task(test, root) or 'test'}"].append(test)
    arguments = []
    for task, its_tests in by_task.items():
        arguments.append(task)
        for owner, methods in _methods_by_class(its_tests, root).items():
            for pattern in [f"{owner}.{method}" for method in methods] or [owner]:
                arguments += ["--tests", pattern]
    return arguments


def _gradle_task(test: Invocation, root: Path) -> str:
    tasks = (Path(entry) for entry in list_folder(root / test.module / "build/test-results"))
    return next((task.name for task in sorted(tasks) if _is_reported(test, task)), "")


def _is_reported(test: Invocation, folder: Path) -> bool:
    if test.source.suffix == ".xml":
        return test.source.parent.resolve() == folder.resolve()
    return any((folder / f"TEST-{name}.xml").is_file() for name in (_class_of(test), _class_of(test).partition("$")[0]))


def _surefire_pattern(tests: Sequence[Invocation], root: Path) -> str:
    """Too many methods give way to their classes, and too many classes to the first of them."""
    methods = _methods_by_class(tests, root)
    # JUnit 4 has a row's label in its method's name.
    rows = {method_of(test.label) for test in tests if "[" in test.label}
    exact = ",".join(
        f"{owner}#{'+'.join(f'{name}+{name}[*]' if name in rows else name for name in names)}" if names else owner
        for owner, names in methods.items()
    )
    if len(exact) <= _LONGEST_PATTERN:
        return exact or "NoTestHasThisName"
    return f"{','.join(methods)},"[:_LONGEST_PATTERN].rpartition(",")[0]


def _methods_by_class(tests: Iterable[Invocation], root: Path) -> dict[str, list[str]]:
    """No methods stand for all. A nested class goes with its outer one, as it may be inherited from another."""
    methods = defaultdict(list)
    source_of = cache(lambda module, owner: _source_of(root / module, owner))
    for test in tests:
        owner, method = _class_of(test), method_of(test.label)
        # A label may also be a display name, the name of a field, or a word such as `initializationError`.
        is_method = method.isidentifier() and re.search(rf"\b{method}\s*\(", source_of(test.module, owner))
        methods[owner.partition("$")[0]].append(method if is_method and owner == test.owner else "")
    return {owner: sorted(set(names)) if all(names) else [] for owner, names in methods.items() if owner}


def _source_of(module: Path, owner: str) -> str:
    files = module.glob(f"src/*/*/{owner.replace('.', '/')}.*") if owner else ()
    return "".join(text_of(file.parent, file.name) for file in files)


def _class_of(test: Invocation) -> str:
    """The class through which the build tool reaches the test, such as the suite of a Cucumber scenario."""
    if found := _CLASS_IN_ID.search(test.unique_id):
        return found[1]
    if "." in test.owner and _CLASS_NAME.fullmatch(test.owner):
        return test.owner
    return reporting_class(test) or (test.owner if _CLASS_NAME.fullmatch(test.owner) else "")


def reporting_class(test: Invocation) -> str:
    """The outermost class that its report is named after, if any."""
    return found[1] if (found := _REPORT_OF_A_CLASS.fullmatch(test.source.name)) else ""
