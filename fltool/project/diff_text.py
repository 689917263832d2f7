"""Reads what `git diff` prints, with any amount of context."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace

from fltool.domain.change import FileChange, Hunk

_HUNK_HEADER = re.compile(r"@@ -([0-9]{1,9})(?:,([0-9]{1,9}))? \+([0-9]{1,9})(?:,([0-9]{1,9}))? @@")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|[abtnvfr\"\\])")
_SUBMODULE_OR_LINK = re.compile(r"(?:index \S+|\w+ file mode) 1[26]0000")


def parse_diff(diff: str) -> list[FileChange]:
    """Paths are from the top of the repository. A link or a submodule counts as a binary file."""
    rows = diff.split("\n")
    files: list[FileChange] = []
    at = 0
    while at < len(rows):
        file, at = _file_from(rows, at)
        if file.hunks or file.is_binary or file.old_path != file.path:
            files.append(replace(file, hunks=()) if file.is_binary else file)
    return [file for file in files if file.name]


def _file_from(rows: list[str], at: int) -> tuple[FileChange, int]:
    """The file whose section starts at that row, and the row after the section."""
    old_path = path = ""
    is_binary = False
    hunks: list[Hunk] = []
    first = at
    while at < len(rows):
        row = rows[at].removesuffix("\r")
        if at > first and (row.startswith("diff --git ") or (hunks and row.startswith("--- "))):
            break
        at += 1
        if header := _HUNK_HEADER.match(row):
            body = _body_of(rows, at, int(header[2] or 1), int(header[4] or 1))
            # An empty range is numbered by the line before it.
            old_start, new_start = int(header[1]) + (header[2] == "0"), int(header[3]) + (header[4] == "0")
            hunks += _runs_in(body, max(old_start, 1), max(new_start, 1))
            at += len(body)
        elif row.startswith("diff --git "):
            # Unless the file was renamed, which other rows then say, both halves name it.
            names = row.removeprefix("diff --git ")
            old_path = path = _unquoted(names[len(names) // 2 + 1 :]).removeprefix("b/")
        elif row.startswith("--- "):
            old_path = _side(row, "a/")
        elif row.startswith("+++ "):
            path = _side(row, "b/")
        elif row.startswith("rename from "):
            old_path = _unquoted(row.removeprefix("rename from "))
        elif row.startswith("rename to "):
            path = _unquoted(row.removeprefix("rename to "))
        elif row.startswith("new file mode "):
            old_path = ""
        elif row.startswith("deleted file mode "):
            path = ""
        is_binary |= row.startswith(("Binary files ", "GIT binary patch")) or bool(_SUBMODULE_OR_LINK.match(row))
    return FileChange(old_path, path, tuple(hunks), is_binary), at


def _body_of(rows: list[str], start: int, old_left: int, new_left: int) -> list[str]:
    """Takes just as many rows as the header counts, so that code which looks like a header stays code."""
    end = start
    while end < len(rows) and (old_left > 0 or new_left > 0 or rows[end].startswith("\\")):
        mark = rows[end][:1]
        old_left -= mark not in ("+", "\\")
        new_left -= mark not in ("-", "\\")
        end += 1
    return rows[start:end]


def _runs_in(body: list[str], old_line: int, new_line: int) -> Iterator[Hunk]:
    old: list[str] = []
    new: list[str] = []
    for row, following in zip([*body, " "], [*body[1:], " ", " "], strict=False):
        line = row[1:] if following.startswith("\\") else f"{row[1:]}\n"
        if row.startswith("-"):
            old.append(line)
        elif row.startswith("+"):
            new.append(line)
        elif not row.startswith("\\"):
            if old or new:
                yield Hunk(old_line, tuple(old), new_line, tuple(new))
            old_line += len(old) + 1
            new_line += len(new) + 1
            old, new = [], []


def _side(row: str, prefix: str) -> str:
    name = _unquoted(row[4:])
    return name.removeprefix(prefix) if name.startswith(prefix) else ""


def _unquoted(name: str) -> str:
    """git ends a name that has a space with a tab, and quotes an odd one as C does."""
    name = name.partition("\t")[0]
    if not name.startswith('"'):
        return name
    raw = _ESCAPE.sub(
        lambda escape: codecs.decode(escape[0], "unicode_escape").encode("latin-1"), name[1:-1].encode(errors="replace")
    )
    return raw.decode(errors="surrogateescape")
