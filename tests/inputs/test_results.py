import random

import pytest

from fltool.errors import FltoolError
from fltool.inputs.gather import gather
from tests.inputs.projects import SAMPLES, TRACE, case, copy_of, names, red_project, set_age, suite, the_note, write

REPORTS = "target/surefire-reports"
DAY = 86400


@pytest.fixture(autouse=True)
def elsewhere(tmp_path_factory, monkeypatch):
    """A relative path is tried in the working folder before the root."""
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))


def results_of(root, text):
    return gather(root, results=[str(write(root, "report.xml", text))]).results


def test_no_report_is_not_a_green_build(tmp_path):
    assert gather(tmp_path).results is None


@pytest.mark.parametrize(
    "folder", [REPORTS, "it/target/failsafe-reports", "a/b/build/test-results/integrationTest", "test-reports", "build"]
)
def test_reports_are_found_by_convention(tmp_path, folder):
    write(tmp_path, f"{folder}/TEST-a.CartTest.xml", suite(case("adds()", TRACE)))
    for fixtures in ("src/test/resources", "target/test-classes/surefire-reports", "docs"):
        write(tmp_path, f"{fixtures}/TEST-a.Fixture.xml", suite(case("other", TRACE)))
    assert names(gather(tmp_path).failures) == ["a.CartTest::adds"]


@pytest.mark.parametrize("pattern", ["odd [1] place", "odd [1] place/x.txt", "**/x.*", "*/*.txt"])
def test_reports_are_named_by_file_folder_or_glob_and_known_by_content(tmp_path, pattern):
    write(tmp_path, "odd [1] place/x.txt", suite(case("adds", "a.Oops")))
    write(tmp_path, "odd [1] place/log.txt", "not a report")
    evidence = gather(tmp_path, results=[pattern])
    assert (names(evidence.failures), evidence.notes) == (["a.CartTest::adds"], ())


def test_a_named_folder_is_searched_whatever_its_subfolders_are_called(tmp_path):
    write(tmp_path, "shards/html/TEST-a.xml", suite(case("adds", TRACE)))
    assert names(gather(tmp_path, results=["shards"]).failures) == ["a.CartTest::adds"]


def test_a_test_in_two_folders_counts_once_and_a_failure_wins(tmp_path):
    write(red_project(tmp_path), "build/test-results/test/TEST-a.CartTest.xml", suite(case("adds"), case("isEmpty()")))
    results = gather(tmp_path).results
    assert (names(results.failures), results.passed) == (["a.CartTest::adds"], ("a.CartTest::isEmpty",))


def test_the_order_of_files_does_not_matter(tmp_path):
    chance = random.Random(0)
    for number in range(8):
        cases = [case(f"t{chance.randrange(9)}", chance.choice([None, f"a.Oops: {number}"])) for _ in range(5)]
        write(tmp_path, f"{number}.xml", suite(*cases))
    files = sorted(tmp_path.iterdir())
    expected = gather(tmp_path, results=[str(tmp_path)]).results
    for attempt in range(5):
        chance.shuffle(files)
        copies = [str(write(tmp_path, f"{attempt}/{at}.xml", file.read_bytes())) for at, file in enumerate(files)]
        assert gather(tmp_path, results=copies).results == expected


def test_a_pass_after_a_failure_is_a_retry_only_under_gradle(tmp_path):
    tries = case("adds", TRACE), case("adds")
    assert names(results_of(tmp_path, suite("<properties/>", *tries)).flaky) == ["a.CartTest::adds"]
    under_maven = suite('<properties><property name="a" value="b"/></properties>', *tries)
    assert names(results_of(tmp_path, under_maven).failures) == ["a.CartTest::adds"]
    assert names(results_of(tmp_path, suite(*reversed(tries))).failures) == ["a.CartTest::adds"]


def test_a_failure_without_a_trace_has_its_type_and_message(tmp_path):
    report = suite('<testcase name="adds"><error type="a.Oops" message="no"/></testcase>', attributes='name="a.T"')
    [failure] = results_of(tmp_path, report).failures
    assert (failure.test, failure.chain[0].type, failure.chain[0].message) == ("a.T::adds", "a.Oops", "no")


