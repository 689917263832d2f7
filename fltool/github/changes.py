"""The change under test. A depth-1 checkout lacks the base, and then the diff comes from the API."""

from pathlib import Path
from urllib.parse import quote

from fltool.domain.change import Change
from fltool.github.client import Client
from fltool.github.event import Event, dig, sha_at
from fltool.project.diff import parse_change, read_change
from fltool.project.git import git


def find_base(root: Path, event: Event) -> str:
    """The revision before the pull request, merge group or push, or nothing for any other event."""
    if event.pull_request:
        # GitHub builds a merge with the base branch as it is now, which may be ahead of the event's base.
        parents = _parents(root)
        return parents[0] if parents[1:] == [event.head] else sha_at(event.payload, "pull_request.base.sha")
    if event.name == "push":
        # The first push of a branch has nothing before it.
        return sha_at(event.payload, "before") or str(dig(event.payload, "repository.default_branch") or "")
    return sha_at(event.payload, "merge_group.base_sha")


def find_change(client: Client, repository: str, root: Path, base: str) -> Change:
    """Nothing is fetched with git, which would alter the job's clone and show the token to a second host."""
    if not base.startswith("-") and git(root, "merge-base", base, "HEAD"):
        return read_change(root, base)
    commit, folder, *_ = (git(root, "rev-parse", "HEAD", "--show-prefix") or "\n").split("\n")
    if not commit:
        return read_change(root, base)
    revision = quote(base.removeprefix("origin/"), safe="")
    return parse_change(client.text(f"/repos/{repository}/compare/{revision}...{commit}", "diff"), base, folder)


def _parents(root: Path) -> list[str]:
    """Read from the commit itself, since a shallow clone hides them from `rev-parse`."""
    header = (git(root, "cat-file", "commit", "HEAD") or "").partition("\n\n")[0]
    return [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]
