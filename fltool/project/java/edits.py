"""An edit to a Java file, and the text and line numbers that result from it."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    MISSING_BRANCH = "missing-branch"
    MISSING_GUARD = "missing-guard"
    MISSING_CONDITION = "missing-condition"
    MISSING_STATEMENT = "missing-statement"
    MISSING_CALL = "missing-call"
    BOUNDARY = "boundary"
    NEGATION = "negation"
    OPERATOR = "operator"
    OFF_BY_ONE = "off-by-one"
    VARIABLE = "variable"
    SWAPPED_ARGUMENTS = "swapped-arguments"
    METHOD = "method"
    CONSTANT = "constant"
    OLD_BUG = "old-bug"


@dataclass(frozen=True)
class Edit:
    """Replaces the bytes from `start` to `end`."""

    kind: Kind
    start: int
    end: int
    text: bytes


@dataclass(frozen=True)
class Fault:
    """An edit in its place. Only tests that run a line in `reach` can notice it. `method` is its first line.

    An old bug has the `commit` that fixed it, and as `witnesses` the simple names of the test classes changed with it.
    """

    path: str
    source: bytes
    edit: Edit
    reach: range
    method: int
    commit: str = ""
    witnesses: frozenset[str] = frozenset()

    @property
    def edited(self) -> bytes:
        return self.source[: self.edit.start] + self.edit.text + self.source[self.edit.end :]

    @property
    def lines_removed(self) -> int:
        """By this much the lines after `reach` move up. Blank lines in their place would give the fault away."""
        return self.source.count(b"\n", self.edit.start, self.edit.end) - self.edit.text.count(b"\n")
