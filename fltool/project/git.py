"""Questions to the git repository around a folder."""

import subprocess
from pathlib import Path


def git(root: Path, *arguments: str) -> str | None:
    """What git prints, or None where it has no answer: no git, no repository, or no such revision."""
    try:
        done = subprocess.run(["git", "-C", str(root), *arguments], stdin=subprocess.DEVNULL, capture_output=True)
    except OSError:
        return None
    return None if done.returncode else done.stdout.decode(errors="replace")
