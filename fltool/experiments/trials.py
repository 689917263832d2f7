"""Runs of one failing test with parts of the change undone, and what is remembered of them."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from fltool.execution.compiler import Diagnostic
from fltool.execution.replay.outcomes import Outcome
from fltool.experiments.pieces import Files, Pieces, files_without


@dataclass(frozen=True)
class Trial:
    """There are no `outcomes` if the code did not build. `errors` say why, if the compiler did."""

    outcomes: Mapping[str, Outcome] = field(default_factory=dict)
    errors: tuple[Diagnostic, ...] = ()


class UnlikeTheBuildError(Exception):
    """This way of running trials does not give what the build gave, even with nothing undone."""


class Engine(Protocol):
    """A way to build and test the project with some files replaced. Every attempt has a fresh JVM."""

    builder: str
    """Its name for people."""

    def attempt(self, files: Files, pieces: Pieces, tests: Sequence[str], deadline: float) -> Trial:
        """`pieces` are what the files undo, and tell what else must be compiled. Raises TimeoutError."""


class Trials:
    """`sequence` ends with the failing test. Any tests before that are needed for it to fail as in the build.

    `slowest` is the most seconds that a further trial is likely to take.
    """

    def __init__(self, engine: Engine, sequence: Sequence[str], deadline: float) -> None:
        self.engine, self.sequence, self.test = engine, tuple(sequence), sequence[-1]
        self.deadline = deadline
        self.slowest = 0.0
        self._timed = 0
        self._known: dict[frozenset[tuple[str, bytes | None]], Trial] = {}

    @property
    def has_failed_a_test(self) -> bool:
        """Whether any trial got as far as running the test, and saw it fail."""
        outcomes = {trial.outcomes.get(self.test) for trial in self._known.values()}
        return not outcomes.isdisjoint((Outcome.SAME_FAILURE, Outcome.OTHER_FAILURE))

    def errors(self, pieces: Pieces) -> tuple[Diagnostic, ...]:
        return self._trial(pieces).errors

    def passes(self, pieces: Pieces) -> bool:
        return self.outcome(pieces) is Outcome.PASSED

    def fails_as_built(self, pieces: Pieces) -> bool:
        return self.outcome(pieces) is Outcome.SAME_FAILURE

    def outcome(self, pieces: Pieces) -> Outcome | None:
        return self._trial(pieces).outcomes.get(self.test)

    def _trial(self, pieces: Pieces) -> Trial:
        files = files_without(pieces)
        key = frozenset(files.items())
        if key not in self._known:
            started = time.monotonic()
            self._known[key] = self.engine.attempt(files, pieces, self.sequence, self.deadline)
            # The first also pays for starting the compiler or Gradle, and a hang waits out its limit.
            if self._known[key].outcomes.get(self.test) in (Outcome.PASSED, Outcome.SAME_FAILURE):
                seconds = time.monotonic() - started
                self.slowest = max(self.slowest, seconds) if self._timed > 1 else seconds
                self._timed += 1
        return self._known[key]
