"""The lines in one JVM's recording, renumbered as lines of the project."""

import numpy as np
from numpy.typing import NDArray

from fltool.domain.evidence import Sources
from fltool.inputs.coverage.matrix import CoverageBuilder
from fltool.inputs.recording.format import MOST_LINES, Recording, Scope, damaged
from fltool.project.layout import Resolver

_NOWHERE = -1
_WORD_BITS = 32
type Ids = NDArray[np.int32]


class JvmLines:
    """`missing` names the source files that the JVM ran and the project lacks."""

    def __init__(self, recording: Recording, sources: Sources, resolver: Resolver, builder: CoverageBuilder) -> None:
        self._recording = recording
        count = sum(len(loaded.lines) // 4 for loaded in recording.classes)
        if count > MOST_LINES:
            raise damaged(recording.path)
        self._project_id = np.full(count, _NOWHERE, dtype=np.int32)
        self._file = np.zeros(count, dtype=np.int32)
        self._file_of_class: dict[str, int] = {}
        self.missing: set[str] = set()
        files: dict[str, int] = {}
        for loaded in recording.classes:
            numbers = np.frombuffer(loaded.lines, ">u2")[1::2]
            own = slice(loaded.first_id, loaded.first_id + len(numbers))
            if own.stop > count:
                raise damaged(recording.path)
            if path := resolver.find_class(loaded.name, loaded.file_name, sources.root / loaded.location):
                is_line = numbers > 0
                self._project_id[own][is_line] = builder.add_lines(path, numbers[is_line].tolist())
                self._file[own] = self._file_of_class[loaded.name] = files.setdefault(path, len(files) + 1)
            else:
                self.missing.add(loaded.file_name)
        self._file_count = len(files) + 1
        self._plan_set_ups()

    @property
    def any_placed(self) -> bool:
        return self._file_count > 1

    def own(self, scope: Scope) -> Ids:
        return self._placed(self._decode(scope.lines))

    def everything(self) -> Ids:
        """Every line that ran in a test or for one."""
        return self._placed(np.concatenate([self._run_by_tests, self._set_up_lines]))

    def steps(self, scope: Scope) -> Ids:
        """Rows of line, first step and last step, with the set-up first, as step 0."""
        if len({len(column) for column in scope.steps}) > 1:
            raise damaged(self._recording.path)
        rows = np.column_stack([np.frombuffer(column, ">i4") for column in scope.steps]).astype(np.int32)
        set_up = self._set_up_for(scope, self._checked(rows[:, 0]))
        rows = np.concatenate([np.column_stack([set_up, np.zeros((len(set_up), 2), dtype=np.int32)]), rows])
        rows[:, 0] = self._project_id[rows[:, 0]]
        return _one_row_a_line(rows[rows[:, 0] != _NOWHERE])

    def with_set_up(self, scope: Scope) -> Ids:
        own = self._decode(scope.lines)
        return self._placed(np.concatenate([own, self._set_up_for(scope, own)]))

    def _plan_set_ups(self) -> None:
        """A test depends on the set-up of its own class, and on the initializers of the files whose lines it runs.

        Where no test runs a line of the file, as with a class of constants, every later test may depend on it.
        """
        set_ups = self._recording.set_ups
        self._run_by_tests = self._union([scope.lines for scope in self._recording.scopes if scope.is_test])
        used = np.zeros(self._file_count, dtype=np.bool_)
        used[self._file[self._run_by_tests]] = True
        # Each test adds a piece of set-up to its class, so pieces are joined to keep the cost linear.
        pieces: dict[tuple[bool, str], list[bytes]] = {}
        after: dict[tuple[bool, str], int] = {}
        for set_up in set_ups:
            pieces.setdefault(set_up[:2], []).append(set_up.lines)
            after.setdefault(set_up[:2], set_up.after)
        lines = [self._union(parts) for parts in pieces.values()]
        self._set_up_lines: Ids = np.concatenate([np.empty(0, dtype=np.int32), *lines])
        self._set_up_of_line: NDArray[np.intp] = np.repeat(np.arange(len(lines)), [len(part) for part in lines])
        self._set_up_of_class = {name: at for at, (is_initializer, name) in enumerate(pieces) if not is_initializer}
        files = [self._file_of_class.get(name, 0) if is_initializer else 0 for is_initializer, name in pieces]
        self._set_up_file = np.array(files, dtype=np.intp)
        for_all = (self._set_up_file > 0) & ~used[self._set_up_file]
        self._for_all_from = np.where(for_all, list(after.values()), np.inf)

    def drop_from_set_ups(self, project_ids: Ids) -> None:
        kept = ~np.isin(self._project_id[self._set_up_lines], project_ids)
        self._set_up_lines, self._set_up_of_line = self._set_up_lines[kept], self._set_up_of_line[kept]

    def _set_up_for(self, scope: Scope, own: Ids) -> Ids:
        touched = np.zeros(self._file_count, dtype=np.bool_)
        touched[self._file[own]] = True
        touched[0] = False
        depends = touched[self._set_up_file] | (self._for_all_from <= scope.number)
        name = scope.class_name
        while True:
            if name in self._set_up_of_class:
                depends[self._set_up_of_class[name]] = True
            if not name:
                return self._set_up_lines.compress(depends[self._set_up_of_line])
            name = name.rpartition("$")[0]

    def _union(self, sets: list[bytes]) -> Ids:
        pairs = self._pairs(b"".join(dict.fromkeys(sets)))
        words, word_of_pair = np.unique(pairs[:, 0], return_inverse=True)
        bits = np.zeros(len(words), dtype=np.uint32)
        np.bitwise_or.at(bits, word_of_pair, pairs[:, 1].astype(np.uint32))
        return self._members(words, bits)

    def _decode(self, encoded: bytes) -> Ids:
        pairs = self._pairs(encoded)
        return self._members(pairs[:, 0], pairs[:, 1])

    def _pairs(self, encoded: bytes) -> NDArray[np.uint32]:
        if len(encoded) % 8:
            raise damaged(self._recording.path)
        return np.frombuffer(encoded, ">u4").reshape(-1, 2)

    def _members(self, words: NDArray[np.uint32], bits: NDArray[np.uint32]) -> Ids:
        at = np.unpackbits(bits.astype("<u4").view(np.uint8), bitorder="little").nonzero()[0]
        return self._checked(words[at >> 5].astype(np.int64) * _WORD_BITS + (at & 31)).astype(np.int32)

    def _checked(self, ids: NDArray[np.integer]) -> Ids:
        if len(ids) and not 0 <= ids.min() <= ids.max() < len(self._project_id):
            raise damaged(self._recording.path)
        return ids.astype(np.int32, copy=False)

    def _placed(self, ids: Ids) -> Ids:
        placed: Ids = self._project_id[ids]
        return placed.compress(placed != _NOWHERE)


def _one_row_a_line(rows: Ids) -> Ids:
    """A line has several ids if several classes share it, as an anonymous class and its host do."""
    _, first, row_of_line = np.unique(rows[:, 0], return_index=True, return_inverse=True)
    joined = rows[first]
    np.maximum.at(joined[:, 2], row_of_line, rows[:, 2])
    in_order: Ids = joined[np.argsort(first)]
    return in_order
