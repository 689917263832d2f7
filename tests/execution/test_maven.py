"""One multi-module build: JPMS, two forks and none, an argLine, retries, JaCoCo, Mockito, Lombok and Spring Boot."""

import re
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from fltool.domain.evidence import Level
from fltool.inputs.coverage.jacoco_exec import read_exec
from fltool.project.layout import find_sources
from tests.execution.support import MAVEN, Seen, copy_project, fltool, jdk, record, recordings, report_of, required
from tests.execution.test_frameworks import FIVE_FAILURES

pytestmark = pytest.mark.slow

VERIFY = [*MAVEN, "verify", "-Dmaven.test.failure.ignore=true"]
JSON = ["--format", "json", "--ranker", "ochiai", "--budget", "0"]
SALE = "shop.CartTest::saleTakesATenthOff(int)[2]"
SHIPPING = "shop.ShippingIT::isFree"


def write_huge_class(root):
    """A method that fits the JVM's limit of 64 KB without probes, and not with them."""
    statements = "        sum++;\n" * 10_000
    (root / "batch/src/main/java/shop/Huge.java").write_text(
        "package shop;\nclass Huge {\n"
        f"    static int large(int sum) {{\n{statements}        return sum;\n    }}\n"
        "    static int small(int sum) {\n        return sum / 10_000; // small\n    }\n}\n"
    )


def jacoco_reports(root):
    paths = sorted(root.glob("*/target/site/jacoco/jacoco.xml"))
    return [re.sub(r"<sessioninfo [^>]*>", "", path.read_text()) for path in paths]


def reports_and_coverage(root):
    paths = [*root.glob("*/target/*-reports/*"), *root.glob("*/target/*.exec")]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Built without fltool, then rerun, then built with it."""
    required(shutil.which("mvn"), "Maven")
    root = copy_project("shop", tmp_path_factory.mktemp("shop"))
    # JaCoCo's own options cannot hold a comma.
    root = root.rename(root.with_name("the shop"))
    write_huge_class(root)
    subprocess.run(VERIFY, cwd=root, check=True, stdout=subprocess.DEVNULL)
    shop = SimpleNamespace(root=root, plain_jacoco=jacoco_reports(root), before_rerun=reports_and_coverage(root))
    shop.rerun = fltool(root, "localize", "--rerun", *JSON)
    shop.after_rerun = reports_and_coverage(root)
    for path in [*root.glob("*/target/*.exec"), *root.glob("*/target/site/jacoco/jacoco.xml")]:
        path.unlink()
    shop.run = fltool(root, "run", *JSON, "--", *VERIFY)
    shop.seen = Seen.under(root)
    return shop


def test_run_streams_the_build_and_reports_although_maven_ignored_the_failures(shop):
    assert shop.run.returncode == 0
    assert "BUILD SUCCESS" in shop.run.stderr
    report = report_of(shop.run)
    assert (report["status"], report["level"]) == ("ranked", "recorded")
    assert {failure["test"] for failure in report["failures"]} == {SALE, SHIPPING}
    assert {"discounted", "shipping"} <= {suspect["name"].partition("(")[0] for suspect in report["suspects"][:3]}


def test_a_test_blames_another_module_whether_it_comes_as_classes_or_a_jar(shop):
    assert shop.seen.run_by(SALE) == {"total", "fault"}
    assert shop.seen.run_by(SHIPPING) == {"shipping"}


def test_surefires_retries_make_a_test_flaky(shop):
    assert shop.seen.flaky == {"shop.CartTest::passesWhenRetried"}


def test_each_jvm_has_a_recording_even_mavens_own(shop):
    assert len(recordings(shop.root)) == 5


def test_namesakes_in_two_modules_stay_apart(shop):
    assert shop.seen.run_by("shop.NamesTest::module[in app]") == {"app-names"}
    assert shop.seen.run_by("shop.NamesTest::module[in batch]") == {"batch-names"}


def test_modules_mocks_lombok_and_spring_work(shop):
    assert shop.seen.run_by("shop.core.PricesTest::runsInItsModuleWithThePomsArgLine") == {"net"}
    assert shop.seen.run_by("shop.CartTest::aMockOfAFinalClass") == {"total"}
    assert shop.seen.run_by("shop.ApplicationTest::wiresTheCart") == {"bean", "total", "net"}
    assert "shop.CartTest::lombok" in shop.seen.passed


def test_a_method_too_large_for_probes_loses_only_its_own_coverage(shop):
    assert shop.seen.evidence.notes == ("shop.Huge.large is too large to instrument, so it has no coverage.",)
    assert shop.seen.run_by("shop.NamesTest::huge") == {"small"}


def test_the_builds_own_jacoco_report_is_unchanged(shop):
    assert len(shop.plain_jacoco) == 2
    assert all(re.search(r'ci="[1-9]', report) for report in shop.plain_jacoco)
    assert jacoco_reports(shop.root) == shop.plain_jacoco


def test_rerun_records_unit_and_integration_tests(shop):
    report = report_of(shop.rerun)
    assert (report["status"], report["level"]) == ("ranked", "rerun")
    assert {failure["test"] for failure in report["failures"]} == {SALE, SHIPPING}
    assert "net" not in {suspect["name"].partition("(")[0] for suspect in report["suspects"]}


def test_rerun_leaves_reports_and_coverage_as_they_were(shop):
    assert len(shop.before_rerun) > 10
    assert shop.after_rerun == shop.before_rerun


def test_exec_files_of_all_modules_give_merged_coverage(shop):
    seen = Seen(read_exec(sorted(shop.root.glob("*/target/jacoco.exec")), find_sources(shop.root)))
    assert seen.evidence.level is Level.MERGED
    assert seen.run_by("*") == {"net", "fault", "shipping", "total", "bean", "app-names"}


def test_doctor_sees_the_recording(shop):
    lines = dict(line.split(maxsplit=1) for line in fltool(shop.root, "doctor").stdout.splitlines())
    assert lines["Level"].startswith("recorded:")
    assert lines["Build"] == "Maven, through mvn"


def test_maven_on_jdk_8_with_vintage_and_then_a_rerun(frameworks, monkeypatch):
    monkeypatch.setenv("JAVA_HOME", str(jdk(8)))
    # An old JDK may not know the authorities that this machine trusts.
    trusted = f"-Djavax.net.ssl.trustStore={jdk(25)}/lib/security/cacerts"
    monkeypatch.setenv("MAVEN_OPTS", trusted, prepend=" ")
    status, _ = record(frameworks, [*MAVEN, "surefire:test"])
    seen = Seen.under(frameworks)
    assert status == 1
    assert set(seen.failures) == FIVE_FAILURES | {
        "till.three.ThreeTest::testThrows",
        "till.four.FourTest::testThrows",
        "till.four.FourRowsTest::isZero[same label]",
        "till.four.FourSetUpTest::",
        "till.four.OrderTest::second",
    }
    assert seen.run_by("till.four.FourTest::runsTestsItself") == {"prepare", "inner"}

    shutil.rmtree(frameworks / ".fltool")
    report = report_of(fltool(frameworks, "localize", "--rerun", *JSON))
    assert report["level"] == "rerun"
    assert {failure["test"] for failure in report["failures"]} == set(seen.failures)
    assert report["flaky"] == []
