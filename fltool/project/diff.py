"""The change under test, from git."""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from fltool.domain import limits
from fltool.domain.change import Change
from fltool.errors import FltoolError
from fltool.project.git import git
from fltool.project.layout import Role, role_of, text_of

# Every option that a user's git configuration could change is stated.
_DIFF = (
    *("-c", "core.quotePath=true", "-c", "diff.suppressBlankEmpty=false", "diff", "--no-color", "--no-ext-diff"),
    *("--no-textconv", "--text", "--unified=0", "--inter-hunk-context=0", "--diff-algorithm=histogram"),
    *("--find-renames", "--ignore-space-at-eol", "--src-prefix=a/", "--dst-prefix=b/", "--no-relative"),
)
_JAVA_ANYWHERE = ":(top)*.java"
_HUNK = re.compile(r"@@ -[0-9]+(?:,([0-9]{1,9}))? \+([0-9]{1,9})(?:,([0-9]{1,9}))? @@")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|[abtnvfr\"\\])")


def read_change(root: Path, base: str) -> Change:
    """The working tree, new files included, against its merge base with `base`.

    A shallow clone may lack the merge base. Then `base` itself serves.
    """
    folder = git(root, "rev-parse", "--show-prefix")
    if folder is None:
        raise FltoolError(root, "this is not a git working tree, or git is not installed", "Leave out --base")
    commit = _commit(root, base) or _commit(root, f"origin/{base}")
    if not commit:
        raise FltoolError(
            f"--base {base}", "git does not know this revision", "Fetch it first, as in `git fetch origin main`"
        )
    start = (git(root, "merge-base", commit, "HEAD") or commit).strip()
    # The whole repository is compared, so that a file moved in from outside the root is a rename and not new.
    diff = git(root, *_DIFF, start, "--", _JAVA_ANYWHERE)
    if diff is None:
        raise FltoolError(f"--base {base}", "git cannot compare with it", "Run `git diff` with it to see why")
    lines = {**parse_change(diff, base, folder.removesuffix("\n")).lines, **dict(_untracked(root))}
    return Change(base, dict(sorted(lines.items())))


def parse_change(diff: str, base: str, folder: str = "") -> Change:
    """Reads `git diff` text with any amount of context. Only files under `folder` count, by their paths within it."""
    if len(diff) > limits.DIFF_CHARACTERS:
        raise FltoolError(
            f"--base {base}", f"the diff has more than {limits.DIFF_CHARACTERS:,} characters", "Name a nearer revision"
        )
    prefix = f"b/{folder.strip('/')}/" if folder.strip("/") else "b/"
    changed: dict[str, set[int]] = defaultdict(set)
    rows = iter(diff.split("\n"))
    path = ""
    for row in rows:
        if row.startswith("+++ "):
            path = _unquoted(row[4:].removesuffix("\r"))
        elif hunk := _HUNK.match(row):
            removed, first, added = int(hunk[1] or 1), int(hunk[2]), int(hunk[3] or 1)
            # An empty range is numbered by the line before it.
            lines = _changed_lines(rows, first if added else first + 1, removed, added)
            if lines and path.startswith(prefix):
                changed[path.removeprefix(prefix)] |= lines
    return Change(base, {path: frozenset(changed[path]) for path in sorted(changed)})


def _changed_lines(rows: Iterator[str], line: int, old_left: int, new_left: int) -> set[int]:
    """Takes just the rows of one hunk, so that code which looks like a header stays code."""
    changed = set()
    gap = False
    while (old_left > 0 or new_left > 0) and (row := next(rows, None)) is not None:
        if row.startswith("-"):
            old_left -= 1
            gap = True
        elif not row.startswith("\\"):
            if row.startswith("+"):
                changed.add(line)
            else:
                old_left -= 1
                if gap:
                    changed.add(max(line - 1, 1))
            new_left -= 1
            line += 1
            gap = False
    if gap:
        changed.add(max(line - 1, 1))
    return changed


def _unquoted(name: str) -> str:
    """git ends a name that has a space with a tab, and quotes an odd one as C does."""
    name = name.partition("\t")[0]
    if not name.startswith('"'):
        return name
    raw = _ESCAPE.sub(
        lambda escape: codecs.decode(escape[0], "unicode_escape").encode("latin-1"), name[1:-1].encode(errors="replace")
    )
    return raw.decode(errors="surrogateescape")


def _commit(root: Path, revision: str) -> str:
    if revision.startswith("-") or "\0" in revision:
        return ""
    return (git(root, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}") or "").strip()


def _untracked(root: Path) -> Iterator[tuple[str, frozenset[int]]]:
    listing = git(root, "ls-files", "-z", "--others", "--exclude-standard", "--", "*.java") or ""
    for path in listing.split("\0"):
        if role_of(path) in (Role.MAIN, Role.TEST) and (text := text_of(root, path)):
            yield path, frozenset(range(1, text.removesuffix("\n").count("\n") + 2))
