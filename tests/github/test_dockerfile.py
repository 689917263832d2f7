"""The Dockerfile, as far as it can be followed without an engine."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.github.example import copy_example

CHECKOUT = Path(__file__).parents[2]


def instructions(target):
    """Those of a stage and of the stages that it is built on, as pairs of keyword and rest."""
    text = (CHECKOUT / "Dockerfile").read_text().replace("\\\n", "")
    stages = {}
    for keyword, rest in re.findall(r"^([A-Z]+) (.*)", text, re.MULTILINE):
        if keyword == "FROM":
            parent, _, name = rest.split()
            stage = stages[name] = list(stages.get(parent, []))
        else:
            stage.append((keyword, rest))
    return stages[target]


@pytest.mark.parametrize("target", ["cpu", "cuda"])
def test_each_image_has_its_own_runtime_and_does_not_run_as_root(target):
    assert dict(instructions(target))["USER"] == "10001"
    assert dict(instructions(target))["COPY"].startswith(f"--from=build-{target} ")


@pytest.mark.slow
def test_the_install_steps_give_a_working_tool(tmp_path):
    source = tmp_path / "source"
    source.mkdir()
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for keyword, rest in instructions("build-cpu"):
        if keyword == "COPY":
            *names, destination = rest.split()
            subprocess.run(["cp", "-r", *names, source / destination], cwd=CHECKOUT, check=True)
        elif keyword == "RUN":
            script = rest.replace("/opt/fltool", str(tmp_path / "installed"))
            subprocess.run(["sh", "-c", script], cwd=source, env=environment, check=True)
    shutil.rmtree(source)

    project = copy_example(tmp_path / "project", with_reports=True)
    program, *arguments = json.loads(dict(instructions("cpu"))["CMD"])
    for format in ("text", "html"):
        command = [tmp_path / "installed" / "bin" / program, *arguments, "--format", format]
        assert "default ranker on cpu" in subprocess.check_output(command, cwd=project, text=True)
