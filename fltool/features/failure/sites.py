"""Where in the code each failure happened: its frames, its test method, and the statements that fed the failing one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fltool.domain.evidence import Failure, Frame
from fltool.features.code.codebase import Codebase
from fltool.features.columns import Integers
from fltool.project.java.code_lines import without_comments
from fltool.project.java.tables import Kind

MOST_SITES = 16
NAME = re.compile(r"[\w$]*")
STRING = re.compile(r'"(?:\\.|[^"\\\n])*+"')
VARIABLE = re.compile(r"(?<![\w.$])[a-z_][\w$]*+(?!\s*\()")
ASSERTION = re.compile(r"\b(?:assert|verify|check|expect|fail)\w*\s*\(")
NOT_VARIABLES = frozenset(
    {"new", "null", "true", "false", "this", "final", "int", "long", "double", "float", "byte", "char", "boolean"}
    | {"var", "for", "if", "try", "return", "class", "java", "org", "com"}
)
_CONTEXT_FAILED = ("Failed to load ApplicationContext", "ApplicationContext failure threshold")
_GROUPED_ASSERTIONS = re.compile(r"\s*+(?:\w++\.)*+assertAll\s*+\(")
SIMPLE_KINDS = (Kind.EXPRESSION, Kind.DECLARATION, Kind.ASSERT, Kind.RETURN, Kind.THROW)


class Place(NamedTuple):
    """A frame in the project. `depth` counts the production frames above it in its own throwable."""

    method: int
    slot: int
    depth: int


class TestStatement(NamedTuple):
    """`first` and `last` are line slots. A statement `feeds` the failing one if they share variables, transitively."""

    first: int
    last: int
    text: str
    asserts: bool
    feeds: bool


@dataclass(frozen=True)
class Site:
    """`stack` and `test_stack` hold production and test frames, innermost first, the deepest cause's leading.

    `statements` are the test method's, up to and with the failing one. `test_method` is -1 if it was not found.
    `title` is the test's name without its parameters.
    """

    failure: Failure
    stack: list[Place]
    test_stack: list[Place]
    test_file: int
    test_method: int
    statements: list[TestStatement]
    title: str

    @property
    def test_name(self) -> str:
        return self.failure.test.partition("::")[2]

    @property
    def class_name(self) -> str:
        return self.failure.test.partition("::")[0].rpartition(".")[2]


class Locator:
    def __init__(self, codebase: Codebase) -> None:
        self.codebase, self.project = codebase, codebase.project
        self._found: dict[tuple[Frame, int], tuple[int, int] | None] = {}

    def test_file(self, failure: Failure) -> int:
        owner, resolver = failure.test.partition("::")[0], self.codebase.resolver
        nearest = resolver.find_class(owner, near=resolver.root / failure.module) if failure.module else None
        rows = self.project.file_row
        return rows.get(nearest or "", rows.get(resolver.find_class(owner) or "", -1))

    def frame(self, frame: Frame, near_file: int = -1) -> tuple[int, int] | None:
        """Method and line slot. Where modules share a class name, the one nearest to `near_file` is meant."""
        if (frame, near_file) not in self._found:
            self._found[frame, near_file] = self._find(frame, near_file)
        return self._found[frame, near_file]

    def _find(self, frame: Frame, near_file: int) -> tuple[int, int] | None:
        project = self.project
        near = Path(self.codebase.sources.root, project.paths[near_file]) if near_file >= 0 else None
        file = project.file_row.get(self.codebase.resolver.find_frame(frame, near) or "")
        if file is None:
            return None
        slot = int(project.line_slots(np.array(file), np.array(min(frame.line, 1 << 30))))
        method = int(project.slot_method[slot])
        if method >= 0 and (project.names[method] == frame.method or not frame.method.replace("_", "a").isalnum()):
            return method, slot
        # Without debug information, or with lines of another revision, the name still tells the method.
        # A bridge method is different: its line is the class's own, and the real method has its own frame.
        named = [row for row in project.methods_of(file) if project.names[row] == frame.method]
        return (named[0], 0) if named and (method >= 0 or not slot) else None

    def places(self, failure: Failure) -> list[Place]:
        test_file, places = self.test_file(failure), {}
        for thrown in reversed(failure.chain):
            depth = 0
            for frame in (*thrown.mentioned, *thrown.frames):
                if (found := self.frame(frame, test_file)) and found not in places:
                    places[found] = Place(*found, depth)
                    depth += found[0] < self.project.main_methods
        return list(places.values())

    def site(self, failure: Failure) -> Site:
        places, test_file = self.places(failure), self.test_file(failure)
        stack = [place for place in places if place.method < self.project.main_methods]
        test_stack = [place for place in places if place.method >= self.project.main_methods]
        method = self._test_method(failure, test_file, test_stack)
        failing_slot = next((place.slot for place in test_stack if place.method == method), 0)
        never_began = any(thrown.message.startswith(_CONTEXT_FAILED) for thrown in failure.chain)
        statements = self._statements(method, failing_slot) if method >= 0 and not never_began else []
        title = re.split(r"[(\[]", failure.test.partition("::")[2], maxsplit=1)[0]
        title = title or (self.project.names[method] if method >= 0 else "")
        return Site(failure, stack, test_stack, test_file, method, statements, title)

    def _test_method(self, failure: Failure, test_file: int, test_stack: list[Place]) -> int:
        """By name if it can be, since the outermost test frame may be a rule or a runner."""
        project = self.project
        name = NAME.findall(failure.test.partition("::")[2])[0]
        own = project.methods_of(test_file) if test_file >= 0 else range(0)
        on_stack = [place.method for place in reversed(test_stack)]
        named = (row for row in (*on_stack, *own) if project.names[row] == name)
        inherited = (row for row in range(project.main_methods, len(project.names)) if project.names[row] == name)
        return next((row for rows in (named, on_stack, inherited) for row in rows), -1)

    def _statements(self, method: int, failing_slot: int) -> list[TestStatement]:
        """Without a frame, as when an expected exception was not thrown, the last statement counts as failing."""
        project, (firsts, lasts) = self.project, self.codebase.statement_slots
        rows: Integers = np.flatnonzero(project.statements["method"] == method)
        rows = rows[np.isin(project.statements["kind"][rows], SIMPLE_KINDS)]
        if failing_slot:
            rows = rows[firsts[rows] <= failing_slot]
        bounds = list(zip(firsts[rows].tolist(), lasts[rows].tolist(), strict=True))
        if failing_slot and (not bounds or bounds[-1][1] < failing_slot):
            bounds.append((failing_slot, failing_slot))
        file = int(project.method_file[method])
        first_line, last_line = project.methods[["start_line", "end_line"]][method].tolist()
        # A test's comments are often written with the fix, and then give it away.
        lines = without_comments(self.codebase.text(file, first_line, last_line)).split("\n")
        first_slot = int(project.first_line[file]) + first_line

        def text_of(first: int, last: int) -> str:
            return "\n".join(lines[first - first_slot : last - first_slot + 1])

        if bounds and bounds[-1][0] < failing_slot:
            start = bounds[-1][0]
            # Each lambda of `assertAll` is an assertion of its own.
            if _GROUPED_ASSERTIONS.match(text_of(start, start)):
                bounds[-1:] = [(start, failing_slot - 1), (failing_slot, failing_slot)]
        wanted: set[str] = set()
        statements: list[TestStatement] = []
        for first, last in reversed(bounds):
            text = text_of(first, last)
            code = STRING.sub("", text)
            variables, asserts = set(VARIABLE.findall(code)) - NOT_VARIABLES, bool(ASSERTION.search(code))
            # A bare `fail()` has no variables: what went wrong is the statement before it.
            feeds = not wanted or (not asserts and bool(wanted & variables))
            if feeds:
                wanted |= variables or (set() if code.strip().startswith(("fail", "Assert.fail")) else {""})
            statements.append(TestStatement(first, last, text, asserts, feeds))
        return statements[::-1]


def representatives(failures: Sequence[Failure]) -> list[Failure]:
    """An even sample, because a hundred more failures add cost and no knowledge."""
    ordered = sorted(failures, key=lambda failure: failure.test)
    count = min(len(ordered), MOST_SITES)
    return [ordered[index * len(ordered) // count] for index in range(count)]
