"""The parts of a change that can be undone one by one, and the files that result."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from fltool.domain.change import FileChange, Hunk
from fltool.project.patches import content_of, in_order, undone

IDENTIFIER = re.compile(r"[^\W\d][\w$]*")

type Files = Mapping[str, bytes | None]
"""The files that differ from the working tree, by path. None is a file that is not there."""


@dataclass(frozen=True, eq=False)
class ChangedFile:
    """A file of the change, with today's lines and its content on the base."""

    change: FileChange
    lines: tuple[str, ...]
    before: bytes | None

    @property
    def path(self) -> str:
        return self.change.name

    @property
    def today(self) -> bytes | None:
        return content_of(self.lines) if self.change.path else None


@dataclass(frozen=True, eq=False)
class Member:
    """A declaration in a Java file, or any other file as a whole. `name` is as in `Cart.total`, or else empty.

    `lines` are today's, and there are none if the change removed it.
    """

    name: str
    lines: range
    is_new: bool = False
    is_import: bool = False


@dataclass(frozen=True, eq=False)
class Piece:
    """A hunk that lies within one member. Without a hunk, it adds, deletes or renames its file, or the file is binary.

    `declares` has the names through which other code may depend on it, so none if it lies in a body.
    `reaches` has the names by which other files that depend on it are found.
    """

    file: ChangedFile
    hunk: Hunk | None
    member: Member
    declares: frozenset[str] = frozenset()
    reaches: frozenset[str] = frozenset()

    @cached_property
    def old_words(self) -> frozenset[str]:
        text = "".join(self.hunk.old) if self.hunk else (self.file.before or b"").decode(errors="replace")
        return frozenset(IDENTIFIER.findall(text))

    @cached_property
    def new_words(self) -> frozenset[str]:
        return frozenset(IDENTIFIER.findall("".join(self.hunk.new if self.hunk else self.file.lines)))


type Pieces = frozenset[Piece]


def by_file(pieces: Iterable[Piece]) -> dict[ChangedFile, list[Piece]]:
    """In the order of paths and then of lines."""
    grouped = defaultdict(list)
    for piece in in_source_order(pieces):
        grouped[piece.file].append(piece)
    return grouped


def in_source_order(pieces: Iterable[Piece]) -> list[Piece]:
    def position(piece: Piece) -> tuple[str, int, bool, int]:
        hunk = piece.hunk or Hunk(0, (), 0, ())
        return piece.file.path, hunk.new_start, bool(hunk.new), hunk.old_start

    return sorted(pieces, key=position)


def as_file_change(file: ChangedFile, pieces: Iterable[Piece]) -> FileChange:
    """What these pieces of the file amount to."""
    hunks = [piece.hunk for piece in pieces]
    change = file.change
    if None in hunks and (change.is_binary or not (change.old_path and change.path)):
        return change
    old_path = change.old_path if None in hunks else change.path
    return replace(change, old_path=old_path, hunks=tuple(in_order(hunk for hunk in hunks if hunk)))


def files_without(pieces: Iterable[Piece]) -> Files:
    """The files once these pieces are undone."""
    removed: dict[str, bytes | None] = {}
    written: dict[str, bytes | None] = {}
    for file, own in by_file(pieces).items():
        change = as_file_change(file, own)
        if change.path:
            removed[change.path] = None
        if change.old_path:
            is_whole = change.is_binary or not change.path
            written[change.old_path] = file.before if is_whole else content_of(undone(file.lines, change.hunks))
    return removed | written


def files_of_the_base(files: Iterable[ChangedFile]) -> Files:
    """The files with the whole change undone, comments and order included."""
    changed = list(files)
    removed: dict[str, bytes | None] = {file.change.path: None for file in changed if file.change.path}
    return removed | {file.change.old_path: file.before for file in changed if file.change.old_path}
