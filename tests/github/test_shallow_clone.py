"""A pull request's merge commit, checked out at depth 1: its change, its history and its annotations."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from fltool.domain.cause import Cause, CauseKind, Place
from fltool.github import changes, fetching
from fltool.github.annotations import matching_lines
from fltool.github.changes import find_base, find_change
from fltool.github.client import Client
from fltool.github.event import current_event
from fltool.github.publish import Publisher
from tests.github.loopback import REPOSITORY, TOKEN, Fault, GitHub, serving
from tests.github.repositories import commit, git
from tests.reports.rankings import RED

UNCHANGED_BYTES = 300_000


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """The base branch moved on after the pull request began, and put a line at the top of the changed file."""
    origin = tmp_path_factory.mktemp("origin")
    source = origin / "shop" / "A.java"
    source.parent.mkdir()
    source.write_text("".join(f"line {number}\n" for number in range(1, 21)))
    (origin / "shop" / "logo.png").write_bytes(b"\0old")
    (origin / "unchanged.bin").write_bytes(random.Random(0).randbytes(UNCHANGED_BYTES))
    fork = [commit(origin) for _ in range(4)][-1]
    git(origin, "switch", "--create", "topic")
    source.write_text(source.read_text().replace("line 15", "changed"))
    (origin / "shop" / "logo.png").write_bytes(b"\0new")
    head = [commit(origin) for _ in range(2)][-1]
    git(origin, "switch", "main")
    source.write_text("added on main\n" + source.read_text())
    (origin / "shop" / "B.java").write_text("only on main\n")
    base = commit(origin)
    git(origin, "switch", "--create", "merge")
    git(origin, "merge", "topic")
    git(origin, "config", "uploadpack.allowFilter", "true")
    return SimpleNamespace(origin=origin, fork=fork, head=head, base=base, merge=git(origin, "rev-parse", "HEAD"))


@pytest.fixture
def clone(history, github, workflow, tmp_path, monkeypatch):
    github.origin = history.origin
    github.add_pull(7, history.head)
    workflow.pull_request(head=history.head, base=history.fork)
    monkeypatch.setenv("GITHUB_SERVER_URL", github.url)

    def check_out(*options):
        git(tmp_path, "clone", *options, history.origin.as_uri(), "a clone")
        return tmp_path / "a clone" / "shop"

    return check_out


@pytest.fixture
def scratch(tmp_path):
    (tmp_path / "state").mkdir()
    return tmp_path / "state"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def change_of(root, scratch=None, base=None):
    return find_change(Client(), REPOSITORY, root, base or find_base(root, current_event()), scratch)


@pytest.mark.parametrize("depth", [1, 50])
def test_without_experiments_the_diff_is_enough(github, history, clone, depth):
    change = change_of(clone(f"--depth={depth}"))
    assert (change.base, dict(change.lines)) == (history.base, {"A.java": {16}})
    assert len(github.requests) == (depth == 1)


@pytest.mark.parametrize("depth", [1, 2])
def test_the_base_and_its_history_are_fetched_beside_the_clone(github, history, clone, scratch, depth):
    root = clone(f"--depth={depth}")
    before = contents(root.parent)
    change = change_of(root, scratch)
    assert (change.commit, dict(change.lines)) == (history.base, {"A.java": {16}})
    assert [(file.path, file.is_binary) for file in change.files] == [("A.java", False), ("logo.png", True)]
    assert git(change.repository, "cat-file", "blob", f"{change.commit}:shop/logo.png") == "\0old"
    assert git(change.repository, "rev-list", "--count", change.commit) == "5"
    git(change.repository, "fsck", "--connectivity-only")
    assert 0 < github.bytes_fetched < UNCHANGED_BYTES / 10
    assert contents(root.parent) == before


def test_the_depth_is_bounded(clone, scratch, monkeypatch):
    monkeypatch.setattr(fetching, "DEPTH", 2)
    change = change_of(clone("--depth=1"), scratch)
    assert git(change.repository, "rev-list", "--count", change.commit) == "2"


def test_a_checkout_of_the_head_is_compared_with_where_it_forked(history, clone, scratch):
    change = change_of(clone("--depth=1", "--branch=topic"), scratch, base="origin/main")
    assert (change.base, change.commit, dict(change.lines)) == ("origin/main", history.fork, {"A.java": {15}})


def test_a_full_clone_fetches_nothing(github, history, clone, scratch):
    change = change_of(clone(), scratch)
    assert (change.commit, change.repository, github.requests) == (history.base, None, [])


def test_a_partial_clone_is_not_filled(clone, scratch):
    root = clone("--filter=blob:none")
    before = contents(root.parent)
    assert dict(change_of(root, scratch).lines) == {"A.java": {16}}
    assert contents(root.parent) == before


def test_the_token_is_in_no_file_and_no_command_and_runs_no_hook(github, clone, scratch, tmp_path, monkeypatch):
    root = clone("--depth=1")
    (hook := tmp_path / "reference-transaction").write_text(f"#!/bin/sh\nenv >> {scratch}/seen-by-a-hook\n")
    hook.chmod(0o755)
    (tmp_path / "config").write_text(f"[core]\nhooksPath = {tmp_path}\n[http]\nextraHeader = Authorization: old\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_TRACE", str(scratch / "commands"))
    monkeypatch.delenv("GITHUB_TOKEN")
    assert find_change(Client(TOKEN), REPOSITORY, root, find_base(root, current_event()), scratch).repository
    encoded = github.requests[-1].headers["Authorization"].split()[1]
    written = b"".join(contents(scratch).values())
    assert b"git-remote-http" in written
    assert TOKEN.encode() not in written and encoded.encode() not in written


@pytest.mark.parametrize("detour", ["redirect", "rewritten address"])
def test_no_other_server_is_asked_and_the_api_stands_in(github, clone, scratch, tmp_path, monkeypatch, capfd, detour):
    root = clone("--depth=1")
    with serving(GitHub()) as other:
        if detour == "redirect":
            elsewhere = f"{other.url}/{REPOSITORY}/info/refs?service=git-upload-pack"
            github.faults.append(Fault("GET", "info/refs", 302, {"Location": elsewhere}))
        else:
            (tmp_path / "config").write_text(f'[url "{other.url}"]\ninsteadOf = {github.url}\n')
            monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
        change = change_of(root, scratch)
    assert not other.requests
    assert (change.commit, [file.path for file in change.files]) == ("", ["A.java", "logo.png"])
    assert "could not fetch the base" in capfd.readouterr().out


def test_a_diff_that_may_be_cut_off_is_ranked_but_not_undone(clone, monkeypatch):
    monkeypatch.setattr(changes, "MOST_FILES_COMPARED", 2)
    change = change_of(clone("--depth=1"))
    assert (dict(change.lines), change.files) == ({"A.java": {16}}, ())


def annotation(root, history, capfd, place):
    cause = Cause(CauseKind.CHANGE, True, tuple(failure.test for failure in RED.failures), "It broke.", (place,))
    ranking = replace(RED, causes=(cause,), commit=history.merge, folder="shop/")
    Publisher(current_event(), REPOSITORY, comment=False, root=root).publish(ranking, "key", "build")
    return capfd.readouterr().out.splitlines()[0]


@pytest.mark.parametrize("depth", [1, 50])
@pytest.mark.parametrize(
    ("place", "start"),
    [
        (Place("A.java", 16, 17), "::error file=shop/A.java,line=15,endLine=16,title="),
        (Place("A.java", 1, 2), "::error file=shop/A.java,line=1,title="),
        (Place("A.java", 1, 1), "::error title="),
        (Place("B.java", 1, 1), "::error title="),
    ],
)
def test_annotations_have_the_heads_line_numbers(history, clone, capfd, depth, place, start):
    shown = annotation(clone(f"--depth={depth}"), history, capfd, place)
    assert shown.startswith(start)
    assert (f"line 1 of shop/{place.path} in the merge" in shown) == ("file=" not in start)


def test_in_an_outage_an_annotation_says_whose_line_it_names(github, history, clone, capfd):
    github.faults.append(Fault("GET", "contents", 503, times=99))
    assert "line 16 of shop/A.java in the merge" in annotation(
        clone("--depth=1"), history, capfd, Place("A.java", 16, 16)
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_kept_line_is_found_wherever_edits_move_it(seed):
    chance = random.Random(seed)
    old = [f"line {number}" if number % 3 else "}" for number in range(chance.randrange(1, 600))]
    new = [kept for line in old for kept in chance.choices([[line], [], ["new", line]], [20, 1, 1])[0]]
    moves = matching_lines(old, new)
    assert all(old[before - 1] == new[after - 1] for before, after in moves.items())
    assert {line for line in new if line.startswith("line")} <= {old[before - 1] for before in moves}
