"""Which revision to compare with, when the user has named none."""

from pathlib import Path

from fltool.project.diff import read_change
from fltool.project.git import commit_named, git

_DEFAULT_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master", "origin/develop", "trunk")


def default_bases(root: Path) -> list[str]:
    """The nearest first: `HEAD` if there is uncommitted work, and the default branch. Empty outside a repository."""
    head = commit_named(root, "HEAD")
    if not head:
        return []
    branch = next((name for name in _DEFAULT_BRANCHES if commit_named(root, name)), "")
    if branch == "origin/HEAD":
        branch = (git(root, "rev-parse", "--abbrev-ref", branch) or branch).strip()
    fork = (git(root, "merge-base", branch, head) or "").strip() if branch else ""
    has_uncommitted_work = bool(read_change(root, "HEAD").files)
    if not fork:
        # A shallow clone does not say where the branch began, and its last commit may well be the change.
        return ["HEAD"] if has_uncommitted_work else []
    if fork == head:
        return ["HEAD" if has_uncommitted_work else branch]
    return ["HEAD", branch] if has_uncommitted_work else [branch]
