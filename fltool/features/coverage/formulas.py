"""The spectrum formulas. `failed` and `passed` count the tests that ran a line; the totals count all tests."""

from collections.abc import Callable

import numpy as np

from fltool.features.columns import Floats, ratio

type Formula = Callable[[Floats, Floats, int, int], Floats]


def ochiai(failed: Floats, passed: Floats, total_failed: int, total_passed: int) -> Floats:
    return ratio(failed, np.sqrt(total_failed * (failed + passed)))


def tarantula(failed: Floats, passed: Floats, total_failed: int, total_passed: int) -> Floats:
    failing_share = ratio(failed, total_failed)
    return ratio(failing_share, failing_share + ratio(passed, total_passed))


def dstar(failed: Floats, passed: Floats, total_failed: int, total_passed: int) -> Floats:
    """With the exponent 2. A divisor of 0 counts as a half, which keeps a perfect line first and its score finite."""
    return ratio(failed**2, np.maximum(passed + total_failed - failed, 0.5))


def op2(failed: Floats, passed: Floats, total_failed: int, total_passed: int) -> Floats:
    return failed - passed / (total_passed + 1)


def barinel(failed: Floats, passed: Floats, total_failed: int, total_passed: int) -> Floats:
    return ratio(failed, failed + passed)


FORMULAS: dict[str, Formula] = {formula.__name__: formula for formula in (ochiai, tarantula, dstar, op2, barinel)}
