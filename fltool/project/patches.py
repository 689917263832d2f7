"""Hunks as text: undone in a file's lines, shown as a diff, or written as a patch for `git apply`."""

import re
import zlib
from base64 import b85encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha1
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase

from fltool.domain.cause import Place
from fltool.domain.change import FileChange, Hunk

CONTEXT = 3
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_NEEDS_QUOTES = re.compile(r'["\\\x00-\x1f]')
_BYTES_IN_A_BINARY_ROW = 52


def lines_of(content: bytes) -> tuple[str, ...]:
    """As git counts them, each with its ending. `content_of` gives back the same bytes, whatever their encoding."""
    return tuple(_LINE.findall(content.decode(errors="surrogateescape")))


def content_of(lines: Iterable[str]) -> bytes:
    return "".join(lines).encode(errors="surrogateescape")


def content_at(root: Path, path: str) -> bytes | None:
    """None for a file that is not there."""
    file = root / path
    return file.read_bytes() if file.is_file() else None


def undone(lines: Sequence[str], hunks: Iterable[Hunk]) -> tuple[str, ...]:
    """Today's lines, with each of these hunks as it was. The hunks must not overlap."""
    result: list[str] = []
    copied = 0
    for hunk in in_order(hunks):
        result += [*lines[copied : hunk.new_start - 1], *hunk.old]
        copied = hunk.new_start - 1 + len(hunk.new)
    return (*result, *lines[copied:])


def in_order(hunks: Iterable[Hunk]) -> list[Hunk]:
    return sorted(hunks, key=lambda hunk: (hunk.new_start, bool(hunk.new), hunk.old_start))


def places_of(file: FileChange) -> tuple[Place, ...]:
    """Hunks that touch are one place. A file with no hunk, or that is gone, is placed at its first line."""
    places: list[Place] = []
    for hunk in in_order(file.hunks if file.path else ()):
        start, end = hunk.lines[0], hunk.lines[-1]
        if places and start <= places[-1].end_line + 1:
            earlier = places.pop()
            start, end = earlier.start_line, max(end, earlier.end_line)
        places.append(Place(file.name, start, end))
    return tuple(places) or (Place(file.name, 1, 1),)


def diff_of(file: FileChange, lines: Sequence[str] = (), context: int = CONTEXT) -> str:
    """These hunks as the change made them, for people. With the file's `lines` of today, they get context."""
    header = f"--- {_label('a/', file.old_path)}\n+++ {_label('b/', file.path)}\n"
    return header + "".join(_sections(file.hunks, lines, context if lines else 0, undoing=False))


def patch_undoing(file: FileChange, lines: Sequence[str], folder: str = "") -> str:
    """A patch that undoes these hunks in the file, whose `lines` are today's.

    `folder` is the root's place in its repository. The patch applies both in the root and at the top.
    """
    today, before = (path and folder + path for path in (file.path, file.old_path))
    sections = "".join(_sections(file.hunks, lines, CONTEXT, undoing=True))
    body = sections and f"--- {_label('a/', today)}\n+++ {_label('b/', before)}\n{sections}"
    return _git_header(today, before) + body if folder or today != before else body


def binary_patch(path: str, today: bytes | None, before: bytes | None) -> str:
    """A patch that puts `before` back. `path` is from the top of the repository, and None is a missing file."""
    packed = zlib.compress(before or b"")
    rows = []
    for start in range(0, len(packed), _BYTES_IN_A_BINARY_ROW):
        part = packed[start : start + _BYTES_IN_A_BINARY_ROW]
        rows.append(f"{(ascii_uppercase + ascii_lowercase)[len(part) - 1]}{b85encode(part, pad=True).decode()}\n")
    header = _git_header("" if today is None else path, "" if before is None else path)
    index = f"index {_blob_name(today)}..{_blob_name(before)}\n"
    return f"{header}{index}GIT binary patch\nliteral {len(before or b'')}\n{''.join(rows)}\n"


def _blob_name(content: bytes | None) -> str:
    return "0" * 40 if content is None else sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


def _git_header(source: str, target: str) -> str:
    header = f"diff --git {_quoted('a/' + (source or target))} {_quoted('b/' + (target or source))}\n"
    if not source or not target:
        return f"{header}{'deleted' if source else 'new'} file mode 100644\n"
    return header if source == target else f"{header}rename from {_quoted(source)}\nrename to {_quoted(target)}\n"


def _label(prefix: str, path: str) -> str:
    return _quoted(prefix + path) + "\t" * (" " in path) if path else "/dev/null"


def _quoted(path: str) -> str:
    escaped = _NEEDS_QUOTES.sub(lambda found: f"\\{ord(found[0]):03o}", path)
    return path if escaped == path else f'"{escaped}"'


def _sections(hunks: Iterable[Hunk], lines: Sequence[str], context: int, *, undoing: bool) -> Iterator[str]:
    """Old line numbers are those of the file with just these hunks undone."""
    shift = 0
    for group in _near_each_other(hunks, context):
        start = at = max(group[0].new_start - 1 - context, 0)
        rows: list[tuple[str, str]] = []
        for hunk in group:
            removed, added = (hunk.new, hunk.old) if undoing else (hunk.old, hunk.new)
            rows += [(" ", line) for line in lines[at : hunk.new_start - 1]]
            rows += [*(("-", line) for line in removed), *(("+", line) for line in added)]
            at = hunk.new_start - 1 + len(hunk.new)
        rows += [(" ", line) for line in lines[at : at + context]]
        source, target = (start, start + shift) if undoing else (start + shift, start)
        source_size, target_size = (sum(mark != other for mark, _ in rows) for other in "+-")
        yield f"@@ -{source + bool(source_size)},{source_size} +{target + bool(target_size)},{target_size} @@\n"
        for mark, line in rows:
            yield mark + line if line.endswith("\n") else f"{mark}{line}\n\\ No newline at end of file\n"
        shift += sum(len(hunk.old) - len(hunk.new) for hunk in group)


def _near_each_other(hunks: Iterable[Hunk], context: int) -> list[list[Hunk]]:
    groups: list[list[Hunk]] = []
    end = 0
    for hunk in in_order(hunks):
        if not groups or hunk.new_start - end > 2 * context:
            groups.append([])
        groups[-1].append(hunk)
        end = hunk.new_start + len(hunk.new)
    return groups
