import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from fltool.domain.evidence import Level, Sources
from fltool.errors import FltoolError
from fltool.inputs.coverage.matrix import CoverageBuilder
from fltool.inputs.gather import gather
from tests.inputs import projects
from tests.inputs.projects import jacoco, names, red_project, set_age, the_note, who_ran, write, write_class

CART = "src/main/java/a/Cart.java"
XML = "target/site/jacoco/jacoco.xml"
CART_COVERAGE = jacoco({"a/Cart.java": {2: True, 3: False}})
MERGED = {(CART, 2): {"*"}, (CART, 3): set()}
GZOLTAR = {
    "matrix.txt": "1 1 0 -\n1 0 0 +\n",
    "spectra.csv": "name\na$Cart#run():2\na$Cart$Line#sum(int,int):3\na$Cart#run():4\n",
    "tests.csv": "name,outcome,runtime,stacktrace\na.CartTest#adds,FAIL,5,a.Oops: 1,2 at a.Cart.run(Cart.java:3)\n"
    "a.CartTest#sums[1,2],PASS,5,\n",
}


def teamscale(*entries):
    tests = [
        {"uniformPath": name, "result": result, "paths": [{"path": "a", "files": [file]}]}
        for name, result, lines in entries
        for file in [{"fileName": "Cart.java", "coveredLines": lines}]
    ]
    return json.dumps({"tests": tests})


def write_gzoltar(root, **changed):
    write_class(root, "a.Cart")
    for name, text in GZOLTAR.items():
        write(root, f"target/site/gzoltar/sfl/txt/{name}", changed.get(name.partition(".")[0], text))


def test_the_matrix_holds_what_was_added_in_whatever_order():
    for seed in range(30):
        chance = random.Random(seed)
        lines = [(path, number) for path in ("A", "B", "T") for number in chance.sample(range(1, 60), 12)]
        runs = [(f"t{chance.randrange(20)}", chance.sample(lines, 5)) for _ in range(25)]
        built = []
        for _ in range(2):
            chance.shuffle(runs)
            builder = CoverageBuilder(Sources(Path(), ("A", "B"), ("T",)))
            for test, ran in runs:
                builder.add_run(test, [builder.add_lines(path, [number, number])[1] for path, number in ran])
            built.append(builder.build(Level.PER_TEST))
        seen = {line for _, ran in runs for line in ran if line[0] != "T"}
        assert who_ran(built[0]) == {line: {test for test, ran in runs if line in ran} for line in seen}
        assert np.array_equal(built[0].lines, built[1].lines)
        assert len(np.unique(built[0].patterns, axis=0)) == len(built[0].patterns)


@pytest.mark.parametrize("path", [XML, "jacoco.xml", "build/reports/jacoco/test/jacocoTestReport.xml"])
def test_jacoco_is_found_by_convention(tmp_path, path):
    write(red_project(tmp_path), path, CART_COVERAGE)
    evidence = gather(tmp_path)
    assert (evidence.level, who_ran(evidence.coverage), evidence.notes) == (Level.MERGED, MERGED, ())


def test_several_reports_add_up_and_groups_tell_modules_apart(tmp_path):
    red_project(tmp_path)
    for module in ("api", "web"):
        write_class(tmp_path, "b.Util", under=f"{module}/src/main/java")
    write(tmp_path, "all/1.xml", jacoco({"b/Util.java": {2: True, 3: False, 4: False}}, group="web"))
    write(tmp_path, "web/2.xml", jacoco({"b/Util.java": {2: False, 3: True}}))
    ran = who_ran(gather(tmp_path, coverage=[f"{tmp_path}/*/?.xml"]).coverage)
    assert ran == {("web/src/main/java/b/Util.java", n): tests for n, tests in [(2, {"*"}), (3, {"*"}), (4, set())]}


