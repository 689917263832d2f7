"""Which GitHub, and which repository on it. Nothing here touches the network."""

import os
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, urlsplit

from fltool.domain.ranking import Ranking
from fltool.project.git import git, trust

NAME = r"[A-Za-z0-9][\w-]*/(?!\.\.?(?![\w.-]))[\w.-]+"
REMOTE = re.compile(rf"(?:\w+://)?(?:[^/]*@)?(?:ssh\.)?([^/:@]+)(?::\d+)?[:/]({NAME}?)(?:\.git)?/?", re.ASCII)


def api_url() -> str:
    return (os.environ.get("GITHUB_API_URL") or "https://api.github.com").rstrip("/")


def server_url() -> str:
    if configured := os.environ.get("GITHUB_SERVER_URL"):
        return configured.rstrip("/")
    api = api_url()
    if api.endswith("/api/v3"):
        return api.removesuffix("/api/v3")
    return api.replace("://api.", "://", 1) if "://api." in api else "https://github.com"


def is_our_host(host: str) -> bool:
    return host.lower().removeprefix("www.") in (urlsplit(server_url()).hostname, urlsplit(api_url()).hostname)


def find_repository(root: Path) -> str:
    """`owner/name`, or nothing. A remote on another host does not count: the same name here is a stranger's."""
    configured = os.environ.get("GITHUB_REPOSITORY", "")
    if re.fullmatch(NAME, configured, re.ASCII):
        return configured
    remotes = {line.split()[0]: line.split()[1] for line in _remote_lines(root)}
    # In a clone of a fork, the issues are upstream.
    for name in ("upstream", "origin", *remotes):
        match = REMOTE.fullmatch(remotes.get(name, ""))
        if match and is_our_host(match[1]):
            return match[2]
    return ""


def _remote_lines(root: Path) -> list[str]:
    return [line for line in (git(root, "remote", "-v") or "").splitlines() if " (fetch)" in line]


def is_partial(root: Path) -> bool:
    """Whether the clone was made with a filter. Reading an absent file from it makes git download that into it."""
    return bool(git(root, "config", "--get-regexp", r"^remote\..*\.promisor$"))


def trust_workspace(root: Path) -> None:
    """Lets git read the checkout that holds `root`, which in a container job belongs to another user.

    Only a repository in the job's workspace is trusted, and never one above it.
    """
    workspace = os.environ.get("GITHUB_WORKSPACE")
    for folder in (root.resolve(), *root.resolve().parents):
        if workspace and folder.is_relative_to(Path(workspace).resolve()) and (folder / ".git").exists():
            trust(folder)
            return


def source_url(repository: str, commit: str, folder: str) -> str:
    return f"{server_url()}/{repository}/blob/{commit}/{quote(folder)}" if repository and commit else ""


def with_location(ranking: Ranking, root: Path) -> Ranking:
    """Adds the commit, the root's folder in the repository, and the address that permalinks start with."""
    answer = git(root, "rev-parse", "HEAD", "--show-prefix")
    if not answer:
        return ranking
    commit, folder = answer.split("\n")[:2]
    if gitlab_project := os.environ.get("CI_PROJECT_URL"):
        address = f"{gitlab_project}/-/blob/{commit}/{quote(folder)}"
    else:
        address = source_url(find_repository(root), commit, folder)
    return replace(ranking, commit=commit, folder=folder, source_url=address)