@pytest.mark.parametrize("escape", ["\x1b", "&#27;", "&#x1b;", "&amp;#27;", "&amp;amp#27;"])
def test_colour_codes_and_control_characters_are_dropped(tmp_path, escape):
    report = suite(case("adds", "a.Oops: ESC[31mredESC[0m\0and\uffffso on")).replace("ESC", escape)
    assert results_of(tmp_path, report).failures[0].chain[0].message == "red and so on"


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO-8859-1", "windows-1252", "UTF-16", "GB18030"])
def test_the_stated_encoding_is_used(tmp_path, encoding):
    report = suite(case("zählt", TRACE)).replace("UTF-8", encoding).encode(encoding)
    assert names(results_of(tmp_path, report).failures) == ["a.CartTest::zählt"]


@pytest.mark.parametrize("damage", ["", "\0" * 50, "<testsuite><testcase", "Access denied"])
def test_a_damaged_file_is_skipped_among_many_and_an_error_when_named(tmp_path, damage):
    damaged = write(red_project(tmp_path), f"{REPORTS}/TEST-a.Other.xml", damage)
    for named in ([], [REPORTS], [f"{REPORTS}/*.xml"]):
        evidence = gather(tmp_path, results=named)
        assert names(evidence.failures) == ["a.CartTest::adds"]
        assert the_note(evidence, "skipped").startswith(f"{REPORTS}/TEST-a.Other.xml: ")
    with pytest.raises(FltoolError, match=r"TEST-a\.Other\.xml"):
        gather(tmp_path, results=[REPORTS, str(damaged)])


@pytest.mark.parametrize(
    ("option", "path", "problem"),
    [
        ("results", "missing.xml", "no such file"),
        ("results", "x" * 5000, "no such file"),
        ("coverage", "**/jacoco.xml", "no such file"),
        ("results", "src", "holds no test results"),
        ("results", "/dev/null", "not a plain file"),
        ("coverage", f"{REPORTS}/TEST-a.CartTest.xml", "Give it with --results"),
        ("coverage", "reports.zip", "unpacked"),
    ],
)
def test_a_wrong_path_is_an_error(tmp_path, option, path, problem):
    write(red_project(tmp_path), "reports.zip", b"PK\3\4")
    with pytest.raises(FltoolError, match=problem):
        gather(tmp_path, **{option: [path]})


def green_project(root):
    write(red_project(root), f"{REPORTS}/TEST-a.CartTest.xml", suite(case("adds")))
    return root


@pytest.mark.parametrize(
    ("path", "content"),
    [
        (f"{REPORTS}/TEST-a.Other.xml", "<testsuite><testcase"),
        (f"{REPORTS}/TEST-a.Other.xml", '<testsuite failures="1"/>'),
        (f"{REPORTS}/2026-01-01-jvmRun1.dumpstream", "# A fatal error has been detected by the Java Runtime"),
        ("hs_err_pid7.log", "#"),
        ("target/jacoco.exec", ""),
        ("build/test-results/test/binary/output.bin", ""),
        ("build/test-results/test/binary/results-generic.bin", "Executor 2' finished with non-zero exit value 3"),
        ("target/failsafe-reports/failsafe-summary.xml", '<failsafe-summary timeout="true"/>'),
        ("target/failsafe-reports/failsafe-summary.xml", "<failsafe-summary><errors>1</errors></failsafe-summary>"),
    ],
)
def test_a_dead_fork_or_a_missing_report_is_never_green(tmp_path, path, content):
    assert gather(green_project(tmp_path)).results.crashes == ()
    write(tmp_path, path, content)
    [crash] = gather(tmp_path).results.crashes
    assert crash.startswith(f"{path}: ")


def test_harmless_and_old_dumps_leave_a_build_green(tmp_path):
    write(green_project(tmp_path), f"{REPORTS}/a.dumpstream", "Corrupted channel by directly writing to native stream")
    write(tmp_path, "hs_err_pid7.log", age=DAY)
    write(tmp_path, "target/failsafe-reports/failsafe-summary.xml", '<failsafe-summary result="254"/>')
    assert gather(tmp_path).results.crashes == ()


def surefire(settings):
    return f"<plugin><artifactId>maven-surefire-plugin</artifactId>{settings}</plugin>"


def test_a_run_in_which_everything_was_skipped_is_not_green(tmp_path):
    assert "no test ran" in results_of(tmp_path, suite('<testcase name="a"><skipped/></testcase>')).crashes[0]


