"""`evaluate` measures what users get from `localize`."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from fltool.cli.main import main
from fltool.domain.evidence import Issue, Results
from fltool.inputs.results.stack_trace import parse_failure
from fltool.lab.cases.writer import CaseWriter
from fltool.pipeline import Request, localize
from tests.cases.support import cases_in

# A recording of the example, and the case that was kept from it.
STORED = Path(__file__).parents[1] / "stored" / "0.2.0"


def evaluate(cases, tmp_path, capsys, *options):
    predictions = tmp_path / "predictions.jsonl"
    arguments = [cases / "index.jsonl", "--sources", cases / "trees", "--predictions", predictions, *options]
    assert main(["evaluate", *map(str, arguments)]) == 0
    return json.loads(predictions.read_text())["suspects"], capsys.readouterr().out


def altered_case(folder, **changes):
    [(entry, _, evidence)] = cases_in(STORED / "cases")
    CaseWriter(folder).add("altered", replace(evidence, **changes), entry["faults"], {})
    return folder


@pytest.mark.parametrize(
    ("of_evaluate", "of_localize"),
    [
        ([], []),
        (["--ranker", "grace"], ["--ranker", "grace"]),
        (["--ranker", "ochiai"], ["--ranker", "ochiai"]),
        (["--ranker", "similarity"], ["--ranker", "similarity"]),
        (["--level", "issue"], ["--issue-only"]),
    ],
)
def test_evaluate_scores_a_case_exactly_as_localize_does(of_evaluate, of_localize, tmp_path, capsys):
    cases = shutil.copytree(STORED / "cases", tmp_path / "cases")
    root = cases / "trees" / "subscriptions-1"
    # Comments count when an issue is all that there is, and not otherwise.
    with next(root.rglob("Money.java")).open("a") as source:
        source.write("// The refund for the unused days of a cancelled yearly plan.\n")
    recording = [] if "--issue-only" in of_localize else ["--coverage", STORED / "recording.flrec"]
    arguments = ["--root", root, "--issue", STORED / "issue.md", *recording, *of_localize]
    assert main(["localize", *map(str, arguments), "--top", "0", "--format", "json"]) == 0
    suspects = json.loads(capsys.readouterr().out)["suspects"]

    evaluated, _ = evaluate(cases, tmp_path, capsys, *of_evaluate)
    assert len(evaluated) > 5
    assert evaluated == [{key: suspect[key] for key in ("path", "end_line", "score")} for suspect in suspects]


def test_a_line_is_ranked_as_the_result_orders_the_lines_of_its_method(tmp_path, capsys):
    [(entry, _, evidence)] = cases_in(STORED / "cases")
    first, second, *_ = localize(Request(evidence.sources.root, evidence=evidence)).suspects[0].lines
    for line, share in ((first, "100.0%"), (second, "0.0%")):
        CaseWriter(tmp_path / str(line)).add("moved", evidence, [entry["faults"][0] | {"lines": [line]}], {})
        _, table = evaluate(tmp_path / str(line), tmp_path, capsys)
        assert f"a faulty line is first in {share} of all cases and among the first five in 100.0%" in table


def test_a_failure_that_triage_blames_on_the_machine_is_a_miss(tmp_path, capsys):
    assert "| all | 1 | 1 (100.0%) |" in evaluate(STORED / "cases", tmp_path, capsys)[1]
    test = "com.example.billing.TermTest::unusedDaysReachToTheEndOfTheYear"
    results = Results((parse_failure(test, "java.net.ConnectException: Connection refused"),))
    suspects, table = evaluate(altered_case(tmp_path / "cases", results=results), tmp_path, capsys)
    assert (suspects, "| all | 1 | 0 (0.0%) |" in table, "abstained on 1 of 1" in table) == ([], True, True)


@pytest.mark.parametrize("issue", [None, Issue("Zzyzx qwrtp", "")])
def test_an_issue_that_says_nothing_is_a_miss_at_its_level(issue, tmp_path, capsys):
    suspects, table = evaluate(altered_case(tmp_path / "cases", issue=issue), tmp_path, capsys, "--level", "issue")
    assert (suspects, "| all | 1 | 0 (0.0%) |" in table, "abstained" in table) == ([], True, bool(issue))
