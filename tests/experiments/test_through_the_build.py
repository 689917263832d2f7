"""Causes that only the build tool can show, and what happens when nothing can be shown."""

import os
from pathlib import Path

import pytest

from tests.execution.support import report_of, required
from tests.experiments.repositories import AMPLE, Repository, cause_of

pytestmark = pytest.mark.slow

VERSION = "org.apache.commons.lang3.StringUtils.class.getPackage().getImplementationVersion()"
READ = 'java.nio.file.Files.readAllBytes(java.nio.file.Path.of("data/order.bin"))'
GRADLE_BUILD = """plugins { id 'java' }
repositories { mavenCentral() }
dependencies {
    testImplementation 'org.junit.jupiter:junit-jupiter:5.13.4'
    testRuntimeOnly 'org.junit.platform:junit-platform-launcher:1.13.4'
}
test {
    useJUnitPlatform()
    systemProperty 'shop.mode', 'open'
}
"""


@pytest.fixture
def shop(tmp_path):
    shop = Repository(tmp_path / "shop")
    shop.main_class("Till", "int twice(int a) {\n    return a + a;\n}", "int one() {\n    return 1;\n}")
    return shop


def test_a_bump_and_test_data_after_a_plain_build_which_is_left_as_it_was(shop):
    shop.write("data/order.bin", b"\0\1")
    shop.test_class(
        "TillTest",
        f'@Test void library() {{ assertEquals("3.11", new Till().twice(1) > 0 ? {VERSION} : ""); }}',
        f"@Test void data() throws Exception {{ assertEquals(1, {READ}[1]); }}",
    )
    shop.branch()
    shop.edit("pom.xml", "<version>1.9<", "<version>1.10.0<")
    shop.edit("pom.xml", "A shop", "The shop")
    shop.edit("Till.java", "a + a", "2 * a")
    shop.write("data/order.bin", b"\0\2")
    assert shop.maven("test").returncode == 1
    before = shop.snapshot()
    result = report_of(shop.fltool("localize", "--rerun", *AMPLE, "--format", "json"))
    assert shop.snapshot() == before

    bump, data = cause_of(result, "::library"), cause_of(result, "::data")
    assert shop.lines_at(bump) == ["<version>1.10.0</version>"]
    assert "`org.apache.commons:commons-lang3`, which comes in through another" in bump["summary"]
    assert "from `3.11` to `3.12.0`" in bump["summary"]
    assert [place["path"] for place in data["places"]] == ["data/order.bin"]
    assert bump["proven"] and data["proven"]
    assert not any(suspect["confidence"] for suspect in result["suspects"])
    shop.apply(bump["patch"] + data["patch"])
    assert shop.maven("test").returncode == 0


def test_gradle_with_a_method_and_a_build_script(shop):
    gradle = required(os.environ.get("FLTOOL_TEST_GRADLE"), "FLTOOL_TEST_GRADLE")
    (shop.root / "pom.xml").unlink()
    shop.write("settings.gradle", "rootProject.name = 'shop'\n")
    shop.write("build.gradle", GRADLE_BUILD)
    shop.test_class(
        "TillTest",
        '@Test void mode() { assertEquals("open", System.getProperty("shop.mode")); }',
        "@Test void one() { assertEquals(1, new Till().one()); }",
    )
    shop.branch()
    shop.edit("build.gradle", "'open'", "'closed'")
    shop.edit("Till.java", "return 1", "return 2")
    path = f"{Path(gradle).parent}{os.pathsep}{os.environ['PATH']}"
    result = shop.run(build=("gradle", "--no-daemon", "test"), PATH=path)
    assert shop.lines_at(cause_of(result, "::one")) == ["return 2;"]
    assert shop.lines_at(cause_of(result, "::mode")) == ["systemProperty 'shop.mode', 'closed'"]
    assert all(cause["proven"] for cause in result["causes"])


def test_a_compile_error_has_the_compilers_line(shop):
    shop.branch()
    shop.edit("Till.java", "return 1", "return missing")
    [cause] = shop.run()["causes"]
    assert (cause["kind"], cause["proven"]) == ("compile-error", True)
    assert shop.lines_at(cause) == ["return missing;"]
    assert "variable missing" in cause["summary"]


def test_a_hang_is_a_failure_like_any_other_and_nothing_is_proven_without_time_or_a_base(shop):
    shop.edit("Till.java", "return 1;", "int n = 3;\n        while (n != 1) n -= 1;\n        return n;")
    limit = "java.time.Duration.ofSeconds(2)"
    shop.test_class("TillTest", f"@Test void ends() {{ assertTimeoutPreemptively({limit}, () -> new Till().one()); }}")
    shop.branch()
    shop.edit("Till.java", "n -= 1", "n -= 0")
    shop.commit()
    shop.edit("Till.java", "a + a", "2 * a")
    [cause] = shop.run()["causes"]
    assert (cause["kind"], shop.lines_at(cause)) == ("change", ["while (n != 1) n -= 0;"])

    for options in (("--budget", "0.01"), ("--budget", "0"), ("--base", "none")):
        result = report_of(shop.fltool("localize", "--rerun", "--format", "json", *options))
        assert result["suspects"] and not any(cause["proven"] or "patch" in cause for cause in result["causes"])


def test_an_early_junit_4_under_an_early_surefire(shop):
    jupiter = "org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.13.4"
    shop.edit("pom.xml", jupiter, "junit</groupId><artifactId>junit</artifactId><version>4.3.1")
    shop.edit("pom.xml", "3.5.3", "2.12.4")
    test = "@org.junit.Test public void one() { org.junit.Assert.assertTrue(new Till().one() == 1); }"
    shop.write("src/test/java/shop/TillTest.java", f"package shop;\npublic class TillTest {{\n{test}\n}}\n")
    shop.branch()
    shop.edit("Till.java", "return 1", "return 2")
    [cause] = shop.run()["causes"]
    assert (cause["proven"], shop.lines_at(cause)) == (True, ["return 2;"])


def test_a_class_that_the_tests_hide_with_their_own_is_not_blamed(shop):
    shop.main_class("Rates", "static int tax() {\n    return 20;\n}")
    shop.test_class("Rates", "static int tax() {\n    return 20;\n}")
    shop.test_class("TillTest", "@Test void taxes() { assertEquals(40, new Till().twice(Rates.tax())); }")
    shop.commit()
    for file in shop.root.glob("src/*/java/shop/Rates.java"):
        file.write_text(file.read_text().replace("20", "21"))
    (cause,) = shop.run()["causes"]
    assert cause["proven"]
    assert [place["path"] for place in cause["places"]] == ["src/test/java/shop/Rates.java"]
