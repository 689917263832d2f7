"""The project's code with all that is derived from it alone, so that several rankings can share the work."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from fltool.domain.evidence import Failure, Sources
from fltool.errors import ranking as messages
from fltool.features.code.call_graph import Resolution, resolve_calls
from fltool.features.columns import Columns, Floats, Integers, Mask, group_max, group_sum
from fltool.features.text.search import Search
from fltool.inputs.notes import Notes, some_of
from fltool.project.java.indexing import parse_all
from fltool.project.java.project import Project
from fltool.project.java.tables import Kind, ParsedFile, Trait
from fltool.project.java.terms import name_id
from fltool.project.java.text import read_source, source_lines
from fltool.project.layout import Resolver

HELPER_ROUNDS = 3


class Codebase:
    """All production code, and only the test code that the failures lead to. `notes` name unreadable files."""

    def __init__(self, sources: Sources, failures: Sequence[Failure]) -> None:
        self.sources = sources
        self.resolver = Resolver(sources)
        self.notes = Notes(sources.root)
        self._lines: dict[int, list[str]] = {}
        self.project = Project(self._parse(sources.main), self._parse_tests(failures))

    def _parse(self, paths: Iterable[str]) -> dict[str, ParsedFile]:
        contents = {}
        root = self.sources.root.resolve()
        for path in paths:
            try:
                contents[path] = read_source(root, path)
            except OSError as error:
                self.notes.say(messages.SOURCE_UNREADABLE, path, reason=error.strerror)
        parsed = dict(zip(contents, parse_all(list(contents.values())), strict=True))
        if broken := [path for path, file in parsed.items() if file.is_broken]:
            self.notes.say(messages.SYNTAX_ERROR, some_of(broken))
        return parsed

    def _parse_tests(self, failures: Sequence[Failure]) -> dict[str, ParsedFile]:
        """The failing tests' classes, then the test classes that those extend or call."""
        classes = {(failure.test.partition("::")[0], "") for failure in failures}
        classes |= {(f.owner, f.file) for failure in failures for thrown in failure.chain for f in thrown.frames}
        wanted = {self.resolver.find_class(*place) or "" for place in classes}.intersection(self.sources.test)
        # Two modules may each have a test class of one name.
        in_modules = ((f.test.partition("::")[0], self.sources.root / f.module) for f in failures if f.module)
        twins = {self.resolver.find_class(name, near=folder) or "" for name, folder in in_modules}
        wanted |= twins.intersection(self.sources.test)
        by_class = {name_id(path.rpartition("/")[2].removesuffix(".java")): path for path in self.sources.test}
        parsed: dict[str, ParsedFile] = {}
        for _ in range(HELPER_ROUNDS):
            fresh = self._parse(sorted(wanted - parsed.keys()))
            parsed |= fresh
            used = {name_id(name) for file in fresh.values() for kind in file.types for name in kind.supertypes}
            used |= {receiver for file in fresh.values() for receiver in file.calls["receiver"].tolist()}
            wanted = {by_class[name] for name in used if name in by_class}
        return parsed

    def lines(self, file: int) -> list[str]:
        """The file's text, where line 1 is at index 0."""
        if file not in self._lines:
            self._lines[file] = source_lines(read_source(self.sources.root.resolve(), self.project.paths[file]))
        return self._lines[file]

    def text(self, file: int, first: int, last: int) -> str:
        """From line `first` to `last`, both included."""
        return "\n".join(self.lines(file)[first - 1 : last])

    @cached_property
    def resolution(self) -> Resolution:
        return resolve_calls(self.project)

    @cached_property
    def search(self) -> Search:
        return Search(self.project)

    @cached_property
    def call_slots(self) -> Integers:
        """The line of each row of `project.calls`."""
        return self.project.line_slots(self.project.file_of("calls"), self.project.calls["line"])

    @cached_property
    def statement_slots(self) -> tuple[Integers, Integers]:
        """The first and last line of each statement."""
        project, files = self.project, self.project.file_of("statements")
        first, last = (project.line_slots(files, project.statements[end]) for end in ("start_line", "end_line"))
        return first, last

    @cached_property
    def statement_depth(self) -> Floats:
        """The number of statements around each one, not counting blocks."""
        statements = self.project.statements
        depth, above = np.zeros(len(statements)), statements["parent"].copy()
        while len(inner := np.flatnonzero(above >= 0)):
            depth[inner] += statements["kind"][above[inner]] != Kind.BLOCK
            above[inner] = statements["parent"][above[inner]]
        return depth

    @cached_property
    def shape(self) -> Columns:
        """What each method looks like, whatever failed."""
        project = self.project
        methods, statements, size = project.methods, project.statements, len(project.methods)

        def count(*kinds: Kind) -> Floats:
            return group_sum(statements["method"], np.isin(statements["kind"], kinds), size)

        def returns(*types: str) -> Mask:
            return np.isin(methods["returns"], [name_id(name) for name in types])

        calls = project.calls["method"][project.calls["method"] >= 0]
        statement_count = count(*(kind for kind in Kind if kind != Kind.BLOCK))
        _, same_name, namesakes = np.unique(
            project.method_file << 32 | methods["name"], return_inverse=True, return_counts=True
        )
        return {
            "statements": statement_count,
            "branches": count(Kind.IF, Kind.SWITCH),
            "loops": count(Kind.FOR, Kind.WHILE, Kind.DO),
            "throws": count(Kind.THROW),
            "returns": count(Kind.RETURN),
            "declarations": count(Kind.DECLARATION),
            "depth": group_max(statements["method"], self.statement_depth, size),
            "calls": np.bincount(calls, minlength=size),
            "terms": np.pad(self.search.bodies.lengths, (0, size - project.main_methods)),
            "arity": methods["arity"],
            **{trait.lower(): methods["traits"] & Trait[trait] > 0 for trait in _TELLING_TRAITS},
            "returns_nothing": returns("void"),
            "returns_boolean": returns("boolean"),
            "returns_number": returns("int", "long", "double", "float"),
            "returns_text": returns("String", "char"),
            "overloads": namesakes[same_name] - 1,
            "overrides": self.resolution.overrides,
            "file_statements": group_sum(project.method_file, statement_count, len(project.files))[project.method_file],
        }


_TELLING_TRAITS = ("PUBLIC", "PRIVATE", "STATIC", "CONSTRUCTOR")
