import json

import pytest

from fltool.domain.evidence import Evidence, Level, Results
from fltool.errors import FltoolError
from fltool.inputs.coverage.matrix import CoverageBuilder
from fltool.inputs.results.stack_trace import parse_failure
from fltool.lab.cases.writer import CaseWriter
from fltool.project.layout import find_sources
from tests.cases.support import cases_in, lines_by_test

PATH = "core/src/main/java/Cart.java"


@pytest.fixture
def cases(tmp_path):
    """Two cases of a project with modules, whose coverage is per test and has no steps."""
    source = tmp_path / "shop" / PATH
    source.parent.mkdir(parents=True)
    source.write_bytes(b"class Cart {\r\n  void add() {} // caf\xe9\r\n}\r\n")
    sources = find_sources(tmp_path / "shop")
    builder = CoverageBuilder(sources)
    builder.add_run("CartTest::adds", builder.add_lines(PATH, [1, 2]))
    builder.add_run("CartTest::starts", builder.add_lines(PATH, [1]))
    results = Results((parse_failure("CartTest::adds", "java.lang.AssertionError: café"),))
    writer = CaseWriter(tmp_path / "cases")
    for name in ("one", "two"):
        writer.add(name, Evidence(sources, results, builder.build(Level.PER_TEST)), [], {"project": "shop"})
    return tmp_path / "cases"


def test_per_test_coverage_keeps_its_level_and_sources_keep_their_bytes(cases):
    (_, one, evidence), (_, two, _) = cases_in(cases)
    assert (evidence.level, evidence.sources.main) == (Level.PER_TEST, (PATH,))
    assert lines_by_test(evidence.coverage) == {
        "CartTest::adds": {(PATH, 1), (PATH, 2)},
        "CartTest::starts": {(PATH, 1)},
    }
    assert evidence.failures[0].chain[0].message == "café"
    assert (one.tree / PATH).read_bytes() == (cases.parent / "shop" / PATH).read_bytes()
    assert (one.tree / PATH).samefile(two.tree / PATH)


def test_nothing_is_added_to_cases_of_a_later_version(cases):
    index = cases / "index.jsonl"
    first = json.loads(index.read_text().splitlines()[0])
    index.write_text(json.dumps(first | {"unknown": 1}))
    assert CaseWriter(cases).ids == {"one"}
    index.write_text(json.dumps(first | {"version": first["version"] + 1}))
    with pytest.raises(FltoolError, match="Upgrade fltool"):
        CaseWriter(cases)
