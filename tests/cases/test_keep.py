import shutil

import numpy as np
import pytest

from fltool.cli.main import main
from fltool.inputs.gather import gather
from fltool.project.diff import read_change
from tests.cases.support import EXAMPLE, cases_in, commit, contents, copy_example, fix_example, git
from tests.execution.support import MAVEN, record

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def red(tmp_path_factory, maven):
    """The example's failed build, recorded. It was green two commits ago, and the next commit fixes it."""
    root = copy_example(tmp_path_factory.mktemp("red"))
    [term] = root.glob("src/main/**/Term.java")
    buggy = term.read_text()
    fix_example(root)
    git(root, "init")
    git(root, "add", "pom.xml")
    commit(root, "green")
    term.write_text(buggy)
    commit(root, "broken")
    [plan] = root.glob("src/main/**/Plan.java")
    plan.write_text(plan.read_text() + "// An edit that breaks nothing.\n")
    commit(root, "bug")
    fix_example(root)
    commit(root, "fix")
    git(root, "checkout", "bug")
    record(root, [*MAVEN, "-Djacoco.skip", "test"])
    return root


def keep(root, output, *options):
    return main(["keep", "--root", str(root), "--fix", "fix", "--output", str(output), *map(str, options)])


def test_a_kept_case_reads_back_as_the_build_with_the_labels_of_its_fix(red, tmp_path, capsys):
    assert keep(red, tmp_path, "--issue", EXAMPLE / "issue.md") == 0
    assert "Term.java:30 unusedDays" in capsys.readouterr().out
    [(entry, case, kept)] = cases_in(tmp_path)
    [fault] = entry["faults"]
    assert (entry["version"], entry["project"], entry["set"]) == (1, "my-subscriptions", "kept")
    assert (fault["lines"], fault["methods"]) == ([34], [{"name": "unusedDays", "start_line": 30, "end_line": 35}])
    built = gather(red)
    assert kept.results == built.results
    assert kept.issue.title in (EXAMPLE / "issue.md").read_text()
    assert (kept.sources.main, kept.sources.test) == (built.sources.main, built.sources.test)
    for part in ("files", "tests", "lines", "patterns", "steps"):
        assert np.array_equal(getattr(kept.coverage, part), getattr(built.coverage, part))
    assert contents(case.tree / "src") == contents(red / "src")
    assert not (case.tree / fault["path"]).samefile(red / fault["path"])


def test_cases_add_up_and_none_is_replaced(red, tmp_path, capsys):
    assert keep(red, tmp_path, "--id", "one") == 0
    index = tmp_path / "index.jsonl"
    index.write_text(index.read_text().rstrip())
    assert keep(red, tmp_path, "--id", "two") == 0
    before = contents(tmp_path)
    assert keep(red, tmp_path, "--id", "One") == 2
    assert "has a case One already" in capsys.readouterr().err
    assert contents(tmp_path) == before
    assert [case.id for _, case, _ in cases_in(tmp_path)] == ["one", "two"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--fix", "bug"], "the same as the working tree's"),
        (["--fix", "later"], "git does not know"),
        (["--id", "../up"], "cannot name a case"),
    ],
)
def test_bad_options_add_no_case(red, tmp_path, capsys, options, message):
    assert keep(red, tmp_path, *options) == 2
    assert message in capsys.readouterr().err
    assert contents(tmp_path) == {}


def test_merged_coverage_is_refused(red, tmp_path, capsys):
    root = shutil.copytree(red, tmp_path / "copy", ignore=shutil.ignore_patterns(".fltool", "target"))
    shutil.copytree(EXAMPLE / "reports", root / "reports", copy_function=shutil.copy)
    assert keep(root, tmp_path / "cases") == 2
    assert "needs per-test coverage, and this build has level merged" in capsys.readouterr().err


def test_cases_never_become_part_of_the_project(red, tmp_path, capsys):
    root = shutil.copytree(red, tmp_path / "copy")
    assert keep(root, root / "cases") == 2
    assert "would mix with the project's" in capsys.readouterr().err
    assert keep(root, root / ".fltool/cases") == 0
    assert gather(root).sources.main == gather(red).sources.main


def keep_without_a_fix(root, output, *options):
    return main(["keep", "--root", str(root), "--output", str(output), *options])


def test_a_regression_is_labelled_by_its_proof_and_keeps_its_change(red, tmp_path):
    assert keep_without_a_fix(red, tmp_path, "--base", "green") == 0
    [(entry, _, kept)] = cases_in(tmp_path)
    [fault] = entry["faults"]
    assert entry["set"] == "regression"
    assert (fault["lines"], fault["methods"]) == ([34], [{"name": "unusedDays", "start_line": 30, "end_line": 35}])
    assert len(kept.change.files) == 2
    assert kept.change == read_change(red, "green")
    assert kept.results == gather(red).results


def test_a_test_that_fails_on_the_base_too_is_kept_only_with_its_fix(red, tmp_path, capsys):
    assert keep_without_a_fix(red, tmp_path, "--base", "bug") == 2
    assert "proven to be the cause (found: already-failing)" in capsys.readouterr().err
    assert contents(tmp_path) == {}
    assert keep(red, tmp_path, "--base", "bug") == 0
    [(entry, _, _)] = cases_in(tmp_path)
    assert (entry["set"], entry["faults"][0]["lines"]) == ("already-failing", [34])


def test_with_no_budget_the_change_is_kept_and_nothing_is_claimed(red, tmp_path):
    assert keep(red, tmp_path, "--base", "broken", "--budget", "0") == 0
    [(entry, _, kept)] = cases_in(tmp_path)
    assert (entry["set"], kept.change) == ("kept", read_change(red, "broken"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "nothing says where the fault is"),
        (["--base", "none"], "nothing says where the fault is"),
        (["--base", "earlier"], "--base earlier"),
        (["--base", "green", "--budget", "0"], "no test was run"),
    ],
)
def test_without_a_fix_or_a_proof_there_is_no_case(red, tmp_path, capsys, options, message):
    assert keep_without_a_fix(red, tmp_path, *options) == 2
    assert message in capsys.readouterr().err
    assert contents(tmp_path) == {}
