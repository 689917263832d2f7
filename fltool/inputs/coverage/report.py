"""What one coverage report says, in its own names, before they are matched with the sources."""

from array import array
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fltool.domain import limits
from fltool.inputs.results.suite import Suite


class ReportedFile(NamedTuple):
    """`package` has slashes. `module` is a hint, for a class name that several modules have."""

    package: str
    name: str
    module: str = ""

    @classmethod
    def of_class(cls, binary_name: str, name: str = "", module: str = "") -> ReportedFile:
        package, _, simple = binary_name.replace(".", "/").rpartition("/")
        return cls(package, name or f"{simple.partition('$')[0]}.java", module)

    def __str__(self) -> str:
        return f"{self.package}/{self.name}".lstrip("/")


@dataclass
class CoverageReport:
    """Line `i` is number `numbers[i]` of the file whose index in `files` is `file_of_line[i]`."""

    path: Path
    files: dict[ReportedFile, int] = field(default_factory=dict)
    file_of_line: array[int] = field(default_factory=lambda: array("i"))
    numbers: array[int] = field(default_factory=lambda: array("i"))
    without_debug_information: set[ReportedFile] = field(default_factory=set)
    outcomes: Suite | None = None
    _runs: list[tuple[str, NDArray[np.uint8]]] = field(default_factory=list)

    def add_lines(self, file: ReportedFile, numbers: list[int] | array[int]) -> range:
        """The positions of the new lines."""
        start = len(self.numbers)
        if start + len(numbers) > limits.LINES_IN_A_REPORT:
            raise limits.over_limit(self.path, "lines of code", limits.LINES_IN_A_REPORT)
        self.numbers.extend(numbers)
        self.file_of_line.extend(array("i", [self.files.setdefault(file, len(self.files))]) * len(numbers))
        return range(start, len(self.numbers))

    def add_run(self, test: str, ran: ArrayLike) -> None:
        """`ran` has a truth value for each line so far."""
        if len(self._runs) * len(self.numbers) > limits.TESTS_TIMES_LINES:
            raise limits.over_limit(self.path, "pairs of a test and a line", limits.TESTS_TIMES_LINES)
        self._runs.append((test, np.packbits(np.asarray(ran, dtype=np.bool_))))

    @property
    def tests(self) -> list[str]:
        return [test for test, _ in self._runs]

    def lines_run_by(self, index: int) -> NDArray[np.bool_]:
        return np.unpackbits(self._runs[index][1], count=len(self.numbers)).view(np.bool_)
