"""The search for the least that must be undone for one test to pass: members first, then hunks, then lines."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fltool.execution.compiler import Diagnostic
from fltool.experiments.compiling import completed, largest, with_imports
from fltool.experiments.pieces import Piece, Pieces
from fltool.experiments.search import pruned, smallest
from fltool.experiments.splitting import split
from fltool.experiments.suspicion import Suspicion, Tie
from fltool.experiments.trials import Trials

_PIECES_TRIED_ALONE = 3


class Effort(NamedTuple):
    """How far a search goes, by what a trial costs.

    `first` groups are tried alone before all together are, and `later` single edits if that cannot tell. Narrowing
    ends once the compiler has refused `refusals` choices without any progress.
    """

    first: int
    later: int
    refusals: int


class EntangledError(Exception):
    """Next to no part of what is left compiles without the rest, as in a large refactoring."""


class Search:
    """`best` is the least that is known to make the test pass, so it is of use when time runs out too.

    If nothing is found, `untried` counts the edits that the test ran and that were not undone one by one.
    """

    def __init__(self, trials: Trials, suspicion: Suspicion, effort: Effort) -> None:
        self.trials = trials
        self._suspicion, self._effort = suspicion, effort
        self.best: Pieces = frozenset()
        self.untried = 0
        self._refused: set[Pieces] = set()

    def find(self, groups: Sequence[Pieces], keeps_the_test: bool, when_found: Callable[[], None]) -> None:
        """Among the groups, which come likeliest first. Afterwards, nothing in `best` can be dropped by itself.

        `keeps_the_test` says that the change also edits the test, which is never undone.
        """
        if not self._find_any(groups, keeps_the_test):
            return
        when_found()
        enough = self.best
        within = [group & enough for group in groups if group & enough]
        if _joined(within) == enough:
            self._passes(_joined(smallest(within, lambda some: self._passes(_joined(some), enough))), enough)
        self._keep_least(self.best)
        lines = frozenset(part for piece in self.best for part in split(piece))
        if len(lines) > len(self.best):
            self.best = lines
            self._keep_least(lines)

    def _find_any(self, groups: Sequence[Pieces], keeps_the_test: bool) -> bool:
        allowed = _joined(groups)
        if any(self._passes(group, allowed) for group in groups[: self._effort.first]):
            return True
        everything = largest(allowed, self._errors)
        if everything and self._passes(everything, everything):
            return True
        if everything == allowed and self.trials.fails_as_built(everything) and not keeps_the_test:
            return False
        # The test needs a part of the change, and another part may yet have broken it, even in the same method.
        tie = self._suspicion.tie
        lines = frozenset(
            part for piece in allowed for part in (split(piece) if tie(piece) <= Tie.POSSIBLE else [piece])
        )
        ran = [piece for piece in self._suspicion.in_order(lines) if tie(piece) <= Tie.METHOD_RAN]
        others = [group for group in groups if min(map(tie, group)) <= Tie.POSSIBLE]
        choices = [*((frozenset([piece]), lines) for piece in ran), *((group, allowed) for group in others)]
        self.untried = max(len(ran) - self._effort.later, 0)
        return any(self._passes(*choice) for choice in choices[: self._effort.later])

    def _keep_least(self, allowed: Pieces) -> None:
        pieces = self._suspicion.in_order(allowed)
        for piece in pieces[:_PIECES_TRIED_ALONE]:
            if self._passes(frozenset([piece]), allowed) and self.best != allowed:
                break
        pruned([piece for piece in pieces if piece in self.best], self._remains_without)

    def _remains_without(self, pieces: list[Piece], some: list[Piece]) -> list[Piece] | None:
        rest = largest(with_imports(frozenset(pieces) - frozenset(some), frozenset(pieces)), self._errors)
        if not 0 < len(rest) < len(pieces) or not self._passes(rest, rest):
            return None
        return [piece for piece in pieces if piece in rest]

    def _passes(self, chosen: Pieces, allowed: Pieces) -> bool:
        undone = completed(chosen, allowed, self._errors)
        if not undone or not self.trials.passes(undone):
            return False
        if self.best and _size(undone) < _size(self.best):
            self._refused.clear()
        if not self.best or _size(undone) <= _size(self.best):
            self.best = undone
        return True

    def _errors(self, pieces: Pieces) -> tuple[Diagnostic, ...]:
        errors = self.trials.errors(pieces)
        if errors and self.best:
            self._refused.add(pieces)
            if len(self._refused) > self._effort.refusals:
                raise EntangledError
        return errors


def _joined(groups: Iterable[Pieces]) -> Pieces:
    return frozenset(piece for group in groups for piece in group)


def _size(pieces: Pieces) -> tuple[int, int]:
    lines = (len(piece.hunk.old) + len(piece.hunk.new) if piece.hunk else len(piece.file.lines) + 1 for piece in pieces)
    return sum(lines), len(pieces)
