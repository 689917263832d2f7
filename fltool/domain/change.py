"""The change under test. Paths are relative to the root, with forward slashes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Hunk:
    """One run of changed lines, with no context.

    Each line keeps its own ending, and bytes that are not UTF-8 are kept as surrogate escapes. Lines count from 1.
    Where a side has no lines, its start is the line that follows the gap.
    """

    old_start: int
    old: tuple[str, ...]
    new_start: int
    new: tuple[str, ...]

    @property
    def lines(self) -> range:
        """Its place in today's file. A deletion marks the line before the gap."""
        start = self.new_start if self.new else max(self.new_start - 1, 1)
        return range(start, start + max(len(self.new), 1))


@dataclass(frozen=True)
class FileChange:
    """`old_path` is empty for an added file, and `path` for a deleted one. A binary file has no hunks."""

    old_path: str
    path: str
    hunks: tuple[Hunk, ...] = ()
    is_binary: bool = False

    @property
    def name(self) -> str:
        """Today's path, or the last one that a deleted file had."""
        return self.path or self.old_path


@dataclass(frozen=True)
class Change:
    """`base` is the revision as the user named it, and `files` are all that differ from it.

    `lines` is what the rankers read: the changed lines of each Java file, where a deletion marks the line before
    the gap. `commit` is the revision that was compared, if git has its files. `repository` is where git has them,
    when that is not the user's own clone. `folder` is the root's place in the repository, empty or ending in a
    slash, and `outside` names the changed files that lie elsewhere.
    """

    base: str
    lines: Mapping[str, frozenset[int]] = field(default_factory=dict)
    files: tuple[FileChange, ...] = ()
    commit: str = ""
    repository: Path | None = None
    folder: str = ""
    outside: tuple[str, ...] = ()
