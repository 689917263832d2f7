import json
from dataclasses import replace

import numpy as np
import pytest

from fltool.domain.evidence import Evidence, Level, Results
from fltool.errors import FltoolError
from fltool.inputs.coverage.matrix import CoverageBuilder
from fltool.inputs.results.stack_trace import parse_failure
from fltool.lab.cases.writer import CaseWriter
from fltool.project.diff import read_change
from fltool.project.layout import find_sources
from tests.cases.support import cases_in, commit, lines_by_test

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


def test_a_case_without_a_change_or_edits_opens(cases):
    rewrite_info(cases / "one.npz", lambda info: {key: info[key] for key in ("files", "tests", "failures", "issue")})
    (_, _, evidence), _ = cases_in(cases)
    assert (evidence.change, evidence.edits, len(evidence.failures)) == (None, (), 1)


@pytest.mark.parametrize("change", ["main", {"base": "main"}, {"lines": [1]}])
def test_a_broken_change_is_one_clear_error(cases, change):
    rewrite_info(cases / "one.npz", lambda info: info | {"change": change})
    with pytest.raises(FltoolError, match="cannot read the case's evidence"):
        cases_in(cases)


def test_a_change_reads_back_whole_with_the_resources_that_it_touches(cases):
    root = cases.parent / "shop"
    (root / "core/src/main/java/Gone.java").write_text("class Gone {}\n")
    commit(root, "base")
    (root / "core/src/main/java/Gone.java").unlink()
    (root / PATH).write_bytes(b"class Cart {\r\n  void put() {} // caf\xe9\r\n}\r\n")
    resource = root / "core/src/main/resources/my rates.properties"
    resource.parent.mkdir()
    resource.write_text("vat=20")
    change = read_change(root, "base")
    (_, _, evidence), _ = cases_in(cases)
    CaseWriter(cases).add("three", replace(evidence, sources=find_sources(root), change=change), [], {})
    *_, (_, case, kept) = cases_in(cases)
    assert len(change.files) == 3
    assert kept.change == change
    assert (case.tree / resource.relative_to(root)).read_text() == "vat=20"
    assert kept.sources.main == (PATH,)


def rewrite_info(file, rewritten):
    with np.load(file) as stored:
        arrays = dict(stored)
    info = json.dumps(rewritten(json.loads(arrays["info"].tobytes())))
    np.savez(file, **arrays | {"info": np.frombuffer(info.encode(), dtype=np.uint8)})
