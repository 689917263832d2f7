"""A cause's tested patch, to apply, and its diff, to read."""

import re
from textwrap import dedent
from typing import NamedTuple

from fltool.domain.ranking import Ranking
from fltool.reports.merging import merged
from fltool.reports.safety import shorten, visible, without_commands
from fltool.reports.wording import LINE_WIDTH, count, file_name

LONGEST_PASTE = 12_000
DIFF_LINES = 24
CONTEXT = 1

HUNK_HEADER = re.compile(r"@@ -\d{1,9}(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@")
IMPORT_OR_CONTEXT = re.compile(r" |[+-](?:import |\s*$)")
FILE_HEADER = re.compile(r'(?:---|\+\+\+) "?[ab]/([^\t"]+)')


class _Hunk(NamedTuple):
    path: str
    start: int
    lines: list[str]


def tested_patches(ranking: Ranking) -> str:
    """The tested patches as one, fit for `git apply`, or nothing. Encode it with `surrogateescape`."""
    patches = [cause.patch for cause in ranking.causes if cause.patch]
    return merged(patches, ranking.folder) if patches[1:] else "".join(patches)


def apply_command(patch: str) -> str:
    """A shell command that applies the patch, or nothing if a page or a log could not show it exactly."""
    is_plain = without_commands(visible(patch)) == patch and "\n\n\n" not in patch
    if not (is_plain and patch.endswith("\n") and len(patch) <= LONGEST_PASTE):
        return ""
    # A line of the patch that equalled the delimiter would hand the rest of it to the shell.
    delimiter = "PATCH"
    while delimiter in patch:
        delimiter += "_"
    return f"git apply <<'{delimiter}'\n{patch}{delimiter}"


def diff_lines(diff: str) -> list[str]:
    """A unified diff cut down for reading: little context, and of several hunks each one's file and line."""
    lines: list[str] = []
    hunks = _hunks(diff)
    # Imports only follow from the lines that matter, unless they are all there is.
    hunks = [hunk for hunk in hunks if not all(map(IMPORT_OR_CONTEXT.match, hunk.lines))] or hunks
    for hunk in hunks:
        changed = [index for index, line in enumerate(hunk.lines) if line[0] != " "] or [0]
        first = max(changed[0] - CONTEXT, 0)
        kept = hunk.lines[first : changed[-1] + CONTEXT + 1]
        texts = dedent("\n".join(line[1:].expandtabs(4).rstrip() for line in kept)).split("\n")
        if len(hunks) > 1:
            lines.append(f"@@ {file_name(hunk.path)}:{max(hunk.start + changed[0], 1)} @@")
        lines += [f"{line[0]} {text}".rstrip() for line, text in zip(kept, texts, strict=False)]
    # A binary or renamed file has no hunks, and its headers are all that there is to show.
    lines = lines or diff.splitlines()
    if len(lines) > DIFF_LINES:
        lines[DIFF_LINES - 1 :] = [f"… and {count(len(lines) - DIFF_LINES + 1, 'more line')}"]
    return [shorten(line, LINE_WIDTH) for line in lines]


def _hunks(diff: str) -> list[_Hunk]:
    """Lenient, unlike git: the diff may have been masked, or come from a stored result."""
    hunks: list[_Hunk] = []
    path, old_left, new_left = "", 0, 0
    for line in diff.removesuffix("\n").split("\n"):
        if (old_left > 0 or new_left > 0) and line[:1] in " +-":
            hunks[-1].lines.append(line or " ")
            old_left -= not line.startswith("+")
            new_left -= not line.startswith("-")
        elif header := HUNK_HEADER.match(line):
            old_left, new_left = int(header[1] or 1), int(header[3] or 1)
            hunks.append(_Hunk(path, int(header[2]), []))
        elif named := FILE_HEADER.match(line):
            path = named[1]
    return hunks
