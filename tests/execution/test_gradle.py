"""One Gradle daemon on JDK 25, with the build cache and the configuration cache, through a series of builds."""

import os
import shutil
import subprocess
from types import SimpleNamespace

import pytest

from fltool.execution.recorder import recorder_for
from fltool.execution.tools import Tool
from fltool.project.layout import find_sources
from tests.execution.support import QUICK_JVM, Seen, fltool, jdk, recordings, report_of, required
from tests.execution.test_frameworks import FIVE, FIVE_FAILURES, NG, THREE

pytestmark = pytest.mark.slow

JSON = ["--format", "json", "--ranker", "ochiai", "--budget", "0"]
TASKS = ["--continue", "test", "ngTest", "greenTest"]
FAILURES = FIVE_FAILURES | {f"{THREE}testThrows", f"{NG}testThrows", f"{NG}isZero[0]"}


def reports(root):
    paths = [
        path for name in ("test-results", "reports/tests", "jacoco") for path in (root / "build" / name).rglob("*")
    ]
    return {path: path.read_bytes() for path in paths if path.is_file()}


@pytest.fixture(scope="module")
def builds(compiled, tmp_path_factory):
    gradle = required(os.environ.get("FLTOOL_TEST_GRADLE") or shutil.which("gradle"), "Gradle")
    root = shutil.copytree(compiled, tmp_path_factory.mktemp("gradle") / "the frameworks")
    # Without its execute bit, as when it was committed from Windows.
    (root / "gradlew").write_text(f'#!/bin/sh\nexec "{gradle}" "$@"\n')
    (root / "pom.xml").unlink()
    (root / "gradle.properties").write_text(
        f"org.gradle.caching=true\norg.gradle.configuration-cache=true\norg.gradle.jvmargs=-Xmx700m {QUICK_JVM}\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JAVA_HOME", str(jdk(25)))
        patch.setenv("GRADLE_USER_HOME", str(tmp_path_factory.mktemp("gradle-home")))
        patch.setenv("GRADLE_OPTS", QUICK_JVM)
        try:
            builds = SimpleNamespace(root=root)
            builds.plain = subprocess.run([gradle, *TASKS], cwd=root, capture_output=True, text=True)
            builds.before_rerun = reports(root)
            builds.rerun = fltool(root, "localize", "--rerun", *JSON)
            builds.after_rerun = reports(root)
            builds.run = fltool(root, "run", *JSON, "--", gradle, *TASKS)
            builds.seen = Seen.under(root)
            builds.jvms = len(recordings(root))
            builds.green = fltool(root, "run", *JSON, "--", gradle, "greenTest", "--rerun")
            builds.through_script = fltool(root, "run", *JSON, "--", "sh", "-c", "sh gradlew ngTest")
            patch.setenv("TILL_LATER", "set")
            with recorder_for(find_sources(root)) as recorder, (root.parent / "log").open("wb") as log:
                recorder.run([gradle, "ngTest"], Tool.GRADLE, root, log, log)
                builds.again = (root.parent / "log").read_text()
                builds.launches = [path.read_text() for path in recorder.folder.glob("*.launch")]
        finally:
            subprocess.run([gradle, "--stop"], cwd=root, capture_output=True)
    return builds


def test_run_records_in_a_daemon_that_was_started_without_it(builds):
    assert builds.plain.returncode == builds.run.returncode == 1
    assert "Starting a Gradle Daemon" not in builds.run.stderr
    report = report_of(builds.run)
    assert report["level"] == "recorded"
    assert {failure["test"] for failure in report["failures"]} == FAILURES
    assert builds.jvms == 3
    assert builds.seen.run_by(f"{FIVE}testThrows") == {"open", "prepare", "before-throw", "throws"}
    assert builds.seen.flaky == {f"{NG}passesWhenRetried"}


def test_a_task_that_passed_stays_up_to_date(builds):
    assert ":greenTest UP-TO-DATE" in builds.run.stderr


def test_rerun_finds_tests_behind_display_names_in_every_task(builds):
    report = report_of(builds.rerun)
    assert report["level"] == "rerun", report["notes"]
    assert len(report["failures"]) == len(FAILURES)
    assert not [note for note in report["notes"] if "rerun" in note]


def test_rerun_leaves_reports_and_coverage_as_they_were(builds):
    assert any(path.suffix == ".exec" for path in builds.before_rerun)
    assert builds.after_rerun == builds.before_rerun


def test_a_green_build_is_not_blamed_for_the_reports_of_a_red_one(builds):
    assert builds.green.returncode == 0
    assert report_of(builds.green)["status"] == "no-failures"


def test_gradle_inside_a_script_is_recorded(builds):
    report = report_of(builds.through_script)
    assert report["level"] == "recorded"
    assert {failure["test"] for failure in report["failures"]} == {f"{NG}testThrows", f"{NG}isZero[0]"}


def test_a_cached_configuration_is_recorded_and_gets_todays_environment(builds):
    assert "Reusing configuration cache" in builds.again
    (launch,) = builds.launches
    assert "env\0TILL_LATER\0set\0" in launch
    assert "task\0\0:ngTest\0" in launch
    assert "env\0JAVA_TOOL_OPTIONS\0" not in launch
