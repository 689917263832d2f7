"""The two halves of BM25. A document's score is the sum, over the query's terms, of their product."""

import numpy as np

from fltool.features.columns import Floats, Integers, Numbers, ratio

# BM25's k1: the higher it is, the longer further mentions of a term keep adding to the score.
SATURATION = 1.2


def rarity(holders: Integers, documents: int) -> Floats:
    """The inverse document frequency of terms, which stays above 0 even in a project of one file."""
    return np.asarray(np.log1p((documents - holders + 0.5) / (holders + 0.5)))


def saturated(counts: Numbers, documents: Integers, lengths: Floats, length_weight: float) -> Floats:
    """From 0 to 1 for each count of a term in one of the `documents`, whose `lengths` are given for all of them.

    `length_weight` is BM25's b: how far a long document needs more mentions, from 0 for not at all to 1.
    """
    relative_length = ratio(lengths, float(lengths.sum()) / max(len(lengths), 1))
    damping = SATURATION * (1 - length_weight + length_weight * relative_length)
    return np.asarray(counts / (counts + damping.take(documents)))
