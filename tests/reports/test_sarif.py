import json
import os
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from fltool.domain.cause import Place
from fltool.reports.line_hashes import line_hash
from fltool.reports.render import render
from tests.reports.rankings import ABSTAINED, BROKEN, EVERY_CAUSE, EVERY_KIND, RED, TOTAL, caused_by, filled_with


@pytest.fixture(scope="module")
def validator():
    path = os.environ.get("FLTOOL_TEST_SARIF_SCHEMA") or pytest.skip("FLTOOL_TEST_SARIF_SCHEMA names no schema file")
    schema = json.loads(Path(path).read_bytes())
    return jsonschema.validators.validator_for(schema)(schema, format_checker=jsonschema.FormatChecker())


def run_of(ranking):
    return json.loads(render(ranking, "sarif"))["runs"][0]


@pytest.mark.parametrize("ranking", [*EVERY_KIND.values(), *EVERY_CAUSE.values(), filled_with("a {0} [b](1) é")])
def test_is_valid_against_the_schema(validator, ranking):
    validator.validate(json.loads(render(ranking, "sarif")))


def test_a_result_points_at_the_likeliest_line_from_the_top_of_the_repository():
    results = run_of(replace(RED, folder="my shop/"))["results"]
    place = results[0]["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == (f"my%20shop/{TOTAL.path}", 41)
    assert [result["level"] for result in results] == ["warning", "note"]


def test_a_proof_has_a_rule_of_its_own_a_whole_region_and_githubs_fingerprint(tmp_path):
    (tmp_path / "pom.xml").write_bytes(b" a\r\nb\r\n  \t\tc\r\n d")
    ranking = caused_by(replace(BROKEN, places=(Place("pom.xml", 2, 3),)))
    (result,) = run_of(replace(ranking, root=str(tmp_path)))["results"]
    assert (result["ruleId"], result["level"]) == ("proven-cause", "error")
    region = result["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 2, "startColumn": 1, "endLine": 3, "endColumn": 6}
    # As GitHub's upload action computes it for this text.
    assert result["partialFingerprints"] == {"primaryLocationLineHash": "54703d4cd895b18:1"}


def test_a_fingerprint_follows_its_line_and_tells_twins_apart():
    lines = [f"call({number % 20});" for number in range(60)]
    assert line_hash(["// new", *(f"  {line}" for line in lines)], 6) == line_hash(lines, 5)
    assert line_hash(lines, 25) == line_hash(lines, 5).replace(":1", ":2")


def test_a_message_holds_no_link_or_placeholder():
    assert "a {{0}} \\[b\\](1)" in run_of(filled_with("a {0} [b](1)"))["results"][0]["message"]["text"]


def test_an_abstention_has_no_result_and_says_why():
    run = run_of(ABSTAINED)
    assert run["results"] == []
    assert run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"] == ABSTAINED.abstention
