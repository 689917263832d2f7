import json
import lzma
import shutil
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest

from fltool.domain.evidence import Issue
from fltool.errors import FltoolError
from fltool.features.text.similarity import text_features
from fltool.lab.cases.bug_reports import Clone, Past, read_reports, split_by_time
from fltool.lab.evaluation.metrics import worst_ranks
from fltool.lab.evaluation.reports import FileRanks, evaluate_reports, measure, with_splits
from fltool.lab.evaluation.reports_replay import replay
from fltool.pipeline import Request, localize
from fltool.project.history import read_history
from tests.similarity.shop import CART, INVOICE, MAIL, PATHS, SOURCES, commit, git, project_of

START, DAY = 1_600_000_000, 86400


def report(number, title, before, fix, files, reported, fixed):
    reported_at, fixed_at = (datetime.fromtimestamp(START + day * DAY, UTC).isoformat() for day in (reported, fixed))
    names = {"id": f"Shop-{number}", "project": "Shop", "repo": "acme/shop", "title": title, "body": None}
    times = {"reported_at": reported_at, "fixed_at": fixed_at}
    return {**names, **times, "commit": before, "fix_commit": fix, "fixed_files": files}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Six reports, of which 105 and 106 are the newest fifth. 103 was fixed on a branch, and 104 was fixed last."""
    folder = tmp_path_factory.mktemp("reports")
    clone = folder / "acme/shop"
    commit(clone, "Import", {**SOURCES, "test/shop/CartTest.java": "class CartTest {}"}, START)
    reports = []

    def fix(number, title, paths, reported, fixed):
        before = git(clone, "rev-parse", "HEAD")
        changes = {path: (clone / path).read_text() + "\n" for path in paths}
        after = commit(clone, f"Bug {number}: {title}", changes, START + fixed * DAY)
        reports.append(report(number, title, before, after, paths, reported, fixed))

    fix(101, "Wrong total price", [PATHS[CART]], 1, 2)
    fix(102, "Mail is not retried", [PATHS[MAIL]], 3, 4)
    git(clone, "checkout", "-b", "maintenance")
    commit(clone, "Drop texts", {PATHS[-1]: None, "src/shop/Old One.java": "class Old {}"}, START + 5 * DAY)
    fix(103, "Address lacks the street", [PATHS[INVOICE]], 5, 6)
    git(clone, "checkout", "main")
    fix(105, "Invoice rounds tax down", [PATHS[INVOICE], "test/shop/CartTest.java"], 8, 9)
    commit(clone, "First try at bug 106", {PATHS[MAIL]: SOURCES[PATHS[MAIL]]}, START + 10 * DAY)
    fix(106, "A test is flaky", ["test/shop/CartTest.java"], 9, 11)
    fix(104, "Items are added twice", [PATHS[CART]], 7, 12)
    (folder / "Shop.jsonl.xz").write_bytes(lzma.compress("\n".join(map(json.dumps, reports)).encode()))
    return folder, f"{folder}/{{owner}}/{{name}}", read_reports(folder)["Shop"]


def test_training_reports_were_fixed_before_the_first_test_report(corpus):
    older, newest = split_by_time(corpus[2])
    assert [[found.id[-3:] for found in part] for part in (older, newest)] == [["101", "102", "103"], ["105", "106"]]


def test_history_is_only_ancestors_that_do_not_cite_the_bug(corpus):
    _, clones, reports = corpus
    past = Past(Clone(clones, "acme/shop"), reports, reports)
    assert [fix.text[:7] for fix in past.commits(reports[-1])] == ["Bug 105", "Bug 102", "Bug 101", "Import"]
    assert [fix.text[:4] for fix in past.reports(reports[-1])] == ["Invo", "Mail", "Wron"]
    assert past.reports(reports[0]) == []


def test_a_replay_has_the_features_of_a_checkout(corpus, lexicon, tmp_path):
    folder, clones, reports = corpus
    clone = shutil.copytree(folder / "acme/shop", tmp_path / "clone")
    fresh = list(replay(reports[:5], reports, clones, lexicon, tmp_path / "kept"))
    kept = list(replay(reports[:5], reports, "no clone is needed", lexicon, tmp_path / "kept"))
    assert len(fresh) == len(kept) == 5
    for replayed in fresh + kept:
        git(clone, "checkout", replayed.report.commit)
        paths = sorted(path.relative_to(clone).as_posix() for path in (clone / "src").rglob("*.java"))
        project = project_of({path: (clone / path).read_text() for path in paths})
        expected = text_features(project, replayed.report.issue, read_history(clone)[0], lexicon, comments=True)
        for name, values in expected.files.items():
            np.testing.assert_allclose(replayed.features["commits"].files[name], values, atol=1e-6)
        assert [paths[row] for row in replayed.fixed] == [replayed.report.fixed_files[0]]


def test_fixed_tests_count_as_misses(corpus, model):
    lines = evaluate_reports(corpus[0], corpus[1], model).splitlines()
    assert "| Shop | history: commits | 2 | 50.0% | 50.0% | 50.0% | 0.250 | 0.500 |" in lines
    assert "| Shop | history: commits; it names none | 1 | 0.0% | 0.0% | 0.0% | 0.000 | 0.000 |" in lines
    assert "| Shop | history: commits; production files only | 1 | 100.0% | 100.0% | 100.0% | 1.000 | 1.000 |" in lines


@pytest.mark.parametrize("title", ["Invoice rounds tax down", "Mail has the wrong total", "Zzyzx qwrtp"])
def test_a_report_gets_the_rank_that_localize_gives_on_a_checkout(corpus, model, tmp_path, title):
    folder, clones, reports = corpus
    reports = [*reports[:3], replace(reports[4], issue=Issue(title, ""))]
    rankers = {"default": lambda replayed: model.default(replayed.features["commits"]).files}
    [found] = measure({"Shop": reports}, clones, model.lexicon, rankers)["default"]

    clone = shutil.copytree(folder / "acme/shop", tmp_path / "clone")
    git(clone, "checkout", reports[-1].commit)
    files = [file.path for file in localize(Request(clone, issue=reports[-1].issue, issue_only=True, top=0)).files]
    assert bool(files) == (title != "Zzyzx qwrtp")
    assert found.ranks == ((files.index(PATHS[INVOICE]) + 1,) if files else ())
    assert len(with_splits("all", [found])["all; production files only"]) == 1


def test_ties_get_the_worst_rank():
    assert worst_ranks(np.array([5.0, 9, 5, 5, 1]), [0, 2, 4]) == (3, 4, 5)
    assert FileRanks("", False, (2, 5), 3, 2).metrics() == pytest.approx((0, 1, 1, (1 / 2 + 2 / 5) / 3, 1 / 2))


def test_a_missing_clone_is_named(corpus, model, tmp_path):
    with pytest.raises(FltoolError, match="Clone all of acme/shop"):
        evaluate_reports(corpus[0], f"{tmp_path}/{{name}}", model)


GOOD = report(1, "Title", "a" * 40, "b" * 40, ["A.java"], 0, 1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "not a report"),
        ("[]", "not a report"),
        ("{}", "has no 'id'"),
        (json.dumps(GOOD | {"commit": "--output=x"}), "not a full hash"),
        (json.dumps(GOOD | {"fixed_files": "A.java"}), "wrong type"),
        (json.dumps(GOOD | {"fixed_at": "yesterday"}), "not a report"),
    ],
)
def test_a_bad_report_is_named_by_its_line(tmp_path, line, message):
    (tmp_path / "a.jsonl").write_bytes(f"\ufeff{json.dumps(GOOD)}\r\n\r\n{line}\r\n".encode())
    with pytest.raises(FltoolError, match=f"a.jsonl:3: .*{message}"):
        read_reports(tmp_path)
