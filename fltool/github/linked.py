"""What a pull request or a push says it is about: its linked issues, or else its own words."""

import re
from collections.abc import Iterator
from typing import Any

from fltool.domain.evidence import Issue
from fltool.github.client import ApiError, Client
from fltool.github.event import Event, dig
from fltool.github.issues import as_issue, get_issue
from fltool.github.repository import NAME, is_our_host

MOST_ISSUES = 5

CLOSING_REFERENCES = """
query($owner: String!, $name: String!, $number: Int!, $first: Int!) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      closingIssuesReferences(first: $first) { nodes { number title body url repository { nameWithOwner } } }
    }
  }
}
"""
CLOSING_KEYWORD = re.compile(
    r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]{1,8}"
    rf"(?:(?P<short>{NAME})?#|GH-|https?://(?P<host>[\w.-]+)(?::\d+)?/(?P<long>{NAME})/issues/)(?P<number>\d{{1,10}})\b",
    re.IGNORECASE | re.ASCII,
)
HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
"""Pull request templates keep their instructions, such as "Fixes #123", in comments."""

CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`", re.DOTALL)


def linked_issue(client: Client, repository: str, event: Event) -> Issue | None:
    """Several issues are read as one text."""
    issues = _closing_references(client, repository, event) or _named_by_keywords(client, repository, event)
    if len(issues) < 2:
        return issues[0] if issues else own_words(event)
    return Issue(
        title=" ".join(issue.title for issue in issues),
        body="\n\n".join(issue.body for issue in issues),
        label=", ".join(issue.label for issue in issues),
        quotable=all(issue.quotable for issue in issues),
    )


def own_words(event: Event) -> Issue | None:
    if not event.pull_request:
        return None
    pull = dig(event.payload, "pull_request")
    return Issue(str(pull.get("title") or ""), HIDDEN.sub("", str(pull.get("body") or "")), "the pull request")


def closing_keywords(text: str, repository: str) -> list[tuple[str, int]]:
    return [
        (match["short"] or match["long"] or repository, int(match["number"]))
        for match in CLOSING_KEYWORD.finditer(CODE.sub("", HIDDEN.sub("", text)))
        if not match["host"] or is_our_host(match["host"])
    ]


def _closing_references(client: Client, repository: str, event: Event) -> list[Issue]:
    """GitHub's own list has the links made by hand too, but is empty unless the base is the default branch."""
    if not event.pull_request:
        return []
    owner, name = repository.split("/")
    try:
        data = client.query(CLOSING_REFERENCES, owner=owner, name=name, number=event.pull_request, first=MOST_ISSUES)
    except ApiError as error:
        if error.is_transient or error.status == 429:
            raise
        return []
    nodes: list[dict[str, Any]] = dig(data, "repository.pullRequest.closingIssuesReferences.nodes") or []
    return [
        as_issue(
            {**node, "html_url": node.get("url")},
            dig(node, "repository.nameWithOwner") or "",
            node["number"],
            repository,
        )
        for node in nodes
        if node
    ]


def _named_by_keywords(client: Client, repository: str, event: Event) -> list[Issue]:
    references = [found for text in _texts(client, repository, event) for found in closing_keywords(text, repository)]
    issues = []
    for home, number in list(dict.fromkeys(references))[:MOST_ISSUES]:
        try:
            issues.append(get_issue(client, home, number, repository))
        except ApiError as error:
            if not (error.is_refusal or error.status == 410):
                raise
    return issues


def _texts(client: Client, repository: str, event: Event) -> Iterator[str]:
    if not event.pull_request:
        yield from (str(dig(commit, "message")) for commit in dig(event.payload, "commits") or [])
        return
    yield str(dig(event.payload, "pull_request.body"))
    try:
        commits = list(client.pages(f"/repos/{repository}/pulls/{event.pull_request}/commits"))
    except ApiError as error:
        if not error.is_refusal:
            raise
        return
    yield from (str(dig(commit, "commit.message")) for commit in commits)
