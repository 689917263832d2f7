"""Several patches of one revision as one patch. git refuses a second patch whose context the first has changed."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from fltool.domain.change import FileChange, Hunk
from fltool.project.diff_text import parse_diff
from fltool.project.patches import patch_undoing

FILE_START = re.compile(
    r"^(?:diff --git .*\n(?:(?:new|deleted|rename|index) .*\n)*(?:--- )?|--- (?=.*\n\+\+\+ .*\n@@ ))", re.M
)
SECTION = re.compile(r"^@@ -(\d{1,7})\b.*\n((?:[ +\\-].*\n)*)", re.MULTILINE)
OLD_LINE = re.compile(r"^[ -](.*)\n(\\)?", re.MULTILINE)


class _FilePatch(NamedTuple):
    text: str
    change: FileChange


def merged(patches: Iterable[str], folder: str) -> str:
    """What two patches share counts once. One that edits the same lines as an earlier one, but otherwise, is left out.

    `folder` is the root's place in its repository.
    """
    by_file: dict[str, list[_FilePatch]] = {}
    for patch in patches:
        files = list(_files_in(patch))
        if not any(_clash(file, earlier) for file in files for earlier in by_file.get(file.change.name, ())):
            for file in files:
                by_file.setdefault(file.change.name, []).append(file)
    return "".join(_as_one(list(dict.fromkeys(files)), folder) for files in by_file.values())


def _files_in(patch: str) -> Iterator[_FilePatch]:
    starts = [found.start() for found in FILE_START.finditer(patch)]
    for start, end in zip(starts, [*starts[1:], len(patch)], strict=False):
        yield from (_FilePatch(patch[start:end], change) for change in parse_diff(patch[start:end])[:1])


def _clash(one: _FilePatch, other: _FilePatch) -> bool:
    if one == other:
        return False
    if any(file.change.is_binary or file.change.old_path != file.change.path for file in (one, other)):
        return True
    return any(_overlap(a, b) for a, b in product(_undoings(one), _undoings(other)) if a != b)


def _overlap(one: Hunk, other: Hunk) -> bool:
    first, second = sorted((one, other), key=lambda hunk: hunk.new_start)
    return second.new_start < first.new_start + max(len(first.new), 1)


def _undoings(file: _FilePatch) -> list[Hunk]:
    """A patch's old side is today's file, which is the new side of the hunk that it undoes."""
    return [Hunk(hunk.old_start, hunk.new, hunk.old_start, hunk.old) for hunk in file.change.hunks]


def _as_one(files: list[_FilePatch], folder: str) -> str:
    if len(files) == 1:
        return files[0].text
    # The patches' context holds every line of today's file that the merged patch shows.
    known = {
        number: text if lacks_newline else f"{text}\n"
        for file in files
        for start, rows in SECTION.findall(file.text)
        for number, (text, lacks_newline) in enumerate(OLD_LINE.findall(rows), int(start))
    }
    lines = [known.get(number, "") for number in range(1, max(known, default=0) + 1)]
    hunks = tuple(dict.fromkeys(hunk for file in files for hunk in _undoings(file)))
    path = files[0].change.path.removeprefix(folder)
    return patch_undoing(FileChange(path, path, hunks), lines, folder)
