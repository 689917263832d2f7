import shutil
from random import Random

import pytest

from fltool.cli.main import main
from fltool.inputs.gather import gather
from fltool.lab.cases.writer import CaseWriter
from fltool.lab.seeding.campaign import Campaign, Settings
from fltool.lab.seeding.green_build import build_copy
from tests.cases.support import EXAMPLE, cases_in, contents, copy_example, fix_example, lines_by_test
from tests.execution.support import MAVEN, record

pytestmark = pytest.mark.slow

COUNTER = """\
public class Counter {
    public static int halvings(int number) {
        int steps = 0;
        while (number != 1) {
            number = number / 2;
            steps++;
        }
        return steps;
    }

    public static int twice(int number) {
        return number * 2;
    }
}
"""
COUNTER_TEST = """\
import static org.junit.Assert.assertEquals;
import static org.junit.Assume.assumeTrue;
import org.junit.Test;

@org.junit.FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)
public class CounterTest {
    static boolean hasHalved;
    @Test public void halves() { hasHalved = true; assertEquals(3, Counter.halvings(8)); }
    @Test public void halvesNothing() { assertEquals(0, Counter.halvings(1)); }
    @Test public void doubles() { assertEquals(6, Counter.twice(3)); }
    @Test public void doublesZero() { assertEquals(0, Counter.twice(0)); }
    @Test public void needsAnEarlierTest() { assertEquals(2, Counter.twice(1)); assumeTrue(hasHalved); }
    @Test public void isBroken() { assertEquals(1, Counter.twice(1)); }
}
"""


@pytest.fixture(scope="module")
def seeded(tmp_path_factory, maven):
    folder = tmp_path_factory.mktemp("seeded")
    root = copy_example(folder)
    fix_example(root)
    before = contents(root)
    assert main(["seed", "--root", str(root), "--output", str(folder / "cases"), "--count", "10", "--", "-q"]) == 0
    assert contents(root) == before
    return root, cases_in(folder / "cases")


def test_cases_can_store_the_outcomes_of_small_edits(tmp_path, maven):
    root = copy_example(tmp_path)
    fix_example(root)
    assert main(["seed", "--root", str(root), "--output", str(tmp_path / "cases"), "--count", "2", "--try-edits"]) == 0
    mended_at_the_fault = 0
    for entry, _, evidence in cases_in(tmp_path / "cases"):
        [fault] = entry["faults"]
        assert len(evidence.edits) > 10
        mended_at_the_fault += any(edit.mended and edit.path == fault["path"] for edit in evidence.edits)
    assert mended_at_the_fault


def test_each_case_has_one_fault_that_its_failing_tests_ran(seeded):
    root, cases = seeded
    assert len(cases) == 10
    assert {case.set for _, case, _ in cases} == {"seeded", "seeded-few"}
    clean = contents(root / "src")
    for entry, case, evidence in cases:
        [fault] = entry["faults"]
        [method] = fault["methods"]
        changed = [path for path, content in contents(case.tree / "src").items() if content != clean[path]]
        assert [f"src/{path.as_posix()}" for path in changed] == [fault["path"]]
        faulty = {(fault["path"], line) for line in range(method["start_line"], method["end_line"] + 1)}
        ran = lines_by_test(evidence.coverage)
        assert evidence.failures
        assert all(ran[failure.test] & faulty for failure in evidence.failures)


def test_a_case_equals_a_whole_recorded_build_of_its_tree(seeded, tmp_path):
    """The fault takes lines out, so the green run's lines had to move."""
    _, cases = seeded
    _, case, evidence = next(each for each in cases if each[1].set == "seeded" and each[1].faults.gaps)
    root = shutil.copytree(case.tree, tmp_path / "tree")
    shutil.copy(EXAMPLE / "pom.xml", root)
    record(root, [*MAVEN, "-Djacoco.skip", "test"])
    built = gather(root)
    assert [(each.test, each.chain[0].message) for each in evidence.failures] == [
        (each.test, each.chain[0].message) for each in built.failures
    ]
    assert lines_by_test(evidence.coverage) == lines_by_test(built.coverage)
    assert steps_by_name(evidence.coverage) == steps_by_name(built.coverage)


