"""What each format says, for every kind of result."""

import subprocess
import sys
from dataclasses import replace

import pytest

from fltool.errors import FltoolError
from fltool.reports.excerpt import listing
from fltool.reports.render import FORMATS, render
from tests.reports.rankings import ABSTAINED, EVERY_KIND, FLAKY, FROM_TEXT, GROUPED, RED, TOTAL, with_confidence

for_people = pytest.mark.parametrize("format", ["text", "markdown", "html"])


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "patch"])
@pytest.mark.parametrize("kind", EVERY_KIND)
def test_names_a_suspect_only_if_there_is_one(kind, format):
    ranking = EVERY_KIND[kind]
    report = render(ranking, format)
    assert ("total" in report) == bool(ranking.suspects and (ranking.status == "ranked" or format == "json"))
    assert report == report.rstrip() + "\n"


@for_people
def test_a_red_build_from_the_lead_down_to_the_advice(format):
    report = render(RED, format)
    parts = ["Cart.total", "A guess, not proven", "The clone is shallow", "appliesCoupons", "Strong lead"]
    parts += ["coupons.get(line.sku())", "Coupon.apply", "mvn test"]
    positions = [report.index(part) for part in parts]
    assert positions == sorted(positions)
    assert "2 tests failed, 1,737 passed" in report
    assert "run by 2 of 2 failing and 3 of 1,737 passing tests" in report
    assert "Money.plus" not in report.partition("The ranker's guesses")[0]


@for_people
@pytest.mark.parametrize(
    ("confidence", "verdict"),
    [
        (1.0, "Strong lead, 99%"),
        (0.95, "Strong lead, 95%"),
        (0.94, "Possible lead, 94%"),
        (0.699, "Possible lead, 69%"),
        (0.29, "Weak lead, 29%"),
        (0.0, "Ranked first, confidence unknown"),
    ],
)
def test_a_lead_reads_no_stronger_than_it_is(format, confidence, verdict):
    report = render(with_confidence(confidence), format)
    assert verdict in report
    assert ("start with" in report.lower()) == (confidence >= 0.95)
    assert ("no clear suspect" in report.lower()) == (0 < confidence < 0.3)


@for_people
def test_a_formulas_tie_is_called_a_tie(format):
    tied = tuple(replace(suspect, score=1.0, confidence=0.0) for suspect in RED.suspects)
    assert "Tied for first" in render(replace(RED, suspects=tied), format)


@for_people
@pytest.mark.parametrize(
    ("ranking", "phrases"),
    [
        (ABSTAINED, ["no suspect", "the database was not reachable", "appliescoupons"]),
        (FLAKY, ["no test failed", "1 flaked", "appliescoupons"]),
        (FROM_TEXT, ["with no failing test", "files", "src/main/java/shop/coupon.java"]),
        (GROUPED, ["cause", "carttest.empty"]),
    ],
)
def test_the_other_outcomes(format, ranking, phrases):
    report = render(ranking, format).lower()
    assert [phrase for phrase in phrases if phrase not in report] == []


def test_a_long_method_is_cut_to_its_likely_lines():
    source = tuple(f"\tline({number});" for number in range(100, 160))
    lines = listing(replace(TOTAL, start_line=100, end_line=159, lines=(130, 136), source=source))
    assert [line.split("|")[0].split() for line in lines] == [
        ["100"],
        ["…"],
        *([">", str(number)] if number in (130, 136) else [str(number)] for number in range(128, 139)),
        ["…"],
    ]
    assert lines[4] == "> 130 | line(130);"


def test_a_short_method_has_one_mark():
    lines = listing(replace(TOTAL, source=TOTAL.source[:6], lines=(41, 39, 40)))
    assert [line[:4] for line in lines if line.startswith(">")] == ["> 41"]


def test_colour_only_on_request(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b" not in render(RED, "text")
    assert "\x1b[" in render(RED, "text", colour=True)


def test_the_terminal_lists_every_suspect_of_a_long_ranking():
    suspects = tuple(replace(TOTAL, name=f"method{index}x") for index in range(300))
    report = render(replace(RED, suspects=suspects), "text")
    assert all(suspect.name in report for suspect in suspects)


def test_an_unknown_format():
    with pytest.raises(FltoolError, match="markdown"):
        render(RED, "pdf")


@pytest.mark.parametrize(
    ("ranking", "format", "expected"),
    [
        ("GREEN", "text", ""),
        ("RED", "json", ""),
        ("RED", "sarif", ""),
        ("RED", "text", ""),
        ("RED", "html", "jinja2"),
    ],
)
def test_a_format_imports_only_what_it_needs(request, ranking, format, expected):
    script = (
        "import sys; from tests.reports.rankings import *; from fltool.reports.render import render\n"
        f"render({ranking}, '{format}')\n"
        "print(*{'rich', 'jinja2', 'pygments', 'numpy', 'requests'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script], text=True, cwd=request.config.rootpath).strip()
        == expected
    )
