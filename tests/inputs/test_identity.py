"""One identity for a test, from what Surefire and Gradle really wrote for the `till` sample."""

import pytest

from fltool.inputs.gather import gather
from fltool.inputs.results.joining import overlay, same_tests
from tests.inputs.projects import SAMPLES, TRACE, case, copy_of, names, suite, write, write_class

GRADLE = "build/test-results/test"
ROW_TRACE = "a.Oops\n\tat a.RowTest.{}(RowTest.java:2)"


@pytest.fixture(scope="module")
def till(tmp_path_factory):
    root = copy_of(SAMPLES / "till", tmp_path_factory.mktemp("till"))
    return [gather(root, results=[str(root / folder)]).results for folder in ("reports", "by-gradle")]


def test_both_tools_count_alike(till):
    assert [(len(one.failures), len(one.flaky), len(one.passed), len(one.invocations)) for one in till] == [
        (23, 0, 7, 30)
    ] * 2


def test_surefires_names_lead_to_the_class_that_ran(till):
    failed, passed = set(names(till[0].failures)), set(till[0].passed)
    assert failed >= {
        "till.NamesTest::tenth",
        "till.NamesTest$Plain::half",
        "till.RulesTest::quiet",
        "till.SaleTest$Discounts::neverRaise",
        "till.FeaturesTest::A discount",
        "till.FeaturesTest::A discount[#3]",
    }
    assert passed >= {"till.NoSaleTest$Discounts::neverRaise", "till.FeaturesTest::A discount[#2]"}


def test_two_accounts_of_one_run_join_without_doubles(till):
    for first, second in (till, reversed(till)):
        assert overlay(first, second) == first
        paired = same_tests(first, second)
        assert sorted(paired[test] for test in names(second.failures)) == names(first.failures)


@pytest.mark.parametrize(
    ("methods", "rows", "failed", "flaky"),
    [
        ("a", ["", "a", "", ""], [], ["a.RowTest::a[2] 7"]),
        ("a", ["", "a", "", "a"], ["a.RowTest::a[2] 7"], []),
        ("ab", ["", "a", "", ""], ["a.RowTest::a[2] 7"], []),
        ("ab", ["", "a", "", "", "", ""], [], ["a.RowTest::a[2] 7"]),
        ("ab", ["", "a", "", "", "", "a"], ["a.RowTest::a[2] 7"], []),
        ("ab", ["", "a", "", "b", "", "a", "", ""], ["a.RowTest::a[2] 7"], ["a.RowTest::b[2] 7"]),
    ],
)
def test_a_gradle_row_is_flaky_only_if_the_pass_cannot_be_another_methods(tmp_path, methods, rows, failed, flaky):
    """`rows` has, for each row in the report, the method in which it failed."""
    declared = "".join(f"@ParameterizedTest void {method}(int n) {{}} " for method in methods)
    write(tmp_path, "src/test/java/a/RowTest.java", f"package a;\nclass RowTest {{ {declared}}}")
    cases = [
        case(("[1] 1", "[2] 7")[at % 2], ROW_TRACE.format(method) if method else None, owner="a.RowTest")
        for at, method in enumerate(rows)
    ]
    write(tmp_path, f"{GRADLE}/TEST-a.RowTest.xml", suite("<properties/>", *cases, attributes='name="a.RowTest"'))
    results = gather(tmp_path).results
    assert (names(results.failures), names(results.flaky)) == (failed, flaky)


def test_downloaded_copies_of_one_report_are_not_twins(tmp_path):
    write_class(tmp_path, "a.CartTest", under="core/src/test/java")
    for system in ("linux", "mac"):
        write(tmp_path, f"{system}/target/surefire-reports/TEST-a.CartTest.xml", suite(case("adds", TRACE)))
    [run] = gather(tmp_path).results.invocations
    assert (run.test, run.module) == ("a.CartTest::adds", "core")


@pytest.mark.parametrize(
    ("build_file", "text"),
    [
        ("pom.xml", "<build><testSourceDirectory>${project.basedir}/src/checks/java</testSourceDirectory></build>"),
        ("pom.xml", "<execution><goal>add-test-source</goal><source>src/checks/java</source></execution>"),
        ("build.gradle", "sourceSets {\n test {\n java.srcDirs = ['src/checks/java']\n }\n}"),
        ("build.gradle", "sourceSets.test.java.srcDir 'src/checks/java'"),
        ("build.gradle.kts", 'sourceSets {\n named("test") { java.srcDir("$projectDir/src/checks/java") }\n}'),
        ("src/checks/java/a/CartTest.java", "package a; class CartTest {}"),
    ],
)
def test_helpers_in_a_custom_test_folder_are_not_production_code(tmp_path, build_file, text):
    write_class(tmp_path, "a.Cart")
    write_class(tmp_path, "a.Helper", under="src/checks/java")
    write(tmp_path, f"{GRADLE}/TEST-a.CartTest.xml", suite(case("adds", TRACE)))
    write(tmp_path, "build.gradle", "sourceSets { test {}\n main { java.srcDir 'src/checks/java' } }")
    assert len(gather(tmp_path).sources.main) == 2
    write(tmp_path, build_file, text)
    assert gather(tmp_path).sources.main == ("src/main/java/a/Cart.java",)