def test_cobertura_with_windows_paths(tmp_path):
    lines = '<lines><line number="2" hits="36"/><line number="3" hits="0"/></lines>'
    report = rf'<coverage><class name="a.Cart$1" filename="C:\my app\a\Cart.java">{lines}{lines}</class></coverage>'
    write(red_project(tmp_path), "target/site/cobertura/coverage.xml", report)
    assert who_ran(gather(tmp_path).coverage) == MERGED


@pytest.mark.parametrize("named", [[], ["target"], *([f"target/site/gzoltar/sfl/txt/{name}"] for name in GZOLTAR)])
def test_gzoltar_brings_its_own_results(tmp_path, named):
    write_gzoltar(tmp_path)
    evidence = gather(tmp_path, coverage=named)
    adds, sums = "a.CartTest::adds", "a.CartTest::sums[1,2]"
    assert who_ran(evidence.coverage) == {(CART, 2): {adds, sums}, (CART, 3): {adds}, (CART, 4): set()}
    assert (evidence.level, names(evidence.failures), evidence.results.passed) == (Level.PER_TEST, [adds], (sums,))
    assert evidence.failures[0].chain[0].frames == (("a.Cart", "run", "Cart.java", 3),)


@pytest.mark.parametrize("matrix", ["1 1 0 -\n", "1 1 0 -\n1 0 +\n", "1 1 0 +\n1 0 0 +\n", "1 1 0 -\n1 0 0 +\n" * 2])
def test_a_gzoltar_matrix_of_another_run_is_refused(tmp_path, matrix):
    write_gzoltar(tmp_path, matrix=matrix)
    with pytest.raises(FltoolError, match=r"matrix\.txt: row"):
        gather(tmp_path, coverage=["target/site/gzoltar/sfl/txt/matrix.txt"])


def test_teamscale_beats_merged_coverage_and_takes_traces_from_the_results(tmp_path):
    write(red_project(tmp_path), XML, CART_COVERAGE)
    row = (
        "[engine:junit-jupiter]/[class:a.CartTest]/[test-template:sums(java.lang.String)]/[test-template-invocation:#2]"
    )
    entries = ("a/CartTest/adds()", "FAILURE", "2,4-5"), (row, "PASSED", "5"), ("a/CartTest/off()", "SKIPPED", "")
    write(tmp_path, "target/tia/reports/testwise-coverage-1.json", teamscale(*entries))
    evidence = gather(tmp_path)
    adds, sums = "a.CartTest::adds", "a.CartTest::sums(String)[2]"
    assert who_ran(evidence.coverage) == {(CART, 2): {adds}, (CART, 4): {adds}, (CART, 5): {adds, sums}}
    assert evidence.failures[0].stack_trace == projects.TRACE


def test_per_test_coverage_without_the_failed_test_counts_as_merged(tmp_path):
    write(red_project(tmp_path), "other.json", teamscale(("b/OtherTest/runs()", "PASSED", "2")))
    evidence = gather(tmp_path, coverage=["other.json"])
    assert (evidence.level, names(evidence.failures)) == (Level.MERGED, ["a.CartTest::adds"])
    the_note(evidence, "other.json", "none of the failed tests")


def test_coverage_of_an_earlier_green_run_never_hides_a_failure(tmp_path):
    write(red_project(tmp_path), "old.json", teamscale(("a/CartTest/adds()", "PASSED", "2")), age=3600)
    evidence = gather(tmp_path, coverage=["old.json"])
    assert (evidence.level, names(evidence.failures)) == (Level.PER_TEST, ["a.CartTest::adds"])
    the_note(evidence, "old.json", "earlier run")


