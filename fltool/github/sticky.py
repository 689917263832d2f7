"""One comment for each key on a pull request, edited in place."""

import re
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from fltool.github import client as api
from fltool.github.client import ApiError, Client
from fltool.github.event import dig

MARKER = re.compile(r"<!-- fltool key=([0-9a-f]+) run=(\d{1,20})\.(\d{1,10})\b(?: red=([0-9a-f]+))?")
"""It counts only at the very start of a comment, where no quotation puts it. Later releases may add fields."""


class Posted(NamedTuple):
    """What happened, as a phrase for the log, and the comment's address if there is one."""

    phrase: str
    url: str = ""


@dataclass
class StickyComment:
    """`order` is the run and its attempt. `writer` tells apart the builds in one run that share the key."""

    client: Client
    repository: str
    pull_request: int
    key: str
    order: tuple[int, int]
    writer: str

    def write(self, text: str, *, is_red: bool) -> Posted:
        """Only a red result creates the comment, or replaces another writer's red result of the same attempt.

        It tries again from the listing, since a POST that seemed to fail may have made the comment.
        """
        red = f" red={_digest(self.writer)}" if is_red else ""
        body = f"<!-- fltool key={_digest(self.key)} run={self.order[0]}.{self.order[1]}{red} -->\n{text}"
        in_doubt = False
        pauses = list(api.BACKOFF)
        while True:
            comments = self._ours()
            try:
                posted = self._write_once(comments, body, is_red)
            except ApiError as error:
                deleted_meanwhile = bool(comments) and error.status == 404
                if not pauses or not (deleted_meanwhile or (error.is_transient and not comments)):
                    raise
                in_doubt = in_doubt or error.is_transient
                time.sleep(pauses.pop(0))
                continue
            # A POST that timed out can land even after the listing.
            self._remove(self._ours()[1:] if in_doubt else comments[1:])
            return posted

    def _write_once(self, comments: list[dict[str, Any]], body: str, is_red: bool) -> Posted:
        if not comments:
            if not is_red:
                return Posted("no comment was needed")
            return _outcome("posted the comment", self.client.send("POST", self._listing, {"body": body}))
        newest = max(comments, key=_order)
        if _order(newest) > self.order or (not is_red and self._is_anothers_red(newest)):
            if newest is not comments[0]:
                self.client.send("PATCH", self._address(comments[0]), {"body": newest["body"]})
            return _outcome("left the comment of another build alone", comments[0])
        if comments[0]["body"].strip() == body.strip():
            return _outcome("the comment is up to date", comments[0])
        return _outcome("updated the comment", self.client.send("PATCH", self._address(comments[0]), {"body": body}))

    def _is_anothers_red(self, comment: dict[str, Any]) -> bool:
        """Outside Actions there are no runs, and the last to write wins."""
        marker = MARKER.match(comment["body"])
        is_of_this_run = bool(self.order[0]) and _order(comment) == self.order
        return is_of_this_run and marker is not None and marker[4] not in (None, _digest(self.writer))

    def _ours(self) -> list[dict[str, Any]]:
        """Oldest first. Anyone can paste the marker, so the author decides."""
        return [
            comment
            for comment in self.client.pages(self._listing)
            if (marker := MARKER.match(str(comment.get("body"))))
            and marker[1] == _digest(self.key)
            and dig(comment, "user.login") == self._login
        ]

    def _remove(self, duplicates: list[dict[str, Any]]) -> None:
        for comment in duplicates:
            with suppress(ApiError):
                self.client.delete(self._address(comment))

    @cached_property
    def _login(self) -> str:
        """`/user` answers for a person's token, and refuses an app's, such as the workflow's own."""
        try:
            return str(self.client.get("/user").get("login"))
        except ApiError as error:
            if not error.is_refusal:
                raise
        try:
            app = dig(self.client.query("query { viewer { login } }"), "viewer.login")
        except ApiError as error:
            if error.is_transient or error.status == 429:
                raise
            app = None
        return f"{str(app or 'github-actions').removesuffix('[bot]')}[bot]"

    @property
    def _listing(self) -> str:
        return f"/repos/{self.repository}/issues/{self.pull_request}/comments"

    def _address(self, comment: dict[str, Any]) -> str:
        return f"/repos/{self.repository}/issues/comments/{comment['id']}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def _order(comment: dict[str, Any]) -> tuple[int, int]:
    marker = MARKER.match(comment["body"])
    return (int(marker[2]), int(marker[3])) if marker else (0, 0)


def _outcome(phrase: str, comment: dict[str, Any]) -> Posted:
    return Posted(phrase, str(comment.get("html_url") or ""))
