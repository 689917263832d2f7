"""What `./dev example` runs."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
TERM = "src/main/java/com/example/billing/Term.java"


def run_example(tmp_path, **programs):
    """`programs` are shell scripts that go first on the PATH."""
    (tmp_path / "bin").mkdir()
    for name, script in {"fltool": f'exec "{sys.executable}" -m fltool "$@"', **programs}.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    environment = {**os.environ, "PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"}
    command = [REPOSITORY / "examples" / "pull_request.sh", tmp_path / "my project", "--format", "json"]
    return json.loads(subprocess.check_output(command, cwd=REPOSITORY, env=environment))


def test_without_a_working_maven_the_example_is_a_guess(tmp_path):
    result = run_example(tmp_path, mvn="exit 1")
    assert "unusedDays" in [suspect["name"] for suspect in result["suspects"][:2]]
    assert not any(cause["proven"] for cause in result["causes"])


@pytest.mark.xfail(strict=True, reason="from merged coverage, the shipped ranker puts the faulty method second")
def test_that_guess_is_right(tmp_path):
    assert run_example(tmp_path, mvn="exit 1")["suspects"][0]["name"] == "unusedDays"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("mvn"), reason="Maven is not on the PATH")
def test_with_maven_it_is_proven_and_the_patch_applies(tmp_path):
    (cause,) = run_example(tmp_path)["causes"]
    assert (cause["kind"], cause["proven"], len(cause["tests"])) == ("change", True, 2)
    assert cause["places"] == [{"path": TERM, "start_line": 34, "end_line": 34}]
    assert "***" not in json.dumps(cause)
    subprocess.run(["git", "apply"], input=cause["patch"].encode(), cwd=tmp_path / "my project", check=True)
    assert "Period" not in (tmp_path / "my project" / TERM).read_text()
