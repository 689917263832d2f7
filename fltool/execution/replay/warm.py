"""Many runs in one JVM. Quick, but less like the build than a fresh JVM, so it can search and never prove."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from fltool.execution.recorder import Recorder
from fltool.execution.replay.launch import Launch
from fltool.execution.replay.outcomes import Attempt
from fltool.execution.replay.start import start_for
from fltool.execution.replay.targets import Targets
from fltool.execution.replay.watching import Watch
from fltool.execution.scratch import Scratch

_SECONDS_FOR_A_SET_UP = 60.0
_COLD_START_FACTOR = 3
# Project classes are loaded again and again, so verifying them is a waste.
_FOR_MANY_RUNS = (
    *("-Xmx1g", "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions"),
    *("-XX:-BytecodeVerificationRemote", "-XX:MetaspaceSize=256m"),
)


class WarmRun(NamedTuple):
    """After a hang or a death, tests that were not reached have no attempt. `scopes` are its part of the recording."""

    attempts: Mapping[str, Attempt]
    scopes: range
    closing_words: Sequence[str] = ()


class WarmJvm:
    """Each run loads the classes in the launch's folders anew, while those in jars stay warm. Modules are ignored."""

    def __init__(
        self, launch: Launch, targets: Targets, root: Path, scratch: Scratch, recorder: Recorder | None
    ) -> None:
        entries = launch.entries
        self.folders = tuple(entry for entry in entries if entry.is_dir())
        self.is_alive = True
        self.scope_count = 0
        self._launch = replace(
            launch,
            class_path=tuple(entry for entry in entries if entry.is_file()),
            module_path=(),
            options=tuple(option for option in launch.options if _holds_without_modules(option)),
        )
        self._targets = targets
        self._recorder = recorder
        self._is_warm = False
        # Project classes live for one run, so optimizing them would only waste time.
        options = ["-XX:TieredStopAtLevel=1", *([recorder.agent_option()] if recorder else [])]
        self._jvm = start_for(self._launch, {}, root, scratch, options).jvm(scratch)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def recording(self) -> Path:
        """All runs so far. Processes that the tests started are not in it."""
        assert self._recorder
        return self._recorder.recordings[0]

    @property
    def cpu_seconds(self) -> float:
        return self._jvm.cpu_seconds()

    def run(
        self,
        tests: Iterable[str],
        overlays: Sequence[Path] = (),
        *,
        deadline: float | None = None,
        cpu_seconds: float | None = None,
    ) -> WarmRun:
        """The classes in `overlays` win over the project's. `cpu_seconds` replaces the time limit of each test."""
        return self.follow(("run-isolated", *overlays, *self.folders), tests, deadline, cpu_seconds)

    def load(self, overlays: Sequence[Path]) -> None:
        """Loads the project's classes anew, for all the switched runs that follow."""
        self._jvm.send([("load", *overlays, *self.folders)])

    def follow(
        self, request: Sequence[object], tests: Iterable[str], deadline: float | None, cpu_seconds: float | None
    ) -> WarmRun:
        targets = [self._targets.target(test, self._launch) for test in tests]
        set_up_seconds = _SECONDS_FOR_A_SET_UP
        if cpu_seconds:
            set_up_seconds = cpu_seconds if self._is_warm else cpu_seconds * _COLD_START_FACTOR
            targets = [target._replace(seconds=set_up_seconds) for target in targets]
        watch = Watch(self._jvm, targets, set_up_seconds, lines_may_move=True, counts_cpu_time=bool(cpu_seconds))
        self.is_alive = False
        attempts = watch.follow(request, deadline)
        self.is_alive, self._is_warm = watch.is_alive, True
        scopes = range(self.scope_count + 1, watch.scope_count + 1)
        self.scope_count = max(self.scope_count, watch.scope_count)
        return WarmRun(attempts, scopes, watch.closing_words)

    def close(self) -> None:
        self.is_alive = False
        self._jvm.kill()


def for_many_runs(launch: Launch, *more_options: str) -> Launch:
    """With options that make runs cheap and bound their memory. The build's own come after these, and win."""
    names_a_collector = any(option.startswith("-XX:+Use") and option.endswith("GC") for option in launch.options)
    collector = () if names_a_collector else ("-XX:+UseSerialGC",)
    return replace(launch, options=(*_FOR_MANY_RUNS, *more_options, *collector, *launch.options))


def _holds_without_modules(option: str) -> bool:
    """Those that open the JDK's own modules are still needed."""
    name, _, value = option.partition("=")
    is_about_a_module = name in ("--patch-module", "--add-modules", "--add-reads", "--add-opens", "--add-exports")
    return not is_about_a_module or value.startswith(("java.", "jdk."))
