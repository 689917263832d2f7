import json
import tempfile
from dataclasses import replace

import pytest

from fltool.cli.main import main
from fltool.github import client
from fltool.reports.findings import findings
from fltool.reports.render import render
from tests.github.loopback import BOT, HEAD, SERVER, Fault
from tests.reports.rankings import ABSTAINED, COMMIT, GREEN, RED, TOTAL, filled_with, with_confidence


@pytest.fixture
def post(workflow, tmp_path):
    def run(ranking, *options):
        (tmp_path / "result.json").write_text(render(ranking, "json"))
        return main(["comment", str(tmp_path / "result.json"), *options])

    return run


def only_body(github):
    (comment,) = github.comments
    return comment["body"]


def test_red_then_green_then_red_is_one_comment(github, workflow, post):
    assert post(RED) == 0
    assert f"{SERVER}/acme/shop/blob/{COMMIT}/src/main/java/shop/Cart.java#L41" in only_body(github)
    assert workflow.outputs["comment-url"] == github.comments[0]["html_url"]
    workflow.start_run(101)
    post(GREEN)
    assert "resolved" in only_body(github)
    assert "Cart.total" not in only_body(github)
    workflow.start_run(102)
    post(RED)
    assert "Cart.total" in only_body(github)
    assert github.writes == ["POST", "PATCH", "PATCH"]


@pytest.mark.parametrize("ranking", [GREEN, replace(ABSTAINED, failures=())])
def test_no_comment_is_created_without_a_failing_test(github, workflow, post, ranking):
    assert post(ranking) == 0
    assert not github.writes
    assert "fltool" in workflow.summary


def test_a_build_that_broke_earlier_replaces_the_old_suspects_and_is_not_resolved(github, post):
    post(RED)
    post(replace(ABSTAINED, failures=()))
    assert "no suspect" in only_body(github)


def test_the_same_result_is_not_written_twice(github, post):
    post(RED)
    post(RED)
    assert github.writes == ["POST"]


@pytest.mark.parametrize(("older", "newer"), [((99, 5), (100, 1)), ((100, 1), (100, 2))])
def test_an_older_run_does_not_overwrite(github, workflow, post, older, newer):
    workflow.start_run(*newer)
    post(RED)
    workflow.start_run(*older)
    assert post(GREEN) == 0
    assert github.writes == ["POST"]


def test_a_run_of_an_earlier_commit_posts_nothing(github, workflow, post):
    github.add_pull(7, head="c3" * 20)
    assert post(RED) == 0
    assert not github.writes
    assert "Cart.total" in workflow.summary


class TestTwoBuildsThatShareAKey:
    """As in a reusable workflow that is called twice."""

    @pytest.fixture
    def another_job(self, tmp_path, monkeypatch):
        return lambda: monkeypatch.setenv("RUNNER_TEMP", tempfile.mkdtemp(dir=tmp_path))

    @pytest.mark.parametrize("ranking", [GREEN, replace(ABSTAINED, failures=())])
    def test_red_stays_for_the_rest_of_the_run(self, github, post, another_job, ranking):
        post(RED)
        another_job()
        post(ranking)
        assert github.writes == ["POST"]

    @pytest.mark.parametrize("later", [(100, 2), (101, 1)])
    def test_a_later_run_is_red_whichever_job_ends_first(self, github, workflow, post, another_job, later):
        post(RED)
        workflow.start_run(*later)
        for ranking, is_resolved in ((GREEN, True), (RED, False), (GREEN, False)):
            another_job()
            post(ranking)
            assert ("resolved" in only_body(github)) == is_resolved


def test_each_key_and_each_job_has_its_own_comment(github, post, monkeypatch):
    post(RED, "--key", "jdk 17 --> @all")
    post(RED)
    monkeypatch.setenv("GITHUB_JOB", "other")
    post(GREEN)
    assert github.writes == ["POST", "POST"]
    assert "`jdk 17 --> @all`" in github.comments[0]["body"]


@pytest.mark.parametrize("login", [BOT, "our-app[bot]", "a-person"])
def test_only_our_own_comment_is_edited(github, post, login):
    github.login = login
    post(RED)
    ours = github.comments.pop()["body"]
    others = [ours.replace("run=100", "run=999"), ours, ours, f"> {ours}"]
    for body, author in zip(others, ["stranger", "other[bot]", login.removesuffix("[bot]") + "x", login], strict=True):
        github.add_comment(body, author)
    github.add_comment(ours, login)
    post(GREEN)
    assert [comment["body"] for comment in github.comments[:4]] == others
    assert "resolved" in github.comments[4]["body"]


def test_finds_the_comment_on_a_later_page(github, post):
    for _ in range(230):
        github.add_comment("Looks good", "reviewer")
    post(RED)
    post(GREEN)
    assert github.writes == ["POST", "PATCH"]


@pytest.mark.parametrize(
    "fault",
    [
        Fault("POST", "comments", 502, lands=True),
        Fault("POST", "comments", 502, times=2),
        Fault("POST", "comments", 201, lands=True, delay=1.0),
        Fault("POST", "comments", 403, {"Retry-After": "2"}),
        Fault("POST", "/repos/.*comments", 301, {"Location": "/repositories/1/issues/7/comments"}),
    ],
)
def test_a_retried_post_makes_one_comment(github, post, monkeypatch, fault):
    monkeypatch.setattr(client, "TIMEOUT", 0.3 if fault.delay else 5)
    github.faults.append(fault)
    assert post(RED) == 0
    assert "Cart.total" in only_body(github)


def test_twins_from_a_race_become_one_comment_with_the_newest_text(github, workflow, post):
    post(RED)
    github.add_comment(only_body(github).replace("run=100", "run=105") + " newest", BOT)
    workflow.start_run(101)
    post(GREEN)
    assert only_body(github).endswith(" newest")


