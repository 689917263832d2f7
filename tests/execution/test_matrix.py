from pathlib import Path

import numpy as np
import pytest

from fltool.domain import limits
from fltool.domain.evidence import Level, Sources
from fltool.errors import FltoolError
from fltool.inputs.coverage.matrix import CoverageBuilder, distinct_rows

SOURCES = Sources(Path(), ("A.java",), ("ATest.java",))


@pytest.mark.parametrize("tests", [1, 8, 31, 32, 33, 100])
def test_patterns_are_the_distinct_rows_of_the_whole_table(tests):
    random = np.random.default_rng(tests)
    table = random.random((400, tests)) < random.choice([0, 0.01, 0.5], size=tests)
    builder = CoverageBuilder(SOURCES)
    in_tests = builder.add_lines("ATest.java", [1, 2])
    for lines in (np.arange(150), np.arange(150, 400)):
        ids = builder.add_lines("A.java", (lines + 1).tolist())
        for test in random.permutation(tests):
            builder.add_run(f"{test:03}", [in_tests[test % 2], *ids[table[lines, test]]])
    coverage = builder.build(Level.RECORDED)
    patterns, pattern_of_line, _ = distinct_rows(np.packbits(table, axis=1))
    assert coverage.patterns.tolist() == patterns.tolist()
    assert coverage.lines[:, 2].tolist() == pattern_of_line.tolist()


def test_a_table_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TESTS_TIMES_LINES", 8)
    builder = CoverageBuilder(SOURCES)
    for line in builder.add_lines("A.java", [1, 2, 3]):
        builder.add_run(str(line), [line])
    with pytest.raises(FltoolError, match="exceed 8"):
        builder.build(Level.RECORDED)