def test_coverage_is_old_by_the_results_of_its_module_and_skipped_after_an_edit(tmp_path):
    write(red_project(tmp_path), XML, CART_COVERAGE, age=600)
    evidence = gather(tmp_path)
    assert evidence.coverage is None
    the_note(evidence, f"{XML}: skipped, as left from an earlier run")
    set_age(tmp_path / "src", 900)
    evidence = gather(tmp_path)
    assert who_ran(evidence.coverage) == MERGED
    the_note(evidence, f"{XML}: older than the other reports")
    set_age(tmp_path, 600)
    write(tmp_path, "web/target/surefire-reports/TEST-b.T.xml", projects.suite(projects.case("b", owner="b.T")))
    evidence = gather(tmp_path)
    assert (who_ran(evidence.coverage), evidence.notes) == (MERGED, ())


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        (jacoco({"z/Other.java": {2: True}}), "another project"),
        (jacoco({"a/Cart.java": {2: True, 300: False}}), f"another revision: its lines do not fit {CART}"),
        (jacoco({"a/Cart.java": {2: False}}), "no production line as run"),
        (jacoco({"a/Cart.kt": {2: True}}), "no Java source"),
        ('<report><package name="a"><class name="a/Cart"><method/></class></package></report>', "debug information"),
    ],
)
def test_coverage_that_does_not_fit_is_named_and_not_used(tmp_path, report, cause):
    write(red_project(tmp_path), XML, report)
    evidence = gather(tmp_path, coverage=[XML])
    assert evidence.level is Level.RESULTS
    assert evidence.notes == (the_note(evidence, f"{XML}: ", cause),)


def test_a_line_added_since_the_coverage_is_noticed(tmp_path):
    root = projects.copy_of(projects.EXAMPLE, tmp_path)
    write(root, projects.TERM, "// Licence\n" + (root / projects.TERM).read_text())
    the_note(gather(root), "reports/jacoco.xml", "another revision", projects.TERM)


def test_missing_sources_are_named_but_generated_ones_are_not(tmp_path):
    files = {f"a/{name}": {2: True} for name in ("Cart.java", "Lost.java", "Made.java", "Other.kt")}
    write(red_project(tmp_path), XML, jacoco(files))
    write_class(tmp_path, "a.Made", under="target/generated-sources/annotations")
    evidence = gather(tmp_path)
    assert evidence.coverage.files == (CART,)
    the_note(evidence, f"{XML}: the sources of a/Lost.java cannot be found")


def test_damaged_coverage_is_an_error_only_when_named(tmp_path):
    write(red_project(tmp_path), XML, CART_COVERAGE[:-20])
    the_note(gather(tmp_path), XML, "cut short")
    with pytest.raises(FltoolError, match="cut short"):
        gather(tmp_path, coverage=[XML])


def test_lombok_spring_and_java_21(tmp_path):
    evidence = gather(projects.copy_of(projects.SAMPLES / "spring", tmp_path))
    ran, frames = who_ran(evidence.coverage), evidence.failures[0].chain[0].frames
    assert evidence.notes == ()
    assert ran["src/main/java/parcels/Postage.java", 15] == {"*"}
    assert frames[0] == ("parcels.Postage", "surcharge", "Postage.java", 17)
    assert ("parcels.Postage$$SpringCGLIB$$0", "cents", "", 0) in frames


def test_a_green_build_reads_no_coverage_and_loads_no_numpy(tmp_path):
    write(tmp_path, "target/surefire-reports/TEST-a.xml", projects.suite(projects.case("adds")))
    write(tmp_path, XML, CART_COVERAGE[:-20])
    script = (
        "import pathlib, sys; from fltool.inputs.gather import gather;"
        "print(gather(pathlib.Path(sys.argv[1])).notes, 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True) == "() False\n"


def test_damaged_coverage_that_was_named_is_an_error_on_a_green_build_too(tmp_path):
    write(tmp_path, "target/surefire-reports/TEST-a.xml", projects.suite(projects.case("adds")))
    assert not gather(tmp_path, [str(write(tmp_path, XML, CART_COVERAGE))]).failures
    with pytest.raises(FltoolError, match="damaged or cut short"):
        gather(tmp_path, [str(write(tmp_path, XML, CART_COVERAGE[:-20]))])
