"""Finding the few items that matter among many, where asking about a set of them is what costs."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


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


def smallest(items: Sequence[T], suffices: Callable[[list[T]], bool]) -> list[T]:
    """Some of the items that suffice, and of which none can be left out. The likeliest items come first.

    All of them together must suffice, and none at all must not. `suffices` should remember its answers.
    """
    needed: list[T] = []
    rest = list(items)
    while rest and not (needed and suffices(needed)):
        size = _shortest_start(rest, needed, suffices)
        needed, rest = [rest[size - 1], *needed], rest[: size - 1]
    return _without_passengers(needed, suffices)


def _shortest_start(items: list[T], needed: list[T], suffices: Callable[[list[T]], bool]) -> int:
    return first_that_holds(lambda size: suffices([*items[:size], *needed]), len(items))


def _without_passengers(items: list[T], suffices: Callable[[list[T]], bool]) -> list[T]:
    """Items can spoil each other, as half of a refactoring does, and then a pair of them seems to be needed."""
    if len(items) < 2:
        return items
    if alone := next(([item] for item in items if suffices([item])), None):
        return alone
    for item in reversed(items):
        others = [other for other in items if other is not item]
        if len(others) > 1 and suffices(others):
            items = others
    return items
