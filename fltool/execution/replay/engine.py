"""Runs chosen tests of a build again, each time in a fresh JVM with the build's own launch."""

import shlex
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import Self

from fltool.domain.evidence import Evidence, Failure, Results
from fltool.execution.jvm import Jvm
from fltool.execution.recorder import Recorder
from fltool.execution.replay import comparison
from fltool.execution.replay.launch import Launch
from fltool.execution.replay.launches import doubts
from fltool.execution.replay.launches.asking import BuildTool
from fltool.execution.replay.launches.finder import LaunchFinder
from fltool.execution.replay.outcomes import Attempt, Run
from fltool.execution.replay.selection import command_for
from fltool.execution.replay.start import Start, Swaps, moved, start_for
from fltool.execution.replay.targets import SECONDS_FOR_ANY_TEST, TIMES_ITS_OWN_SECONDS, Targets
from fltool.execution.replay.warm import WarmJvm
from fltool.execution.replay.watching import Watch
from fltool.execution.scratch import Scratch, explaining_a_full_disk

NO_SWAPS: Swaps = MappingProxyType({})

SECONDS_FOR_A_FIRST_SET_UP = 60.0

_QUICK_TESTS_SECONDS = 1.0
_MOST_PREPARED = 4


class Replay:
    """Tests go by their names in `evidence.results`.

    `private_folder` is the recorder's, with the launches that it saw, and `command` the build's, if known.
    Nothing is written in the project, and no process outlives the `with` block.
    """

    def __init__(self, evidence: Evidence, private_folder: Path | None = None, command: tuple[str, ...] = ()) -> None:
        results = evidence.results or Results()
        self._evidence = evidence
        self._command = command
        self._root = evidence.sources.root.resolve()
        self._targets = Targets(results)
        self._scratch = Scratch()
        self._tool = BuildTool(self._root)
        self._finder = LaunchFinder(self._root, results.invocations, private_folder, self._tool)
        self._prepared: dict[Start, Jvm] = {}
        self._longest_set_up: dict[tuple[Launch, frozenset[str]], float] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._drop_prepared(keep=())
        self._scratch.close()

    def launch_of(self, test: str, deadline: float | None = None) -> Launch:
        """Raises `FltoolError` with the reason if the test cannot be run again. It may have to ask the build tool."""
        self._tool.deadline = deadline
        with explaining_a_full_disk():
            return self._finder.launch_of(self._targets.invocation(test))

    def run(
        self,
        tests: Iterable[str],
        *,
        swaps: Swaps = NO_SWAPS,
        folder: Path | None = None,
        deadline: float | None = None,
        record: bool = False,
    ) -> Run:
        """Runs the tests in the given order, in a fresh JVM for each launch, and in another after a hang or a death.

        Within a class, an order that the class itself lays down wins. `swaps` replace entries of the class path, the
        module path and the module patches. `folder` is a copy of the root to work in. At `deadline`, which is a
        `time.monotonic()`, everything is killed and `TimeoutError` is raised.
        """
        attempts: dict[str, Attempt] = {}
        with explaining_a_full_disk():
            recorder = self._recorder() if record else None
            agent = [recorder.agent_option()] if recorder else []
            for launch, remaining in self.by_launch(tests, deadline).items():
                start = self._start(launch, remaining, swaps, folder, agent)
                while remaining:
                    attempts |= self._run_in_one_jvm(launch, start, remaining, bool(swaps or folder), deadline)
                    remaining = [test for test in remaining if test not in attempts]
        return Run(attempts, tuple(recorder.recordings) if recorder else ())

    def prepare(self, tests: Iterable[str], swaps: Swaps = NO_SWAPS, *, folder: Path | None = None) -> None:
        """Starts the JVMs for the next such `run`, and warms the test framework in them. It does not wait.

        No class or resource of the project is read, so the files in swapped folders may still change.
        """
        with explaining_a_full_disk():
            starts = [
                self._start(launch, its_tests, swaps, folder, ())
                for launch, its_tests in list(self.by_launch(tests).items())[:_MOST_PREPARED]
                # A JVM lists the packages of its modules as it starts.
                if not (swaps and launch.module_path)
            ]
            self._drop_prepared(keep=starts)
            for start in starts:
                if start not in self._prepared:
                    self._prepared[start] = start.jvm(self._scratch)
                    self._prepared[start].send([("warm-up",)])

    def warm(self, launch: Launch, *, record: bool = False) -> WarmJvm:
        """A JVM for many quick runs. Close it when done."""
        with explaining_a_full_disk():
            return WarmJvm(launch, self._targets, self._root, self._scratch, self._recorder() if record else None)

    def by_launch(self, tests: Iterable[str], deadline: float | None = None) -> dict[Launch, list[str]]:
        groups = defaultdict(list)
        for test in dict.fromkeys(tests):
            groups[self.launch_of(test, deadline)].append(test)
        return groups

    def knows(self, test: str) -> bool:
        return test in self._targets.invocations

    def tests_before(self, test: str) -> tuple[str, ...]:
        """What ran earlier in its JVM, in order."""
        return tuple(earlier.test for earlier in self._finder.before(self._targets.invocation(test)))

    def in_build_order(self, tests: Iterable[str]) -> list[str]:
        wanted = dict.fromkeys(tests)
        known = [test for test in self._targets.invocations if test in wanted]
        return [*known, *(test for test in wanted if test not in self._targets.invocations)]

    def seconds_in_build(self, tests: Iterable[str]) -> float:
        return sum(self._targets.invocation(test).seconds for test in tests)

    def has_the_builds_launch(self, test: str) -> bool:
        """Whether a pass may be called flaky. After a plain build, its variables and some options are unknown."""
        launch = self.launch_of(test)
        if doubts.ran_in_parallel(self._root, launch):
            return False
        return launch.was_seen or not (
            launch.may_lack_options
            or doubts.takes_gradle_options(self._root, launch)
            or doubts.was_compiled_after(self._targets.invocation(test).source, launch)
            or self._reads_the_environment
        )

    def expect(self, failure: Failure) -> None:
        """From now on, this is what its test's failures are compared with."""
        self._targets.expect(failure)

    def sample(self, failures: Iterable[Failure]) -> tuple[Failure, ...]:
        """Some of each kind, where they are many or took long in the build."""
        return comparison.sample(failures, self._targets.expected_seconds)

    def command_for(self, tests: Iterable[str]) -> str:
        """A line for a shell in the root. It has none of the build's options but its profiles, and so no secret."""
        invocations = [self._targets.invocations[test] for test in tests if test in self._targets.invocations]
        return shlex.join(command_for(invocations, self._root, self._command))

    @cached_property
    def _reads_the_environment(self) -> bool:
        return doubts.reads_the_environment(self._evidence.sources)

    def _recorder(self) -> Recorder:
        return Recorder(self._evidence.sources, self._scratch.new_folder())

    def _start(
        self, launch: Launch, tests: Sequence[str], swaps: Swaps, folder: Path | None, agent: Sequence[str]
    ) -> Start:
        # In so short a life, the optimizing compiler only takes processor time from the tests.
        is_quick = self.seconds_in_build(tests) < _QUICK_TESTS_SECONDS
        options = [*(["-XX:TieredStopAtLevel=1"] if is_quick else []), *agent]
        there = moved(launch, self._root, folder.absolute()) if folder else launch
        return start_for(there, swaps, self._root, self._scratch, options)

    def _run_in_one_jvm(
        self, launch: Launch, start: Start, tests: Sequence[str], is_edited: bool, deadline: float | None
    ) -> dict[str, Attempt]:
        classes = launch, frozenset(self._targets.invocations[test].owner for test in tests)
        set_up_seconds = SECONDS_FOR_A_FIRST_SET_UP
        if is_edited and classes in self._longest_set_up:
            set_up_seconds = SECONDS_FOR_ANY_TEST + TIMES_ITS_OWN_SECONDS * self._longest_set_up[classes]
        targets = [self._targets.target(test, launch) for test in tests]
        jvm = self._prepared.pop(start, None) or start.jvm(self._scratch)
        watch = Watch(jvm, targets, set_up_seconds, lines_may_move=is_edited)
        try:
            attempts = watch.follow(("run",), deadline)
            jvm.finish()
        finally:
            jvm.kill()
        self._longest_set_up[classes] = max(self._longest_set_up.get(classes, 0.0), watch.longest_set_up)
        return dict(attempts)

    def _drop_prepared(self, keep: Iterable[Start]) -> None:
        for start in self._prepared.keys() - set(keep):
            self._prepared.pop(start).kill()
