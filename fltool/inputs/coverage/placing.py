"""Lays coverage reports onto the project's source files."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fltool.domain import limits
from fltool.domain.evidence import Coverage, Level
from fltool.inputs.coverage.matrix import MERGED, CoverageBuilder
from fltool.inputs.coverage.report import ReportedFile, Spectrum
from fltool.inputs.notes import Notes, some_of
from fltool.project.layout import Layout, Resolver, generated_file_names

_NOWHERE = -1


class Placer:
    """Adds up reports of one level, and keeps count of what found no place."""

    def __init__(self, layout: Layout, resolver: Resolver, notes: Notes) -> None:
        self._layout = layout
        self._resolver = resolver
        self._notes = notes
        self._builder = CoverageBuilder(layout.sources)

    def add(self, spectrum: Spectrum) -> None:
        paths = [self._find(file, spectrum) for file in spectrum.files]
        self._note_gaps(spectrum, paths)
        if not any(paths):
            return
        ids = self._line_ids(spectrum, paths)
        placed = ids != _NOWHERE
        for index, test in enumerate(spectrum.tests):
            self._builder.add_run(test, ids[spectrum.lines_run_by(index) & placed])

    def add_as_merged(self, coverage: Coverage) -> None:
        ran = coverage.patterns.any(axis=1)[coverage.lines[:, 2]]
        ids = np.empty(len(ran), dtype=np.int32)
        for file, rows in _rows_by_value(coverage.lines[:, 0]):
            ids[rows] = self._builder.add_lines(coverage.files[file], coverage.lines[rows, 1])
        self._builder.add_run(MERGED, ids[ran])

    def build(self, level: Level) -> Coverage:
        return self._builder.build(level)

    def _find(self, file: ReportedFile, spectrum: Spectrum) -> str | None:
        return self._resolver.find(file.package, file.name, spectrum.path, file.module)

    def _line_ids(self, spectrum: Spectrum, paths: Sequence[str | None]) -> NDArray[np.int32]:
        numbers = np.asarray(spectrum.numbers)
        ids = np.full(len(numbers), _NOWHERE, dtype=np.int32)
        for file, rows in _rows_by_value(np.asarray(spectrum.file_of_line)):
            if path := paths[file]:
                rows = rows[(numbers[rows] > 0) & (numbers[rows] <= limits.LINE_NUMBER)]
                ids[rows] = self._builder.add_lines(path, numbers[rows])
        return ids

    def _note_gaps(self, spectrum: Spectrum, paths: Sequence[str | None]) -> None:
        where = self._notes.name(spectrum.path)
        lineless = {self._find(file, spectrum) for file in spectrum.without_debug_information}.difference(paths)
        if lineless - {None}:
            self._notes.lacks_debug_information(where, filter(None, lineless))
        missing = [file for file, path in zip(spectrum.files, paths, strict=True) if not path]
        missing = [file for file in missing if file.name.endswith(".java")]
        generated = generated_file_names(self._layout) if missing else set()
        names = some_of(str(file) for file in missing if file.name not in generated)
        if names and any(paths):
            self._notes.add(
                where,
                f"the sources of {names} cannot be found, so they are not ranked",
                "Unless they are generated, give --root a folder that holds them",
            )
        elif names:
            self._notes.add(
                where,
                f"skipped, as it is of another project: none of its sources can be found, such as {names}",
                "Give --root the project that was built",
            )
        elif not any(paths) and not lineless - {None}:
            self._notes.add(where, "skipped, as it covers no Java source", "Leave it out, or check what it includes")


def _rows_by_value(values: NDArray[np.int32]) -> list[tuple[int, NDArray[np.intp]]]:
    order = np.argsort(values, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(values[order])) + 1)
    return [(int(values[rows[0]]), rows) for rows in groups if len(rows)]
