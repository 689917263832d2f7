"""Many parsed files joined into one set of tables, with row numbers that hold across the project."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fltool.project.java.tables import COLUMNS, ParsedFile, Table, Type

type Rows = NDArray[np.intp]


def _offsets(sizes: list[int]) -> Rows:
    return np.cumsum([0, *sizes], dtype=np.intp)


class Project:
    """Production files come first, so rows below `main_files` and `main_methods` are production code."""

    def __init__(self, main: Mapping[str, ParsedFile], test: Mapping[str, ParsedFile] | None = None) -> None:
        joined = {**main, **(test or {})}
        self.paths = list(joined)
        self.files = list(joined.values())
        self.file_row = {path: row for row, path in enumerate(self.paths)}
        self.first_method = _offsets([len(file.methods) for file in self.files])
        self.first_type = _offsets([len(file.types) for file in self.files])
        self.first_line = _offsets([file.line_count + 1 for file in self.files])
        self.main_files = len(main)
        self.main_methods = int(self.first_method[len(main)])
        self.methods = self._join("methods", type=self.first_type)
        self.method_file = self.file_of("methods")
        self.names = [name for file in self.files for name in file.names]

    def file_of(self, table: str) -> Rows:
        """The file of each row of a joined table."""
        return np.repeat(np.arange(len(self.files)), [len(getattr(file, table)) for file in self.files])

    def _join(self, table: str, **offsets: Rows) -> Table:
        joined = np.frombuffer(bytearray().join(getattr(file, table).data for file in self.files), COLUMNS[table])
        files = self.file_of(table)
        for column, first in offsets.items():
            joined[column] += np.where(joined[column] < 0, 0, first[files]).astype(np.int32)
        return joined

    @cached_property
    def statements(self) -> Table:
        first_statement = _offsets([len(file.statements) for file in self.files])
        return self._join("statements", method=self.first_method, parent=first_statement)

    @cached_property
    def calls(self) -> Table:
        return self._join("calls", method=self.first_method)

    @cached_property
    def postings(self) -> Table:
        return self._join("postings", method=self.first_method)

    @cached_property
    def types(self) -> list[Type]:
        return [
            Type(name, outer + first if outer >= 0 else -1, supertypes)
            for file, first in zip(self.files, self.first_type.tolist(), strict=False)
            for name, outer, supertypes in file.types
        ]

    def methods_of(self, file: int) -> range:
        return range(self.first_method[file], self.first_method[file + 1])

    def line_slots(self, files: NDArray[np.integer], lines: NDArray[np.integer]) -> Rows:
        """One number for each line of the project, ascending. Slot 0 stands for a line that does not exist."""
        slots = self.first_line[files] + lines
        exists = (files >= 0) & (lines > 0) & (slots < self.first_line[files + 1])
        known: Rows = np.where(exists, slots, 0)
        return known

    @cached_property
    def slot_method(self) -> Rows:
        """The innermost method on each line, or -1."""
        owners = np.full(self.first_line[-1] + 1, -1)
        starts = self.line_slots(self.method_file, self.methods["start_line"]).tolist()
        ends = self.line_slots(self.method_file, self.methods["end_line"]).tolist()
        for method, (start, end) in enumerate(zip(starts, ends, strict=True)):
            owners[start : end + 1] = method
        return owners

    def class_name(self, method: int) -> str:
        """As people write it, such as `Cart.Line`. An anonymous class goes by the class around it."""
        names, row = [], int(self.methods["type"][method])
        while row >= 0:
            name, row, _ = self.types[row]
            names.append(name)
        return ".".join(filter(None, reversed(names))) or self.stem(self.method_file[method])

    def stem(self, file: int) -> str:
        """The file's class. A name on disk need not be valid text."""
        return self.paths[file].rpartition("/")[2].removesuffix(".java").encode(errors="replace").decode()
