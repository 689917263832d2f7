"""GZoltar's text report: `matrix.txt`, with `spectra.csv` for its columns and `tests.csv` for its rows."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import numpy as np

from fltool.domain import limits
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs.coverage.report import CoverageReport, ReportedFile
from fltool.inputs.formats import Format, format_of
from fltool.inputs.results.naming import qualified
from fltool.inputs.results.suite import Suite, Verdict
from fltool.inputs.text_files import open_text

_PARTS = {Format.GZOLTAR_MATRIX: "matrix.txt", Format.GZOLTAR_SPECTRA: "spectra.csv", Format.GZOLTAR_TESTS: "tests.csv"}
# GZoltar quotes nothing, and both the name and the trace may hold commas.
_TEST = re.compile(r"([^#]++)#(.*?),(PASS|FAIL),-?[0-9]*+(?:,(.*))?")
_LINE = re.compile(r"([^$#]*+)\$([^#]++)#.*:([0-9]{1,9})")


def read_gzoltar(path: Path) -> CoverageReport:
    """`path` is any one of the three files. The others lie beside it."""
    matrix, spectra, tests = (_part(path, kind, name) for kind, name in _PARTS.items())
    suite = _read_tests(tests)
    covered = CoverageReport(matrix, outcomes=suite)
    for number, row in _rows(spectra, header="name"):
        line = _LINE.fullmatch(row)
        if not line:
            raise _damaged(spectra, number, "does not name a line of code")
        covered.add_lines(ReportedFile.of_class(f"{line[1]}.{line[2]}"), [int(line[3])])
    for numbered, attempt in zip_longest(_rows(matrix), suite.entries):
        if numbered is None or attempt is None:
            raise _damaged(matrix, len(covered.tests) + 1, f"does not match the {len(suite.entries)} tests")
        number, row = numbered
        cells = row.encode().translate(None, b" \t")
        ran, sign = cells[:-1], b"+" if attempt.verdict is Verdict.PASSED else b"-"
        if len(ran) != len(covered.numbers) or ran.translate(None, b"01") or not cells.endswith(sign):
            raise _damaged(matrix, number, f"does not match the {len(covered.numbers)} lines and the test's outcome")
        covered.add_run(attempt.test, np.frombuffer(ran, dtype=np.uint8) == ord("1"))
    return covered


def _part(given: Path, kind: Format, usual_name: str) -> Path:
    if format_of(given) is kind:
        return given
    if (usual := given.with_name(usual_name)).is_file():
        return usual
    for other in sorted(given.parent.iterdir()):
        if other.is_file() and other.stat().st_size and format_of(other) is kind:
            return other
    raise messages.GZOLTAR_PART_MISSING.error(given, name=usual_name)


def _read_tests(path: Path) -> Suite:
    suite = Suite(path)
    for number, row in _rows(path, header="name,outcome"):
        test = _TEST.fullmatch(row)
        if not test:
            raise _damaged(path, number, "does not give a test and its outcome")
        verdict = Verdict.PASSED if test[3] == "PASS" else Verdict.FAILED
        suite.add(qualified(test[1], test[2]), verdict, (test[4] or "")[: limits.TRACE_CHARACTERS])
    return suite


def _rows(path: Path, header: str | None = None) -> Iterator[tuple[int, str]]:
    with open_text(path) as text:
        limits.check_size(path, limits.LOADED_FILE_BYTES if header else limits.STREAMED_FILE_BYTES)
        # A longer line comes in pieces, and is refused as no piece is a whole row.
        for number, line in enumerate(iter(lambda: text.readline(2 * limits.LINES_IN_A_REPORT + 8), ""), start=1):
            row = line.strip()
            if row and not (header and "#" not in row and row.startswith(header)):
                yield number, row


def _damaged(path: Path, number: int, problem: str) -> FltoolError:
    return messages.GZOLTAR_ROW.error(path, number=number, problem=problem)
