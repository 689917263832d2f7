"""The change under test, which a depth-1 checkout lacks the base of. The user's clone is never altered."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from fltool.domain.change import Change
from fltool.errors import github as messages
from fltool.github import runner
from fltool.github.client import ApiError, Client
from fltool.github.event import Event, dig, sha_at
from fltool.github.fetching import fetch_commit
from fltool.github.repository import is_partial, server_url
from fltool.project.diff import parse_change, read_change
from fltool.project.git import commit_named, git

MOST_FILES_COMPARED = 300
"""The API leaves further files out of a comparison, without saying so."""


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


def find_change(client: Client, repository: str, root: Path, base: str, scratch: Path | None = None) -> Change:
    """From the clone if it has the base, and otherwise from the API.

    `scratch` is a folder into which to fetch the base and its history instead, for experiments.
    """
    head = commit_named(root, "HEAD")
    if not head:
        return read_change(root, base)
    named = commit_named(root, base) or commit_named(root, f"origin/{base}")
    comparison = f"/repos/{repository}/compare/{quote(named or base.removeprefix('origin/'), safe='')}...{head}"
    if is_partial(root):
        return _from_the_api(client, comparison, root, base)
    local_start = (git(root, "merge-base", named, head) or "").strip() if named else ""
    is_shallow = git(root, "rev-parse", "--is-shallow-repository") == "true\n"
    if scratch and (is_shallow or not local_start):
        start = local_start or (base if base in _parents(root) else _merge_base(client, comparison))
        url = f"{server_url()}/{repository}"
        if start and (fetched := fetch_commit(root, start, url, client.token, scratch)):
            return replace(read_change(root, start, fetched), base=base)
        runner.warn(messages.BASE_NOT_FETCHED.text())
    return read_change(root, base) if local_start else _from_the_api(client, comparison, root, base)


def _merge_base(client: Client, comparison: str) -> str:
    """Asked of the API, since it may lie further back than any depth that we would fetch."""
    try:
        return sha_at(client.get(f"{comparison}?per_page=1"), "merge_base_commit.sha")
    except ApiError:
        return ""


def _from_the_api(client: Client, comparison: str, root: Path, base: str) -> Change:
    diff = client.text(comparison, "diff")
    change = parse_change(diff, base, (git(root, "rev-parse", "--show-prefix") or "").removesuffix("\n"))
    if len(re.findall("^diff --git ", diff, re.MULTILINE)) < MOST_FILES_COMPARED:
        return change
    # Undoing only some of the files could make a fault of this change look like the base's.
    runner.warn(messages.DIFF_CUT_OFF.text(most=MOST_FILES_COMPARED))
    return replace(change, files=())


def _parents(root: Path) -> list[str]:
    """Read from the commit itself, since a shallow clone hides them from `rev-parse`."""
    header = (git(root, "cat-file", "commit", "HEAD") or "").partition("\n\n")[0]
    return [line.removeprefix("parent ") for line in header.split("\n") if line.startswith("parent ")]
