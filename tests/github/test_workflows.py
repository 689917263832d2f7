"""action.yml, the project's workflow and every workflow in the docs, as the linters and the docs see them."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

REPOSITORY = Path(__file__).parents[2]
ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text())
MANUAL = (REPOSITORY / "docs" / "action.md").read_text()


def tool(name):
    return shutil.which(name) or shutil.which(name, path=Path(sys.executable).parent) or pytest.skip(f"no {name}")


def run(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture
def project(tmp_path):
    """The documented workflows use this checkout's action, so that their inputs and outputs are checked too."""
    shutil.copytree(REPOSITORY / ".github", tmp_path / ".github")
    shutil.copy(REPOSITORY / "action.yml", tmp_path)
    (tmp_path / ".git").mkdir()
    workflows = re.findall(r"```yaml\n(name: .*?)```", MANUAL, re.DOTALL)
    assert len(workflows) == 5
    for index, workflow in enumerate(workflows):
        (tmp_path / ".github" / "workflows" / f"documented-{index}.yml").write_text(
            workflow.replace("OWNER/fltool@REF", "./")
        )
    return tmp_path


def test_actionlint(project):
    run([tool("actionlint")], project)


def test_zizmor(project):
    # The docs name GitHub's own actions by tag, for readability. What we ship is pinned by hash.
    pins = {"config": {"policies": {"actions/*": "ref-pin"}}}
    (project / "docs.yml").write_text(
        yaml.dump({"rules": {"unpinned-uses": pins, "self-repository": {"disable": True}}})
    )
    run([tool("zizmor"), "--offline", "--config", "docs.yml", ".github/workflows"], project)
    run([tool("zizmor"), "--offline", "--no-config", "action.yml", ".github/workflows/ci.yml"], project)


def test_in_ci_a_missing_tool_fails_and_a_missing_gpu_skips(tmp_path):
    for name, reason in (("tool", "act is not on the PATH"), ("gpu", "this test needs an NVIDIA GPU")):
        (tmp_path / f"test_{name}.py").write_text(f"import pytest\ndef test_it(): pytest.skip({reason!r})")
    last_step = yaml.safe_load((REPOSITORY / ".github/workflows/ci.yml").read_text())["jobs"]["check"]["steps"][-1]
    environment = {**os.environ, "PYTHONPATH": "", **last_step["env"]}
    command = [tool("pytest"), "-c", "pyproject.toml", "-p", "no:cacheprovider", "--rootdir", ".", tmp_path]
    done = subprocess.run(command, cwd=REPOSITORY, env=environment, capture_output=True, text=True)
    assert "1 failed, 1 skipped" in done.stdout, done.stderr


def test_shellcheck():
    run([tool("shellcheck"), *REPOSITORY.glob("action/*.sh")], REPOSITORY)


def test_no_expression_is_pasted_into_a_script():
    assert [step["name"] for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")] == []


def test_only_the_build_can_fail_the_job_and_only_the_report_has_the_token():
    steps = ACTION["runs"]["steps"]
    assert [step["id"] for step in steps if not step.get("continue-on-error")] == ["build"]
    assert [step["id"] for step in steps if "token" in str(step).lower()] == ["report"]


@pytest.mark.parametrize("part", ["inputs", "outputs"])
def test_the_docs_list_what_the_action_has(part):
    section = MANUAL.split(f"## {part.title()}\n")[1].split("\n## ")[0]
    assert re.findall(r"^\| `([\w-]+)` \|", section, re.MULTILINE) == list(ACTION[part])


@pytest.mark.parametrize(("device", "runtime"), [("cpu", "onnxruntime"), ("cuda", "onnxruntime-gpu")])
def test_the_pins_satisfy_the_project(device, runtime):
    pins = re.findall(
        r"^([\w-]+)==(\S+)", (REPOSITORY / "action" / f"requirements-{device}.txt").read_text(), re.MULTILINE
    )
    assert [name for name, _ in pins if name.startswith("onnxruntime")] == [runtime]
    for line in tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["dependencies"]:
        wanted = Requirement(line)
        name = runtime if wanted.name.startswith("onnxruntime") else wanted.name.lower()
        versions = [version for pinned, version in pins if pinned == name]
        assert versions, f"{name} is not pinned: run action/lock.py"
        assert all(version in wanted.specifier for version in versions), f"{name} is out of range: run action/lock.py"
