"""Sparse counting and matching in plain numpy."""

import math

import numpy as np

from fltool.features.columns import Floats, Integers, ratio

_COUNT_BITS = 16
_FILTER_MASK = (1 << 16) - 1
# Runs are padded to a power of this, and multiplied in batches that fit the processor's cache.
_WIDTH_STEP, _ROWS_AT_ONCE = 1.5, 4096


def of_best(values: Floats) -> Floats:
    """Each value as a share of the highest, or all 0 if none is above 0."""
    return ratio(values, float(values.max(initial=0)))


def best_rows(values: Floats, count: int) -> Integers:
    """The rows of the highest values, best first. Among equals the earlier row wins."""
    cut = np.partition(values, -count)[-count] if count < len(values) else -np.inf
    rows = np.flatnonzero(values >= cut)
    return rows[np.argsort(-values[rows], kind="stable")[:count]]


def run_starts(keys: Integers) -> Integers:
    """Where each run of equal keys begins."""
    changes = np.ones(len(keys), bool)
    np.not_equal(keys[1:], keys[:-1], out=changes[1:])
    return np.flatnonzero(changes)


def merge_counts(keys: Integers, counts: Integers) -> tuple[Integers, Integers]:
    """The distinct keys, which are below 2**47, and their summed counts. Sorting both as one number beats argsort."""
    largest = (1 << _COUNT_BITS) - 1
    packed = keys.astype(np.int64, copy=False) << _COUNT_BITS | np.minimum(counts, largest)
    packed.sort()
    keys = packed >> _COUNT_BITS
    starts = run_starts(keys)
    return keys[starts], np.add.reduceat(packed & largest, starts)


def find(wanted: Integers, among: Integers) -> tuple[Integers, Integers]:
    """The positions in `among` of hashes that are in the sorted `wanted`, and which of `wanted` each is."""
    low_bits = wanted & _FILTER_MASK
    guesses = np.full(_FILTER_MASK + 1, -1, np.int32)
    guesses[low_bits] = np.arange(len(wanted))
    positions = np.flatnonzero((guesses >= 0).take(among & _FILTER_MASK))
    hashes = among[positions]
    which = guesses.take(hashes & _FILTER_MASK).astype(np.intp)
    wrong = np.flatnonzero(wanted[which] != hashes)
    which[wrong] = np.minimum(wanted.searchsorted(hashes[wrong]), len(wanted) - 1)
    right = wanted[which] == hashes
    return positions[right], which[right]


def weighted_sums(vectors: Floats, rows: Integers, weights: Floats, starts: Integers) -> Floats:
    """The sum of `weights * vectors[rows]` over each run. Runs of like length are padded into one matrix product,
    which is several times faster than `reduceat`."""
    lengths = np.diff(starts, append=len(rows))
    widths = np.ceil(_WIDTH_STEP ** np.ceil(np.log(lengths) / np.log(_WIDTH_STEP))).astype(np.intp)
    totals = np.empty((len(starts), vectors.shape[1]), np.float32)
    for width in set(widths.tolist()):
        runs, steps = np.flatnonzero(widths == width), np.arange(width)
        for batch in np.array_split(runs, math.ceil(len(runs) * width / _ROWS_AT_ONCE)):
            at = starts[batch, None] + steps
            padded = weights.take(at, mode="clip") * (steps < lengths[batch, None])
            totals[batch] = (padded[:, None] @ vectors.take(rows.take(at, mode="clip"), axis=0))[:, 0]
    return totals
