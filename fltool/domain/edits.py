"""What came of running the failing tests under small edits to the suspects. It is evidence, and never a proof."""

from dataclasses import dataclass
from typing import NamedTuple

BLUNT_KINDS = frozenset(("skip", "force", "value", "flip", "exit", "throw"))
ONCE = "-once"
"""Ends the kind of an edit that was on at only one visit of its line."""


class TriedEdit(NamedTuple):
    """One edit of some `kind` to a line of a production method, and counts of tests.

    Of the `failing` tests that ran under it, `mended` passed and `altered` failed in another way than before.
    Only if all were mended, `checked` passing tests that reach the line ran too, and `broken` of those failed.
    """

    path: str
    line: int
    kind: str
    failing: int
    mended: int
    altered: int = 0
    checked: int = 0
    broken: int = 0

    @property
    def mends_all(self) -> bool:
        """Every failing test passed, and no other test broke."""
        return self.mended == self.failing and not self.broken

    @property
    def is_fine(self) -> bool:
        """A person might have written it, as with another operator or an added guard."""
        return self.kind.removesuffix(ONCE) not in BLUNT_KINDS


@dataclass(frozen=True)
class EditLead:
    """An edit to the source with which the failing `tests` pass, and so do `checked` others that reach it.

    `summary` says it in a few words, with code between backticks: "with `<=` in place of `<`". `diff` is a unified
    diff for `git apply`. All text is plain, never markup.
    """

    path: str
    line: int
    summary: str
    diff: str
    tests: tuple[str, ...]
    checked: int
