"""Every call of git. None of them changes a user's repository."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

_trusted: list[str] = []


def trust(folder: Path) -> None:
    """Lets this process read a repository that belongs to another user, as a container job's checkout does."""
    _trusted.append(folder.resolve().as_posix())


def git_command(root: Path, *arguments: str) -> list[str]:
    """For a caller that must keep git running. Others use `git` or `run_git`."""
    trusting = [word for folder in _trusted for word in ("-c", f"safe.directory={folder}")]
    return ["git", "-C", str(root), *trusting, *arguments]


def run_git(
    root: Path, *arguments: str, given: bytes = b"", variables: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    """`given` is git's standard input, and `variables` add to its environment. Raises OSError without git."""
    environment = {**os.environ, "GIT_OPTIONAL_LOCKS": "0", **(variables or {})}
    return subprocess.run(git_command(root, *arguments), input=given, env=environment, capture_output=True)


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
