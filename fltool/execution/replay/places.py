"""Where a build tool keeps a test: its class, its module and its report."""

import re
from collections.abc import Iterable
from pathlib import Path

from fltool.domain.evidence import Invocation
from fltool.project.layout import survey, text_of

_CLASS_NAME = re.compile(r"(?:[\w$]+\.)*[A-Z][\w$]*")
_CLASS_IN_ID = re.compile(r"\[(?:suite|class|runner|spec):([\w.$]+)\]")
_REPORT_OF_A_CLASS = re.compile(r"TEST-([\w.]+)(?:[$-].*)?\.xml")
_REPORT_FOLDERS = ("target/failsafe-reports", "target/surefire-reports", "build/test-results/*")


def reporting_class(test: Invocation) -> str:
    """The outermost class that its report is named after, if any."""
    return found[1] if (found := _REPORT_OF_A_CLASS.fullmatch(test.source.name)) else ""


def entry_class(test: Invocation, root: Path) -> str:
    """The class through which the build tool reaches the test, such as the suite of a scenario. Empty if unknown."""
    if found := _CLASS_IN_ID.search(test.unique_id):
        return found[1]
    names = (name for name in (test.owner, reporting_class(test)) if _CLASS_NAME.fullmatch(name))
    return next((name for name in names if "." in name or source_of(name, root / test.module)), "")


def source_of(class_name: str, module: Path) -> str:
    """In any language. Empty if it is not in a usual place."""
    files = module.glob(f"src/*/*/{class_name.partition('$')[0].replace('.', '/')}.*") if class_name else ()
    return "".join(text_of(file.parent, file.name) for file in files)


def with_their_reports(tests: Iterable[Invocation], root: Path) -> list[Invocation]:
    """Where a recorded test also has a report, that becomes its `source`, and tells its module.

    A recording knows only the working folder, which Gradle lets a build put anywhere.
    """
    modules: tuple[str, ...] = ()
    found = []
    for test in tests:
        if test.source.suffix != ".xml":
            test = _in_a_module(test, [test.module], root)
        if test.source.suffix != ".xml":
            modules = modules or survey(root).modules
            test = _in_a_module(test, modules, root)
        found.append(test)
    return found


def _in_a_module(test: Invocation, modules: Iterable[str], root: Path) -> Invocation:
    name = entry_class(test, root)
    patterns = [f"{folder}/TEST-{each}.xml" for each in (name, name.partition("$")[0]) for folder in _REPORT_FOLDERS]
    reports = ((module, path) for module in modules for pattern in patterns for path in (root / module).glob(pattern))
    module, report = next(reports, (test.module, test.source))
    return test._replace(module=module, source=report)
