"""The Action's report step on the example's reports."""

import json
import os
import shutil
from pathlib import Path

import pytest

from fltool.github.action import report as action
from tests.experiments.repositories import Repository
from tests.github.example import FAULT, FAULTY_FILE, copy_example
from tests.github.loopback import REPOSITORY, Fault
from tests.github.repositories import commit

ACTIONS_TOKEN = "the-actions-own"


@pytest.fixture
def root(tmp_path):
    copy_example(tmp_path / "repository" / "billing", with_reports=True)
    commit(tmp_path / "repository")
    return tmp_path / "repository" / "billing"


@pytest.fixture
def report(workflow, root, monkeypatch):
    def run(**inputs):
        with monkeypatch.context() as patch:
            for name, value in {"root": root, "build_status": "failure", "base": "none", **inputs}.items():
                patch.setenv(f"FLTOOL_INPUT_{name.upper()}", str(value))
            assert action.report(ACTIONS_TOKEN) == 0
        return workflow.outputs

    return run


def drop_failing_reports(root):
    for path in root.glob("target/surefire-reports/*.xml"):
        if "<failure" in path.read_text() or "<error" in path.read_text():
            path.unlink()


def test_outputs_for_later_steps(github, report):
    outputs = report()
    assert (outputs["proven"], outputs.get("patch")) == ("false", None)
    best = json.loads(Path(outputs["json"]).read_text())["suspects"][0]
    assert (outputs["status"], outputs["path"]) == ("ranked", f"billing/{best['path']}")
    assert best["start_line"] <= int(outputs["line"]) <= best["end_line"]
    assert outputs["suspect"] in Path(outputs["html"]).read_text()
    assert outputs["path"] in Path(outputs["sarif"]).read_text()
    assert outputs["comment-url"] == github.comments[0]["html_url"]
    assert "`rerun: true`" in github.comments[0]["body"]


def test_a_build_that_passes_despite_its_failures_is_blamed_for_nothing(github, workflow, report, capfd):
    assert report(build_status="success")["comment-url"] == ""
    assert not github.writes
    assert " file=" not in capfd.readouterr().out
    assert "2 tests" in workflow.summary

    suspect = report()["suspect"]
    workflow.start_run(101)
    report(build_status="success")
    assert "the build passes" in github.comments[0]["body"]
    assert suspect not in github.comments[0]["body"]


def test_each_root_has_its_own_comment(github, workflow, report, root, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(root.parent))
    green = copy_example(root.with_name("other"), with_reports=True)
    drop_failing_reports(green)
    report()
    workflow.start_run(101)
    report(root=green, build_status="success")
    assert github.writes == ["POST"]
    assert "CI / test / billing" in github.comments[0]["body"]


def test_a_green_step_leaves_the_red_of_another_build_in_its_job(github, report, root):
    report(run="mvn test")
    drop_failing_reports(root)
    report(run="mvn verify -Pit", build_status="success")
    assert github.writes == ["POST"]


@pytest.mark.parametrize("is_the_workspace", [True, False])
def test_only_the_workspace_is_trusted_if_another_user_owns_it(report, root, monkeypatch, is_the_workspace):
    (root / FAULTY_FILE).write_text((root / FAULTY_FILE).read_text().replace(".getDays()", ".getDays() + 0"))
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")  # git's own switch for testing this
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(root.parent if is_the_workspace else root))
    outputs = report(base="HEAD")
    notes = " ".join(json.loads(Path(outputs["json"]).read_text())["notes"])
    assert outputs["path"].startswith("billing/") == is_the_workspace
    assert ("not a git working tree" in notes) != is_the_workspace


def test_a_green_job_of_a_matrix_leaves_a_red_ones_comment(github, report, root, monkeypatch):
    monkeypatch.setenv("FLTOOL_MATRIX", '{"java": 17, "os": {"name": "ubuntu"}}')
    red = report()["json"]
    drop_failing_reports(root)
    monkeypatch.setenv("FLTOOL_MATRIX", '{"java": 21, "os": {"name": "ubuntu"}}')
    assert Path(report(build_status="success")["json"]).name != Path(red).name
    assert github.writes == ["POST"]
    assert "CI / test (17, ubuntu)" in github.comments[0]["body"]


@pytest.mark.parametrize("lose_reports", [drop_failing_reports, lambda root: shutil.rmtree(root / "target")])
def test_a_failed_build_is_never_resolved(github, report, root, lose_reports):
    report()
    lose_reports(root)
    assert report()["status"] == "abstained"
    assert "no suspect" in github.comments[0]["body"]


def test_a_green_build_looks_up_no_issue_and_no_diff(github, report, root):
    drop_failing_reports(root)
    assert report(build_status="success", base="")["status"] == "no-failures"
    assert [request.path.split("?")[0].split("/", 4)[4] for request in github.requests] == [
        "pulls/7",
        "issues/7/comments",
    ]


def test_no_reports_is_a_warning(workflow, report, root, capfd):
    shutil.rmtree(root / "target")
    assert report(build_status="success") == {}
    assert "no test results were found" in workflow.summary
    assert "::warning title=fltool::" in capfd.readouterr().out


