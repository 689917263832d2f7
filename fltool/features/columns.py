"""Feature columns, and the array idioms that they are made with."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.floating[Any]]
type Integers = NDArray[np.integer[Any]]
type Mask = NDArray[np.bool_]
# A mask with eight columns to a byte, as `np.packbits` gives it.
type Bits = NDArray[np.uint8]
type Numbers = NDArray[np.floating[Any] | np.integer[Any] | np.bool_]
# Counts, flags and scores lie side by side, until a `Sheet` makes floats of them all.
type Columns = dict[str, NDArray[Any]]


@dataclass(frozen=True, eq=False)
class Sheet:
    """Named columns as one matrix. A column that the evidence cannot give is absent, and reads as NaN."""

    names: tuple[str, ...]
    values: Floats

    @classmethod
    def of(cls, columns: Columns, dtype: type[np.floating[Any]] = np.float32) -> Self:
        """The columns are put in the order of their names."""
        names = tuple(sorted(columns))
        return cls(names, np.array([columns[name] for name in names], dtype=dtype).T.copy())

    def __getitem__(self, name: str) -> Floats:
        return self.select([name])[:, 0]

    def select(self, names: Sequence[str]) -> Floats:
        """A matrix of these columns, in this order."""
        position = {name: index for index, name in enumerate(self.names)}
        wanted = np.array([position.get(name, -1) for name in names], dtype=np.intp)
        return np.where(wanted >= 0, self.values[:, wanted], np.nan)

    def rows(self, kept: Mask | Integers | slice) -> Self:
        return type(self)(self.names, self.values[kept])

    def without(self, *prefixes: str) -> Self:
        names = tuple(name for name in self.names if not name.startswith(prefixes))
        return type(self)(names, self.select(names))

    def extended(self, columns: Columns) -> Self:
        """With these columns after its own."""
        added = np.column_stack([self.values, *columns.values()])
        return type(self)((*self.names, *columns), added.astype(self.values.dtype))


def prefixed(prefix: str, columns: Columns) -> Columns:
    """Also in single precision: a large project has hundreds of columns with a row for each method."""
    return {f"{prefix}.{name}": column.astype(np.float32, copy=False) for name, column in columns.items()}


def group_sum(groups: Integers, values: Numbers | float, size: int) -> Floats:
    """The sum of the values in each of `size` groups. `groups` has the group of each value."""
    return np.bincount(groups, values if isinstance(values, np.ndarray) else np.full(len(groups), values), size)


def group_max(groups: Integers, values: Numbers, size: int, empty: float = 0.0) -> Floats:
    """The highest value in each of `size` groups, or `empty` for a group with none."""
    best = np.full(size, -np.inf)
    np.maximum.at(best, groups, values.astype(np.float64))
    return np.where(np.isneginf(best), empty, best)


def group_min(groups: Integers, values: Numbers, size: int, empty: float = np.nan) -> Floats:
    """The lowest value in each of `size` groups, or `empty` for a group with none."""
    return -group_max(groups, -values.astype(np.float64), size, -empty)


def ratio(top: Numbers | float, bottom: Numbers | np.generic | float) -> Floats:
    """Zero where `bottom` is."""
    top, bottom = np.broadcast_arrays(top, bottom)
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom != 0)


def marks(rows: Integers | list[int], size: int) -> Mask:
    """A mask of `size` that is true at these rows."""
    marked = np.zeros(size, dtype=np.bool_)
    marked[rows] = True
    return marked


def with_default[Values: (Floats, Integers, Mask, Numbers)](values: Values, default: float) -> Values:
    """One more value at the end, which the row number -1 then finds."""
    return np.concatenate([values, np.array([default], np.result_type(values, default))])


def worst_rank(values: Numbers) -> Integers:
    """1 for the highest value. Equal values all take the last of their places, and missing ones come last."""
    order = -np.nan_to_num(values.astype(np.float32), nan=-np.inf)
    return np.sort(order).searchsorted(order, side="right")


def spans(starts: Integers, ends: Integers) -> Integers:
    """The ranges from each start to its end, joined."""
    sizes = ends - starts
    joined: Integers = np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
    return joined


class Mean:
    """The running mean of columns over failures, counting only those that have a value."""

    def __init__(self, each: Iterable[Columns] = ()) -> None:
        self._totals: Columns = {}
        self._counts: Columns = {}
        for columns in each:
            self.add(columns)

    def add(self, columns: Columns) -> None:
        for name, values in columns.items():
            known = ~np.isnan(values)
            self._totals[name] = self._totals.get(name, 0.0) + np.where(known, values, 0)
            self._counts[name] = self._counts.get(name, np.uint8(0)) + known

    def columns(self) -> Columns:
        """NaN where no failure had a value."""
        with np.errstate(invalid="ignore"):
            return {name: (total / self._counts[name]).astype(np.float32) for name, total in self._totals.items()}
