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

MARKER = re.compile(r"<!-- fltool key=([0-9a-f]+) run=(\d{1,20})\.(\d{1,10})\b")
"""It counts only at the very start of a comment, where no quotation puts it. Later releases may add fields."""


class Outcome(NamedTuple):
    """What happened, as a phrase for the log, and the comment's address if there is one."""

    phrase: str
    url: str = ""


@dataclass
class StickyComment:
    client: Client
    repository: str
    pull_request: int
    key: str
    order: tuple[int, int]

    def write(self, text: str, *, create: bool) -> Outcome:
        """Tries again from the listing, since a POST that seemed to fail may have made the comment."""
        body = f"<!-- fltool key={self._digest} run={self.order[0]}.{self.order[1]} -->\n{text}"
        in_doubt = False
        pauses = list(api.BACKOFF)
        while True:
            comments = self._ours()
            try:
                outcome = self._write_once(comments, body, create)
            except ApiError as error:
                deleted_meanwhile = bool(comments) and error.status == 404
                if not pauses or not (deleted_meanwhile or (error.is_transient and not comments)):
                    raise
                in_doubt = in_doubt or error.is_transient
                time.sleep(pauses.pop(0))
                continue
            # A POST that timed out can land even after the listing.
            self._remove(self._ours()[1:] if in_doubt else comments[1:])
            return outcome

    def _write_once(self, comments: list[dict[str, Any]], body: str, create: bool) -> Outcome:
        if not comments:
            if not create:
                return Outcome("no comment was needed")
            return _outcome("posted the comment", self.client.send("POST", self._listing, {"body": body}))
        newest = max(comments, key=_order)
        if _order(newest) > self.order:
            if newest is not comments[0]:
                self.client.send("PATCH", self._address(comments[0]), {"body": newest["body"]})
            return _outcome("left the comment of a newer run alone", comments[0])
        if comments[0]["body"].strip() == body.strip():
            return _outcome("the comment is up to date", comments[0])
        return _outcome("updated the comment", self.client.send("PATCH", self._address(comments[0]), {"body": body}))

    def _ours(self) -> list[dict[str, Any]]:
        """Oldest first. Anyone can paste the marker, so the author decides."""
        return [
            comment
            for comment in self.client.pages(self._listing)
            if (marker := MARKER.match(str(comment.get("body"))))
            and marker[1] == self._digest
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

    @cached_property
    def _digest(self) -> str:
        return sha256(self.key.encode(errors="replace")).hexdigest()[:16]

    @property
    def _listing(self) -> str:
        return f"/repos/{self.repository}/issues/{self.pull_request}/comments"

    def _address(self, comment: dict[str, Any]) -> str:
        return f"/repos/{self.repository}/issues/comments/{comment['id']}"


def _order(comment: dict[str, Any]) -> tuple[int, int]:
    marker = MARKER.match(comment["body"])
    return (int(marker[2]), int(marker[3])) if marker else (0, 0)


def _outcome(phrase: str, comment: dict[str, Any]) -> Outcome:
    return Outcome(phrase, str(comment.get("html_url") or ""))
