"""Everything that fltool 0.2.0 stored still opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from fltool.cli.main import main
from fltool.domain.evidence import Level
from fltool.pipeline import collect
from fltool.reports.json_result import read_result, to_json
from tests.cases.support import cases_in, lines_by_test

STORED = Path(__file__).parent / "0.2.0"
TERM = "src/main/java/com/example/billing/Term.java"
FAILING = {
    "com.example.billing.BillingTest::refundsAYearlyPlanCancelledInMarch": (
        "expected: <-287.00 EUR> but was: <-12.00 EUR>"
    ),
    "com.example.billing.TermTest::unusedDaysReachToTheEndOfTheYear": "expected: <287> but was: <12>",
}


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(STORED / "cases/trees/subscriptions-1", tmp_path / "subscriptions")


def steps_of(coverage):
    return sorted((coverage.tests[test], coverage.files[file], *rest) for test, file, *rest in coverage.steps.tolist())


def scores_in(result):
    return {(suspect["path"], suspect["start_line"]): suspect["score"] for suspect in result["suspects"]}


def assert_scores_as_released(models, root, capsys):
    inputs = ["--root", root, "--coverage", STORED / "recording.flrec", "--issue", STORED / "issue.md"]
    capsys.readouterr()
    assert main(["localize", *map(str, inputs), "--models", str(models), "--top", "0", "--format", "json"]) == 0
    released = json.loads((STORED / "result-by-these-models.json").read_text())
    assert scores_in(json.loads(capsys.readouterr().out)) == pytest.approx(scores_in(released), abs=1e-3)


def holds(now, then):
    """Whether every stored value is still there. Objects may have gained keys."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then, strict=True))
    return now == then


def test_a_result_keeps_every_value():
    stored = STORED / "result.json"
    assert holds(json.loads(to_json(read_result(stored))), json.loads(stored.read_text()))


def test_a_case_has_its_labels_and_all_its_evidence():
    [(_, case, evidence)] = cases_in(STORED / "cases")
    assert (case.project, case.faults.methods, case.faults.lines) == ("subscriptions", {(TERM, 35)}, {(TERM, 34)})
    assert {failure.test: failure.chain[0].message for failure in evidence.failures} == FAILING
    assert (evidence.level, len(evidence.results.passed), len(evidence.sources.main)) == (Level.RECORDED, 15, 6)
    assert evidence.issue.title in (STORED / "issue.md").read_text()
    assert all((TERM, 34) in lines_by_test(evidence.coverage)[test] for test in FAILING)


def test_a_recording_gives_what_its_release_read_from_it(root):
    """The case holds that reading."""
    [(_, _, then)] = cases_in(STORED / "cases")
    now = collect(root, [str(STORED / "recording.flrec")])
    assert (now.level, set(now.results.passed)) == (Level.RECORDED, set(then.results.passed))
    assert {one.test: one.stack_trace for one in now.failures} == {one.test: one.stack_trace for one in then.failures}
    assert lines_by_test(now.coverage) == lines_by_test(then.coverage)
    assert steps_of(now.coverage) == steps_of(then.coverage)


def test_a_model_folder_gives_the_same_scores(root, capsys):
    assert_scores_as_released(STORED / "models", root, capsys)


@pytest.mark.slow
def test_a_checkpoint_exports_to_models_that_give_the_same_scores(root, tmp_path, capsys):
    assert main(["export", str(STORED / "checkpoint.npz"), "--output", str(tmp_path / "models")]) == 0
    assert_scores_as_released(tmp_path / "models", root, capsys)
