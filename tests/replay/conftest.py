"""One recorded Maven build of the bank project. Its reports stand for a plain build, too."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from fltool.execution.recorder import recorder_for
from fltool.execution.tools import Tool
from fltool.inputs.gather import gather
from fltool.inputs.recording.reader import read_recordings
from fltool.project.layout import find_sources
from tests.execution.support import MAVEN, QUICK_JVM, required
from tests.replay.support import files_in


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    required(shutil.which("mvn"), "Maven")
    folder = tmp_path_factory.mktemp("replay")
    root = shutil.copytree(Path(__file__).parent / "projects/bank", folder / "the bank")
    command = (
        *(*MAVEN, "test", "-Dmaven.test.failure.ignore", "-DargLine=-Duser.language=de", f"-Dmood={folder / 'mood'}"),
        *("-Djunit.jupiter.execution.timeout.beforeeach.method.default=100ms", "-Ddb.password=hunter2-secret"),
    )
    sources = find_sources(root)
    with pytest.MonkeyPatch.context() as patch, recorder_for(sources) as recorder:
        patch.setenv("MAVEN_OPTS", f"{os.environ.get('MAVEN_OPTS', '')} {QUICK_JVM}")
        with (folder / "log").open("wb") as log:
            assert recorder.run(command, Tool.MAVEN, root, log, log) == 0, (folder / "log").read_text()
        yield SimpleNamespace(
            root=root,
            command=command,
            mood=folder / "mood",
            private_folder=recorder.folder,
            recorded=read_recordings(recorder.recordings, sources),
            plain=gather(root),
            files=files_in(root),
        )


@pytest.fixture
def bank(built):
    """Whatever a test does with it, no file of the project may change."""
    yield built
    built.mood.unlink(missing_ok=True)
    assert files_in(built.root) == built.files
