"""The real action.yml, run by act in host mode on the Maven example."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from fltool.reports.render import render
from tests.github.example import FAULTY_FILE, copy_example, fix_example
from tests.github.loopback import REPOSITORY, TOKEN, GitHub
from tests.github.repositories import commit
from tests.reports.rankings import RED

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs a network namespace")]

CHECKOUT = Path(__file__).parents[2]
FLTOOL = "example/fltool@v0"
BUILD = "mvn -B -q test"


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    """Everything that act would download: the actions, the pinned wheels and Maven's plugins."""
    from tests.github.act_runner import ISOLATE

    if missing := [name for name in ("act", "mvn", "unshare") if not shutil.which(name)]:
        pytest.skip(f"{missing[0]} is not on the PATH")
    if subprocess.run([*ISOLATE, "true"]).returncode:
        pytest.skip("this user may not make a network namespace")
    folder = tmp_path_factory.mktemp("stage")
    for name in ("action", "fltool", "models", "templates"):
        shutil.copytree(CHECKOUT / name, folder / "fltool" / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(CHECKOUT / "action.yml", folder / "fltool")
    (folder / "setup-python").mkdir()
    offline = {"name": "setup-python", "runs": {"using": "composite", "steps": [{"shell": "bash", "run": "exit 1"}]}}
    (folder / "setup-python" / "action.yml").write_text(yaml.dump(offline))
    (folder / "tools").mkdir()
    pins = CHECKOUT / "action" / "requirements-cpu.txt"
    subprocess.run(
        [runners_python(folder), "-m", "pip", "download", "-q", "--no-deps", "-r", pins, "-d", folder / "wheels"],
        check=True,
    )
    subprocess.run(
        [*BUILD.split(), "-Dmaven.test.failure.ignore"],
        cwd=copy_example(folder / "warm"),
        check=True,
        capture_output=True,
    )
    return folder


def runners_python(folder):
    outputs = folder / "outputs"
    subprocess.run(
        ["bash", CHECKOUT / "action" / "find-python.sh"], env={**os.environ, "GITHUB_OUTPUT": outputs}, check=True
    )
    return outputs.read_text().strip().removeprefix("python=")


class PullRequest:
    """Each run starts from a fresh depth-1 clone, as on a hosted runner."""

    def __init__(self, stage, folder):
        self.stage, self.folder, self.runs = stage, folder, 0
        self.origin = copy_example(folder / "origin")
        (self.origin / ".mvn").mkdir()
        (self.origin / ".mvn" / "maven.config").write_text("--offline\n")
        faulty = (self.origin / FAULTY_FILE).read_bytes()
        fix_example(self.origin)
        self.base = commit(self.origin)
        (self.origin / FAULTY_FILE).write_bytes(faulty)
        self.github = GitHub(origin=self.origin)
        title, _, body = (self.origin / "issue.md").read_text().partition("\n")
        self.github.add_issue(42, title, body)
        self.push()

    def push(self):
        self.head = commit(self.origin)
        self.github.add_pull(7, self.head)

    def run(self, *steps, event="pull_request", tool_cache=None, **variables):
        from tests.github.act_runner import run_isolated

        self.runs += 1
        folder = self.folder / f"run-{self.runs}"
        folder.mkdir()
        commit(folder)  # act wants a repository around the workflow
        (folder / "cache" / "act").mkdir(parents=True)
        (folder / "cache" / "act" / "tool_cache").symlink_to(tool_cache or self.stage / "tools")
        clone = {"run": f"git clone --quiet --depth 1 {self.origin.as_uri()} ."}
        job = {"runs-on": "host", "steps": [clone, *steps] if event == "pull_request" else list(steps)}
        (folder / "ci.yml").write_text(yaml.dump({"name": "CI", "on": event, "jobs": {"test": job}}))
        (folder / "event.json").write_text(json.dumps(self._payload()))
        command = ["act", event, "-W", "ci.yml", "-e", "event.json", "-P", "host=-self-hosted", "--no-cache-server"]
        command += ["--action-offline-mode", "--container-daemon-socket=-", "--secret", f"GITHUB_TOKEN={TOKEN}"]
        command += [f"--local-repository={name}={self.stage / place}" for name, place in self._actions().items()]
        variables |= {"GITHUB_REPOSITORY": REPOSITORY, "GITHUB_RUN_ID": self.runs}
        command += [f"--env={name}={value}" for name, value in variables.items()]
        environment = {
            **os.environ,
            "ACT_DISABLE_VERSION_CHECK": "1",
            "DOCKER_HOST": f"unix://{folder}/no-docker",
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(self.stage / "wheels"),
            "MAVEN_OPTS": f"-XX:TieredStopAtLevel=1 -Duser.home={Path.home()}",
        }
        done, self.github = run_isolated(command, self.github, folder, environment)
        print(done.stdout)
        return done

    @property
    def comment(self):
        (comment,) = self.github.comments
        return comment["body"]

    def _actions(self):
        used = re.findall(r"uses: actions/([\w-]+)\S*@(\w+)", (CHECKOUT / "action.yml").read_text())
        return {FLTOOL: "fltool", **{f"actions/{name}@{revision}": name for name, revision in used}}

    def _payload(self):
        pull = {
            "number": 7,
            "title": "Tidy",
            "body": "Fixes #42",
            "head": {"sha": self.head},
            "base": {"sha": self.base},
        }
        finished = {"id": 9, "name": "CI", "head_sha": self.head, "head_branch": "topic"}
        return {"pull_request": pull, "workflow_run": finished}


@pytest.fixture
def pull(stage, tmp_path):
    return PullRequest(stage, tmp_path)


def test_red_after_a_build_then_red_around_it_then_green(pull, tmp_path):
    show = {"if": "always()", "run": 'echo "first: $FIRST"', "env": {"FIRST": "${{ steps.fltool.outputs.suspect }}"}}
    after = {"uses": FLTOOL, "id": "fltool", "if": "${{ !cancelled() }}"}
    done = pull.run({"run": BUILD}, after, show)
    assert done.returncode == 1
    assert "2 tests failed, 15 passed" in pull.comment
    assert f"{pull.github.url}/{REPOSITORY}/blob/{pull.head}/src/main/java/" in pull.comment
    assert "#42" in pull.comment
    assert f"`{re.search(r'[|] first: (.+)', done.stdout)[1]}`" in pull.comment.splitlines()[1]

    around = {"uses": FLTOOL, "with": {"run": f"env > {tmp_path}/build.env\n{BUILD}", "budget": 0}}
    done = pull.run(around, PIP_FIND_LINKS=tmp_path)  # The tool cache has kept the wheels.
    assert done.returncode == 1
    assert "Evidence level recorded" in pull.comment
    # Unlike GitHub, act itself gives GITHUB_TOKEN to every step.
    assert re.findall(rf"^(\w+)=.*{TOKEN}", (tmp_path / "build.env").read_text(), re.MULTILINE) in (
        [],
        ["GITHUB_TOKEN"],
    )

    fix_example(pull.origin)
    pull.push()
    before, later = ({"run": f'echo "$PATH $(command -v python3)" > {tmp_path}/{name}'} for name in ("before", "later"))
    installed = {"run": f'ls "$RUNNER_TEMP"/fltool-cpython* > {tmp_path}/installed'}
    assert pull.run(before, {"uses": FLTOOL, "with": {"run": BUILD, "cache": False}}, later, installed).returncode == 0
    assert {"requests", "numpy"} & set((tmp_path / "installed").read_text().split()) == {"requests"}
    assert "resolved" in pull.comment
    assert pull.github.writes == ["POST", "PATCH", "PATCH"]
    assert (tmp_path / "before").read_text() == (tmp_path / "later").read_text()


def test_a_proof_on_a_shallow_clone_that_stays_as_it_is(pull, tmp_path):
    def fingerprint(name):
        return {"if": "always()", "run": f"find .git src pom.xml -type f | sort | xargs cksum > {tmp_path}/{name}"}

    outputs = {name.upper(): f"${{{{ steps.fltool.outputs.{name} }}}}" for name in ("cause", "proven", "patch")}
    script = f"""
        echo "$CAUSE $PROVEN"
        ls "$RUNNER_TEMP" > {tmp_path}/left
        git apply "$PATCH"
        {BUILD}
        touch {tmp_path}/mended
    """
    around = {"uses": FLTOOL, "id": "fltool", "with": {"run": BUILD, "budget": 400}}
    done = pull.run(
        fingerprint("before"), around, fingerprint("after"), {"if": "always()", "run": script, "env": outputs}
    )
    assert done.returncode == 1
    assert "| change true" in done.stdout
    assert (tmp_path / "mended").exists()
    assert f"::error file={FAULTY_FILE},line=34," in done.stdout
    assert "git apply" in pull.comment
    assert pull.github.bytes_fetched
    assert (tmp_path / "before").read_text() == (tmp_path / "after").read_text()
    assert "fltool-state" not in (tmp_path / "left").read_text()


def test_a_rerun_finds_the_earlier_commit_that_broke_the_base(pull):
    breaking = pull.head
    pull.base = commit(pull.origin)
    with (pull.origin / FAULTY_FILE).with_name("Plan.java").open("a") as source:
        source.write("// A remark.\n")
    pull.push()
    pull.run({"run": BUILD}, {"uses": FLTOOL, "if": "always()", "with": {"rerun": True, "budget": 400}})
    assert "already fail" in pull.comment
    assert breaking[:7] in pull.comment


def test_a_rerun_after_a_build_that_ignores_its_failures(pull):
    done = pull.run({"run": f"{BUILD} -Dmaven.test.failure.ignore"}, {"uses": FLTOOL, "with": {"rerun": True}})
    assert done.returncode == 0
    assert "Evidence level rerun" in done.stdout
    assert not pull.github.comments


def test_one_job_ranks_the_recordings_of_all_shards(pull, tmp_path):
    for shard, tests in enumerate(["BillingTest", "MoneyTest,TermTest,InvoiceTest"]):
        upload = {
            "if": "always()",
            "run": f"mkdir -p {tmp_path}/shards; cp -r .fltool/recordings {tmp_path}/shards/{shard}",
        }
        pull.run({"uses": FLTOOL, "with": {"run": f"{BUILD} -Dtest={tests}", "budget": 0, "comment": False}}, upload)
    assert not pull.github.comments
    done = pull.run({"uses": FLTOOL, "with": {"coverage": f"{tmp_path}/shards", "build-status": "failure"}})
    assert done.returncode == 0
    assert "2 tests failed, 15 passed" in pull.comment
    assert "Evidence level recorded" in pull.comment


def test_a_failed_install_leaves_a_green_job_green(pull):
    done = pull.run({"uses": FLTOOL, "with": {"run": "echo built", "cache": False}}, PIP_FIND_LINKS=pull.folder)
    assert done.returncode == 0
    assert "| built" in done.stdout
    assert "could not be installed" in done.stdout


def test_posting_for_a_fork_needs_no_checkout_and_no_cache(pull, tmp_path):
    (tmp_path / "results").mkdir()
    (tmp_path / "results" / "test.json").write_text(render(RED, "json"))
    (tools := tmp_path / "tools").mkdir()
    post = {"uses": FLTOOL, "with": {"post": str(tmp_path / "results")}}
    done = pull.run(post, event="workflow_run", tool_cache=tools)
    assert done.returncode == 0
    assert "Cart.total" in pull.comment
    assert not list(tools.iterdir())
