"""What broke a build, and whether that is proven or guessed. All of its text is plain, never markup."""

from dataclasses import dataclass
from enum import StrEnum


class CauseKind(StrEnum):
    CHANGE = "change"
    ALREADY_FAILING = "already-failing"
    NEW_TEST = "new-test"
    FLAKY = "flaky"
    TEST_ORDER = "test-order"
    COMPILE_ERROR = "compile-error"
    ENVIRONMENT = "environment"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Place:
    """Lines of the checked-out revision, in any kind of file. Deleted lines are placed at the line before the gap."""

    path: str
    start_line: int
    end_line: int


@dataclass(frozen=True)
class Cause:
    """One reason why `tests` fail. `summary` says it in a sentence, with code between backticks.

    `patch` undoes the cause and is for `git apply`. It is empty unless it was compiled and tested.
    `diff` shows the same lines, or those still in question, as the change made them. Both are unified diffs.
    `runs` has a sentence for each thing that was run to show this, and `caveats` one for each limit on its trust.
    `command` reproduces the failure from the root. `commit` is the earlier commit that broke the tests, if found.
    """

    kind: CauseKind
    proven: bool
    tests: tuple[str, ...]
    summary: str
    places: tuple[Place, ...] = ()
    patch: str = ""
    diff: str = ""
    runs: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    command: str = ""
    commit: str = ""
