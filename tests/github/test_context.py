"""The issue and the change that the Action finds by itself."""

import pytest

from fltool.github.changes import find_base
from fltool.github.client import Client
from fltool.github.event import current_event
from fltool.github.linked import closing_keywords, linked_issue
from tests.github.loopback import REPOSITORY, SERVER, Fault


def found_issue():
    return linked_issue(Client(), REPOSITORY, current_event())


@pytest.fixture(autouse=True)
def issues(github):
    github.add_issue(1, "First", "one")
    github.add_issue(2, "Second", "two")
    github.add_issue(3, "Private", "three", "acme/vault")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fixes #1, closes: #2", [(REPOSITORY, 1), (REPOSITORY, 2)]),
        ("RESOLVED acme/vault#3", [("acme/vault", 3)]),
        (f"fix {SERVER}/acme/shop/issues/4.", [(REPOSITORY, 4)]),
        ("fixes https://tracker.example/acme/shop/issues/4", []),
        ("See #1; prefixes #2; fixes #3a", []),
        ("<!-- e.g. Fixes #123 -->\n`fixes #5`\n```\nfixes #6\n```", []),
    ],
)
def test_closing_keywords(text, expected):
    assert closing_keywords(text, REPOSITORY) == expected


def test_closing_references_come_first(github, workflow):
    workflow.pull_request(body="Fixes #2")
    github.closing = [("acme/hidden", 9), (REPOSITORY, 1)]
    assert (found_issue().title, found_issue().label, found_issue().quotable) == ("First", "#1", True)


@pytest.mark.parametrize("faults", [[], [Fault("POST", "graphql", 403)], [Fault("POST", "graphql", 200)]])
def test_then_keywords_in_the_body_and_commits(github, workflow, faults):
    workflow.pull_request(body="Fixes #2 and fixes #404")
    github.commit_messages = ["Round up\n\nCloses #1", "Fix #2"]
    github.faults += faults
    assert found_issue().title == "Second First"


def test_then_the_pull_requests_own_words(workflow):
    workflow.pull_request(title="Prorate refunds", body="By days.<!-- Describe your change -->")
    assert (found_issue().title, found_issue().body) == ("Prorate refunds", "By days.")


def test_one_foreign_issue_makes_the_whole_text_unquotable(github, workflow):
    github.closing = [(REPOSITORY, 1), ("acme/vault", 3)]
    assert not found_issue().quotable


def test_a_push_has_its_commit_messages(workflow):
    workflow.trigger("push", {"commits": [{"message": "Fixes #1"}]})
    assert found_issue().title == "First"
    workflow.trigger("push", {"commits": [{"message": "Tidy"}]})
    assert found_issue() is None


@pytest.mark.parametrize(
    ("name", "payload", "base"),
    [
        ("push", {"before": "c3" * 20}, "c3" * 20),
        ("push", {"before": "0" * 40, "repository": {"default_branch": "trunk"}}, "trunk"),
        ("merge_group", {"merge_group": {"base_sha": "d4" * 20}}, "d4" * 20),
        ("schedule", {}, ""),
    ],
)
def test_the_base_of_each_event(workflow, tmp_path, name, payload, base):
    workflow.trigger(name, payload)
    assert find_base(tmp_path, current_event()) == base
