import json
import os
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from fltool.reports.render import render
from tests.reports.rankings import ABSTAINED, EVERY_KIND, RED, TOTAL, filled_with


@pytest.fixture(scope="module")
def validator():
    path = os.environ.get("FLTOOL_TEST_SARIF_SCHEMA") or pytest.skip("FLTOOL_TEST_SARIF_SCHEMA names no schema file")
    schema = json.loads(Path(path).read_bytes())
    return jsonschema.validators.validator_for(schema)(schema, format_checker=jsonschema.FormatChecker())


def run_of(ranking):
    return json.loads(render(ranking, "sarif"))["runs"][0]


@pytest.mark.parametrize("ranking", [*EVERY_KIND.values(), filled_with("a {0} [b](1) é")], ids=[*EVERY_KIND, "odd"])
def test_is_valid_against_the_schema(validator, ranking):
    validator.validate(json.loads(render(ranking, "sarif")))


def test_a_result_points_at_the_likeliest_line_from_the_top_of_the_repository():
    results = run_of(replace(RED, folder="my shop/"))["results"]
    place = results[0]["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]) == (f"my%20shop/{TOTAL.path}", {"startLine": 41})
    assert [result["level"] for result in results] == ["warning", "note", "note"]


def test_a_message_holds_no_link_or_placeholder():
    assert "a {{0}} \\[b\\](1)" in run_of(filled_with("a {0} [b](1)"))["results"][0]["message"]["text"]


def test_an_abstention_has_no_result_and_says_why():
    run = run_of(ABSTAINED)
    assert run["results"] == []
    assert run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"] == ABSTAINED.abstention
