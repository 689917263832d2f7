"""The spectrum formulas. `failed` and `passed` count the tests that ran a line; the totals count all tests."""

from collections.abc import Callable

import numpy as np

from fltool.features.columns import Vector, ratio

Formula = Callable[[Vector, Vector, int, int], Vector]


def ochiai(failed: Vector, passed: Vector, total_failed: int, total_passed: int) -> Vector:
    return ratio(failed, np.sqrt(total_failed * (failed + passed)))


def tarantula(failed: Vector, passed: Vector, total_failed: int, total_passed: int) -> Vector:
    failing_share = ratio(failed, total_failed)
    return ratio(failing_share, failing_share + ratio(passed, total_passed))


def dstar(failed: Vector, passed: Vector, total_failed: int, total_passed: int) -> Vector:
    """With the exponent 2. A divisor of 0 counts as a half, which keeps a perfect line first and its score finite."""
    return ratio(failed**2, np.maximum(passed + total_failed - failed, 0.5))


def op2(failed: Vector, passed: Vector, total_failed: int, total_passed: int) -> Vector:
    return failed - passed / (total_passed + 1)


def barinel(failed: Vector, passed: Vector, total_failed: int, total_passed: int) -> Vector:
    return ratio(failed, failed + passed)


FORMULAS: dict[str, Formula] = {formula.__name__: formula for formula in (ochiai, tarantula, dstar, op2, barinel)}
