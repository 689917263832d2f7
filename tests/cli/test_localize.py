import json
import os
import subprocess
import sys

import pytest

from fltool.cli.main import main
from tests.github.example import FAULT, copy_example
from tests.github.loopback import REPOSITORY, GitHub, serving

HEAVY = {"numpy", "onnxruntime", "requests", "rich", "jinja2", "tree_sitter"}


@pytest.fixture
def root(tmp_path):
    return copy_example(tmp_path / "my project", with_reports=True)


def imported_by(*arguments, **environment):
    command = [sys.executable, "-X", "importtime", "-W", "error", "-m", "fltool", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=os.environ | environment)
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}


def test_the_main_job_with_the_issue_from_github(root, monkeypatch, capsys):
    title, _, body = (root / "issue.md").read_text().partition("\n")
    with serving(GitHub()) as github:
        github.add_issue(42, title, body)
        monkeypatch.setenv("GITHUB_API_URL", github.url)
        monkeypatch.setenv("GITHUB_REPOSITORY", REPOSITORY)
        monkeypatch.chdir(root)
        assert main(["localize", "--coverage", "target/jacoco.xml", "--issue", "42", "--format", "json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["schema"], result["status"], result["level"], result["device"]) == (1, "ranked", "merged", "cpu")
    assert FAULT in [f"{suspect['owner']}.{suspect['name']}" for suspect in result["suspects"][:3]]
    assert "the text of the issue #42" in result["evidence"]


def test_localize_needs_no_training_library_and_leaves_no_telemetry(root, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    modules = imported_by("localize", "--root", root, "--issue", root / "issue.md", HOME=str(home), XDG_CACHE_HOME="")
    assert "onnxruntime" in modules
    assert not modules & {"torch", "gensim", "nltk", "lightgbm", "onnx", "scipy", "requests"}
    assert not list(home.iterdir())


def test_help_and_a_green_build_import_nothing_heavy(tmp_path):
    report = tmp_path / "target" / "surefire-reports" / "TEST-a.xml"
    report.parent.mkdir(parents=True)
    report.write_text('<testsuite name="a"><testcase classname="a.BTest" name="c"/></testsuite>')
    for arguments in (["--help"], ["evaluate", "--help"], ["train", "--help"], ["localize", "--root", tmp_path]):
        assert not imported_by(*arguments) & HEAVY


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--root", "nowhere"], "nowhere: this is not a folder"),
        (["--root", "src/main"], "there are no test results here"),
        (["--coverage", "lost.xml"], "lost.xml"),
        (["--issue", "lost.md"], "lost.md"),
        (["--issue-only"], "there is no issue"),
        (["--ranker", "similarity"], "reads an issue"),
        (["--models", "src"], "cannot read the model"),
        (["--output", "pom.xml/below"], "cannot write here"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(root, options, message, monkeypatch, capsys):
    monkeypatch.chdir(root)
    assert main(["localize", *options]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), message in printed.err) == ("", 1, True)


@pytest.mark.parametrize("other", [["--budget", "0"], ["--issue-only", "--issue", "issue.md"]])
@pytest.mark.parametrize("command", ["localize", "run"])
def test_edits_that_cannot_be_tried_are_refused_before_any_build(root, capsys, command, other):
    build = ["--", sys.executable, "-c", "open('built', 'w')"] if command == "run" else []
    assert main([command, "--root", str(root), "--try-edits", *other, *build]) == 2
    (error,) = capsys.readouterr().err.splitlines()
    assert error.startswith("fltool: error: --try-edits: ")
    assert other[0] in error
    assert not (root / "built").exists()
