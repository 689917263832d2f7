"""Counts the runs that experiments make, shows progress, and keeps the time."""

import json
import os
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from fltool.execution.replay.outcomes import Outcome

TRACE = "FLTOOL_TRACE"
"""Names a file that gets a line of JSON for each run."""


class Journal:
    def __init__(self, budget: float, show: Callable[[str], None]) -> None:
        self.budget = budget
        self.deadline = time.monotonic() + budget
        self.runs = 0
        self.step = ""
        self._show = show

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def show(self, progress: str) -> None:
        self._show(f"{progress} ({self.seconds_left:.0f} s left)")

    @contextmanager
    def run(self, kind: str, files: Iterable[str] = ()) -> Iterator[Callable[[Mapping[str, Outcome]], None]]:
        """Gives a function to call with the outcomes, if tests did run. Raises TimeoutError if no time is left."""
        if self.seconds_left <= 0:
            raise TimeoutError
        self._show(f"{self.step} (run {self.runs + 1}, {self.seconds_left:.0f} s left)")
        started = time.monotonic()

        def ended(outcomes: Mapping[str, Outcome]) -> None:
            self.runs += 1
            if path := os.environ.get(TRACE):
                seconds = round(time.monotonic() - started, 3)
                line = {"kind": kind, "seconds": seconds, "outcomes": Counter(outcomes.values()), "files": [*files]}
                with suppress(OSError), Path(path).open("a", encoding="utf-8") as trace:
                    trace.write(f"{json.dumps(line)}\n")

        yield ended
