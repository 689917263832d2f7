from math import log, sqrt

import numpy as np
import pytest

from fltool.features.columns import Mean, spans, worst_rank
from fltool.features.coverage.formulas import FORMULAS
from fltool.features.coverage.graph import _transposed
from fltool.features.coverage.spectrum import CoveredLines
from fltool.features.text.search import Index


@pytest.mark.parametrize(
    ("name", "expected"),
    [("ochiai", 2 / sqrt(15)), ("tarantula", 20 / 29), ("dstar", 1), ("op2", 2 - 3 / 11), ("barinel", 2 / 5)],
)
def test_formulas_for_2_of_3_failing_and_3_of_10_passing(name, expected):
    assert FORMULAS[name](np.array([2.0]), np.array([3.0]), 3, 10) == pytest.approx([expected])


@pytest.mark.parametrize("name", FORMULAS)
def test_formulas_are_finite_and_put_a_perfect_line_first(name):
    scores = FORMULAS[name](np.array([3.0, 3, 2, 0, 0]), np.array([0.0, 1, 1, 4, 0]), 3, 4)
    assert np.isfinite(scores).all()
    assert (scores[0] > scores[1:]).all()


@pytest.mark.parametrize("seed", range(25))
def test_packed_bits_transpose_and_count_as_plain_ones(seed):
    random = np.random.default_rng(seed)
    bits = random.random(random.integers(1, 70, 2)) < 0.4
    packed, tests = np.packbits(bits, axis=1), random.random(bits.shape[1]) < random.random() ** 3
    turned = np.unpackbits(_transposed(packed), axis=1)
    assert (turned[: bits.shape[1], : len(bits)] == bits.T).all()
    rows = np.arange(len(bits))
    assert (CoveredLines(rows, rows, rows, packed, tests).count(tests) == (bits & tests).sum(axis=1)).all()


def test_ties_take_the_worst_rank_and_missing_values_come_last():
    assert worst_rank(np.array([5, 7, 5, np.nan, 1])).tolist() == [3, 1, 3, 5, 4]


def test_spans_join_ranges():
    assert spans(np.array([4, 0, 9]), np.array([6, 0, 10])).tolist() == [4, 5, 9]


def test_a_mean_leaves_out_missing_values():
    mean = Mean([{"a": np.array([1, np.nan, np.nan])}, {"a": np.array([3, 4, np.nan])}])
    np.testing.assert_array_equal(mean.columns()["a"], [2, 4, np.nan])


def test_bm25_by_hand():
    index = Index(np.array([0, 0, 1]), np.array([7, 8, 8]), np.array([2, 1, 1]), 2)
    assert index.bm25({7: 1.0, 9: 1.0}) == pytest.approx([log(2) * 2 / (2 + 1.2 * (0.4 + 0.6 * 1.5)), 0])
