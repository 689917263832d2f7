"""Small versions of the inputs in benchmarks/large_inputs.py."""

import os
import tracemalloc

import pytest

from fltool.domain import limits
from fltool.errors import FltoolError
from fltool.inputs import xml_stream
from fltool.inputs.gather import gather
from tests.inputs.projects import TRACE, case, jacoco, red_project, suite, write
from tests.inputs.test_coverage import teamscale


def read(root, text, option="results"):
    return gather(red_project(root), **{option: [str(write(root, "input", text))]})


@pytest.mark.parametrize(
    "declarations", ['<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">', '<!ENTITY b SYSTEM "other.txt">', '<!ENTITY % p "x">']
)
def test_entities_are_refused(tmp_path, declarations):
    with pytest.raises(FltoolError, match="entities"):
        read(tmp_path, f"<!DOCTYPE testsuite [{declarations}]><testsuite>&b;</testsuite>")


def test_a_dtd_is_never_loaded(tmp_path):
    dtd = write(tmp_path, "report.dtd", '<!ENTITY word "loaded">')
    test = '<testcase name="a"><failure>a.Oops: &word;</failure></testcase>'
    [failure] = read(tmp_path, f'<!DOCTYPE testsuite SYSTEM "{dtd.as_uri()}"><testsuite>{test}</testsuite>').failures
    assert "loaded" not in failure.stack_trace


@pytest.mark.parametrize(
    ("limit", "option", "text"),
    [
        ("XML_DEPTH", "results", suite("<a>" * 50 + "</a>" * 50)),
        ("XML_TAG_BYTES", "results", '<testsuite name="' + "x" * 100),
        ("STREAMED_FILE_BYTES", "results", suite(case("a"))),
        ("TESTS_IN_A_REPORT", "results", suite(case("a") * 51)),
        ("TRACE_CHARACTERS_IN_A_REPORT", "results", suite(case("a", TRACE))),
        ("LINES_IN_A_REPORT", "coverage", jacoco({"a/Cart.java": dict.fromkeys(range(51), True)})),
        ("LINES_IN_A_REPORT", "coverage", teamscale(("a/T/b", "FAILURE", "1-51"))),
        ("TESTS_TIMES_LINES", "coverage", teamscale(*[("a/T/b", "FAILURE", "1-20")] * 4)),
        ("LINES_IN_A_REPORT", "coverage", teamscale(("a/T/b", "FAILURE", "60000"))),
        ("LOADED_FILE_BYTES", "coverage", teamscale(("a/T/b", "FAILURE", "1"))),
    ],
    ids=lambda value: value[:30],
)
def test_input_past_a_limit_is_refused(tmp_path, monkeypatch, limit, option, text):
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(FltoolError, match="more than 50 "):
        read(tmp_path, text, option)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    os.truncate(write(tmp_path, "huge.xml", "<testsuite>"), limits.STREAMED_FILE_BYTES + 1)
    with pytest.raises(FltoolError, match="more than 4,000,000,000 bytes"):
        gather(tmp_path, results=["huge.xml"])


@pytest.mark.parametrize(
    "text",
    ['{"tests": [], "a": ' + "[" * 200_000, teamscale(("a/T/b", "FAILURE", "1-2000000000"))],
    ids=["deep", "wide"],
)
def test_small_json_cannot_ask_for_much(tmp_path, text):
    with pytest.raises(FltoolError, match="damaged"):
        read(tmp_path, text, "coverage")


def test_output_is_never_held_in_memory(tmp_path):
    output = "<system-out><![CDATA[" + "at a.Noise.run(Noise.java:1) \x1b\n" * 1_000_000 + "]]></system-out>"
    report = write(tmp_path, "noisy.xml", suite(output, case("adds", TRACE)))
    tracemalloc.start()
    try:
        [failure] = gather(tmp_path, results=[str(report)]).failures
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert failure.stack_trace == TRACE
    assert peak < report.stat().st_size / 3


def test_chunk_boundaries_change_nothing(tmp_path, monkeypatch):
    text = suite(case("adds", "a.Oops: TEXT")).replace("TEXT", "é&#27;[0m&#x1F600;&#55357;&lt;\r\n" * 9)
    for size in range(13, 50):
        monkeypatch.setattr(xml_stream, "_CHUNK_CHARACTERS", size)
        assert read(tmp_path, text).failures[0].chain[0].message == "\n".join(["é😀 <"] * 9)


def test_many_failures_and_a_deep_trace(tmp_path):
    deep = "java.lang.StackOverflowError" + "\n\tat a.Cart.total(Cart.java:3)" * 10_000
    failures = read(tmp_path, suite(case("deep", deep), *(case(f"t{n}", TRACE) for n in range(5000)))).failures
    assert (len(failures), len(failures[0].chain[0].frames)) == (5001, 10_000)
