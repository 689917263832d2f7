"""Every call of git. None of them changes a user's repository."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

_trusted: set[Path] = set()


def trust(folder: Path) -> None:
    """Lets this process read a repository that belongs to another user, as a container job's checkout does."""
    _trusted.add(folder.resolve())


def git_command(root: Path, *arguments: str) -> list[str]:
    """For a caller that must keep git running. Others use `git` or `run_git`."""
    around = (root.resolve(), *root.resolve().parents) if _trusted else ()
    top = next((folder for folder in around if (folder / ".git").exists()), None)
    # git does not ask who owns a repository that is named outright. `-c safe.directory` would need git 2.38.
    trusting = [f"--git-dir={top}/.git", f"--work-tree={top}"] if top in _trusted else []
    return ["git", "-C", str(root), *trusting, *arguments]


def run_git(
    root: Path,
    *arguments: str,
    given: bytes = b"",
    variables: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> subprocess.CompletedProcess[bytes]:
    """`given` is git's standard input, and `variables` add to its environment.

    Raises OSError without git, and `subprocess.TimeoutExpired` after `timeout` seconds.
    """
    environment = {**os.environ, "GIT_OPTIONAL_LOCKS": "0", **(variables or {})}
    return subprocess.run(
        git_command(root, *arguments), input=given, env=environment, capture_output=True, timeout=timeout
    )


def git_bytes(root: Path, *arguments: str, objects_of: Path | None = None) -> bytes | None:
    """What git prints, or None where it has no answer: no git, no repository, or no such revision.

    `objects_of` is a bare repository whose commits git may read too.
    """
    variables = {"GIT_ALTERNATE_OBJECT_DIRECTORIES": str(objects_of.resolve() / "objects")} if objects_of else None
    try:
        done = run_git(root, *arguments, variables=variables)
    except OSError:
        return None
    return None if done.returncode else done.stdout


def git(root: Path, *arguments: str) -> str | None:
    """`git_bytes` as text."""
    answer = git_bytes(root, *arguments)
    return None if answer is None else answer.decode(errors="replace")


def commit_named(root: Path, revision: str) -> str:
    """The full hash, or nothing if git does not know the revision."""
    if revision.startswith("-") or "\0" in revision:
        return ""
    return (git(root, "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}") or "").strip()
