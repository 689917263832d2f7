"""What ties each part of a change to some failures. It needs no model, so it serves for any kind of file."""

from dataclasses import replace

from fltool.domain.change import Change, FileChange
from fltool.pipeline.failing_code import FailingCode, SourceFiles
from fltool.pipeline.ties.java import java_tie
from fltool.pipeline.ties.other_files import other_tie
from fltool.pipeline.ties.strength import Strength, Tie, TiedChange

__all__ = ["Strength", "TiedChange", "tied_changes"]

MOST_HUNKS = 2000


def tied_changes(change: Change, code: FailingCode, files: SourceFiles) -> list[TiedChange]:
    """Each hunk that is in question, the most strongly tied first. Past `MOST_HUNKS`, a file counts as one."""
    found = []
    room = MOST_HUNKS
    for file in sorted(change.files, key=lambda file: file.name not in code.files):
        room -= len(file.hunks)
        parts = [replace(file, hunks=(hunk,)) for hunk in file.hunks] if room >= 0 else []
        for part in parts or [file]:
            if tie := _tie(part, code, files):
                found.append(TiedChange(part, tie))
    return sorted(found, key=lambda one: (-one.tie.strength, one.part.name))


def _tie(part: FileChange, code: FailingCode, files: SourceFiles) -> Tie | None:
    is_java = part.name.endswith(".java") and "/resources/" not in part.name
    return java_tie(part, code, files) if is_java else other_tie(part, code, files)