def test_the_diff_comes_from_the_api(github, workflow, report, root):
    head = commit(root.parent)
    path = f"billing/{FAULTY_FILE}"
    github.diffs[f"{'b2' * 20}...{head}"] = (
        f"diff --git a/{path} b/{path}\n--- a/{path}\n+++ b/{path}\n@@ -34 +34 @@\n-a\n+b\n"
    )
    result = json.loads(Path(report(base="")["json"]).read_text())
    changed = [suspect for suspect in result["suspects"] if "this change edits it" in suspect["reasons"]]
    assert [f"{suspect['owner']}.{suspect['name']}" for suspect in changed] == [FAULT]


def test_an_outage_still_gives_a_ranking(github, workflow, report):
    github.faults += [Fault("GET", "", 503, times=99), Fault("POST", "", 503, times=99)]
    assert report(base="")["status"] == "ranked"
    assert "The issue was not used" in workflow.summary
    assert "The change under test was not used" in workflow.summary


def test_another_repositorys_issue_is_not_quoted(github, workflow, report, capfd):
    github.add_issue(3, "Zanzibar refund", "Term.unusedDays is wrong for Zanzibar", "acme/vault")
    github.closing = [("acme/vault", 3)]
    outputs = report()
    files = [Path(outputs[format]).read_text() for format in ("json", "html", "sarif")]
    everything = "".join([*files, workflow.summary, github.comments[0]["body"], *capfd.readouterr()])
    assert "acme/vault#3" in everything
    assert "zanzibar" not in everything.lower()


def test_a_link_out_of_the_root_is_not_read(github, report, root, tmp_path):
    outside = tmp_path / "Term.java"
    outside.write_text((root / FAULTY_FILE).read_text().replace("return Period", "/* confidential */ return Period"))
    (root / FAULTY_FILE).unlink()
    (root / FAULTY_FILE).symlink_to(outside)
    result = Path(report(top=0)["json"]).read_text()
    assert json.loads(result)["suspects"]
    assert "confidential" not in result


def test_a_rerun_does_not_get_the_token(github, report, root, tmp_path):
    (root / "mvnw").write_text(f"#!/bin/sh\nenv > {tmp_path}/build.env\n")
    report(rerun="true")
    assert "the-actions-own" not in (tmp_path / "build.env").read_text()
    assert f"GITHUB_TOKEN={os.environ['GITHUB_TOKEN']}" in (tmp_path / "build.env").read_text()
    assert {request.headers["Authorization"] for request in github.requests} == {"Bearer the-actions-own"}


@pytest.mark.parametrize(
    "inputs",
    [
        *({"top": "many"}, {"budget": "2m"}, {"rerun": "yes"}, {"try_edits": "always"}),
        *({"ranker": "oracle"}, {"template": "missing"}),
    ],
)
def test_a_bad_input_is_a_warning_that_names_it(report, capfd, inputs):
    report(**inputs)
    ((name, value),) = inputs.items()
    (warning,) = [line for line in capfd.readouterr().out.splitlines() if line.startswith("::warning title")]
    assert name.replace("_", "-") in warning or value in warning


@pytest.mark.slow
def test_an_edit_is_shown_as_a_lead_and_is_no_patch(github, report, tmp_path, capfd):
    shop = Repository(tmp_path / "shop")
    shop.main_class("Till", "static boolean shipsFree(int total) {\n    return total > 50;\n}")
    shop.test_class(
        "TillTest",
        "@Test void atTheLimit() { assertTrue(Till.shipsFree(50)); }",
        "@Test void above() { assertTrue(Till.shipsFree(51)); }",
        "@Test void below() { assertFalse(Till.shipsFree(49)); }",
    )
    shop.commit()
    assert shop.maven("test").returncode == 1
    outputs = report(root=shop.root, try_edits="true", budget=1800)
    assert (outputs["proven"], outputs.get("patch")) == ("false", None)
    assert "the failing test passes, and so do 2 others that reach it" in github.comments[0]["body"]
    assert "return total >= 50;" in github.comments[0]["body"]
    annotations = [line for line in capfd.readouterr().out.splitlines() if line.startswith("::notice")]
    assert any("A lead, not proven" in line and "return total >= 50;" in line for line in annotations)


def test_edits_with_no_budget_cost_a_warning_and_not_the_report(report, capfd):
    assert report(try_edits="true", budget=0)["status"] == "ranked"
    assert "::warning title=fltool::No edit is tried" in capfd.readouterr().out


def test_a_green_build_tries_no_edit_and_does_not_complain(report, root, capfd):
    drop_failing_reports(root)
    assert report(try_edits="true", build_status="success")["status"] == "no-failures"
    assert "::warning" not in capfd.readouterr().out


def test_a_fault_in_fltool_is_a_warning_without_secrets(report, monkeypatch, capfd):
    monkeypatch.setenv("DB_PASSWORD", "swordfish")
    monkeypatch.setattr(action, "find_repository", lambda root: {}[os.environ["DB_PASSWORD"]])
    report()
    printed = "".join(capfd.readouterr())
    assert "KeyError" in printed
    assert "swordfish" not in printed


def test_comment_false_writes_only_the_summary(github, workflow, report):
    github.add_issue(42, "Refund", "")
    report(comment="false", issue=f"{REPOSITORY}#42")
    assert not github.writes
    assert "#42" in workflow.summary
