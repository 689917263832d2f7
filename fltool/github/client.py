"""GitHub's REST and GraphQL APIs. Every request, redirect and page stays on the configured host."""

import os
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests

from fltool import __version__
from fltool.errors import FltoolError, Problem
from fltool.errors import github as messages
from fltool.github.repository import api_url

TOKEN_VARIABLES = ("GITHUB_TOKEN", "GH_TOKEN")

TIMEOUT = 15.0
BACKOFF = (0.5, 2.0, 5.0)
"""Seconds before each further try after a server error or a lost connection."""

LONGEST_WAIT = 90.0
"""Seconds that one client waits in all for rate limits to lift. A CI job should not idle for longer."""

JSON = "application/vnd.github+json"
MOST_REDIRECTS = 5
MOST_PAGES = 100

PROBLEMS = {401: messages.TOKEN_REJECTED, 403: messages.FORBIDDEN, 404: messages.NOT_FOUND, 410: messages.GONE}


class ApiError(FltoolError):
    """`status` is the HTTP status, 429 for any rate limit, and 0 where no answer came."""

    def __init__(self, where: str, status: int, message: Problem, **gaps: object) -> None:
        problem = message.problem.format(**gaps)
        super().__init__(where, f"{problem} (HTTP {status})" if status else problem, message.remedy)
        self.status = status

    @property
    def is_transient(self) -> bool:
        return self.status == 0 or self.status >= 500

    @property
    def is_refusal(self) -> bool:
        """GitHub answers 404 for what a token may not see, and 403 for what it may not do."""
        return self.status in (403, 404)


class Client:
    """Without a `token`, it uses the one in the environment, if any."""

    def __init__(self, token: str = "") -> None:
        self.api = api_url()
        self.token = (token or next(filter(None, map(os.environ.get, TOKEN_VARIABLES)), "")).strip()
        if not (self.token.isascii() and self.token.isprintable()):
            raise messages.MALFORMED_TOKEN.error("GITHUB_TOKEN")
        if not self.api.startswith(("https://", "http://")):
            raise messages.MALFORMED_API_URL.error("GITHUB_API_URL")
        self._waited = 0.0
        self._session = requests.Session()
        # As `auth`, since requests would otherwise replace the header with a password from ~/.netrc.
        self._session.auth = self._authorize
        self._session.headers.update({"Accept": JSON, "User-Agent": f"fltool/{__version__}"})

    def get(self, path: str) -> dict[str, Any]:
        return self.send("GET", path)

    def send(self, method: str, path: str, body: object = None) -> dict[str, Any]:
        """A POST is not repeated after a server error or a timeout, since it may have taken effect."""
        answer: dict[str, Any] = _content(self._request(method, self.api + path, body, method != "POST"), dict)
        return answer

    def delete(self, path: str) -> None:
        self._request("DELETE", self.api + path, None, repeatable=True)

    def text(self, path: str, form: str) -> str:
        """The answer as a `diff`, or a file `raw`. Bytes that are not UTF-8 are kept as surrogate escapes."""
        self._session.headers["Accept"] = f"application/vnd.github.{form}"
        try:
            return self._request("GET", self.api + path, None, repeatable=True).content.decode(errors="surrogateescape")
        finally:
            self._session.headers["Accept"] = JSON

    def pages(self, path: str) -> Iterator[dict[str, Any]]:
        url = f"{self.api}{path}{'&' if '?' in path else '?'}per_page=100"
        for _ in range(MOST_PAGES):
            response = self._request("GET", url, None, repeatable=True)
            yield from (item for item in _content(response, list) if isinstance(item, dict))
            if "next" not in response.links:
                return
            url = urljoin(url, response.links["next"]["url"])
        raise messages.TOO_MANY_PAGES.error(self.api + path, most=MOST_PAGES)

    def query(self, query: str, **variables: object) -> dict[str, Any]:
        """The data of a GraphQL query. GitHub reports errors with status 200, often beside usable data."""
        url = os.environ.get("GITHUB_GRAPHQL_URL") or f"{self.api.removesuffix('/v3')}/graphql"
        response = self._request("POST", url, {"query": query, "variables": variables}, repeatable=True)
        data = _content(response, dict).get("data")
        if not isinstance(data, dict):
            raise ApiError(url, response.status_code, messages.QUERY_REFUSED)
        return data

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self.token:
            request.headers["Authorization"] = f"Bearer {self.token}"
        return request

    def _request(self, method: str, url: str, body: object, repeatable: bool) -> requests.Response:
        for pause in BACKOFF if repeatable else ():
            try:
                return self._request_within_limits(method, url, body)
            except ApiError as error:
                if not error.is_transient:
                    raise
            time.sleep(pause)
        return self._request_within_limits(method, url, body)

    def _request_within_limits(self, method: str, url: str, body: object) -> requests.Response:
        response = self._follow(method, url, body)
        while (wait := _rate_limit_wait(response)) is not None:
            self._waited += wait
            if self._waited > LONGEST_WAIT:
                message = messages.RATE_LIMITED if self.token else messages.RATE_LIMITED_WITHOUT_TOKEN
                raise ApiError(url, 429, message, seconds=wait)
            time.sleep(wait)
            response = self._follow(method, url, body)
        status = response.status_code
        if status >= 300:
            fallback = messages.SERVER_FAILED if status >= 500 else messages.REFUSED
            raise ApiError(url, status, PROBLEMS.get(status, fallback))
        return response

    def _follow(self, method: str, url: str, body: object) -> requests.Response:
        """Follows redirects here, because requests would leave the host and turn a moved POST into a GET."""
        for _ in range(MOST_REDIRECTS + 1):
            if _origin(url) != _origin(self.api):
                raise messages.SENT_ELSEWHERE.error(self.api)
            try:
                response = self._session.request(method, url, json=body, timeout=TIMEOUT, allow_redirects=False)
            except requests.RequestException as error:
                raise ApiError(url, 0, messages.NO_ANSWER, reason=type(error).__name__) from error
            if not response.is_redirect:
                return response
            url = urljoin(url, response.headers["Location"])
        raise messages.REDIRECT_LOOP.error(url)


def _origin(url: str) -> tuple[str, str]:
    parts = urlsplit(url)
    return parts.scheme, parts.netloc.lower().removesuffix(":443" if parts.scheme == "https" else ":80")


def _rate_limit_wait(response: requests.Response) -> float | None:
    """The seconds that GitHub asks us to wait, or None where the answer is not a rate limit."""
    if response.status_code not in (403, 429):
        return None
    headers = response.headers
    if headers.get("retry-after", "").isdecimal():
        return max(float(headers["retry-after"]), 1.0)
    if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdecimal():
        return max(float(headers["x-ratelimit-reset"]) - time.time(), 0.0) + 1.0
    return 60.0 if response.status_code == 429 or "rate limit" in response.text.lower() else None


def _content(response: requests.Response, kind: type) -> Any:
    try:
        content = response.json()
    except ValueError, RecursionError:
        content = None
    if not isinstance(content, kind):
        raise ApiError(response.url, response.status_code, messages.NOT_THE_API)
    return content
