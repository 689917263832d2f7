"""The verdict is the last build's, whatever earlier ones left behind. The slow tests run Maven and Gradle."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from fltool.domain.cause import CauseKind
from fltool.domain.ranking import Status
from fltool.inputs.gather import gather
from fltool.pipeline import Request, localize
from tests.inputs.projects import SAMPLES, case, copy_of, red_project, set_age, suite, the_note, write, write_class

REPORTS = "target/surefire-reports"
GRADLE = os.environ.get("FLTOOL_TEST_GRADLE") or shutil.which("gradle")
needs_maven = pytest.mark.skipif(not shutil.which("mvn"), reason="Maven is not installed")
PARENT = """<project><modelVersion>4.0.0</modelVersion>
<groupId>a</groupId><artifactId>all</artifactId><version>1</version>
<packaging>pom</packaging><modules><module>x</module><module>y</module></modules>
<properties><maven.compiler.release>17</maven.compiler.release></properties>
<dependencies><dependency>
<groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.13.4</version>
</dependency></dependencies><build><plugins>
<plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.0</version></plugin>
<plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.3</version><configuration>
<runOrder>alphabetical</runOrder><excludes><exclude>**/*Slow*</exclude></excludes>
</configuration></plugin></plugins></build></project>"""
MODULE = """<project><modelVersion>4.0.0</modelVersion><artifactId>{}</artifactId>
<parent><groupId>a</groupId><artifactId>all</artifactId><version>1</version></parent></project>"""
THREAD_DUMP = """Thread dump for process (7@host){}:
"main"
   java.lang.Thread.State: TIMED_WAITING
        at java.base@17.0.15/jdk.internal.misc.Unsafe.park(Native Method)
        at app//a.Cart.run(Cart.java:8)
        at app//a.CartTest.run(CartTest.java:5)
"""


def two_modules(root):
    write(root, "pom.xml", PARENT)
    for module in "xy":
        write(root, f"{module}/pom.xml", MODULE.format(module))
        set_code(root, "return 1;", module)
        for name, body in (("A", ""), ("B", "org.junit.jupiter.api.Assertions.assertEquals(1, new C().one());")):
            method = f"@org.junit.jupiter.api.Test void t() throws Exception {{ {body} }}"
            test = f"package {module}; class {name}Test {{ {method} }}"
            write(root, f"{module}/src/test/java/{module}/{name}Test.java", test)
    return root


def set_code(root, body, module="x"):
    code = f"package {module};\nclass C {{\n  int one() throws Exception {{\n    {body}\n  }}\n}}\n"
    write(root, f"{module}/src/main/java/{module}/C.java", code)


def passes(root, *command):
    return subprocess.run(command or ["mvn", "-B", "-q", "test"], cwd=root, capture_output=True).returncode == 0


def run(root, script="mvn -B -q test", *options):
    command = [sys.executable, "-m", "fltool", "run", "--budget", "0", "--format", "json", *options]
    return json.loads(subprocess.run([*command, "--", "sh", "-c", script], cwd=root, capture_output=True).stdout)


def seen(root, *results):
    ranking = localize(Request(root, results=results))
    return ranking.status, len(ranking.failures), ranking.passed


@pytest.mark.slow
@needs_maven
def test_each_maven_build_is_told_from_the_one_before(tmp_path):
    root = two_modules(tmp_path)
    assert passes(root)
    assert seen(root) == (Status.NO_FAILURES, 0, 4)

    set_code(root, "System.exit(1); return 1;")
    assert not passes(root)
    assert seen(root) == seen(root, f"x/{REPORTS}") == (Status.ABSTAINED, 0, 1)
    assert "no report for x.BTest" in localize(Request(root)).abstention

    set_code(root, "return 2;")
    recorded = run(root)
    assert (recorded["status"], len(recorded["failures"]), recorded["passed"]) == ("ranked", 1, 1)
    assert seen(root) == (Status.RANKED, 1, 1)

    set_code(root, "return two;")
    assert not passes(root)
    assert seen(root) == seen(root, f"x/{REPORTS}") == (Status.ABSTAINED, 0, 0)
    assert [cause.kind for cause in localize(Request(root)).causes] == [CauseKind.COMPILE_ERROR]
    assert run(root, "exit 1", "--results", f"x/{REPORTS}")["failures"] == []
    assert run(root, "exit 1", "--results", "never/written")["status"] == "abstained"


@pytest.mark.slow
@needs_maven
def test_a_script_that_retries_is_green_and_so_is_a_later_look_at_it(tmp_path):
    root = two_modules(tmp_path)
    set_code(root, 'return new java.io.File("target/seen").createNewFile() ? 2 : 1;')
    recorded = run(root, "mvn -B -q test -pl x || mvn -B -q test -pl x")
    assert (recorded["status"], recorded["suspects"], len(recorded["flaky"])) == ("no-failures", [], 1)
    assert [cause["kind"] for cause in recorded["causes"]] == ["flaky"]
    assert seen(root) == (Status.NO_FAILURES, 0, 2)


@pytest.mark.slow
@needs_maven
def test_ignored_failures_are_ranked_and_named_alike_in_the_recording_and_the_reports(tmp_path):
    root = copy_of(SAMPLES / "till", tmp_path)
    reported = [failure.test for failure in gather(root).failures]
    shutil.rmtree(root / "reports")
    recorded = run(root, "mvn -B -q test -Dmaven.test.failure.ignore")
    assert (recorded["status"], recorded["level"], recorded["passed"]) == ("ranked", "recorded", 7)
    assert [failed["test"] for failed in recorded["failures"]] == reported
    assert any("ignore their failures" in note for note in recorded["notes"])


@pytest.mark.slow
@pytest.mark.skipif(not GRADLE, reason="Gradle is not installed")
def test_a_failed_gradle_compilation_shows_until_one_succeeds(tmp_path):
    write(tmp_path, "x/settings.gradle")
    write(tmp_path, "x/build.gradle", "plugins { id 'java' }")
    for body, compiles in (("return 1;", True), ("return two;", False), ("return 2;", True)):
        set_code(tmp_path, body)
        assert passes(tmp_path / "x", GRADLE, "--no-daemon", "--offline", "-q", "classes") == compiles
        assert (gather(tmp_path / "x").results is None) == compiles


def test_a_thread_dump_says_where_a_test_hung_unless_the_tests_had_ended(tmp_path):
    write(red_project(tmp_path), f"{REPORTS}/TEST-a.CartTest.xml", suite(case("adds")))
    dump = f"{REPORTS}/2026-01-01T10-00-00_000-jvmRun1.dump"
    write(tmp_path, dump, THREAD_DUMP.format(""))
    [crash] = gather(tmp_path).results.crashes
    assert "`Cart.run(Cart.java:8)`, called from `CartTest.run(CartTest.java:5)`" in crash
    write(tmp_path, dump, "The exit has elapsed 30 seconds after System.exit(0).\n" + THREAD_DUMP.format(" after 30 s"))
    assert gather(tmp_path).results.crashes == ()


def test_failures_of_another_branch_are_not_this_ones(tmp_path):
    def git(command, when="2001-01-01T00:00:00"):
        who = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
        subprocess.run(
            ["git", *who, *command.split()], cwd=tmp_path, env=os.environ | {"GIT_COMMITTER_DATE": when}, check=True
        )

    red_project(tmp_path)
    for command in ("init -qb main", "add src", "commit -qm one", "checkout -qb other"):
        git(command)
    write_class(tmp_path, "a.Cart", lines=30)
    git("commit -qam two")
    set_age(tmp_path / "target", 600)
    assert seen(tmp_path) == (Status.RANKED, 1, 1)
    git("checkout -q main", when="")
    assert seen(tmp_path) == (Status.ABSTAINED, 0, 0)


@pytest.mark.parametrize(
    ("arg_line", "is_dropped"), [("-Xmx1g", True), ("@{argLine} -Xmx1g", False), ("${argLine}", False)]
)
def test_a_literal_arg_line_is_named_where_it_drops_jacoco(tmp_path, arg_line, is_dropped):
    jacoco = "<plugin><artifactId>jacoco-maven-plugin</artifactId><goal>prepare-agent</goal></plugin>"
    surefire = f"<plugin><artifactId>maven-surefire-plugin</artifactId><argLine>{arg_line}</argLine></plugin>"
    write(tmp_path, "pom.xml", jacoco)
    write(red_project(tmp_path / "cart"), "pom.xml", surefire)
    doctor = subprocess.run([sys.executable, "-m", "fltool", "doctor"], cwd=tmp_path, capture_output=True, text=True)
    assert doctor.stdout.count("cart/pom.xml: Surefire's literal `argLine`") == is_dropped
    if is_dropped:
        the_note(gather(tmp_path), "cart/pom.xml", "`@{argLine}`")
