"""A small GitHub on the loopback address, which answers as the REST and GraphQL references describe."""

import json
import os
import re
import subprocess
import threading
import time
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit

REPOSITORY = "acme/shop"
SERVER = "https://github.example"
TOKEN = "loopback-token-1"
BOT = "github-actions[bot]"
HEAD = "a1" * 20


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: object


@dataclass
class Fault:
    """Answers the next `times` matching requests. With `lands`, the request takes effect all the same."""

    method: str
    path: str
    status: int
    headers: dict = field(default_factory=dict)
    times: int = 1
    lands: bool = False
    delay: float = 0.0
    message: str = "Fault"


@dataclass
class GitHub:
    url: str = ""
    prefix: str = ""
    login: str = BOT
    read_only: bool = False
    issues: dict = field(default_factory=dict)
    pulls: dict = field(default_factory=dict)
    comments: list = field(default_factory=list)
    closing: list = field(default_factory=list)
    commit_messages: list = field(default_factory=list)
    parents: dict = field(default_factory=dict)
    diffs: dict = field(default_factory=dict)
    faults: list = field(default_factory=list)
    requests: list = field(default_factory=list)
    origin: Path | None = None
    """A real repository, which is then served to git, and from which files and comparisons are answered."""

    bytes_fetched: int = 0

    def add_issue(self, number, title, body, repository=REPOSITORY):
        url = f"{SERVER}/{repository}/issues/{number}"
        self.issues[repository, number] = {"number": number, "title": title, "body": body, "html_url": url}

    def add_pull(self, number, head=HEAD, source=REPOSITORY, branch="topic"):
        self.pulls[number] = {"number": number, "head": {"sha": head, "ref": branch, "repo": {"full_name": source}}}

    def add_comment(self, body, login, number=7):
        identifier = max((comment["id"] for comment in self.comments), default=100) + 1
        url = f"{SERVER}/{REPOSITORY}/pull/{number}#issuecomment-{identifier}"
        self.comments.append({"id": identifier, "body": body, "user": {"login": login}, "html_url": url, "on": number})
        return self.comments[-1]

    @property
    def writes(self):
        return [request.method for request in self.requests if request.method != "GET" and "/issues/" in request.path]

    def answer(self, request):
        self.requests.append(request)
        for fault in self.faults:
            if fault.times and fault.method == request.method and re.search(fault.path, request.path):
                fault.times -= 1
                if fault.lands:
                    self._route(request)
                time.sleep(fault.delay)
                return fault.status, {"message": fault.message}, fault.headers
        status, content, *headers = self._route(request)
        return status, content, headers[0] if headers else {}

    def _route(self, request):
        address = urlsplit(request.path)
        if address.path.startswith(f"/{REPOSITORY}/"):
            return self._serve_git(request, address)
        if address.path == f"{self.prefix.removesuffix('/v3')}/graphql":
            return 200, {"data": self._graphql(request.body["query"])}
        if not address.path.startswith(self.prefix):
            return 404, {"message": "Not Found"}
        path = address.path.removeprefix(self.prefix).replace("/repositories/1/", f"/repos/{REPOSITORY}/")
        if request.method != "GET" and self.read_only:
            return 403, {"message": "Resource not accessible by integration"}
        if request.body and len(request.body["body"]) > 65_536:
            return 422, {"message": "Body is too long"}
        try:
            return self._rest(request, path.split("/")[1:], dict(parse_qsl(address.query)))
        except KeyError, StopIteration:
            return 404, {"message": "Not Found"}

    def _rest(self, request, parts, query):
        match request.method, *parts:
            case "GET", "user":
                return (403, {"message": "Not accessible"}) if "[bot]" in self.login else (200, {"login": self.login})
            case "GET", "repos", owner, name, "issues", number:
                return 200, self.issues[f"{owner}/{name}", int(number)]
            case "GET", "repos", _, _, "issues", number, "comments":
                listed = [comment for comment in self.comments if comment["on"] == int(number)]
                return self._page(listed, f"issues/{number}/comments", query)
            case "POST", "repos", _, _, "issues", number, "comments":
                return 201, self.add_comment(request.body["body"], self.login, int(number))
            case "PATCH", "repos", _, _, "issues", "comments", identifier:
                self._comment(identifier)["body"] = request.body["body"]
                return 200, self._comment(identifier)
            case "DELETE", "repos", _, _, "issues", "comments", identifier:
                self.comments.remove(self._comment(identifier))
                return 204, ""
            case "GET", "repos", _, _, "pulls":
                return 200, [pull for pull in self.pulls.values() if _label(pull["head"]) == query["head"]]
            case "GET", "repos", _, _, "pulls", number:
                return 200, self.pulls[int(number)]
            case "GET", "repos", _, _, "pulls", _, "commits":
                return 200, [{"commit": {"message": message}} for message in self.commit_messages]
            case "GET", "repos", _, _, "git", "commits", commit:
                return 200, {"parents": [{"sha": parent} for parent in self.parents[commit]]}
            case "GET", "repos", _, _, "compare", revisions if "diff" in request.headers["Accept"]:
                return 200, self.diffs.get(revisions) or self._git("diff", revisions)
            case "GET", "repos", _, _, "compare", revisions:
                start = self._git("merge-base", *revisions.split("..."))
                return 200, {"merge_base_commit": {"sha": start.decode().strip()}}
            case "GET", "repos", _, _, "contents", *path if "raw" in request.headers["Accept"]:
                return 200, self._git("cat-file", "blob", f"{query['ref']}:{unquote('/'.join(path))}")
        raise KeyError(parts)

    def _git(self, *arguments, **options):
        done = self.origin and subprocess.run(["git", "-C", self.origin, *arguments], capture_output=True, **options)
        if not done or done.returncode:
            raise KeyError(arguments)
        return done.stdout

    def _serve_git(self, request, address):
        """As a private repository, through git's own CGI program."""
        credentials = b64encode(f"x-access-token:{TOKEN}".encode()).decode()
        if not self.origin or request.headers.get("Authorization") != f"Basic {credentials}":
            return 401, "", {"WWW-Authenticate": "Basic"}
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": self.origin,
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
            "REQUEST_METHOD": request.method,
            "PATH_INFO": address.path.replace(REPOSITORY, ".git"),
            "QUERY_STRING": address.query,
            "CONTENT_TYPE": request.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        }
        head, _, content = self._git("http-backend", env=variables, input=request.body or b"").partition(b"\r\n\r\n")
        self.bytes_fetched += len(content)
        return 200, content, dict(line.split(": ", 1) for line in head.decode().splitlines())

    def _comment(self, identifier):
        return next(comment for comment in self.comments if comment["id"] == int(identifier))

    def _page(self, items, path, query):
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        following = f'<{self.url}/repositories/1/{path}?per_page={size}&page={page + 1}>; rel="next"'
        return 200, items[size * (page - 1) : size * page], {"Link": following} if items[size * page :] else {}

    def _graphql(self, query):
        if "viewer" in query:
            return {"viewer": {"login": self.login}}
        nodes = [
            {**self.issues[key], "url": self.issues[key]["html_url"], "repository": {"nameWithOwner": key[0]}}
            if key in self.issues
            else None
            for key in self.closing
        ]
        return {"repository": {"pullRequest": {"closingIssuesReferences": {"nodes": nodes}}}}


def _label(head):
    return f"{head['repo']['full_name'].partition('/')[0]}:{head['ref']}"


class _Handler(BaseHTTPRequestHandler):
    def handle_request(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = json.loads(raw) if "json" in self.headers.get("Content-Type", "") else raw or None
        request = Request(self.command, self.path, dict(self.headers), body)
        status, content, headers = self.server.github.answer(request)
        payload = content if isinstance(content, str | bytes) else json.dumps(content)
        payload = payload.encode() if isinstance(payload, str) else payload
        self.send_response(status)
        for name, value in {"Content-Length": str(len(payload)), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    do_GET = do_POST = do_PATCH = do_DELETE = handle_request  # noqa: N815

    def log_message(self, *arguments):
        pass


@contextmanager
def serving(github):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.github = github
        server.handle_error = lambda *_: None  # a client that timed out has hung up
        github.url = f"http://127.0.0.1:{server.server_port}{github.prefix}"
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield github
        finally:
            server.shutdown()
