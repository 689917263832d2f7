"""What each format says of an edit that makes tests pass, and that it never looks like a proof."""

import json
import re
import subprocess
from dataclasses import replace

import pytest

from fltool.github.action.outputs import outputs_for
from fltool.reports.explanation import explanations
from fltool.reports.findings import findings
from fltool.reports.json_result import read_result
from fltool.reports.markdown import LARGEST_COMMENT
from fltool.reports.publishing import publishable
from fltool.reports.render import FORMATS, render
from tests.reports.rankings import ABSTAINED, BOTH_TESTS, BROKEN, BUMPED, CART, FAILURE, LEAD, RED, TOTAL, caused_by
from tests.reports.test_causes import for_people, unfolded

WITH_A_LEAD = replace(RED, edits=(LEAD,))
BESIDE_A_PROOF = replace(
    caused_by(replace(BROKEN, tests=BOTH_TESTS[:1]), replace(BUMPED, tests=BOTH_TESTS[1:])),
    edits=(replace(LEAD, tests=BOTH_TESTS[1:]),),
)


@for_people
@pytest.mark.parametrize("ranking", [RED, ABSTAINED], ids=["ranked", "abstained"])
def test_a_lead_is_shown_unfolded_with_its_diff_and_as_not_proven(format, ranking):
    seen = unfolded(replace(ranking, edits=(LEAD,)), format).replace("`", "")
    sentence = "With <= in place of <, both failing tests pass, and so do 12 others that reach it."
    parts = ["A lead, not proven", "Cart.java:42", sentence, "- if (sum < limit) {", "+ if (sum <= limit) {"]
    positions = [seen.index(part) for part in parts]
    assert positions == sorted(positions)
    assert not re.search("Proven|PROVEN|✅|git apply|suggestion|[Pp]atch", seen)


@pytest.mark.parametrize(
    ("failing", "mended", "checked", "words"),
    [
        (1, 1, 1, "the failing test passes, and so does 1 other that reaches it."),
        (3, 3, 0, "all 3 failing tests pass. No other test was run with it."),
        (3, 1, 2, "1 of the 3 failing tests passes (`ATest.t0`), and so do 2 others that reach it."),
        (3, 2, 2, "2 of the 3 failing tests pass (`ATest.t0`, `ATest.t1`), and so do 2 others that reach it."),
        (5, 4, 0, "4 of the 5 failing tests pass (`ATest.t0`, `ATest.t1` and 2 more). No other test was run with it."),
    ],
)
def test_it_claims_only_the_tests_that_passed(failing, mended, checked, words):
    failures = tuple(replace(FAILURE, test=f"ATest::t{number}") for number in range(failing))
    lead = replace(LEAD, tests=tuple(failure.test for failure in failures[:mended]), checked=checked)
    (explanation,) = explanations(replace(RED, failures=failures, edits=(lead,)))
    assert explanation.edits[0].sentence == f"With `<=` in place of `<`, {words}"


@for_people
def test_it_comes_after_a_proof_and_before_the_guesses(format):
    seen = unfolded(WITH_A_LEAD, format)
    assert seen.index("expected: <90>") < seen.index("An edit to look at") < seen.index("Best guess")
    seen = unfolded(replace(caused_by(BROKEN), edits=(LEAD,)), format)
    assert seen.index("What broke it") < seen.index("An edit to look at")


def test_it_goes_with_the_cause_of_its_tests():
    assert [len(explanation.edits) for explanation in explanations(BESIDE_A_PROOF)] == [0, 1]


def test_it_is_in_no_patch_and_changes_no_output(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNNER_TEMP", str(tmp_path))
    assert render(WITH_A_LEAD, "patch") == ""
    assert render(BESIDE_A_PROOF, "patch") == BROKEN.patch
    outputs = outputs_for(WITH_A_LEAD, "key")
    assert (outputs["proven"], outputs.get("patch")) == ("false", None)


def test_even_under_a_proven_cause_it_is_a_notice_in_a_box_of_its_own():
    ranking = replace(caused_by(BROKEN), edits=(LEAD,))
    finding = findings(ranking)[-1]
    assert (finding.level, finding.proven, finding.path, finding.start_line) == ("notice", False, CART, 42)
    assert "+ if (sum <= limit) {" in finding.message
    box = render(ranking, "html").partition('<section class="cause guessed">')[2].partition("</section>")[0]
    assert "limit)" in box
    assert "Undoing" not in box and "git apply" not in box


def test_sarif_has_a_rule_for_it_and_offers_no_fix():
    other = replace(LEAD, diff=LEAD.diff.replace("<=", "!="))
    run = json.loads(render(replace(RED, edits=(LEAD, other)), "sarif"))["runs"][0]
    first, second = (result for result in run["results"] if result["ruleId"] == "edit-lead")
    assert run["tool"]["driver"]["rules"][first["ruleIndex"]]["id"] == "edit-lead"
    assert (first["level"], first["properties"]["proven"], "fixes" in first) == ("note", False, False)
    assert first["partialFingerprints"] != second["partialFingerprints"]


def test_its_code_is_published_whole_and_the_arguments_of_its_tests_are_not(tmp_path):
    test = "shop.CartTest::pays(Zq8xKw21p)"
    lead = replace(LEAD, summary="with `a&&!b` in place of `a||b`, and `86400` added", tests=(test,))
    ranking = replace(RED, failures=(replace(FAILURE, test=test),), edits=(lead,), elided=False, root=str(tmp_path))
    published = publishable(ranking)
    assert published.edits == (replace(lead, tests=(published.failures[0].test,)),)
    assert "Zq8xKw21p" not in published.edits[0].tests[0]


@pytest.mark.parametrize("format", FORMATS)
def test_a_secret_in_its_code_is_masked(monkeypatch, format):
    monkeypatch.setenv("DB_PASSWORD", "swordfish")
    lead = replace(LEAD, summary='without `log("swordfish")`', diff=LEAD.diff.replace("ship()", 'log("swordfish")'))
    assert "swordfish" not in render(replace(RED, edits=(lead,), elided=False), format)


def test_its_stored_diff_applies_whatever_the_encoding_and_line_ends(tmp_path):
    (tmp_path / "A.java").write_bytes(b"a < b // caf\xe9\r\n")
    diff = "--- a/A.java\n+++ b/A.java\n@@ -1 +1 @@\n-a < b // caf\udce9\r\n+a <= b // caf\udce9\r\n"
    ranking = replace(RED, edits=(replace(LEAD, diff=diff),), elided=False, root=str(tmp_path))
    (tmp_path / "result.json").write_text(render(ranking, "json"))
    (lead,) = read_result(tmp_path / "result.json").edits
    subprocess.run(["git", "apply"], input=lead.diff.encode(errors="surrogateescape"), cwd=tmp_path, check=True)
    assert (tmp_path / "A.java").read_bytes() == b"a <= b // caf\xe9\r\n"


def test_the_best_one_stays_in_a_comment_that_is_cut_down():
    wordy = replace(TOTAL, reasons=("*" * 900,) * 4)
    ranking = replace(WITH_A_LEAD, suspects=(wordy,) * 200, failures=(FAILURE,) * 500)
    comment = render(ranking, "markdown")
    assert len(comment.encode()) <= LARGEST_COMMENT
    assert "left out to fit" in comment
    assert "+ if (sum <= limit) {" in comment
