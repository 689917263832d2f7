"""In which order to undo the pieces of a change, for one failing test. The order costs time, and never truth."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from pathlib import PurePosixPath

from fltool.domain.cause import Place
from fltool.domain.evidence import Failure
from fltool.domain.ranking import Suspect
from fltool.experiments.pieces import IDENTIFIER, Piece, Pieces, in_source_order
from fltool.project.diff import is_build_file
from fltool.project.layout import OTHER_LANGUAGES, Role, role_of

_NEVER_READ_BY_TESTS = re.compile(
    r"(?:^|/)(?:\.github|\.idea|\.circleci|docs?|src/site|src/changes|xdocs)/"
    r"|(?:^|/)(?:\.git\w+|\.editorconfig|\.travis\.yml|(?:README|CHANGE|LICEN[SC]E|NOTICE|RELEASE|AUTHORS)[^/]*)$"
    r"|\.(?:md|adoc|rst)$"
)
_STRING = re.compile(r'"[^"\n]*"')
_PART_OF_A_PATH = re.compile(r"[\w.-]*\w")
_LAST = 10**9


class Tie(IntEnum):
    """How closely a piece is tied to the failure, closest first."""

    LINE_RAN = 0
    NAMED = 1
    METHOD_RAN = 2
    POSSIBLE = 3
    REMOTE = 4
    NEVER_RAN = 5


def is_prose(path: str) -> bool:
    """A file for people, or for other tools than the build. Among the resources, any file may be test data."""
    return bool(_NEVER_READ_BY_TESTS.search(path)) and not re.search(r"(?:^|/)src/(?!site/|changes/)", path)


class Suspicion:
    """`ran` are the lines that the test ran, if known, and `in_question` the places that the reports point to."""

    def __init__(
        self,
        failure: Failure,
        test_source: str,
        ran: Mapping[str, set[int]] | None,
        suspects: Sequence[Suspect],
        in_question: Sequence[Place],
    ) -> None:
        self._ran, self._suspects, self._in_question = ran, suspects, in_question
        messages = " ".join(thrown.message for thrown in failure.chain)
        self._said = set(IDENTIFIER.findall(messages))
        self._file_names = set(_PART_OF_A_PATH.findall(" ".join([messages, *_STRING.findall(test_source)])))
        self._in_the_test = set(IDENTIFIER.findall(test_source))
        self._on_stack = {frame.file for thrown in failure.chain for frame in thrown.frames}

    def is_unread(self, path: str) -> bool:
        """Prose, unless the test or its failure names it or a folder above it, as a test of the manual does."""
        return is_prose(path) and self._file_names.isdisjoint(path.removeprefix("src/").split("/"))

    def groups(self, pieces: Iterable[Piece]) -> list[Pieces]:
        """A method's body is one group and its head another. Any other member, or other file, is one."""
        grouped = defaultdict(list)
        for piece in self.in_order(pieces):
            grouped[piece.member, bool(piece.declares)].append(piece)
        return [frozenset(group) for group in grouped.values()]

    def in_order(self, pieces: Iterable[Piece]) -> list[Piece]:
        return sorted(in_source_order(pieces), key=lambda piece: (self.tie(piece), *self._ranks(piece)))

    def tie(self, piece: Piece) -> Tie:
        path, member = piece.file.path, piece.member
        if self.is_unread(path) or (member.is_import and (member.is_new or not member.lines)):
            return Tie.NEVER_RAN
        is_quoted = not self._said.isdisjoint(word for word in piece.old_words ^ piece.new_words if len(word) > 3)
        if path.endswith(tuple(OTHER_LANGUAGES)):
            # These have no coverage, so what the test names must do.
            file = PurePosixPath(path)
            if file.name in self._on_stack or file.stem in self._in_the_test:
                return Tie.NAMED
            return Tie.REMOTE if role_of(str(file.with_suffix(".java"))) is Role.TEST else Tie.POSSIBLE
        if not path.endswith(".java"):
            is_named = (is_quoted and piece.hunk) or PurePosixPath(path).name in self._on_stack
            return Tie.NAMED if is_named and not is_build_file(path) else Tie.POSSIBLE
        if self._ran is None:
            return Tie.POSSIBLE if piece.declares else Tie.METHOD_RAN
        ran = self._ran.get(path, set())
        if piece.declares:
            is_new_code = member.is_new and not ran.isdisjoint(member.lines)
            return Tie.POSSIBLE if ran or is_quoted or is_new_code else Tie.REMOTE
        if ran.isdisjoint(member.lines):
            return Tie.NEVER_RAN
        assert piece.hunk
        changed = piece.hunk.lines if piece.hunk.new else (piece.hunk.new_start - 1, piece.hunk.new_start)
        return Tie.METHOD_RAN if ran.isdisjoint(changed) else Tie.LINE_RAN

    def _ranks(self, piece: Piece) -> tuple[int, float, int]:
        """By the ranker's method and its lines, and then by the reports."""
        path, lines = piece.file.path, piece.hunk.lines if piece.hunk else piece.member.lines
        places = (at for at, place in enumerate(self._in_question) if _overlaps(place, path, lines))
        by_reports = next(places, _LAST)
        for rank, suspect in enumerate(self._suspects):
            if _overlaps(suspect, path, lines) and not piece.member.is_new:
                return (
                    rank,
                    -max((score for line, score in suspect.line_scores if line in lines), default=0),
                    by_reports,
                )
        return _LAST, 0, by_reports


def _overlaps(place: Place | Suspect, path: str, lines: range) -> bool:
    return place.path == path and place.start_line < lines.stop and lines.start <= place.end_line
