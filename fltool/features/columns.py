"""Feature columns, and the array idioms that they are made with."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[Any]
Columns = dict[str, Vector]


@dataclass(frozen=True, eq=False)
class Sheet:
    """Named columns as one matrix. A column that the evidence cannot give is absent, and reads as NaN."""

    names: tuple[str, ...]
    values: Vector

    @classmethod
    def of(cls, columns: Columns, dtype: type = np.float32) -> Self:
        names = tuple(sorted(columns))
        return cls(names, np.array([columns[name] for name in names], dtype=dtype).T.copy())

    def __getitem__(self, name: str) -> Vector:
        return self.select([name])[:, 0]

    def select(self, names: Sequence[str]) -> Vector:
        position = {name: index for index, name in enumerate(self.names)}
        wanted = np.array([position.get(name, -1) for name in names], dtype=np.intp)
        return np.where(wanted >= 0, self.values[:, wanted], np.nan)

    def rows(self, kept: Vector | slice) -> Self:
        return type(self)(self.names, self.values[kept])

    def without(self, *prefixes: str) -> Self:
        names = tuple(name for name in self.names if not name.startswith(prefixes))
        return type(self)(names, self.select(names))

    def extended(self, columns: Columns) -> Self:
        added = np.column_stack([self.values, *columns.values()])
        return type(self)((*self.names, *columns), added.astype(self.values.dtype))


def prefixed(prefix: str, columns: Columns) -> Columns:
    return {f"{prefix}.{name}": column for name, column in columns.items()}


def group_sum(groups: Vector, values: Vector | float, size: int) -> Vector:
    return np.bincount(groups, np.broadcast_to(values, groups.shape), size)


def group_max(groups: Vector, values: Vector, size: int, empty: float = 0.0) -> Vector:
    best = np.full(size, -np.inf)
    np.maximum.at(best, groups, values.astype(np.float64))
    return np.where(np.isneginf(best), empty, best)


def group_min(groups: Vector, values: Vector, size: int, empty: float = np.nan) -> Vector:
    return -group_max(groups, -values.astype(np.float64), size, -empty)


def ratio(top: Vector | float, bottom: Vector | float) -> Vector:
    """Zero where `bottom` is."""
    top, bottom = np.broadcast_arrays(top, bottom)
    return np.divide(top, bottom, out=np.zeros(top.shape), where=bottom != 0)


def marks(rows: Vector | list[int], size: int) -> Vector:
    marked = np.zeros(size, dtype=np.bool_)
    marked[rows] = True
    return marked


def worst_rank(values: Vector) -> Vector:
    """1 for the highest value. Equal values all take the last of their places, and missing ones come last."""
    order = -np.nan_to_num(values.astype(np.float32), nan=-np.inf)
    return np.sort(order).searchsorted(order, side="right")


def spans(starts: Vector, ends: Vector) -> Vector:
    """The ranges from each start to its end, joined."""
    sizes = ends - starts
    joined: Vector = np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
    return joined


def mean_columns(each: list[Columns]) -> Columns:
    """The mean over failures, of those that have a value."""
    means = {}
    for name in each[0] if each else ():
        stacked = np.array([columns[name] for columns in each], dtype=np.float64)
        known = (~np.isnan(stacked)).sum(axis=0)
        means[name] = np.where(known, ratio(np.nansum(stacked, axis=0), known), np.nan)
    return means