def steps_by_name(coverage):
    """Lines of the set-up, at step 0, are in the order in which their classes happened to load."""
    rows = [(coverage.tests[test], coverage.files[file], *rest) for test, file, *rest in coverage.steps.tolist()]
    return {row for row in rows if not row[3]}, [row for row in rows if row[3]]


@pytest.fixture(scope="module")
def counter(tmp_path_factory, maven):
    """A JUnit 4 project, built, with a loop that some faults never leave."""
    root = tmp_path_factory.mktemp("counter")
    pom = (EXAMPLE / "pom.xml").read_text()
    start, end = pom.index("<dependency>"), pom.rindex("</dependency>")
    junit = "<dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version>"
    (root / "pom.xml").write_text(pom[:start] + junit + pom[end:])
    for path, text in (("main/java/Counter", COUNTER), ("test/java/CounterTest", COUNTER_TEST)):
        (root / "src" / path).parent.mkdir(parents=True)
        (root / f"src/{path}.java").write_text(text)
    return build_copy(root, tmp_path_factory.mktemp("scratch"), [], leave_out=root / "cases", show=print)


def campaign_of(build, output, *texts):
    """Tries only the faults that put these texts into the source, in this order."""
    campaign = Campaign(build, CaseWriter(output), Settings("counter", count=9, seed=0, timeout=0.4))
    every = list(campaign.faults.draw(campaign.suite.covered_lines(), Random(0)))
    campaign.faults.draw = lambda *_: [next(fault for fault in every if text in fault.edited) for text in texts]
    return campaign


def test_hangs_and_unreliable_tests_give_no_case_and_seeding_goes_on(counter, tmp_path):
    """The test that is skipped when alone has not passed without the fault."""
    campaign = campaign_of(counter, tmp_path, b"steps = 1", b"number / 1", b"number * 1", b"number * 3")
    campaign.run(lambda: None)
    assert campaign.rejected == {"hung or ended the JVM": 1, "failed tests that also fail without them": 1}
    assert campaign.suite.failing_before == ["CounterTest::isBroken"]
    [(_, _, before_hang), (_, _, after_hang)] = cases_in(tmp_path)
    assert [each.test for each in before_hang.failures] == ["CounterTest::halves", "CounterTest::halvesNothing"]
    assert [each.test for each in after_hang.failures] == ["CounterTest::doubles"]
    assert after_hang.results.passed == tuple(f"CounterTest::{n}" for n in ("doublesZero", "halves", "halvesNothing"))
    again = campaign_of(counter, tmp_path, b"steps = 1")
    again.run(lambda: None)
    assert len(cases_in(tmp_path)) == 2


def test_junit_4_tests_that_surefire_ran_with_its_own_engine_give_cases(counter, tmp_path):
    campaign = campaign_of(counter, tmp_path, b"steps = 1")
    assert all(each.unique_id.startswith("[engine:junit-vintage]") for each in campaign.suite.results.invocations)
    campaign.run(lambda: None)
    assert (campaign.written, campaign.rejected) == (1, {})


def test_tests_that_miss_the_fault_are_thinned_like_those_that_reach_it(counter, tmp_path):
    campaign = campaign_of(counter, tmp_path, b"steps = 1")
    [fault] = campaign.faults.draw()
    whole, thinned = (campaign.suite.sample(fault, most, Random(0)) for most in (2, 1))
    assert (len(whole.covering), len(whole.other_columns)) == (2, 3)
    assert (len(thinned.covering), len(thinned.other_columns)) == (1, 2)


def test_a_folder_without_a_maven_build_is_refused(tmp_path, capsys):
    assert main(["seed", "--root", str(tmp_path / "none"), "--output", str(tmp_path / "cases")]) == 2
    assert "no pom.xml" in capsys.readouterr().err
