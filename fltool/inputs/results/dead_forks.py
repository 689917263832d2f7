"""Signs that a test JVM died. Neither Surefire nor Gradle says so in its XML: the remaining reports are all green."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from fltool.errors import reading as messages
from fltool.inputs.notes import Notes, some_of
from fltool.inputs.results.stack_trace import as_written, find_frames
from fltool.inputs.results.suite import SUREFIRE_STAMP, Suite
from fltool.inputs.results.surefire_selection import SurefireSelection
from fltool.project.layout import Layout, Resolver, text_of

_SEARCHED_BYTES = 16_000_000
_LAST_WORDS = re.compile(
    rb"A fatal error has been detected|There is insufficient memory|OutOfMemoryError|Killing self fork|"
    rb"terminated without properly saying goodbye|finished with non-zero exit value|"
    rb"\n\s+at org\.apache\.maven\.surefire\.booter\.ForkedBooter\.runSuitesInProcess"
)
_THREAD_DUMP = b"Thread dump for process"
# Surefire also dumps the threads of a JVM that is slow to exit after its last test, and the build passes.
_SLOW_TO_EXIT = b"after System.exit(0)"


def dead_forks(
    files: Sequence[Path], suites: Sequence[Suite], run_start: float, layout: Layout, notes: Notes
) -> Iterator[str]:
    """`files` lie in or beside the report folders. Those from before `run_start` are of an earlier run."""
    last_stamp = {suite.path.parent: suite.stamp for suite in sorted(suites, key=lambda suite: suite.stamp)}
    for path in files:
        stamp = SUREFIRE_STAMP.match(path.name)
        if stamp and stamp[0] < last_stamp.get(path.parent, ""):
            continue
        with suppress(OSError):
            if _shows_death(path) and path.stat().st_mtime >= run_start:
                place = _where_it_hung(path, layout)
                message = messages.STOPPED_IN if place else messages.SHOWS_DEAD_JVM
                yield message.note(notes.name(path), place=place)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_SEARCHED_BYTES)


def _shows_death(path: Path) -> bool:
    name = path.name
    if name.endswith((".dump", ".dumpstream")) or name == "results-generic.bin":
        dump = _start_of(path)
        return bool(_LAST_WORDS.search(dump)) or (_THREAD_DUMP in dump and _SLOW_TO_EXIT not in dump)
    if name == "output.bin" and path.parent.name == "binary":
        # Gradle 8 writes its results only when every worker has ended well.
        return not path.with_name("results.bin").exists()
    if name.endswith(".exec"):
        # JaCoCo creates its file at the start, and fills it when the JVM shuts down.
        return path.stat().st_size == 0
    return name.startswith("hs_err_pid")


def _where_it_hung(path: Path, layout: Layout) -> str:
    """The innermost and the outermost project frame of the first thread that was running a test."""
    dump = _start_of(path).partition(_THREAD_DUMP)[2] if path.suffix == ".dump" else b""
    resolver, tests = Resolver(layout.sources), set(layout.sources.test)
    for thread in dump.decode(errors="replace").split('\n"'):
        own = [frame for frame in find_frames(thread) if resolver.find_frame(frame)]
        if any(resolver.find_frame(frame) in tests for frame in own):
            return ", called from ".join(f"`{as_written(frame)}`" for frame in dict.fromkeys((own[0], own[-1])))
    return ""


def unreported_tests(layout: Layout, modules: Iterable[str], suites: Sequence[Suite], notes: Notes) -> Iterator[str]:
    """`System.exit` in a Surefire fork leaves no sign but this: a compiled test class that the last run did not report.

    `modules` are those that the run reached.
    """
    root = layout.sources.root
    last_stamp = {suite.path.parent: suite.stamp for suite in sorted(suites, key=lambda suite: suite.stamp)}
    current = [suite for suite in suites if suite.stamp == last_stamp[suite.path.parent]]
    if any(suite.is_selection for suite in current):
        return
    reported = {owner.partition("$")[0] for suite in current for owner in (suite.runner, *suite.classes)}
    unreported = defaultdict(list)
    for path in layout.sources.test:
        module, is_usual, file = f"/{path}".partition("/src/test/java/")
        name = file.removesuffix(".java").replace("/", ".")
        if is_usual and name not in reported:
            unreported[module.lstrip("/")].append((path, name))
    for module in sorted(unreported.keys() & modules):
        selection = SurefireSelection(root, module)
        missing = []
        for path, name in unreported[module]:
            class_file = root / module / "target/test-classes" / f"{name.replace('.', '/')}.class"
            is_due = selection.includes(name) and class_file.exists()
            if is_due and selection.has_tests_to_run(text_of(root, path)):
                missing.append(name)
        if missing:
            folder = notes.name(root / module / "target/surefire-reports")
            yield messages.NO_REPORT_FOR.note(folder, classes=some_of(missing))
