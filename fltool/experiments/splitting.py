"""Splits a hunk into the smallest parts that still make sense to undo: an edited line, or a whole statement."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from fltool.domain.change import Hunk
from fltool.experiments.pieces import Piece
from fltool.project.java.code_lines import code_lines
from fltool.project.patches import content_of

# Two lines that share this much are one line, edited.
_SAME_LINE = 0.6
_MOST_PAIRS_COMPARED = 10_000
_LONGEST_LINE_COMPARED = 300


def split(piece: Piece) -> list[Piece]:
    """Undoing all of the parts is undoing the piece."""
    if not piece.hunk:
        return [piece]
    is_java = piece.file.path.endswith(".java")
    parts = (part for hunk in _around_edited_lines(piece.hunk) for part in _whole_statements(hunk, is_java))
    return [replace(piece, hunk=part) for part in parts]


def _around_edited_lines(hunk: Hunk) -> Iterator[Hunk]:
    old_at = new_at = 0
    for old_line, new_line in _edited_lines(hunk.old, hunk.new):
        if old_line > old_at or new_line > new_at:
            yield _part(hunk, slice(old_at, old_line), slice(new_at, new_line))
        old_at, new_at = old_line + 1, new_line + 1
        if hunk.old[old_line] != hunk.new[new_line]:
            yield _part(hunk, slice(old_line, old_at), slice(new_line, new_at))
    if old_at < len(hunk.old) or new_at < len(hunk.new):
        yield _part(hunk, slice(old_at, None), slice(new_at, None))


def _edited_lines(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """Pairs of an old and a new line, in order. The likest are paired first."""
    if len(old) * len(new) > _MOST_PAIRS_COMPARED:
        return [(at, at) for at in range(len(old))] if len(old) == len(new) else []
    likeness = {(a, b): _likeness(was, now) for a, was in enumerate(old) for b, now in enumerate(new)}
    pairs: list[tuple[int, int]] = []
    for a, b in sorted(likeness, key=lambda pair: -likeness[pair]):
        keeps_the_order = all((a - other_a) * (b - other_b) > 0 for other_a, other_b in pairs)
        if likeness[a, b] >= _SAME_LINE and keeps_the_order:
            pairs.append((a, b))
    return sorted(pairs)


def _likeness(was: str, now: str) -> float:
    was, now = was.strip()[:_LONGEST_LINE_COMPARED], now.strip()[:_LONGEST_LINE_COMPARED]
    matcher = SequenceMatcher(None, was, now, autojunk=False)
    return matcher.ratio() if was and matcher.quick_ratio() >= _SAME_LINE else 0


def _whole_statements(hunk: Hunk, is_java: bool) -> Iterator[Hunk]:
    """Only what was purely added or purely deleted: half of a rewrite is neither the old code nor the new."""
    lines = hunk.old or hunk.new
    if hunk.old and hunk.new:
        yield hunk
        return
    ends = list(_statement_ends(lines)) if is_java else list(range(1, len(lines) + 1))
    start = 0
    for end in (*ends[:-1], len(lines)):
        span, nothing = slice(start, end), slice(0, 0)
        yield _part(hunk, span, nothing) if hunk.old else _part(hunk, nothing, span)
        start = end


def _statement_ends(lines: Sequence[str]) -> Iterator[int]:
    depth = 0
    for number, code in code_lines(content_of(lines)).items():
        depth += sum(map(code.count, "({")) - sum(map(code.count, ")}"))
        is_annotation = code.startswith("@") and not code.endswith(("{", ","))
        if depth <= 0 and (code.endswith((";", "}", ",", ":")) or is_annotation) and number <= len(lines):
            yield number


def _part(hunk: Hunk, old: slice, new: slice) -> Hunk:
    return Hunk(hunk.old_start + old.start, hunk.old[old], hunk.new_start + new.start, hunk.new[new])
