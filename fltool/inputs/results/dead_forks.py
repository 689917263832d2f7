"""Signs that a test JVM died. Neither Surefire nor Gradle says so in its XML: the remaining reports are all green."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fltool.errors import reading as messages
from fltool.inputs.notes import Notes, some_of
from fltool.inputs.results.suite import Suite
from fltool.project.layout import Layout, text_of

_SEARCHED_BYTES = 16_000_000
_LAST_WORDS = re.compile(
    rb"A fatal error has been detected|There is insufficient memory|OutOfMemoryError|Killing self fork|"
    rb"terminated without properly saying goodbye|finished with non-zero exit value"
)
_RUN_BY_SUREFIRE = re.compile(r"(?:^|(.*)/)src/test/java/((?:.*/)?(?:Test\w*|\w*(?:Test|Tests|TestCase)))\.java")
_HOLDS_TESTS = re.compile(r"^[ \t]*+@(?:[\w.]*\.)?(?:Test|ParameterizedTest)\b|\bextends TestCase\b", re.MULTILINE)
_NOT_ALWAYS_RUN = re.compile(r"\babstract\s++class\b|@(?:Tag|Category|Ignore|Disabled)|\b(?:enabled|groups)\s*+=")
_SUREFIRE_SETTINGS = re.compile(r"<artifactId>maven-surefire-plugin<.*?</plugin>", re.DOTALL)
_SELECTS_TESTS = re.compile(r"<(?:include|exclude|groups|suiteXmlFile|skip|test>)")
_SKIPS_TESTS = re.compile(r"<(?:skipTests|maven\.test\.skip)>\s*+true")


def dead_forks(files: Sequence[Path], run_start: float, notes: Notes) -> Iterator[str]:
    """`files` lie in or beside the report folders. Those from before `run_start` are of an earlier run."""
    for path in files:
        with suppress(OSError):
            if _shows_death(path) and path.stat().st_mtime >= run_start:
                yield messages.SHOWS_DEAD_JVM.note(notes.name(path))


def _shows_death(path: Path) -> bool:
    name = path.name
    if name.endswith((".dump", ".dumpstream")) or name == "results-generic.bin":
        with path.open("rb") as file:
            return _LAST_WORDS.search(file.read(_SEARCHED_BYTES)) is not None
    if name == "output.bin" and path.parent.name == "binary":
        # Gradle 8 writes its results only when every worker has ended well.
        return not path.with_name("results.bin").exists()
    if name.endswith(".exec"):
        # JaCoCo creates its file at the start, and fills it when the JVM shuts down.
        return path.stat().st_size == 0
    return name.startswith("hs_err_pid")


def unreported_tests(layout: Layout, suites: Sequence[Suite], notes: Notes) -> Iterator[str]:
    """`System.exit` in a Surefire fork leaves no sign but this: a compiled test class that has no report."""
    if any(suite.is_selection for suite in suites):
        return
    root = layout.sources.root
    reported = {owner.partition("$")[0] for suite in suites for owner in suite.classes}
    missing = defaultdict(list)
    for path in layout.sources.test:
        match = _RUN_BY_SUREFIRE.fullmatch(path)
        if not match or (name := match[2].replace("/", ".")) in reported:
            continue
        module = root / (match[1] or "")
        if (module / "target/test-classes" / f"{match[2]}.class").exists() and _always_runs(text_of(root, path)):
            missing[module].append(name)
    for module, names in missing.items():
        folder = module / "target/surefire-reports"
        if folder.is_dir() and not _selects_tests(module, root):
            yield messages.NO_REPORT_FOR.note(notes.name(folder), classes=some_of(names))


def _always_runs(source: str) -> bool:
    return bool(_HOLDS_TESTS.search(source)) and not _NOT_ALWAYS_RUN.search(source)


def _selects_tests(module: Path, root: Path) -> bool:
    for folder in (module, *module.parents):
        pom = text_of(folder, "pom.xml") if folder.is_relative_to(root) else ""
        if _SKIPS_TESTS.search(pom) or any(map(_SELECTS_TESTS.search, _SUREFIRE_SETTINGS.findall(pom))):
            return True
    return False
