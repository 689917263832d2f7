import subprocess
import sys

import pytest

from fltool.errors import FltoolError
from fltool.github import client
from fltool.github.issues import fetch_issue, is_reference
from fltool.github.repository import find_repository, server_url, with_location
from tests.github.loopback import SERVER, TOKEN, Fault, GitHub, serving
from tests.github.repositories import commit, git
from tests.reports.rankings import GREEN

ISSUE = "/repos/acme/shop/issues/42"


@pytest.fixture(autouse=True)
def issue(github):
    github.add_issue(42, "Total is wrong", "It ignores coupons")


@pytest.mark.parametrize(
    "reference", ["42", "#42", " 42\n", "acme/shop#42", f"{SERVER}/acme/shop/issues/42#issuecomment-1"]
)
def test_fetches_by_number_or_address(github, tmp_path, reference):
    assert is_reference(reference)
    found = fetch_issue(reference, tmp_path)
    assert (found.title, found.body, found.label, found.quotable) == (
        "Total is wrong",
        "It ignores coupons",
        "#42",
        True,
    )
    assert [(request.path, request.headers["Authorization"]) for request in github.requests] == [
        (ISSUE, f"Bearer {TOKEN}")
    ]


@pytest.mark.parametrize("text", ["issue.md", "docs/42", "42.txt", "../..#1", ""])
def test_a_file_name_is_no_reference(text):
    assert not is_reference(text)


def test_an_issue_without_a_body(github, tmp_path):
    github.add_issue(1, "Title", None)
    assert fetch_issue("1", tmp_path).body == ""


def test_another_repository_is_not_quotable(github, tmp_path):
    github.add_issue(3, "Private", "words", "acme/vault")
    found = fetch_issue("acme/vault#3", tmp_path)
    assert (found.title, found.quotable, found.url) == ("Private", False, "")


def test_a_transferred_issue_is_followed_and_not_quotable(github, tmp_path):
    github.add_issue(3, "Private", "words", "acme/vault")
    github.faults.append(Fault("GET", ISSUE, 301, {"Location": f"{github.url}/repos/acme/vault/issues/3"}))
    found = fetch_issue("42", tmp_path)
    assert (found.title, found.quotable) == ("Private", False)


@pytest.mark.parametrize(
    ("status", "words"), [(401, "rejected the token"), (403, "may not"), (404, "not found"), (410, "deleted")]
)
def test_a_refusal_is_explained_and_not_repeated(github, tmp_path, status, words):
    github.faults.append(Fault("GET", ISSUE, status))
    with pytest.raises(FltoolError, match=words):
        fetch_issue("42", tmp_path)
    assert len(github.requests) == 1


@pytest.mark.parametrize(
    ("fault", "wait"),
    [
        (Fault("GET", ISSUE, 429, {"Retry-After": "7"}), 7),
        (Fault("GET", ISSUE, 403, {"Retry-After": "3"}), 3),
        (Fault("GET", ISSUE, 403, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": "1020"}), 21),
        (Fault("GET", ISSUE, 403, message="You have exceeded a secondary rate limit"), 60),
        (Fault("GET", ISSUE, 502), 0.5),
    ],
)
def test_waits_as_told_and_tries_again(github, tmp_path, pauses, fault, wait):
    github.faults.append(fault)
    assert fetch_issue("42", tmp_path).title == "Total is wrong"
    assert pauses == [wait]


def test_does_not_sit_out_a_long_rate_limit(github, tmp_path, pauses):
    github.faults.append(Fault("GET", ISSUE, 429, {"Retry-After": "3600"}))
    with pytest.raises(FltoolError, match="rate limit"):
        fetch_issue("42", tmp_path)
    assert not pauses


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (Fault("GET", ISSUE, 503, times=99), "HTTP 503"),
        (Fault("GET", ISSUE, 429, {"Retry-After": "0"}, times=999), "rate limit"),
        (Fault("GET", ISSUE, 301, {"Location": ISSUE}, times=99), "circle"),
        (Fault("GET", ISSUE, 200), "not an issue"),
    ],
)
def test_gives_up_with_a_reason(github, tmp_path, fault, words):
    github.faults.append(fault)
    with pytest.raises(FltoolError, match=words):
        fetch_issue("42", tmp_path)


