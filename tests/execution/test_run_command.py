"""`fltool run` as a wrapper: exit status, output, environment and signals."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from tests.execution.support import console, fltool, recordings, report_of

FAILED_REPORT = """<testsuite name="a.ATest"><testcase classname="a.ATest" name="adds">
<failure>java.lang.IllegalStateException\n\tat a.A.add(A.java:4)</failure></testcase></testsuite>"""


@pytest.fixture
def project(tmp_path):
    source = tmp_path / "src/main/java/a/A.java"
    source.parent.mkdir(parents=True)
    source.write_text("package a;\nclass A {\n    int add() {\n        throw new IllegalStateException();\n    }\n}\n")
    (tmp_path / "target/surefire-reports").mkdir(parents=True)
    return tmp_path


def test_a_green_build_prints_only_its_own_output_and_imports_nothing_heavy(project):
    done = fltool(project, "run", "--", "echo", "--", "built", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, done.stdout) == (0, "-- built\n")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "fltool.execution.recorder" in imported
    assert not imported & {"numpy", "scipy", "onnxruntime", "requests", "rich", "jinja2", "tree_sitter", "psutil"}
    assert not (project / ".fltool").exists()


@pytest.mark.parametrize(("script", "status"), [("exit 7", 7), ("kill -9 $$", 137)])
def test_a_build_that_fails_without_tests_is_not_blamed_on_old_reports(project, script, status):
    (project / "target/surefire-reports/TEST-a.ATest.xml").write_text(FAILED_REPORT)
    done = fltool(project, "run", "--format", "json", "--", "sh", "-c", f"echo log; {script}")
    assert (done.returncode, done.stderr) == (status, "log\n")
    assert (report_of(done)["status"], report_of(done)["suspects"]) == ("abstained", [])


def test_tests_that_the_recorder_cannot_see_are_localized_from_their_reports(project):
    script = f"echo {shlex.quote(FAILED_REPORT)} > target/surefire-reports/TEST-a.ATest.xml; exit 1"
    done = fltool(project, "run", "--format", "json", "--", "sh", "-c", script)
    assert (done.returncode, report_of(done)["level"]) == (1, "results")
    assert report_of(done)["suspects"][0]["path"] == "src/main/java/a/A.java"


@pytest.mark.parametrize("status", [0, 5])
def test_a_report_that_cannot_be_written_leaves_the_status_alone(project, status):
    done = fltool(project, "run", "--output", "src", "--", "sh", "-c", f"exit {status}")
    assert done.returncode == status
    assert done.stderr.startswith("fltool: error: ")


@pytest.mark.parametrize(("words", "problem"), [([], "no build command"), (["mvn test"], "cannot be started")])
def test_a_bad_command_gets_one_clear_error(project, words, problem):
    done = fltool(project, "run", "--", *words)
    assert done.returncode == 2
    assert problem in done.stderr
    assert done.stderr.count("\n") == 1


def test_a_script_gets_three_more_variables_and_no_others(project):
    environment = {"PATH": os.environ["PATH"], "PYTHONPATH": os.pathsep.join(sys.path)}
    names = {
        line.partition("=")[0] for line in fltool(project, "run", "--", "env", env=environment).stdout.splitlines()
    }
    assert names == {*environment, "MAVEN_DEBUG_OPTS", "GRADLE_OPTS", "FLTOOL_RUN"}


@pytest.mark.slow
def test_a_green_build_keeps_its_recordings_and_counts_its_tests(frameworks):
    green = console(17, "--select-class", "till.odd.Cases$Green")
    assert fltool(frameworks, "run", "--format", "json", "--output", "out.json", "--", *green).returncode == 0
    report = json.loads((frameworks / "out.json").read_text())
    assert (report["status"], report["passed"]) == ("no-failures", 3)
    assert len(recordings(frameworks)) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("number", "whole_group"), [(signal.SIGINT, True), (signal.SIGTERM, False)])
def test_an_interrupt_leaves_no_jvm_behind(frameworks, number, whole_group):
    """The JVM's parent dies first, and the JVM itself hangs in a shutdown hook."""
    script = shlex.join(console(17, "--select-class", "till.odd.Cases$Hangs")) + " & wait"
    command = [sys.executable, "-m", "fltool", "run", "--", "sh", "-c", script]
    # A shell's background job ignores SIGINT, and its children would too.
    heed_interrupts = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=frameworks, start_new_session=True, preexec_fn=heed_interrupts) as run:
        while not (frameworks / "hanging").exists():
            assert run.poll() is None
            time.sleep(0.05)
        (jvm,) = [child for child in psutil.Process(run.pid).children(recursive=True) if child.name() == "java"]
        (os.killpg if whole_group else os.kill)(run.pid, number)
    assert run.returncode == 128 + number
    assert not jvm.is_running() or jvm.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize(
    "trouble",
    [
        "ulimit -f 1; {run} -- {build}",
        "{run} --root nowhere -- {build}",
        "touch .fltool; {run} -- {build}",
        "{run} --format json -- {build} >/dev/full",
        "{run} --format json --template none.j2 -- {build} 2>/dev/full",
        "cd $'caf\\xe9'; {run} -- {build}",
    ],
)
def test_the_build_runs_and_keeps_its_status_whatever_troubles_fltool(project, trouble):
    for number in range(60):
        (project / f"src/main/java/a/LongishName{number}.java").touch()
    (project / os.fsdecode(b"caf\xe9")).mkdir()
    build = shlex.join(["touch", str(project / "ran")])
    script = trouble.format(run=f"{shlex.quote(sys.executable)} -B -m fltool run", build=build)
    done = subprocess.run(["bash", "-c", script], cwd=project, capture_output=True)
    assert (done.returncode, (project / "ran").exists(), b"Traceback" in done.stderr) == (0, True, False)
