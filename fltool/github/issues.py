"""An issue by number or address. The HTTP client is imported only when one is fetched."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fltool.domain.evidence import Issue
from fltool.errors import github as messages
from fltool.github.repository import NAME, find_repository, is_our_host, server_url

if TYPE_CHECKING:
    from fltool.github.client import Client

NUMBER = re.compile(rf"(?:(?P<repository>{NAME})?#)?(?P<number>\d{{1,10}})", re.ASCII)
ADDRESS = re.compile(
    rf"https?://(?P<host>[^/:@]+)(?::\d+)?/(?P<repository>{NAME})/(?:issues|pull)/(?P<number>\d{{1,10}})(?:[/?#].*)?",
    re.ASCII,
)


def is_reference(text: str) -> bool:
    """Whether `--issue` names something on the web, and not a file."""
    return bool(NUMBER.fullmatch(text.strip())) or text.strip().startswith(("https://", "http://"))


def fetch_issue(reference: str, root: Path, token: str = "") -> Issue:
    """`reference` is `42`, `#42`, `owner/name#42` or the issue's address."""
    match = NUMBER.fullmatch(reference.strip()) or ADDRESS.fullmatch(reference.strip())
    if not match:
        raise messages.NOT_A_REFERENCE.error(reference)
    if match.re is ADDRESS and not is_our_host(match["host"]):
        raise messages.ISSUE_ON_ANOTHER_HOST.error(reference, server=server_url())
    ours = find_repository(root)
    repository = match["repository"] or ours
    if not repository:
        raise messages.NO_REMOTE.error(f"issue {reference}", root=root, server=server_url())
    from fltool.github.client import Client

    return get_issue(Client(token), repository, int(match["number"]), ours)


def get_issue(client: Client, repository: str, number: int, ours: str) -> Issue:
    path = f"/repos/{repository}/issues/{number}"
    answer = client.get(path)
    if not isinstance(answer.get("title"), str):
        raise messages.NOT_AN_ISSUE.error(client.api + path)
    return as_issue(answer, repository, number, ours)


def as_issue(answer: dict[str, Any], repository: str, number: int, ours: str) -> Issue:
    """Only our own repository's text may be quoted: the token may read issues that a comment's readers may not."""
    url = str(answer.get("html_url") or "")
    # A transferred issue answers from its new home.
    home = ADDRESS.fullmatch(url)
    quotable = (home["repository"] if home else repository).lower() == ours.lower()
    return Issue(
        title=str(answer.get("title") or ""),
        body=str(answer.get("body") or ""),
        label=f"#{number}" if repository.lower() == ours.lower() else f"{repository}#{number}",
        url=url if quotable else "",
        quotable=quotable,
    )
