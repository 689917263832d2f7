"""Annotations on the pull request's lines. GitHub builds a merge commit, but shows annotations on the head."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from urllib.parse import quote

from fltool.domain.ranking import Ranking
from fltool.errors import FltoolError
from fltool.errors import github as messages
from fltool.github import runner
from fltool.github.client import ApiError, Client
from fltool.github.repository import is_partial
from fltool.project.git import git_bytes
from fltool.reports.findings import Finding, findings

MOST_ANNOTATIONS = 10
"""GitHub shows no more than this many of one level from a step."""


@dataclass(frozen=True)
class Annotator:
    """`head` is the pull request's newest commit, and is empty for any other event."""

    client: Client
    repository: str
    root: Path
    head: str

    def annotate(self, ranking: Ranking) -> None:
        """The ranking must be publishable. A finding on lines that the head lacks is shown with no place."""
        found = findings(ranking)[:MOST_ANNOTATIONS]
        is_merge = bool(self.head and ranking.commit) and ranking.commit != self.head
        paths = [ranking.folder + finding.path for finding in found]
        try:
            moves = {path: self._moves(ranking.commit, path) for path in dict.fromkeys(paths) if is_merge}
        except FltoolError:
            moves = {}
        for path, finding in zip(paths, found, strict=True):
            lines: Sequence[int] = (finding.start_line, finding.end_line)
            if path in moves:
                lines = [new for old, new in moves[path].items() if finding.start_line <= old <= finding.end_line]
            _show(finding, path, lines, is_of_the_merge=is_merge and not (path in moves and lines))

    def _moves(self, built: str, path: str) -> dict[int, int]:
        as_built = self._text(built, path)
        try:
            at_head = self._text(self.head, path)
        except ApiError as error:
            if error.status != 404:
                raise
            return {}  # The base branch brought the file.
        return matching_lines(as_built.split("\n"), at_head.split("\n"))

    def _text(self, commit: str, path: str) -> str:
        content = None if is_partial(self.root) else git_bytes(self.root, "cat-file", "blob", f"{commit}:{path}")
        if content is not None:
            return content.decode(errors="surrogateescape")
        address = f"/repos/{self.repository}/contents/{quote(path, errors='replace')}?ref={commit}"
        return self.client.text(address, "raw")


def matching_lines(old: Sequence[str], new: Sequence[str]) -> dict[int, int]:
    """For each line of `old` that `new` has too, its number there. Lines count from 1."""
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {block.a + offset: block.b + offset for block in blocks for offset in range(1, block.size + 1)}


def _show(finding: Finding, path: str, lines: Sequence[int], is_of_the_merge: bool) -> None:
    message = finding.message
    if is_of_the_merge:
        message += "\n" + messages.LINE_OF_THE_MERGE.text(path=path, line=finding.start_line)
    place = {"file": path, "line": str(lines[0])} if lines else {}
    if lines and lines[-1] > lines[0]:
        place["endLine"] = str(lines[-1])
    runner.command(finding.level, message, **place, title=f"fltool: {finding.title}")
