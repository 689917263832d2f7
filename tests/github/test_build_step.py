"""The Action's build step runs the build once and ends as it did, whatever happens to fltool."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from fltool.github.action import handover
from fltool.github.action.build import command_of

CHECKOUT = Path(__file__).parents[2]


def build(folder, script, python=sys.executable):
    variables = {
        "FLTOOL_PYTHON": python,
        "FLTOOL_INPUT_RUN": script,
        "GITHUB_ACTION_PATH": CHECKOUT,
        "FLTOOL_STATE": tempfile.mkdtemp(dir=folder),
    }
    command = ["bash", CHECKOUT / "action" / "build.sh"]
    return subprocess.run(command, cwd=folder, env={**os.environ, **variables}, capture_output=True, text=True)


@pytest.mark.parametrize("status", [0, 3])
@pytest.mark.parametrize("python", [sys.executable, "", "false"], ids=["working", "missing", "broken"])
def test_runs_once_and_keeps_the_status(tmp_path, python, status):
    done = build(tmp_path, f'echo "ran with $MAVEN_DEBUG_OPTS"\nexit {status}', python)
    assert (done.returncode, done.stdout.count("ran with")) == (status, 1)
    assert ("fltool-agent" in done.stdout) == (python == sys.executable)


def test_the_report_step_is_told_of_the_build(tmp_path):
    assert build(tmp_path, 'test -z "$FLTOOL_STATE"').returncode == 0
    (state,) = tmp_path.iterdir()
    told = handover.load(state)
    assert told["command"][-1] == 'test -z "$FLTOOL_STATE"'
    assert (told["private_folder"] / "project.txt").stat().st_mtime == told["started"]


def test_a_fault_after_the_build_keeps_the_status(tmp_path):
    (tmp_path / ".fltool" / "recordings" / "undeletable.flrec").mkdir(parents=True)
    done = build(tmp_path, "echo ran")
    assert (done.returncode, done.stdout) == (0, "ran\n")


@pytest.mark.parametrize(("script", "status"), [("./mvnw verify", 127), ("false | true\necho on", 1)])
def test_fails_as_a_bash_step_would(tmp_path, script, status):
    assert build(tmp_path, script).returncode == status


def test_only_a_plain_call_bypasses_the_shell():
    assert command_of("./gradlew check --tests 'shop.*'\n") == ["./gradlew", "check", "--tests", "shop.*"]
    for script in ('mvn -D"$X"', "mvn a && mvn b", "mvn a\nmvn b", "X=1 mvn", "mvn -f */pom.xml", "mvn # why", "make"):
        assert command_of(script)[-2:] == ["-c", script]
