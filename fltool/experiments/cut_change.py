"""A whole change, ready to be undone."""

import math
import time
from collections import defaultdict
from functools import cached_property
from pathlib import Path, PurePosixPath

from fltool.domain.change import Change
from fltool.domain.evidence import Failure, Invocation
from fltool.experiments.cutting import cut, load
from fltool.experiments.pieces import Piece, Pieces
from fltool.inputs.results.naming import method_of
from fltool.project.diff import is_build_file
from fltool.project.layout import OTHER_LANGUAGES

CODE_ENDINGS = (".java", *OTHER_LANGUAGES)


class CutChange:
    """`beyond_reach` names the changed files that cannot be undone here, and that the build may well read."""

    def __init__(self, root: Path, change: Change, deadline: float = math.inf) -> None:
        self.change, self._deadline = change, deadline
        loaded = {file.name: load(root, change, file) for file in change.files}
        self.files = [file for file in loaded.values() if file]
        outside = (path for path in change.outside if is_build_file(path) or path.endswith(CODE_ENDINGS))
        unlisted = change.lines.keys() - loaded.keys()
        self.beyond_reach = sorted({*(name for name, file in loaded.items() if not file), *outside, *unlisted})

    @cached_property
    def pieces(self) -> Pieces:
        """Raises TimeoutError at the deadline."""
        pieces = []
        for file in self.files:
            if time.monotonic() > self._deadline:
                raise TimeoutError
            pieces += cut(file)
        return frozenset(pieces)

    def of_the_test(self, invocation: Invocation, failure: Failure | None = None) -> Pieces:
        """The pieces that add or edit the test itself, as against its helpers and its data."""
        method = method_of(invocation.label)
        # A test may have a display name, or be inherited. Its stack then shows where it is written.
        frames = failure.chain[0].frames if failure and failure.chain else ()
        callers = [frame for frame in frames if frame.method == method or frame.owner == invocation.owner][-1:]
        methods = {method} if method.isidentifier() else {frame.method for frame in callers}
        nested = invocation.owner.split("$")[1:]

        def is_own(piece: Piece) -> bool:
            if not piece.hunk:
                return piece.member.is_new
            if not piece.file.path.endswith(".java"):
                return any(method in line for line in piece.hunk.new)
            name = piece.member.name.rpartition(".")[2]
            return bool(piece.member.lines) and (name in methods or (piece.member.is_new and name in nested))

        classes = {name.partition("$")[0] for name in (invocation.owner, *(frame.owner for frame in callers))}
        return frozenset(piece for name in classes for piece in self._in_class(name) if is_own(piece))

    def _in_class(self, name: str) -> list[Piece]:
        package, _, simple_name = name.rpartition(".")
        pieces = self._by_file_stem.get(simple_name, [])
        return [
            piece
            for piece in pieces
            if PurePosixPath(piece.file.path).parent.as_posix().endswith(package.replace(".", "/"))
        ]

    @cached_property
    def _by_file_stem(self) -> dict[str, list[Piece]]:
        pieces = defaultdict(list)
        for piece in self.pieces:
            if piece.file.path.endswith(CODE_ENDINGS):
                pieces[PurePosixPath(piece.file.path).stem].append(piece)
        return pieces
