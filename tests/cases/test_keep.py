import shutil

import numpy as np
import pytest

from fltool.cli.main import main
from fltool.inputs.gather import gather
from tests.cases.support import EXAMPLE, cases_in, commit, contents, copy_example, fix_example, git
from tests.execution.support import MAVEN, record

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def red(tmp_path_factory, maven):
    """The example's failed build, recorded, with its fix in a later commit."""
    root = copy_example(tmp_path_factory.mktemp("red"))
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
