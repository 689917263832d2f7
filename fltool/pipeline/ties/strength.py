"""How strongly a changed place is tied to a failure."""

from enum import IntEnum
from typing import NamedTuple

from fltool.domain.change import FileChange


class Strength(IntEnum):
    """Weakest first. The ranker scores production methods, and nothing else."""

    UNLIKELY = 0
    METHOD_MAY_HAVE_RUN = 1
    POSSIBLE = 2
    ITS_FILE_IS_USED = 3
    METHOD_REACHED = 4
    READ = 5
    METHOD_ON_THE_STACK = 6
    NAMED_IN_THE_FAILURE = 7

    @property
    def rivals_the_methods(self) -> bool:
        """Whether this is a plausible cause that the ranker cannot score."""
        return self in (self.POSSIBLE, self.ITS_FILE_IS_USED, self.READ, self.NAMED_IN_THE_FAILURE)


class Tie(NamedTuple):
    """`reason` is a clause such as "the failing code reads `FEE`"."""

    strength: Strength
    reason: str = ""


class TiedChange(NamedTuple):
    """`part` is a file with just the hunks that are meant."""

    part: FileChange
    tie: Tie