@pytest.mark.parametrize(
    ("path", "content", "is_missed"),
    [
        ("pom.xml", surefire("<version>3</version>"), True),
        ("pom.xml", surefire("<excludes><exclude>**/*Slow*</exclude></excludes>"), True),
        ("pom.xml", surefire("<excludes><exclude>**/Exit*.java</exclude></excludes>"), False),
        ("pom.xml", surefire("<!-- <excludes><exclude>a.ExitTest</exclude></excludes> -->"), True),
        ("pom.xml", surefire("<excludes><exclude>a.ExitTest</exclude></excludes>"), False),
        ("pom.xml", surefire("<excludes><exclude>${slow}</exclude></excludes>"), False),
        ("pom.xml", surefire("<includes><include>**/*Test.java</include></includes>"), True),
        ("pom.xml", surefire("<includes><include>**/Cart*</include></includes>"), False),
        ("pom.xml", surefire("<excludedGroups>slow</excludedGroups>"), True),
        ("pom.xml", surefire("<groups>quick</groups>"), False),
        ("src/test/java/a/ExitTest.java", "class ExitTest { @org.junit.Test public void exits() {} }", True),
        ("src/test/java/a/ExitTest.java", "class ExitTest { /* @Test */ void exits() {} }", False),
        (f"{REPORTS}/TEST-a.B.xml", suite('<properties><property name="test" value="B"/></properties>'), False),
        (f"{REPORTS}/TEST-a.B.xml", suite(case("b", owner="a.ExitTest$Nested")), False),
        ("src/test/java/a/ExitTest.java", "abstract class ExitTest {\n@Test void exits() {} }", False),
    ],
)
def test_a_compiled_test_without_a_report_is_missed_unless_left_out_on_purpose(tmp_path, path, content, is_missed):
    write(green_project(tmp_path), "src/test/java/a/ExitTest.java", "class ExitTest {\n@Test void exits() {} }")
    write(tmp_path, "target/test-classes/a/ExitTest.class")
    write(tmp_path, path, content)
    for named in ([], [REPORTS]):
        crashes = gather(tmp_path, results=named).results.crashes
        assert any("no report for a.ExitTest" in crash for crash in crashes) == is_missed


@pytest.mark.parametrize(
    ("folder", "report_age", "source_age", "is_skipped"),
    [
        (REPORTS, DAY, 0, True),
        (REPORTS, 60, 30, True),
        (REPORTS, 60, 90, False),
        ("other/target/surefire-reports", DAY, 0, True),
        ("other/target/surefire-reports", 7200, 30, False),
    ],
)
def test_a_failure_of_an_earlier_run_is_named_and_skipped(tmp_path, folder, report_age, source_age, is_skipped):
    set_age(green_project(tmp_path) / "src", source_age)
    write(tmp_path, f"{folder}/TEST-a.Old.xml", suite(case("old", "a.Oops", owner="a.Old")), age=report_age)
    evidence = gather(tmp_path)
    assert bool(evidence.failures) != is_skipped
    assert any("TEST-a.Old.xml: skipped, as left from an earlier run" in n for n in evidence.notes) == is_skipped


def test_an_old_failure_that_no_edit_follows_is_named_and_kept(tmp_path):
    set_age(red_project(tmp_path), DAY)
    write(tmp_path, f"{REPORTS}/TEST-a.New.xml", suite(case("new", owner="a.New")))
    evidence = gather(tmp_path)
    assert names(evidence.failures) == ["a.CartTest::adds"]
    the_note(evidence, "TEST-a.CartTest.xml: older than the other reports")


def test_a_failure_that_was_fixed_since_is_skipped_in_any_folder(tmp_path):
    set_age(green_project(tmp_path) / "src", 30)
    write(tmp_path, "reports/TEST-a.CartTest.xml", suite(case("adds", TRACE)), age=60)
    assert gather(tmp_path).failures == ()


def test_an_edit_during_a_long_test_does_not_end_the_run(tmp_path):
    set_age(red_project(tmp_path), 5000)
    set_age(tmp_path / "src", 30)
    write(tmp_path, f"{REPORTS}/TEST-a.Slow.xml", suite(case("waits", owner="a.Slow"), attributes='time="4,999.5"'))
    evidence = gather(tmp_path)
    assert (names(evidence.failures), evidence.notes) == (["a.CartTest::adds"], ())


