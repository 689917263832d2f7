"""The labels of a case, from a file's buggy and fixed text. Comments, layout and imports are no part of a fault."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypedDict

from fltool.domain.cause import Cause
from fltool.domain.change import Hunk
from fltool.domain.evidence import Sources
from fltool.errors import lab as messages
from fltool.project.diff import DIFF
from fltool.project.diff_text import parse_diff
from fltool.project.git import commit_named, git
from fltool.project.java.code_lines import code_lines, differences
from fltool.project.java.parser import parse_java
from fltool.project.layout import text_of
from fltool.project.patches import content_at, content_of, lines_of, undone


class FaultyMethod(TypedDict):
    name: str
    start_line: int
    end_line: int


class FaultyFile(TypedDict):
    """By the buggy file's line numbers: the lines that the fix changed, and those that it added code after."""

    path: str
    lines: list[int]
    missing_after: list[int]
    methods: list[FaultyMethod]


def resolve_fix(root: Path, revision: str) -> str:
    """The commit's full hash. An unknown revision is an error."""
    commit = commit_named(root, revision)
    if not commit:
        raise messages.UNKNOWN_FIX.error(f"--fix {revision}")
    return commit


def label_fix(sources: Sources, commit: str) -> list[FaultyFile]:
    """Compares the production code in the working tree with that of a commit."""
    root, main = sources.root, set(sources.main)
    labels = []
    # The diff leads from the fix to the working tree, so a file's old path is the one that it has in the fix.
    for file in parse_diff(git(root, *DIFF, "--relative", commit, "--", "*.java") or ""):
        if file.path in main:
            fixed = git(root, "cat-file", "blob", f"{commit}:./{file.old_path}") if file.old_path else ""
            if fixed is None:
                raise messages.FIXED_FILE_UNREADABLE.error(file.old_path)
            labels.append(label_file(file.path, text_of(root, file.path).encode(), fixed.encode()))
    return [label for label in labels if label]


def label_causes(sources: Sources, causes: Sequence[Cause]) -> list[FaultyFile]:
    """Takes the undoing of each proven cause for a fix. Only production code that still exists has faulty methods."""
    labels = []
    for cause in causes:
        hunks = {file.path: file.hunks for file in parse_diff(cause.diff)}
        for path in dict.fromkeys(place.path for place in cause.places):
            if path in sources.main:
                labels.append(_label_undoing(sources.root, path, hunks.get(path, ())))
            else:
                spans = (range(place.start_line, place.end_line + 1) for place in cause.places if place.path == path)
                lines = [line for span in spans for line in span]
                labels.append(FaultyFile(path=path, lines=lines, missing_after=[], methods=[]))
    return _one_for_each_file(filter(None, labels))


def _label_undoing(root: Path, path: str, hunks: Iterable[Hunk]) -> FaultyFile | None:
    today = content_at(root, path) or b""
    return label_file(path, today, content_of(undone(lines_of(today), hunks)))


def _one_for_each_file(labels: Iterable[FaultyFile]) -> list[FaultyFile]:
    by_path: dict[str, FaultyFile] = {}
    for label in labels:
        first = by_path.setdefault(label["path"], label)
        first["lines"] = sorted({*first["lines"], *label["lines"]})
        first["missing_after"] = sorted({*first["missing_after"], *label["missing_after"]})
        first["methods"] += [method for method in label["methods"] if method not in first["methods"]]
    return list(by_path.values())


def label_file(path: str, buggy: bytes, fixed: bytes) -> FaultyFile | None:
    """None if both hold the same code."""
    parsed = parse_java(buggy)
    spans = zip(parsed.names, parsed.methods["start_line"].tolist(), parsed.methods["end_line"].tolist(), strict=True)
    methods = [FaultyMethod(name=name, start_line=start, end_line=end) for name, start, end in spans]

    def around(first: int, last: int) -> list[int]:
        """The innermost method that holds both lines, if any."""
        holders = [row for row, each in enumerate(methods) if each["start_line"] <= first and last <= each["end_line"]]
        return holders[-1:]

    before, after = code_lines(buggy), code_lines(fixed)
    numbers, old, new = [0, *before], list(before.values()), list(after.values())
    lines: list[int] = []
    gaps: list[int] = []
    for changed, added in differences(old, new):
        if old[changed]:
            lines += numbers[changed.start + 1 : changed.stop + 1]
        else:
            places = [numbers[at] for at in _equal_places(old, changed.start, new[added])]
            gaps.append(next((line for line in places if not around(line, line + 1)), places[0]))
    if not lines and not gaps:
        return None
    rows = {row for line in lines for row in around(line, line)} | {row for at in gaps for row in around(at, at + 1)}
    return FaultyFile(path=path, lines=lines, missing_after=gaps, methods=[methods[row] for row in sorted(rows)])


def _equal_places(old: list[str], at: int, added: list[str]) -> list[int]:
    """Where else the same insertion could be said to lie. A new method may seem to begin inside its neighbour."""
    up = down = 0
    while at - up > 0 and old[at - up - 1] == added[(-1 - up) % len(added)]:
        up += 1
    while at + down < len(old) and old[at + down] == added[down % len(added)]:
        down += 1
    return [at, *range(at - up, at + down + 1)]
