"""Finding the few items that matter among many, where asking about a set of them is what costs."""

from collections.abc import Callable, Sequence
from itertools import batched


def first_that_holds(holds: Callable[[int], bool], last: int) -> int:
    """The least number from 1 for which it holds, given that it does for `last` and goes on holding once it has.

    It asks about twice the logarithm of the answer times, so an early answer is cheap however large `last` is.
    """
    low, high = 0, 1
    while high < last and not holds(high):
        low, high = high, high * 2
    high = min(high, last)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high


def smallest[T](items: Sequence[T], suffices: Callable[[list[T]], bool]) -> list[T]:
    """Some of the items that suffice, in few questions if those are few. The likeliest items come first.

    All of them together must suffice, and none at all must not. `suffices` should remember its answers.
    """
    needed: list[T] = []
    rest = list(items)
    while rest and not (needed and suffices(needed)):
        size = _shortest_start(rest, needed, suffices)
        needed, rest = [rest[size - 1], *needed], rest[: size - 1]
    return needed


def _shortest_start[T](items: list[T], needed: list[T], suffices: Callable[[list[T]], bool]) -> int:
    return first_that_holds(lambda size: suffices([*items[:size], *needed]), len(items))


def pruned[T](items: Sequence[T], remains_without: Callable[[list[T], list[T]], list[T] | None]) -> list[T]:
    """Leaves out halves, then quarters and so on, the last items first. This suits a set of which much is needed.

    `remains_without(items, some)` gives fewer items that still suffice, or None if `some` cannot be left out.
    """
    kept = list(items)
    size = len(kept)
    while size > 1:
        size = (min(size, len(kept)) + 1) // 2
        for chunk in reversed(list(batched(kept, size, strict=False))):
            some = [item for item in chunk if item in kept]
            if 0 < len(some) < len(kept):
                kept = remains_without(kept, some) or kept
    return kept
