"""A fully recorded case, cut down to what a user would have at a lower level."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fltool.domain.evidence import Coverage, Evidence, Level
from fltool.features.columns import Mask
from fltool.inputs.coverage.matrix import MERGED, distinct_rows

BUILD_LEVELS = (Level.RECORDED, Level.PER_TEST, Level.RERUN, Level.MERGED, Level.RESULTS)


class Variant(NamedTuple):
    """A level, and whether the change that the case stores is shown."""

    level: Level
    with_change: bool = False


VARIANTS = tuple(Variant(level, with_change) for with_change in (False, True) for level in BUILD_LEVELS)


def in_variant(evidence: Evidence, variant: Variant) -> Evidence:
    return at_level(evidence if variant.with_change else replace(evidence, change=None), variant.level)


def at_level(evidence: Evidence, level: Level) -> Evidence:
    """The evidence without all that a user at this level would lack. The issue and the change stay."""
    coverage = evidence.coverage
    if level in (Level.MERGED, Level.RESULTS, Level.ISSUE):
        evidence = replace(evidence, edits=())  # Trying edits begins with a rerun.
    if level == Level.ISSUE:
        return replace(evidence, coverage=None, results=None)
    if level == Level.RESULTS or not coverage:
        return replace(evidence, coverage=None)
    if level == Level.RECORDED:
        return evidence
    if level == Level.PER_TEST:
        return replace(evidence, coverage=replace(coverage, level=level, steps=None))
    return replace(evidence, coverage=_of_failures(coverage, evidence) if level == Level.RERUN else _merged(coverage))


def _merged(coverage: Coverage) -> Coverage:
    ran = coverage.patterns.any(axis=1, keepdims=True)
    return replace(_with_tests(coverage, (MERGED,), ran), level=Level.MERGED, steps=None)


def _of_failures(coverage: Coverage, evidence: Evidence) -> Coverage:
    failed = {failure.test for failure in evidence.failures}
    columns = np.array([column for column, test in enumerate(coverage.tests) if test in failed], dtype=np.intp)
    # Only these tests' bits are unpacked. The first test is the highest bit of the first byte.
    byte, bit = np.divmod(columns, 8)
    ran = coverage.patterns[:, byte] & (0x80 >> bit).astype(np.uint8) > 0
    steps = None
    if coverage.steps is not None:
        tests, *rest = coverage.steps.T
        steps = np.column_stack([columns.searchsorted(tests), *rest]).astype(np.int32)
    names = tuple(coverage.tests[column] for column in columns)
    return replace(_with_tests(coverage, names, ran), level=Level.RERUN, steps=steps)


def _with_tests(coverage: Coverage, tests: tuple[str, ...], ran: Mask) -> Coverage:
    """`ran` has a row for each of the coverage's patterns, and a column for each of the new tests."""
    patterns, new_pattern, _ = distinct_rows(np.packbits(ran, axis=1))
    files, numbers, old_pattern = coverage.lines.T
    lines = np.column_stack([files, numbers, new_pattern[old_pattern]]).astype(np.int32)
    return replace(coverage, tests=tests, lines=lines, patterns=patterns)
