"""Real bugs from a project's history: each small fix that can still be undone in today's code gives one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fltool.project.git import git
from fltool.project.history import LOG, parse_log
from fltool.project.java.code_lines import IMPORT, code_lines, differences
from fltool.project.java.edits import Edit, Fault, Kind
from fltool.project.java.parser import parse_java
from fltool.project.java.text import decode_source
from fltool.project.layout import Role, role_of

MOST_FILES, MOST_HUNKS, MOST_LINES = 2, 6, 50
SAYS_FIX = re.compile(r"\b(?:fix\w*|bugs?|issue|NPE|wrong\w*|incorrect\w*)\b|#\d|[A-Z]-\d", re.IGNORECASE)
# Lines above and below a hunk by which it is found again, surest first.
_CONTEXTS = ((4, 4), (2, 2), (1, 1), (3, 0), (0, 3), (0, 0))
_PACKAGE = re.compile(r"^package [\w. ]+;", re.MULTILINE)


class _Hunk(NamedTuple):
    """Today's lines after line `after`, up to and with `last`, and the buggy lines that stood there."""

    after: int
    last: int
    lines: list[str]


def old_bugs(repository: Path, files: Mapping[str, bytes]) -> Iterator[Fault]:
    """Newest first. `files` are today's production files; one that has moved since is known by its name."""
    by_name = defaultdict(list)
    for path in files:
        by_name[PurePosixPath(path).name].append(path)
    for commit, fix in parse_log(git(repository, *LOG) or ""):
        if not fix:
            continue
        changed = [path for path in fix.paths if role_of(path) == Role.MAIN]
        witnesses = frozenset(PurePosixPath(path).stem for path in fix.paths if role_of(path) == Role.TEST)
        if len(changed) > MOST_FILES or not (witnesses or (len(changed) == 1 and SAYS_FIX.search(fix.text))):
            continue
        for then in changed:
            paths = [then] if then in files else by_name[PurePosixPath(then).name]
            if len(paths) != 1:
                continue
            buggy, fixed = (git(repository, "cat-file", "blob", f"{at}:./{then}") for at in (f"{commit}^", commit))
            if buggy and fixed and (undone := undo_fix(buggy.encode(), fixed.encode(), files[paths[0]])):
                edited, reach = undone
                edit = Edit(Kind.OLD_BUG, 0, len(files[paths[0]]), edited)
                yield Fault(paths[0], files[paths[0]], edit, reach, reach.start, commit, witnesses)


def undo_fix(buggy: bytes, fixed: bytes, today: bytes) -> tuple[bytes, range] | None:
    """Today's file with the bug put back, and today's lines from the first to the last method that this touches."""
    hunks = _hunks(buggy, fixed, today)
    if not hunks or len(hunks) > MOST_HUNKS or sum(it.last - it.after + len(it.lines) for it in hunks) > MOST_LINES:
        return None
    if any(one.last > following.after for one, following in pairwise(hunks)):
        return None
    spans = _method_spans(today)
    touched = [span for hunk in hunks for span in _around(spans, hunk.after + 1, hunk.last)[-1:]]
    if not touched:
        return None
    lines = decode_source(today).split("\n")
    for hunk in reversed(hunks):
        lines[hunk.after : hunk.last] = hunk.lines
    first, last = min(hunks[0].after + 1, *(span[0] for span in touched)), max(hunks[-1].last, *(s[1] for s in touched))
    restored = "\n".join(line for hunk in hunks for line in hunk.lines)
    return _with_imports("\n".join(lines), decode_source(buggy), restored).encode(), range(first, last + 1)


def _hunks(buggy: bytes, fixed: bytes, today: bytes) -> list[_Hunk]:
    """Empty if some part of the fix cannot be found, or changed a field, whose effect no coverage shows."""
    old, new, now = map(code_lines, (buggy, fixed, today))
    old_numbers, new_numbers, now_numbers = list(old), [0, *new], [0, *now]
    changes = list(differences(list(old.values()), list(new.values())))
    if not 0 < len(changes) <= 2 * MOST_HUNKS:
        return []
    spans, text = _method_spans(fixed), decode_source(buggy).split("\n")
    # Clean-ups add `final` everywhere.
    then, today_code = ([line.replace("final", "") for line in code.values()] for code in (new, now))
    hunks = []
    for before, after in changes:
        restored = old_numbers[before]
        first, last = new_numbers[min(after.start + 1, len(new))], new_numbers[after.stop]
        inside = [span for span in _around(spans, first, last) if restored or span[0] < first]
        if not inside and not restored:
            continue  # a member that the fix added may have other users by now
        at = _find(then, after, today_code)
        if at is None or (not inside and after.start < after.stop):
            return []
        end = at + after.stop - after.start
        start = now_numbers[at + 1] - 1 if end > at else now_numbers[at]
        hunks.append(_Hunk(start, now_numbers[end], text[restored[0] - 1 : restored[-1]] if restored else []))
    return hunks


def _find(then: list[str], part: slice, today: list[str]) -> int | None:
    """Where a part of the fixed file begins today, if it has the same lines around it and no double."""
    texts = ["\n".join(["", *lines, ""]) for lines in (then, today)]
    for above, below in _CONTEXTS:
        start = max(part.start - above, 0)
        wanted = "\n".join(["", *then[start : part.stop + below], ""])
        if all(0 <= text.find(wanted) == text.rfind(wanted) for text in texts):
            return int(texts[1].count("\n", 0, texts[1].find(wanted)) + part.start - start)
    return None


def _method_spans(source: bytes) -> list[tuple[int, int]]:
    return list(parse_java(source).methods[["start_line", "end_line"]].tolist())


def _around(spans: list[tuple[int, int]], first: int, last: int) -> list[tuple[int, int]]:
    """The methods that hold these lines, or the gap between them if `last` is the lower. The innermost is last."""
    return [(start, end) for start, end in spans if start <= min(first, last) and max(first, last) <= end]


def _with_imports(source: str, buggy: str, restored: str) -> str:
    """Imports that only the old code needs go on the package's line, so that no other line moves."""
    words = set(re.findall(r"\w+", restored))

    def by_name(text: str) -> dict[str, str]:
        return {line.rstrip("; \t").rpartition(".")[2]: line for line in IMPORT.findall(text)}

    present = by_name(source)
    needed = [line for name, line in by_name(buggy).items() if name in words and name not in present]
    return _PACKAGE.sub(lambda package: " ".join([package[0], *needed]), source, count=1)