def test_a_timeout_is_tried_again(github, tmp_path, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 0.3)
    github.faults.append(Fault("GET", ISSUE, 404, delay=1.0))
    assert fetch_issue("42", tmp_path).title == "Total is wrong"


def test_nothing_goes_to_another_host(github, tmp_path, monkeypatch):
    with serving(GitHub()) as other:
        github.faults.append(Fault("GET", ISSUE, 301, {"Location": other.url + ISSUE}))
        with pytest.raises(FltoolError, match="another host"):
            fetch_issue("42", tmp_path)
        github.faults.append(Fault("GET", "comments", 302, {"Location": other.url + ISSUE}))
        with pytest.raises(FltoolError, match="another host"):
            list(client.Client().pages("/repos/acme/shop/issues/7/comments"))
        with pytest.raises(FltoolError, match="is not on"):
            fetch_issue(f"http://localhost:{other.url.rpartition(':')[2]}/acme/shop/issues/42", tmp_path)
        monkeypatch.setenv("GITHUB_GRAPHQL_URL", f"{other.url}/graphql")
        with pytest.raises(FltoolError, match="another host"):
            client.Client().query("query { viewer { login } }")
    assert not other.requests


def test_gh_token_serves_and_netrc_does_not(github, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password other\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.delenv("GITHUB_TOKEN")
    fetch_issue("42", tmp_path)
    monkeypatch.setenv("GH_TOKEN", "second\n")
    fetch_issue("42", tmp_path)
    assert [request.headers.get("Authorization") for request in github.requests] == [None, "Bearer second"]


def test_an_enterprise_host(tmp_path, monkeypatch):
    with serving(GitHub(prefix="/api/v3")) as enterprise:
        enterprise.add_issue(42, "On premises", "")
        monkeypatch.setenv("GITHUB_API_URL", enterprise.url + "/")
        monkeypatch.delenv("GITHUB_SERVER_URL")
        assert server_url() == enterprise.url.removesuffix("/api/v3")
        assert fetch_issue(f"{server_url()}/acme/shop/issues/42", tmp_path).title == "On premises"
        assert client.Client().query("query { viewer { login } }")["viewer"]


@pytest.mark.parametrize(
    ("remote", "expected"),
    [
        ("git@github.example:acme/shop.git", "acme/shop"),
        ("https://github.example/acme/shop.js", "acme/shop.js"),
        ("https://me:p%40ss@github.example/acme/shop.git/", "acme/shop"),
        ("ssh://git@ssh.github.example:443/acme/shop.git", "acme/shop"),
        ("https://gitlab.example/acme/shop.git", ""),
        ("/srv/git/shop", ""),
    ],
)
def test_the_repository_comes_from_a_remote_on_this_host(tmp_path, monkeypatch, remote, expected):
    monkeypatch.delenv("GITHUB_REPOSITORY")
    git(tmp_path, "init")
    git(tmp_path, "remote", "add", "origin", remote)
    assert find_repository(tmp_path) == expected


def test_a_number_needs_a_repository(github, tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY")
    with pytest.raises(FltoolError, match="GITHUB_REPOSITORY"):
        fetch_issue("42", tmp_path)
    assert not github.requests


def test_links_allow_for_a_root_below_the_top(tmp_path):
    (tmp_path / "my service").mkdir()
    head = commit(tmp_path)
    located = with_location(GREEN, tmp_path / "my service")
    assert (located.commit, located.folder) == (head, "my service/")
    assert located.source_url == f"{SERVER}/acme/shop/blob/{head}/my%20service/"


def test_telling_a_reference_imports_no_http_client():
    script = "import sys, fltool.github.issues; sys.exit('requests' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
