"""Teamscale's testwise coverage JSON. It lists only the lines that ran."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fltool.domain import limits
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs.coverage.report import CoverageReport, ReportedFile
from fltool.inputs.results.naming import from_unique_id, method_of, qualified
from fltool.inputs.results.suite import Suite, Verdict
from fltool.inputs.text_files import open_text

_VERDICTS = {"PASSED": Verdict.PASSED, "FAILURE": Verdict.FAILED, "ERROR": Verdict.FAILED}
_NOT_RUN = ("SKIPPED", "IGNORED")


def read_teamscale(path: Path) -> CoverageReport:
    with open_text(path) as text:
        limits.check_size(path, limits.LOADED_FILE_BYTES)
        try:
            return _Reader(path).read(text.read())
        except RecursionError as error:
            raise _damaged(path, "it is nested too deeply") from error
        except KeyError as error:
            raise _damaged(path, f"no {error} field") from error
        except json.JSONDecodeError as error:
            raise _damaged(path, f"line {error.lineno}: {error.msg}") from error
        except (ValueError, TypeError, AttributeError) as error:
            raise _damaged(path, "a field has an impossible value") from error


def _damaged(path: Path, reason: str) -> FltoolError:
    return messages.DAMAGED_TESTWISE.error(path, reason=reason)


class _Reader:
    def __init__(self, path: Path) -> None:
        self._suite = Suite(path)
        self._covered = CoverageReport(path, outcomes=self._suite)
        self._positions: dict[ReportedFile, NDArray[np.int32]] = {}
        self._lines_spanned = 0

    def read(self, text: str) -> CoverageReport:
        if not isinstance(json.loads(text, object_hook=self._take_test)["tests"], list):
            raise TypeError
        return self._covered

    def _take_test(self, entry: dict[str, Any]) -> dict[str, Any] | None:
        """Each test is packed as soon as it is parsed, so the document never stands in memory as objects."""
        if "uniformPath" not in entry:
            return entry
        if entry.get("result") in _NOT_RUN:
            return None
        test = _test_name(entry["uniformPath"])
        if verdict := _VERDICTS.get(entry.get("result", "")):
            self._suite.add(test, verdict, (entry.get("message") or "")[: limits.TRACE_CHARACTERS])
        positions = [
            self._positions_of(ReportedFile(folder["path"].replace("\\", "/"), file["fileName"].strip()), file)
            for folder in entry.get("paths") or ()
            for file in folder["files"]
        ]
        ran = np.zeros(len(self._covered.numbers), dtype=np.bool_)
        if positions:
            ran[np.concatenate(positions)] = True
        self._covered.add_run(test, ran)
        return None

    def _positions_of(self, file: ReportedFile, entry: dict[str, Any]) -> NDArray[np.int32]:
        numbers = _line_numbers(entry["coveredLines"])
        positions = self._positions.get(file, np.empty(0, dtype=np.int32))
        if len(numbers) and numbers[-1] >= len(positions):
            self._lines_spanned += numbers[-1] + 1 - len(positions)
            if self._lines_spanned > limits.LINES_IN_A_REPORT:
                raise limits.over_limit(self._suite.path, "lines of code", limits.LINES_IN_A_REPORT)
            positions = np.pad(positions, (0, numbers[-1] + 1 - len(positions)), constant_values=-1)
            self._positions[file] = positions
        new = numbers[positions[numbers] < 0]
        if len(new):
            positions[new] = self._covered.add_lines(file, new.tolist())
        return positions[numbers]


def _line_numbers(ranges: str) -> NDArray[np.intp]:
    """`1,8-10` gives 1, 8, 9 and 10."""
    covered = bytearray()
    for piece in ranges.split(",") if ranges else ():
        first, _, last = piece.partition("-")
        start, stop = int(first), int(last or first) + 1
        if not 0 <= start < stop <= limits.LINE_NUMBER + 1:
            raise ValueError
        covered += bytes(max(0, stop - len(covered)))
        covered[start:stop] = b"\1" * (stop - start)
    return np.flatnonzero(np.frombuffer(covered, dtype=np.uint8))


def _test_name(uniform_path: str) -> str:
    """Either `a/b/CTest/adds()`, whose row may hold further slashes, or a JUnit Platform id."""
    if uniform_path.startswith("[engine:"):
        return from_unique_id(uniform_path)
    owner = method_of(uniform_path).rpartition("/")[0]
    return qualified(owner.replace("/", "."), uniform_path.removeprefix(f"{owner}/"))
