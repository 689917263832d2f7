"""What all experiments on one red build share: its evidence, the ways to run its tests, and the time."""

import glob
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from fltool.domain.cause import Place
from fltool.domain.evidence import Evidence, Failure, Invocation, Results
from fltool.errors import FltoolError
from fltool.execution.compiler import Compiler
from fltool.execution.replay.engine import NO_SWAPS, Replay
from fltool.execution.replay.launch import Launch
from fltool.execution.replay.outcomes import Attempt, Outcome
from fltool.execution.replay.selection import tool_that_ran
from fltool.execution.replay.start import Swaps
from fltool.execution.scratch import Scratch
from fltool.execution.scratch_build import ScratchBuild
from fltool.execution.tools import launcher, tool_of, tools_in
from fltool.experiments.build_engine import BuildEngine
from fltool.experiments.journal import Journal
from fltool.experiments.quick_engine import QuickEngine
from fltool.experiments.reach import Chance
from fltool.inputs.results.naming import method_of
from fltool.project.layout import OTHER_LANGUAGES, Layout, Resolver, survey, text_of


class Session:
    """Nothing that it starts or writes outlives the `with` block. `command` is the build's, if it is known.

    `reproduced` has the tests that have been seen to fail again as they did in the build.
    """

    def __init__(self, evidence: Evidence, replay: Replay, journal: Journal, command: Sequence[str]) -> None:
        self.evidence, self.replay, self.journal = evidence, replay, journal
        self.root = evidence.sources.root
        self.reproduced: set[str] = set()
        self._command = command
        self._scratch = Scratch()
        self._to_close = ExitStack()
        self._to_close.callback(self._scratch.close)
        self._compilers: dict[Path, Compiler] = {}
        self._quick_engines: dict[Launch, QuickEngine] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._to_close.close()

    @cached_property
    def layout(self) -> Layout:
        return survey(self.root)

    @cached_property
    def invocations(self) -> Mapping[str, Invocation]:
        return {each.test: each for each in (self.evidence.results or Results()).invocations}

    @cached_property
    def failures(self) -> dict[str, Failure]:
        """What each failing test's further failures are compared with."""
        return {failure.test: failure for failure in self.evidence.failures}

    @cached_property
    def chance(self) -> Chance:
        return Chance(self.evidence.sources, self.evidence.coverage)

    def warm_up(self) -> None:
        """Starts javac, so that it is ready once the control run and the ranking are done."""
        change = self.evidence.change
        if change and any(file.name.endswith(".java") for file in change.files):
            # The control run meets the same trouble, and says so.
            with suppress(FltoolError, TimeoutError):
                self.compiler(self.launch_of(self.evidence.failures[0].test))

    def launch_of(self, test: str) -> Launch:
        return self.replay.launch_of(test, self.journal.deadline)

    def of_the_same_jvm(self, test: str, others: Iterable[str]) -> list[str]:
        """Those of the others that the build launched as it did this test."""
        own = self.invocations[test]
        near = (other for other in others if self.invocations[other].module == own.module)
        near = (other for other in near if self.invocations[other].source.parent == own.source.parent)
        return [other for other in near if self.launch_of(other) is self.launch_of(test)]

    def source_of(self, test: str) -> str:
        """The text of its class's file, or nothing if that cannot be found."""
        path = self._file_of(test)
        return text_of(self.root, path) if path else ""

    def place_of(self, test: str) -> Place | None:
        """The line that declares it, or else the first of its file."""
        text, name = self.source_of(test), re.escape(method_of(self.invocations[test].label))
        declared = re.search(rf"\b(?:void|fun|def)\s+{name}\s*\(", text)
        line = text.count("\n", 0, declared.start()) + 1 if declared else 1
        return Place(path, line, line) if (path := self._file_of(test)) else None

    def expect(self, failure: Failure) -> None:
        self.failures[failure.test] = failure
        self.replay.expect(failure)

    def as_built(self, tests: Iterable[str], swaps: Swaps = NO_SWAPS) -> dict[str, Outcome]:
        """A fresh run on the build's own classes."""
        return {test: attempt.outcome for test, attempt in self.attempts_as_built(tests, swaps).items()}

    def attempts_as_built(self, tests: Iterable[str], swaps: Swaps = NO_SWAPS) -> Mapping[str, Attempt]:
        with self.journal.run("as built") as ended:
            attempts = self.replay.run(tests, swaps=swaps, deadline=self.journal.deadline).attempts
            ended({test: attempt.outcome for test, attempt in attempts.items()})
        return attempts

    def quick_engine(self, test: str) -> QuickEngine:
        launch = self.launch_of(test)
        if launch not in self._quick_engines:
            tools = self.replay, self.compiler(launch), self._scratch, self.journal
            self._quick_engines[launch] = QuickEngine(self.layout, launch, *tools)
        return self._quick_engines[launch]

    @cached_property
    def build_engine(self) -> BuildEngine | None:
        """None where the project has no Maven or Gradle build, or the machine lacks the tool."""
        if not tools_in(self.root):
            return None
        failed = [self.invocations[test] for test in self.failures if test in self.invocations]
        tool = tool_that_ran(failed, self.root, self._command)
        try:
            if not (self._command and tool_of(self._command)):
                launcher(tool, self.root)
        except FltoolError:
            return None
        build = ScratchBuild(self.layout, tool, self._command, self._scratch)
        return BuildEngine(self.evidence, self.failures, build, self.journal)

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self.evidence.sources)

    def _file_of(self, test: str) -> str | None:
        invocation = self.invocations[test]
        sources = self.root / invocation.module / "src"
        if path := self._resolver.find_class(invocation.owner, near=sources):
            return path
        name = glob.escape(invocation.owner.partition("$")[0].replace(".", "/").strip("/"))
        files = (file for suffix in OTHER_LANGUAGES for file in sources.glob(f"*/*/{name}{suffix}"))
        return next((file.relative_to(self.root).as_posix() for file in files), None)

    def compiler(self, launch: Launch) -> Compiler:
        if launch.java not in self._compilers:
            self._compilers[launch.java] = self._to_close.enter_context(Compiler(launch.java))
        return self._compilers[launch.java]
