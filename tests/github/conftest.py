import json
from types import SimpleNamespace

import pytest

from fltool.github import client, sticky
from tests.github.loopback import HEAD, REPOSITORY, SERVER, TOKEN, GitHub, serving


@pytest.fixture(autouse=True)
def github(monkeypatch):
    """Used by every test here, so that none can reach for the default host."""
    with serving(GitHub()) as served:
        served.add_pull(7)
        monkeypatch.setenv("GITHUB_API_URL", served.url)
        monkeypatch.setenv("GITHUB_SERVER_URL", SERVER)
        monkeypatch.setenv("GITHUB_REPOSITORY", REPOSITORY)
        monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
        monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file:http")  # Nor can git reach for SERVER.
        yield served


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The seconds that the client would have slept."""
    slept = []
    clock = SimpleNamespace(sleep=slept.append, time=lambda: 1000.0)
    monkeypatch.setattr(client, "time", clock)
    monkeypatch.setattr(sticky, "time", clock)
    return slept


class Workflow:
    """The variables and files that a runner gives a step."""

    def __init__(self, folder, monkeypatch):
        self._folder, self._set = folder, monkeypatch.setenv
        folder.mkdir()
        for name in ("GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT"):
            (folder / name).touch()
            self._set(name, str(folder / name))
        self._set("GITHUB_ACTIONS", "true")
        self._set("GITHUB_WORKFLOW", "CI")
        self._set("GITHUB_JOB", "test")
        self._set("RUNNER_TEMP", str(folder))
        self.start_run(100)
        self.pull_request()

    def start_run(self, run, attempt=1):
        self._set("GITHUB_RUN_ID", str(run))
        self._set("GITHUB_RUN_ATTEMPT", str(attempt))

    def trigger(self, name, payload):
        (self._folder / "event.json").write_text(json.dumps(payload))
        self._set("GITHUB_EVENT_NAME", name)
        self._set("GITHUB_EVENT_PATH", str(self._folder / "event.json"))

    def pull_request(self, head=HEAD, base="b2" * 20, title="Tidy up", body=None):
        pull = {"number": 7, "title": title, "body": body, "head": {"sha": head}, "base": {"sha": base}}
        self.trigger("pull_request", {"pull_request": pull})

    def finished_run(self, run=100, head=HEAD, source="fork/shop", conclusion="failure"):
        finished = {"id": run, "run_attempt": 1, "name": "CI", "head_sha": head, "head_branch": "topic"}
        finished["conclusion"] = conclusion
        self.trigger("workflow_run", {"workflow_run": {**finished, "head_repository": {"full_name": source}}})

    @property
    def summary(self):
        return (self._folder / "GITHUB_STEP_SUMMARY").read_text(encoding="utf-8")

    @property
    def outputs(self):
        lines = (self._folder / "GITHUB_OUTPUT").read_text(encoding="utf-8").splitlines()
        return dict(line.split("=", 1) for line in lines)


@pytest.fixture
def workflow(tmp_path, monkeypatch):
    return Workflow(tmp_path / "runner", monkeypatch)
