"""What came of running tests again."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from fltool.domain.evidence import Failure


class Outcome(StrEnum):
    """Only the first is a pass. A test that passed in the build has no failure that could be the same."""

    PASSED = "passed"
    SAME_FAILURE = "same failure"
    OTHER_FAILURE = "other failure"
    SKIPPED = "skipped"
    NOT_FOUND = "not found"
    HUNG = "hung"
    DIED = "died"


@dataclass(frozen=True)
class Attempt:
    """For a hang, `failure` holds the stack of the stuck thread. `unique_id` is the test's id in a recording."""

    outcome: Outcome
    failure: Failure | None
    seconds: float
    unique_id: str = ""


@dataclass(frozen=True)
class Run:
    """`attempts` has every test that was asked for, in the order in which they ended."""

    attempts: Mapping[str, Attempt]
    recordings: tuple[Path, ...] = ()
