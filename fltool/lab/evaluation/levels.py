"""A fully recorded case, cut down to what a user would have at a lower level."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fltool.domain.evidence import Evidence, Level
from fltool.features.columns import Vector
from fltool.inputs.coverage.matrix import MERGED, distinct_rows

BUILD_LEVELS = (Level.RECORDED, Level.PER_TEST, Level.RERUN, Level.MERGED, Level.RESULTS)


class Variant(NamedTuple):
    """A level, and whether the case is dressed as a simulated regression."""

    level: Level
    regression: bool = False


def at_level(evidence: Evidence, level: Level) -> Evidence:
    """The evidence without all that a user at this level would lack. The issue and the change stay."""
    coverage = evidence.coverage
    if level == Level.ISSUE:
        return replace(evidence, coverage=None, results=None)
    if level == Level.RESULTS or not coverage:
        return replace(evidence, coverage=None)
    if level == Level.RECORDED:
        return evidence
    if level == Level.PER_TEST:
        return replace(evidence, coverage=replace(coverage, level=level, steps=None))
    tests: tuple[str, ...] = (MERGED,)
    bits: Vector = coverage.patterns.any(axis=1)[:, None]
    steps = None
    if level == Level.RERUN:
        failed = {failure.test for failure in evidence.failures}
        columns = np.array([column for column, test in enumerate(coverage.tests) if test in failed], dtype=np.intp)
        tests = tuple(coverage.tests[column] for column in columns)
        bits = coverage.patterns[:, columns >> 3] >> (7 - columns & 7).astype(np.uint8) & 1
        if coverage.steps is not None:
            steps = coverage.steps.copy()
            steps[:, 0] = columns.searchsorted(steps[:, 0])
    patterns, pattern, _ = distinct_rows(np.packbits(bits, axis=1))
    lines = np.column_stack([coverage.lines[:, :2], pattern[coverage.lines[:, 2]]]).astype(np.int32)
    cut = replace(coverage, level=level, tests=tests, lines=lines, patterns=patterns, steps=steps)
    return replace(evidence, coverage=cut)
