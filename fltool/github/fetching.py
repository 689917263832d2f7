"""Fetching commits that a shallow clone lacks, into a scratch repository, so that the clone stays as it is."""

import os
import shutil
import subprocess
import tempfile
from base64 import b64encode
from pathlib import Path

from fltool.project.git import git, run_git

DEPTH = 50
"""Commits fetched, which bounds the search for the one that broke an already red base."""

LONGEST_FETCH = 60

_SETTINGS = (
    # The token is for one server, and no program but git may see it.
    *("http.followRedirects=false", "credential.helper=", "core.askPass=", f"core.hooksPath={os.devnull}"),
    *("gc.auto=0", "maintenance.auto=false", "http.lowSpeedLimit=1", f"http.lowSpeedTime={LONGEST_FETCH}"),
)


def fetch_commit(root: Path, commit: str, url: str, token: str, folder: Path) -> Path | None:
    """A new bare repository in `folder` with `commit` and its recent ancestors, or None if the fetch fails.

    It borrows the objects of the clone around `root`, so only the difference is downloaded. The token is sent to
    `url` alone, and is put in no file and on no command line.
    """
    scratch = Path(tempfile.mkdtemp(prefix="history-", dir=folder))
    if not _borrow(root, scratch):
        return None
    # The machine's git configuration can rewrite an address.
    if (git(scratch, "ls-remote", "--get-url", url) or "").strip() != url:
        return None
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    fetch = ["fetch", "--quiet", "--no-tags", f"--depth={DEPTH}", url, f"{commit}:refs/heads/base"]
    variables = {"GIT_TERMINAL_PROMPT": "0", "GIT_ASKPASS": "", **_authorization(url, token)}
    try:
        done = run_git(scratch, *settings, *fetch, variables=variables, timeout=LONGEST_FETCH)
    except subprocess.TimeoutExpired:
        return None
    return None if done.returncode else scratch


def _borrow(root: Path, scratch: Path) -> bool:
    """By hand, since `git clone --shared` copies a shallow clone instead."""
    facts = git(root, "rev-parse", "--git-path", "objects", "--git-path", "shallow", "HEAD")
    if not facts or git(scratch, "init", "--quiet", "--bare", "--template=") is None:
        return False
    objects, shallow, head = facts.splitlines()
    (scratch / "objects" / "info" / "alternates").write_bytes(os.fsencode((root / objects).resolve()) + b"\n")
    if (root / shallow).exists():
        shutil.copyfile(root / shallow, scratch / "shallow")
    # The server leaves out what a branch here already has.
    return git(scratch, "update-ref", "refs/heads/built", head) is not None


def _authorization(url: str, token: str) -> dict[str, str]:
    """Adds to any configuration that the job has put in the environment. The empty value drops earlier headers."""
    if not token:
        return {}
    header = f"Authorization: Basic {b64encode(f'x-access-token:{token}'.encode()).decode()}"
    first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    variables = {"GIT_CONFIG_COUNT": str(first + 2)}
    for index, value in enumerate(("", header), first):
        variables |= {f"GIT_CONFIG_KEY_{index}": f"http.{url}.extraHeader", f"GIT_CONFIG_VALUE_{index}": value}
    return variables
