"""jacoco.exec files that JaCoCo's own agent wrote."""

import shutil
import subprocess

import pytest

from fltool.domain.evidence import Level
from fltool.errors import FltoolError
from fltool.inputs.coverage.jacoco_exec import _test_named, has_test_sessions, read_exec
from fltool.project.layout import find_sources
from tests.execution.support import Seen, console, fltool, java, jdk, report_of

AGENT = "-javaagent:target/dependency/org.jacoco.agent-0.8.14-runtime.jar=destfile=target/{}.exec"


@pytest.fixture(scope="module")
def measured(compiled, tmp_path_factory):
    root = shutil.copytree(compiled, tmp_path_factory.mktemp("exec") / compiled.name)
    subprocess.run(java(25, AGENT.format("tests"), "till.odd.Sessions", "till.three.ThreeTest"), cwd=root, check=True)
    program, *rest = console(25, "--select-class", "till.five.FiveTest", "--reports-dir", "target/surefire-reports")
    subprocess.run([program, AGENT.format("jacoco"), *rest], cwd=root, capture_output=True)
    return root


@pytest.fixture
def root(measured, tmp_path):
    return shutil.copytree(measured, tmp_path / measured.name, ignore=shutil.ignore_patterns("dependency"))


def read(root, name):
    return Seen(read_exec([root / f"target/{name}.exec"], find_sources(root)))


def recompile(root, name):
    command = [jdk(25) / "bin/javac", "-g:lines,source", "-d", "target/classes", f"src/main/java/till/{name}.java"]
    subprocess.run(command, cwd=root, check=True)


@pytest.mark.slow
def test_localize_ranks_from_an_exec_file(root):
    done = fltool(root, "localize", "--coverage", "target/jacoco.exec", "--format", "json")
    assert (report_of(done)["status"], report_of(done)["level"]) == ("ranked", "merged")
    assert not has_test_sessions(root / "target/jacoco.exec")


@pytest.mark.slow
def test_a_session_for_each_test_gives_per_test_coverage(root):
    seen = read(root, "tests")
    assert has_test_sessions(root / "target/tests.exec")
    assert seen.evidence.level is Level.PER_TEST
    assert seen.run_by("till.three.ThreeTest::testAdds") == {"prepare", "add"}
    # JaCoCo loses the lines before an exception.
    assert seen.run_by("till.three.ThreeTest::testThrows") == {"prepare"}


@pytest.mark.slow
def test_class_files_that_do_not_match_are_named(root):
    recompile(root, "Rates")
    seen = read(root, "jacoco")
    assert "class files of till.Rates are not those that ran" in seen.evidence.notes[0]
    assert "add" in seen.run_by("*")
    recompile(root, "Till")
    with pytest.raises(FltoolError, match=r"till\.Till are not those that ran"):
        read(root, "tests")


@pytest.mark.slow
def test_a_cut_a_damaged_file_and_missing_classes_are_told_apart(root):
    path = root / "target/tests.exec"
    content = path.read_bytes()
    path.write_bytes(content[:-3])
    assert "stops short" in read(root, "tests").evidence.notes[0]
    path.write_bytes(content[:5] + b"\x77" + content[6:])
    with pytest.raises(FltoolError, match="JaCoCo cannot read it"):
        read(root, "tests")
    shutil.rmtree(root / "target/classes")
    with pytest.raises(FltoolError, match="Compile the project first"):
        read(root, "jacoco")


@pytest.mark.parametrize(
    "session",
    [
        "a.CTest#adds",
        "a.CTest adds",
        "a.CTest.adds",
        "a/CTest/adds()",
        "adds(a.CTest)",
        "a.CTest::adds",
        "[engine:junit-jupiter]/[class:a.CTest]/[method:adds()]",
    ],
)
def test_the_ways_that_listeners_name_a_session(session):
    assert _test_named(session) == "a.CTest::adds"


@pytest.mark.parametrize("session", ["", "runner-7-5f3a9c1e", "Build-Mac.local-5f3a9c1e", "No-Test", "unit tests"])
def test_other_sessions_are_not_tests(session):
    assert _test_named(session) == ""