def test_an_edit_of_a_comment_that_just_vanished_starts_over(github, post):
    post(RED)
    github.faults.append(Fault("PATCH", "comments", 404))
    assert post(with_confidence(0.4)) == 0
    assert "Possible lead" in only_body(github)


def test_a_read_only_token_still_shows_the_result(github, workflow, post, capfd):
    github.read_only = True
    assert post(RED) == 0
    assert "Cart.total" in workflow.summary
    annotation, *_, warning = capfd.readouterr().out.splitlines()
    assert annotation.startswith(f"::warning file={TOTAL.path},line=41,title=fltool%3A A guess")
    assert "pull-requests: write" in warning


def test_an_outage_is_an_error_after_the_summary_is_written(github, workflow, post, capfd):
    github.faults.append(Fault("GET", "", 500, times=99))
    assert post(RED) == 2
    assert "Cart.total" in workflow.summary
    assert "HTTP 500" in capfd.readouterr().err


def test_a_push_build_needs_no_api(github, workflow, post, capfd):
    workflow.trigger("push", {})
    assert post(replace(with_confidence(0.2), folder="shop/")) == 0
    assert not github.requests
    assert f"/blob/{COMMIT}/shop/src/main" in workflow.summary
    assert capfd.readouterr().out.startswith("::notice file=shop/src/main/")


def test_outside_actions_the_pull_request_is_given(github, tmp_path, capfd):
    (tmp_path / "result.json").write_text(render(RED, "json"))
    assert main(["comment", str(tmp_path / "result.json")]) == 2
    assert main(["comment", str(tmp_path / "result.json"), "--pull-request", "7"]) == 0
    assert "Cart.total" in only_body(github)
    assert not capfd.readouterr().out


def test_hostile_text_issues_no_command(post, capfd):
    hostile = filled_with("a\n::stop-commands::x\r::error::b ##[error]c %0A,line=9::d")
    post(hostile)
    lines = capfd.readouterr().out.splitlines()
    assert len(lines) == len(findings(hostile)) > 1
    for line in lines:
        properties = line.split("::")[1].partition(" ")[2]
        assert [part.partition("=")[0] for part in properties.split(",")] == ["file", "line", "title"]
        assert "##[" not in line


def test_the_largest_result_fits_in_a_comment(github, post):
    huge = filled_with("é€ * " * 2000)
    assert post(replace(huge, suspects=huge.suspects * 30, failures=huge.failures * 30), "--key", "k" * 9000) == 0
    assert "left out to fit" in only_body(github)


def test_a_secret_of_the_posting_job_is_removed_too(github, workflow, tmp_path, monkeypatch, capfd):
    (tmp_path / "result.json").write_text(render(filled_with("open-sesame-77"), "json"))
    monkeypatch.setenv("DEPLOY_PASSWORD", "open-sesame-77")
    main(["comment", str(tmp_path / "result.json")])
    assert "sesame" not in only_body(github) + workflow.summary + "".join(capfd.readouterr())


class TestPostingForAFork:
    @pytest.fixture(autouse=True)
    def fork(self, github, workflow):
        github.add_pull(7, source="fork/shop")
        github.parents[COMMIT] = ["b2" * 20, HEAD]
        workflow.finished_run()

    def test_finds_the_pull_request_and_links_to_the_merge(self, github, post, capfd):
        assert post(replace(RED, source_url="https://elsewhere.example/")) == 0
        assert github.comments[0]["on"] == 7
        assert f"{SERVER}/acme/shop/blob/{COMMIT}/" in only_body(github)
        assert "elsewhere" not in only_body(github)
        assert not capfd.readouterr().out

    @pytest.mark.parametrize(("head", "source"), [("c3" * 20, "fork/shop"), (HEAD, "someone/shop")])
    @pytest.mark.parametrize("options", [(), ("--pull-request", "7")])
    def test_a_pull_request_that_the_run_did_not_build_gets_nothing(
        self, github, workflow, post, head, source, options
    ):
        workflow.finished_run(head=head, source=source)
        assert post(RED, *options) == 0
        assert not github.writes

    def test_a_commit_that_was_not_built_is_not_linked(self, github, post):
        github.parents[COMMIT] = ["c3" * 20]
        post(RED)
        assert "Cart.total" in only_body(github)
        assert COMMIT not in only_body(github)

    def test_a_green_run_blames_nothing(self, github, workflow, post):
        workflow.finished_run(conclusion="success")
        assert post(RED) == 0
        assert not github.writes

    def test_order_is_that_of_the_builds(self, github, workflow, post):
        post(RED)
        workflow.start_run(500)
        workflow.finished_run(run=99)
        post(GREEN)
        assert github.writes == ["POST"]

    def test_a_folder_gives_a_comment_for_each_result_and_follows_no_link(self, github, tmp_path):
        (folder := tmp_path / "artifact").mkdir()
        for path in (folder / "jdk-17.json", folder / "jdk-21.json", tmp_path / "outside.json"):
            path.write_text(render(RED, "json"))
        (folder / "link.json").symlink_to(tmp_path / "outside.json")
        assert main(["comment", str(folder)]) == 0
        assert [comment["body"].split("<sub>")[1].split("`")[1] for comment in github.comments] == [
            "CI / jdk-17",
            "CI / jdk-21",
        ]

    def test_a_malformed_artifact_is_refused(self, github, tmp_path, capfd):
        document = {**json.loads(render(RED, "json")), "commit": "../../user"}
        (tmp_path / "result.json").write_text(json.dumps(document))
        assert main(["comment", str(tmp_path / "result.json")]) == 2
        assert "result.commit" in capfd.readouterr().err
        assert not github.requests
