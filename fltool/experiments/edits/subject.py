"""The failing tests of one JVM, and the code that they run: how to read it, compile it and check it."""

import re
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tree_sitter import Node, Parser

from fltool.domain.cause import Place
from fltool.domain.evidence import Evidence, Failure, Level
from fltool.execution.compiler import Compiler, Diagnostic
from fltool.execution.jvm import JAR
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.launch import Launch
from fltool.experiments.class_path import class_name_of
from fltool.experiments.edits.bench import MOST_CHECKED
from fltool.experiments.edits.expectations import Expectations
from fltool.experiments.edits.lookalikes import Lookalikes
from fltool.experiments.edits.schemata import Schemata, compiled
from fltool.experiments.edits.sites import Form, Site, Variant, places_in
from fltool.experiments.javac_settings import javac_options, lombok_settings
from fltool.experiments.reach import tests_that_run
from fltool.project.java.parser import JAVA
from fltool.project.java.text import read_source

# Every error counts, and those of flow analysis too, so that few rounds are enough.
_ALL_ERRORS = ("-Xmaxerrs", "100000", "-XDshouldStopPolicyIfError=FLOW", "-XDshould-stop.ifError=FLOW")
_CLASS_NAME = re.compile(rb"\b[A-Z]\w+")
_KNOW_WHAT_PASSING_TESTS_RAN = (Level.RECORDED, Level.PER_TEST)


class _File(NamedTuple):
    source: bytes
    tree: Node
    as_built: bytes


@dataclass(eq=False)
class Subject:
    """`passing` are the tests that may be run to check an edit. Only classes in the launch's folders get edits."""

    evidence: Evidence
    failures: Sequence[Failure]
    passing: Sequence[str]
    replay: Replay
    launch: Launch
    compiler: Compiler
    new_folder: Callable[[], Path]
    siblings: Lookalikes = field(default_factory=Lookalikes, init=False)
    _learned: set[str] = field(default_factory=set, init=False)
    _files: dict[str, _File | None] = field(default_factory=dict, init=False)
    _taken: set[tuple[str, int, int, Form]] = field(default_factory=set, init=False)

    @cached_property
    def expectations(self) -> Expectations:
        return Expectations(self.evidence.sources, self.failures)

    def sites_in(self, suspect: Place, place: int) -> list[Site]:
        """Without those of an earlier suspect, as one method may lie in another."""
        if suspect.path not in self._files:
            self._files[suspect.path] = self._read(suspect.path)
        file = self._files[suspect.path]
        sites = []
        for node, form in places_in(file.tree, range(suspect.start_line, suspect.end_line + 1)) if file else ():
            if file and (key := (suspect.path, node.start_byte, node.end_byte, form)) not in self._taken:
                self._taken.add(key)
                sites.append(Site(suspect.path, file.source, node, form, place))
        return sites

    def learn_names(self, sites: Iterable[Site], suspects: Iterable[Place]) -> None:
        """From the suspects' files, and those of the classes that the sites' files name."""
        named = {name.decode() for source in {site.source for site in sites} for name in _CLASS_NAME.findall(source)}
        paths = {path for path in self.evidence.sources.main if PurePosixPath(path).stem in named}
        paths = (paths | {suspect.path for suspect in suspects}) - self._learned
        self._learned |= paths
        for path in paths:
            with suppress(OSError):
                source = read_source(self.evidence.sources.root.resolve(), path)
                self.siblings.learn_file(Parser(JAVA).parse(source).root_node)

    def compile(
        self, sites: Sequence[Site], variants: Sequence[Variant], deadline: float | None
    ) -> tuple[Schemata, Path] | None:
        """With the folder of the classes."""
        outputs = []

        def errors_of(sources: Mapping[str, bytes]) -> Sequence[Diagnostic]:
            outputs.append(self.new_folder())
            built = [file.as_built for path in sources if (file := self._files[path])]
            options = [*javac_options(built, sources.values()), *_ALL_ERRORS]
            given = {**sources, **lombok_settings(self.evidence.sources.root, sources)}
            return self.compiler.compile(given, (*self.launch.entries, JAR), options, outputs[-1], deadline)

        schemata = compiled(sites, variants, errors_of)
        return (schemata, outputs[-1]) if schemata else None

    def passing_tests_at(self, site: Site) -> list[str]:
        """Those that may reach it. Half of a check is from the failing tests' classes, and the rest from all over."""
        tests, coverage = self._shuffled, self.evidence.coverage
        if coverage and coverage.level in _KNOW_WHAT_PASSING_TESTS_RAN:
            reaching = tests_that_run([Place(site.path, site.line, site.node.end_point[0] + 1)], coverage)
            tests = [test for test in tests if test in reaching]
        own_classes = {_class_of(failure.test) for failure in self.failures}
        near = [test for test in tests if _class_of(test) in own_classes]
        return list(dict.fromkeys((*near[: MOST_CHECKED // 2], *tests[:MOST_CHECKED], *near, *tests)))

    @cached_property
    def _shuffled(self) -> list[str]:
        """The same in every run."""
        return sorted(self.passing, key=lambda test: zlib.crc32(test.encode(errors="replace")))

    def _read(self, path: str) -> _File | None:
        try:
            source = read_source(self.evidence.sources.root.resolve(), path)
        except OSError:
            return None
        classes = (entry / f"{class_name_of(path, source)}.class" for entry in self.launch.entries)
        built = next((file for file in classes if file.is_file()), None)
        if not built:
            return None
        return _File(source, Parser(JAVA).parse(source).root_node, built.read_bytes())


def _class_of(test: str) -> str:
    return test.partition("::")[0]
