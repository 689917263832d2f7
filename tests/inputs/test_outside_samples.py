"""Reports from other projects. They come without sources, so stand-ins are written for the files that they name."""

import math
from xml.etree import ElementTree

import pytest

from fltool.domain.evidence import Level
from fltool.inputs.coverage.teamscale import read_teamscale
from fltool.inputs.gather import gather
from tests.inputs.projects import names, red_project, who_ran, write_class


@pytest.mark.parametrize(
    ("name", "failed", "flaky", "passed", "crashes"),
    [
        ("surefire-flaky", 0, 1, 0, 0),
        ("surefire-rerun", 1, 0, 0, 0),
        ("before-all-failure", 1, 0, 0, 0),
        ("suite-level-error", 1, 0, 0, 0),
        ("gradle-junit4", 2, 0, 4, 0),
        ("gradle-junit5-passing", 0, 0, 1, 0),
        ("failsafe-summary-fork-died", 0, 0, 0, 1),
    ],
)
def test_counts(shared, tmp_path, name, failed, flaky, passed, crashes):
    results = gather(tmp_path, results=[f"{shared}/samples/results/{name}.xml"]).results
    found = results.failures, results.flaky, results.passed, results.crashes
    assert list(map(len, found)) == [failed, flaky, passed, crashes]
    assert all(failure.chain[0].type and failure.chain[0].frames for failure in (*results.failures, *results.flaky))
    assert "/bin/" not in str(results.crashes)


def test_traces_in_the_output_are_not_the_failures(shared, tmp_path):
    report = shared / "samples/results/noisy-stderr.xml"
    failures = gather(tmp_path, results=[str(report)]).failures
    elements = [element for element in ElementTree.parse(report).iter() if element.tag in ("failure", "error")]
    assert sorted(failure.stack_trace for failure in failures) == sorted(element.text.strip() for element in elements)
    assert failures


@pytest.mark.parametrize("name", ["testng-data-provider", "testng-config-failure"])
def test_testng(shared, tmp_path, name):
    report = shared / f"samples/results/{name}.xml"
    results = gather(tmp_path, results=[str(report)]).results
    methods = [method.attrib for method in ElementTree.parse(report).iter("test-method")]
    assert len(results.failures) == sum(method["status"] == "FAIL" for method in methods)
    assert len(results.passed) == sum(method["status"] == "PASS" and "is-config" not in method for method in methods)


def lines_by_a_plain_reading(report):
    tree = ElementTree.parse(report)
    for package in tree.iter("package"):
        for file in package.iter("sourcefile"):
            for line in file.iter("line"):
                yield f"{package.get('name')}/{file.get('name')}", int(line.get("nr")), line.get("ci") != "0"
        for owner in package.iter("class"):
            for line in owner.iter("line"):
                yield owner.get("filename"), int(line.get("number")), line.get("hits") != "0"


@pytest.mark.parametrize(
    "name",
    [
        *("jacoco/one-module", "jacoco/aggregate-groups", "jacoco/aggregate-mixed", "jacoco/kotlin"),
        *("jacoco/many-sessions", "jacoco/one-line", "cobertura/windows-root"),
    ],
)
def test_merged_coverage(shared, tmp_path, name):
    report = shared / f"samples/{name}.xml"
    expected = {}
    for path, number, ran in lines_by_a_plain_reading(report):
        if path.endswith(".java"):
            expected.setdefault((f"src/main/java/{path}", number), set()).update(["*"] * ran)
    for path in {path for path, _ in expected}:
        write_class(tmp_path, path.removeprefix("src/main/java/").removesuffix(".java").replace("/", "."), lines=4000)
    evidence = gather(red_project(tmp_path), coverage=[str(report)])
    assert evidence.level is (Level.MERGED if expected else Level.RESULTS)
    assert (who_ran(evidence.coverage) if expected else {}) == expected


def test_line_ochiai_equals_gzoltars(shared, tmp_path):
    write_class(tmp_path, "org.gzoltar.examples.CharacterCounter", lines=99)
    write_class(tmp_path, "org.gzoltar.examples.CharacterCounterTest", lines=99, under="src/test/java")
    evidence = gather(tmp_path, coverage=[f"{shared}/samples/gzoltar"])
    failed = set(names(evidence.failures))
    ours = {
        line: len(tests & failed) / math.sqrt(len(failed) * len(tests)) if tests else 0.0
        for (_, line), tests in who_ran(evidence.coverage).items()
    }
    rows = (shared / "samples/gzoltar/ochiai.ranking.csv").read_text().splitlines()
    theirs = dict(row.rpartition(":")[2].split(";") for row in rows if "$CharacterCounter#" in row)
    assert ours == pytest.approx({int(line): float(score) for line, score in theirs.items()})
    assert (len(failed), len(evidence.results.passed), evidence.notes) == (4, 3, ())


def test_teamscale(shared):
    spectrum = read_teamscale(shared / "samples/teamscale/testwise.json")
    assert (len(spectrum.tests), spectrum.tests[0]) == (8, "org.conqat.lib.cqddl.CQDDLTest::testDirectObjectInsertion")
    assert list(spectrum.numbers[:4]) == [59, 69, 70, 73]
    assert str(next(iter(spectrum.files))) == "org/conqat/lib/commons/collections/PairList.java"


def test_teamscale_in_the_default_package(shared, tmp_path):
    write_class(tmp_path, "Calculator")
    report = (shared / "samples/teamscale/default-package.json").read_text()
    assert not gather(tmp_path, coverage=[f"{shared}/samples/teamscale/default-package.json"]).failures
    (tmp_path / "red.json").write_text(report.replace("PASSED", "FAILURE", 1))
    ran = {line: tests for (_, line), tests in who_ran(gather(tmp_path, coverage=["red.json"]).coverage).items()}
    minus, plus = "CalculatorTest::testMinus", "CalculatorTest::testSum"
    assert ran == {1: {minus, plus}, 4: {plus}, 8: {minus}}
