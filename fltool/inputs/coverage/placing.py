"""Lays coverage reports onto the project's source files."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from fltool.domain import limits
from fltool.domain.evidence import Coverage, Level
from fltool.errors import reading as messages
from fltool.inputs.coverage.matrix import MERGED, CoverageBuilder
from fltool.inputs.coverage.report import CoverageReport, ReportedFile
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

    def add(self, covered: CoverageReport) -> None:
        paths = [self._find(file, covered) for file in covered.files]
        self._note_gaps(covered, paths)
        if not any(paths):
            return
        ids = self._line_ids(covered, paths)
        placed = ids != _NOWHERE
        for index, test in enumerate(covered.tests):
            self._builder.add_run(test, ids[covered.lines_run_by(index) & placed])

    def add_as_merged(self, coverage: Coverage) -> None:
        file_of_line, numbers, pattern_of_line = coverage.lines.T
        ran = coverage.patterns.any(axis=1)[pattern_of_line]
        ids = np.empty(len(ran), dtype=np.int32)
        for file, rows in _rows_by_value(file_of_line):
            ids[rows] = self._builder.add_lines(coverage.files[file], numbers[rows])
        self._builder.add_run(MERGED, ids[ran])

    def build(self, level: Level) -> Coverage:
        return self._builder.build(level)

    def _find(self, file: ReportedFile, covered: CoverageReport) -> str | None:
        return self._resolver.find(file.package, file.name, covered.path, file.module)

    def _line_ids(self, covered: CoverageReport, paths: Sequence[str | None]) -> NDArray[np.int32]:
        numbers = np.asarray(covered.numbers)
        ids = np.full(len(numbers), _NOWHERE, dtype=np.int32)
        for file, rows in _rows_by_value(np.asarray(covered.file_of_line)):
            if path := paths[file]:
                rows = rows[(numbers[rows] > 0) & (numbers[rows] <= limits.LINE_NUMBER)]
                ids[rows] = self._builder.add_lines(path, numbers[rows])
        return ids

    def _note_gaps(self, covered: CoverageReport, paths: Sequence[str | None]) -> None:
        where = self._notes.name(covered.path)
        lineless = {self._find(file, covered) for file in covered.without_debug_information}.difference(paths)
        if lineless - {None}:
            self._notes.lacks_debug_information(where, filter(None, lineless))
        missing = [file for file, path in zip(covered.files, paths, strict=True) if not path]
        missing = [file for file in missing if file.name.endswith(".java")]
        generated = generated_file_names(self._layout) if missing else set()
        names = some_of(str(file) for file in missing if file.name not in generated)
        if names and any(paths):
            self._notes.say(messages.COVERED_SOURCES_MISSING, where, files=names)
        elif names:
            self._notes.say(messages.COVERAGE_OF_ANOTHER_PROJECT, where, files=names)
        elif not any(paths) and not lineless - {None}:
            self._notes.say(messages.COVERS_NO_JAVA, where)


def _rows_by_value(values: NDArray[np.int32]) -> list[tuple[int, NDArray[np.intp]]]:
    order = np.argsort(values, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(values[order])) + 1)
    return [(int(values[rows[0]]), rows) for rows in groups if len(rows)]
