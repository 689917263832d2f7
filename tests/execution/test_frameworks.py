"""Every framework under its own runner, on each JDK."""

import shlex
import shutil

import pytest

from fltool.domain.evidence import Level
from tests.execution.support import Seen, console, java, jdk, record, recordings

pytestmark = pytest.mark.slow

THREE = "till.three.ThreeTest::"
FOUR = "till.four.FourTest::"
FIVE = "till.five.FiveTest::"
NG = "till.ng.NgTest::"
FIVE_FAILURES = {
    f"{FIVE}dynamic[2]",
    f"{FIVE}initializerThrows",
    f"{FIVE}isZero(int)[1]",
    f"{FIVE}laterUseOfRates",
    f"{FIVE}overflows",
    f"{FIVE}steps",
    f"{FIVE}testThrows",
    "till.five.FiveConstructorTest::cannotBeBuilt",
    "till.five.FiveSetUpTest::",
    "till.five.FiveTest$Inside::nested",
    "till.five.FiveTimeoutTest::hangs",
}


@pytest.fixture(scope="module", params=[8, 17, 25])
def seen(request, compiled, tmp_path_factory):
    root = shutil.copytree(compiled, tmp_path_factory.mktemp("jdk") / compiled.name)
    four = [f"till.four.Four{name}Test" for name in ("", "Rows", "SetUp")]
    commands = [
        java(request.param, "junit.textui.TestRunner", "till.three.ThreeTest"),
        java(request.param, "org.junit.runner.JUnitCore", *four),
        console(request.param, "--select-package", "till.five"),
        java(request.param, "org.testng.TestNG", "-testclass", "till.ng.NgTest"),
        java(request.param, "org.testng.TestNG", "-testclass", "till.ng.NgSetUpTest"),
        java(request.param, "-version"),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(jdk(request.param) / "bin"), prepend=":")
        record(root, ["sh", "-c", "; ".join(shlex.join(["java", *command[1:]]) for command in commands)])
    assert len(recordings(root)) == 5
    return Seen.under(root)


def test_every_outcome_is_recorded_and_nothing_is_lost(seen):
    assert set(seen.failures) == FIVE_FAILURES | {
        f"{THREE}testThrows",
        f"{FOUR}testThrows",
        "till.four.FourRowsTest::isZero[same label]",
        "till.four.FourSetUpTest::",
        f"{NG}isZero[0]",
        f"{NG}testThrows",
        "till.ng.NgSetUpTest::jam",
    }
    five = ["aFirstUseOfRates", "testAdds", "isZero(int)[2]", "repeated[1]", "repeated[2]", "dynamic[1]"]
    assert seen.passed == {
        *(FIVE + name for name in (*five, "childJvmIsSilent", "classesAndResourcesLookTheSame")),
        "till.five.FiveTimeoutTest::runsBesideTheRunaway",
        f"{THREE}testAdds",
        f"{FOUR}testAdds",
        f"{FOUR}runsTestsItself",
        f"{NG}testAdds",
        f"{NG}isZero[1]",
    }
    assert seen.flaky == {f"{NG}passesWhenRetried"}
    assert (seen.evidence.level, seen.evidence.notes, seen.evidence.results.crashes) == (Level.RECORDED, (), ())


@pytest.mark.parametrize("owner", [THREE, FOUR, FIVE, NG])
def test_a_test_has_its_own_set_up_and_the_lines_before_an_exception(seen, owner):
    assert seen.run_by(f"{owner}testThrows") - {"open"} == {"prepare", "before-throw", "throws"}
    assert seen.run_by(f"{owner}testAdds") - {"open", "label"} == {"prepare", "add"}
    thrown = seen.failures[f"{owner}testThrows"].chain[0]
    assert thrown.type == "java.lang.ArrayIndexOutOfBoundsException"
    assert [frame.method for frame in thrown.frames[:2]] == ["third", "testThrows"]


def test_a_step_is_a_line_of_test_code(seen):
    # Steps 1 and 2 are the two lines of the method that prepares each test.
    assert seen.steps_of(f"{FIVE}steps") == [
        ("open", 0, 0),
        ("prepare", 1, 1),
        ("step-one", 3, 3),
        ("add", 3, 5),
        ("step-two", 4, 4),
        ("label", 4, 4),
        ("step-three", 5, 5),
    ]


def test_class_set_up_belongs_to_all_tests_of_the_class_and_to_no_other(seen):
    with_it = {test for test in seen.coverage.tests if "open" in seen.run_by(test)}
    assert with_it == {test for test in seen.coverage.tests if test.startswith(("till.five.FiveTest", NG))}


def test_a_static_initializer_belongs_to_the_users_of_its_class(seen):
    users = {test for test in seen.coverage.tests if "table" in seen.run_by(test)}
    assert users == {f"{FIVE}aFirstUseOfRates", f"{FIVE}laterUseOfRates"}
    assert ("table", 0, 0) in seen.steps_of(f"{FIVE}laterUseOfRates")
    assert ("broken-initializer", 3, 3) in seen.steps_of(f"{FIVE}initializerThrows")


def test_a_failure_in_set_up_has_coverage(seen):
    for test in ("till.four.FourSetUpTest::", "till.five.FiveSetUpTest::", "till.ng.NgSetUpTest::jam"):
        assert seen.run_by(test) == {"jam"}
    assert seen.run_by("till.five.FiveConstructorTest::cannotBeBuilt") == {"before-throw", "throws"}


def test_other_threads_count_until_their_test_times_out(seen):
    assert seen.run_by("till.five.FiveTimeoutTest::hangs") == {"spin"}
    assert seen.run_by("till.five.FiveTimeoutTest::runsBesideTheRunaway") == {"add"}


def test_tests_that_a_test_runs_are_part_of_it(seen):
    assert seen.run_by(f"{FOUR}runsTestsItself") == {"prepare", "inner"}


def test_an_overflow_inside_a_probe_is_blamed_on_the_code(seen):
    assert seen.failures[f"{FIVE}overflows"].chain[0].frames[0].method == "recurse"
