"""Runs single tests on classes with switchable edits, in a warm JVM that is replaced whenever it dies."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from fltool.domain.evidence import Failure
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.launch import Launch
from fltool.execution.replay.outcomes import Outcome
from fltool.execution.replay.warm import WarmJvm, for_many_runs

SWITCH = b"fltool.replay.edits.Switch"
"""The class that edited code asks which edit is on."""

_CPU_SECONDS_TO_STOP = 1.0


class Setting(NamedTuple):
    """The edit that is on. With a `visit`, it is on only at that visit of its site, counted from 1."""

    site: int = -1
    edit: int = -1
    visit: int = 0


class Limits(NamedTuple):
    """A step is one visit of any site."""

    steps: int
    seconds: float


class Visits(NamedTuple):
    """`times_true` is for a condition."""

    times: int
    times_true: int


class SwitchedRun(NamedTuple):
    """A test that `was_stopped` at a limit, or that ended its JVM, has not passed."""

    passed: bool
    was_stopped: bool
    failure: Failure | None
    visits: Mapping[int, Visits]


class SwitchedJvm:
    """Static state lasts from run to run, until `load` or `restart`. Close it when done."""

    def __init__(self, replay: Replay, launch: Launch, deadline: float | None) -> None:
        self.runs = 0
        self._replay, self._launch, self._deadline = replay, for_many_runs(launch), deadline
        self._jvm: WarmJvm = replay.warm(self._launch)
        self._overlays: Sequence[Path] = ()
        self._site_count = 0
        self._cpu_of_earlier_jvms = self._cpu_of_this_jvm = 0.0

    @property
    def is_alive(self) -> bool:
        return self._jvm.is_alive

    @property
    def cpu_seconds(self) -> float:
        self._cpu_of_this_jvm = max(self._cpu_of_this_jvm, self._jvm.cpu_seconds)
        return self._cpu_of_earlier_jvms + self._cpu_of_this_jvm

    def load(self, overlays: Sequence[Path], site_count: int) -> None:
        """The classes in `overlays` win over the project's."""
        self._overlays, self._site_count = overlays, site_count
        self.reload()

    def reload(self) -> None:
        if self.is_alive:
            self._jvm.load(self._overlays)
        else:
            self.restart()

    def restart(self) -> None:
        self._cpu_of_earlier_jvms, self._cpu_of_this_jvm = self.cpu_seconds, 0.0
        self._jvm.close()
        self._jvm = self._replay.warm(self._launch)
        self._jvm.load(self._overlays)

    def run(self, test: str, setting: Setting, limits: Limits, *, counts_visits: bool = False) -> SwitchedRun:
        """Raises `TimeoutError` at the deadline."""
        if not self.is_alive:
            self.restart()
        self.runs += 1
        request = ("run-switched", counts_visits, self._site_count, *setting, limits.steps, int(limits.seconds * 1000))
        run = self._jvm.follow(request, [test], self._deadline, limits.seconds + _CPU_SECONDS_TO_STOP)
        attempt = run.attempts.get(test)
        was_stopped, visited = run.closing_words or ("true", "")
        if attempt and attempt.outcome is Outcome.HUNG:
            self._cpu_of_this_jvm += limits.seconds + _CPU_SECONDS_TO_STOP
        counts = ([int(number) for number in entry.split(":")] for entry in visited.split(",") if entry)
        return SwitchedRun(
            passed=attempt is not None and attempt.outcome is Outcome.PASSED and was_stopped != "true",
            was_stopped=was_stopped == "true",
            failure=attempt.failure if attempt else None,
            visits={site: Visits(times, times_true) for site, times, times_true in counts},
        )

    def close(self) -> None:
        self._jvm.close()
