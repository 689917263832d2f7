"""What one result file says, in its own names."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from pathlib import Path
from typing import NamedTuple

from fltool.domain import limits
from fltool.errors import FltoolError
from fltool.inputs.text_files import printable

SUREFIRE_STAMP = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}-[0-9]{2}-[0-9]{2}_[0-9]{3}")


class Verdict(Enum):
    PASSED = "passed"
    FAILED = "failed"
    RETRIED = "failed, and was tried again"


class Entry(NamedTuple):
    """One try of a test. `label` is the test's name exactly as its report has it."""

    test: str
    verdict: Verdict
    trace: str
    label: str
    seconds: float


class Detail(IntEnum):
    """TestNG runs are reported up to three times, with different names for one test. The most exact report counts."""

    ROWS_SHARE_A_NAME = 0
    USUAL = 1
    ROWS_HAVE_PARAMETERS = 2


@dataclass
class Suite:
    """One result file. `announced` is how many failures it claims, which only shows that some are missing.

    `classes` includes those whose tests were all skipped. `is_selection` means that the user picked the tests to run.
    `runner` is the class that a JUnit-style file is about, or else the file's name. `stamp` is the time by which
    Surefire names all that it runs in one Maven build, and `settings` are the test JVM's system properties.
    """

    path: Path
    entries: list[Entry] = field(default_factory=list)
    crashes: list[FltoolError] = field(default_factory=list)
    detail: Detail = Detail.USUAL
    repeats_are_retries: bool = False
    classes: set[str] = field(default_factory=set)
    is_selection: bool = False
    announced: int = 0
    seconds: float = 0.0
    timestamp: str = ""
    runner: str = ""
    stamp: str = ""
    settings: list[tuple[str, str]] = field(default_factory=list, repr=False)
    _repeats: Counter[str] = field(default_factory=Counter)

    def numbered(self, test: str) -> str:
        """A name of its own for each of several tests that share one."""
        self._repeats[test] += 1
        return test if self._repeats[test] == 1 else f"{test}[{self._repeats[test]}]"

    def add(self, test: str, verdict: Verdict, trace: str = "", label: str = "", seconds: float = 0.0) -> None:
        if len(self.entries) == limits.TESTS_IN_A_REPORT:
            raise limits.over_limit(self.path, "tests", limits.TESTS_IN_A_REPORT)
        label = label or test.partition("::")[2]
        self.entries.append(Entry(test, verdict, printable(trace) if trace else "", label, seconds))

    @property
    def has_failed_entry(self) -> bool:
        return any(entry.verdict is not Verdict.PASSED for entry in self.entries)
