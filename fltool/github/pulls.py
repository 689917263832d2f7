"""Which pull request a result belongs to, and whether it still describes that pull request."""

from urllib.parse import urlencode

from fltool.github.client import ApiError, Client
from fltool.github.event import Event, dig


def has_moved_on(client: Client, repository: str, number: int, head: str) -> bool:
    """Whether commits were pushed after `head`. A token that cannot tell leaves it to the order of runs."""
    if not head:
        return False
    try:
        current = dig(client.get(f"/repos/{repository}/pulls/{number}"), "head.sha")
    except ApiError as error:
        if error.is_refusal:
            return False
        raise
    return current not in (head, None)


def relayed_pull_request(client: Client, repository: str, event: Event, claimed: int = 0) -> int:
    """The open pull request whose head the finished run built, or 0.

    The event lists none for a fork. The number is looked up and not read from the artifact, which the fork wrote.
    """
    run = dig(event.payload, "workflow_run")
    source = str(dig(run, "head_repository.full_name") or repository)
    if claimed:
        candidates = [client.get(f"/repos/{repository}/pulls/{claimed}")]
    else:
        query = urlencode({"state": "open", "head": f"{source.partition('/')[0]}:{dig(run, 'head_branch')}"})
        candidates = list(client.pages(f"/repos/{repository}/pulls?{query}"))
    for pull in candidates:
        # Anyone can push another person's commit to a fork, so the commit alone does not name the pull request.
        if event.head and dig(pull, "head.sha") == event.head and dig(pull, "head.repo.full_name") in (source, None):
            return int(pull["number"])
    return 0


def is_build_of(client: Client, repository: str, commit: str, head: str) -> bool:
    """Whether `commit` is `head` or a merge of it, and so fit to link to."""
    if commit == head:
        return True
    try:
        parents = client.get(f"/repos/{repository}/git/commits/{commit}").get("parents") or []
    except ApiError as error:
        if error.is_refusal or error.status == 422:
            return False
        raise
    return len(parents) == 2 and dig(parents[1], "sha") == head