def test_old_passes_of_a_task_that_was_up_to_date_still_count(tmp_path):
    write(red_project(tmp_path), "lib/build/test-results/test/TEST-b.T.xml", suite(case("b", owner="b.T")), age=DAY)
    evidence = gather(tmp_path)
    assert "b.T::b" in evidence.results.passed
    assert evidence.notes == ()


def test_results_older_than_the_code_on_their_stacks_are_doubted(tmp_path):
    set_age(red_project(tmp_path) / "target", 600)
    the_note(gather(tmp_path), "TEST-a.CartTest.xml: older than src/main/java/a/Cart.java")
    write(tmp_path, "src/main/java/a/Cart.java", "package a; class Cart {}")
    the_note(gather(tmp_path), "TEST-a.CartTest.xml: from another revision", "a/Cart.java")


def test_green_results_older_than_any_source_are_doubted(tmp_path):
    set_age(green_project(tmp_path), 600)
    assert gather(tmp_path).notes == ()
    write(tmp_path, "src/main/java/a/Broken.java", "class {")
    the_note(gather(tmp_path), "TEST-a.CartTest.xml: older than src/main/java/a/Broken.java")


def test_results_of_another_project_are_named(tmp_path):
    write(tmp_path, "TEST-a.CartTest.xml", suite(case("adds", TRACE)))
    the_note(gather(tmp_path), "TEST-a.CartTest.xml: the sources of the failed a.CartTest cannot be found")


def test_gradle_display_names_retries_and_groovy(tmp_path):
    evidence = gather(copy_of(SAMPLES / "gradle", tmp_path))
    assert names(evidence.failures) == [
        "shop.CartTest$Empty::hasNoAverage[has no average]",
        'shop.CartTest::addsUp[adds up its "prices" (in cents)]',
        "shop.CartTest::costsItsOnlyPrice[2] 7",
        "shop.CartTest::printsInTime",
    ]
    assert names(evidence.results.flaky) == ["shop.CartTest::flickers[works at the second try]"]
    both_assertions = evidence.failures[1]
    assert "app//shop.CartTest" in both_assertions.stack_trace
    assert len(both_assertions.chain) == 3
    assert all(("shop.CartTest", "addsUp", "CartTest.java", 22) in thrown.frames for thrown in both_assertions.chain)
    assert evidence.coverage.files == evidence.sources.main == ("cart/src/main/java/shop/Cart.java",)
    assert evidence.notes == (the_note(evidence, "Receipt.groovy"),)


@pytest.mark.parametrize("reports", ["", "testng-results.xml", "TEST-dates.YearsTest.xml", "junitreports"])
def test_testng_rows_count_once_in_each_of_its_three_reports_and_in_all_together(tmp_path, reports):
    results = gather(copy_of(SAMPLES / "testng", tmp_path), results=[f"reports/surefire-reports/{reports}"]).results
    assert (len(results.failures), len(results.passed) + len(results.flaky)) == (2, 3)
    if reports in ("", "testng-results.xml"):
        assert names(results.failures)[0] == "dates.YearsTest::knowsLeapYears[1900, false]"
        assert names(results.flaky) == ["dates.YearsTest::flickers"]


def test_ant_with_a_dead_fork_and_no_line_numbers(tmp_path):
    evidence = gather(copy_of(SAMPLES / "ant", tmp_path))
    [failure], [crash] = evidence.failures, evidence.results.crashes
    assert failure.chain[0].frames[0] == ("text.Words", "last", "", 0)
    assert evidence.results.passed == ("text.WordsTest::refusesNull",)
    assert "died in text.ExitTest::exits" in crash
    the_note(evidence, "source/text/Words.java", "without debug information")


def test_invocations_are_in_the_order_run_and_twins_carry_their_modules(tmp_path):
    for module, age in (("web", 2), ("core", 1)):
        write(tmp_path, f"{module}/pom.xml")
        write(tmp_path, f"{module}/{REPORTS}/TEST-a.CartTest.xml", suite(case("z()", TRACE), case(module)), age=age)
    results = gather(tmp_path).results
    assert names(results.failures) == ["a.CartTest::z[in core]", "a.CartTest::z[in web]"]
    assert [run[:4] for run in results.invocations] == [
        ("a.CartTest::z[in web]", "web", "a.CartTest", "z()"),
        ("a.CartTest::web", "web", "a.CartTest", "web"),
        ("a.CartTest::z[in core]", "core", "a.CartTest", "z()"),
        ("a.CartTest::core", "core", "a.CartTest", "core"),
    ]
