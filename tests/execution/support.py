"""Copies of the sample projects, and a way to ask a recording which labelled lines a test ran."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from fltool.execution.recorder import KEPT, recorder_for
from fltool.execution.tools import tool_of
from fltool.inputs.recording.reader import read_recordings
from fltool.project.layout import find_sources

PROJECTS = Path(__file__).parent / "projects"
MAVEN = ["mvn", "--batch-mode", "--no-transfer-progress"]
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def copy_project(name, parent):
    """Into a folder whose name would break careless quoting."""
    return Path(shutil.copytree(PROJECTS / name, parent / f"{name}, a=b"))


def jdk(version):
    """The home of a JDK. The one on the PATH is taken to be 25."""
    if version == 25:
        return Path(required(shutil.which("javac"), "a JDK on the PATH")).resolve().parent.parent
    return Path(required(os.environ.get(f"FLTOOL_TEST_JDK{version}"), f"FLTOOL_TEST_JDK{version}"))


def required(found, what):
    if not found:
        pytest.skip(f"this test needs {what}")
    return found


def record(root, command):
    """The command's exit status and output. Its recordings are kept under the root."""
    log = root.parent / "log"
    with recorder_for(find_sources(root)) as recorder, log.open("wb") as output:
        status = recorder.run([*map(str, command)], tool_of([str(command[0])]), root, output, output)
        recorder.keep()
    return status, log.read_text(errors="replace")


def fltool(root, *arguments, **options):
    command = [sys.executable, "-m", "fltool", *map(str, arguments)]
    return subprocess.run(command, cwd=root, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)


def report_of(done):
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def recordings(root):
    return sorted((root / KEPT).glob("*.flrec"))


class Seen:
    """Evidence, with lines named by the labels in their comments."""

    def __init__(self, evidence):
        self.evidence = evidence
        self.coverage = evidence.coverage
        results = evidence.results
        self.failures = {failure.test: failure for failure in evidence.failures}
        self.passed = set(results.passed) if results else set()
        self.flaky = {failure.test for failure in results.flaky} if results else set()
        self._labels = {
            (file, number): found[1]
            for file, path in enumerate(self.coverage.files if self.coverage else ())
            for number, line in enumerate((evidence.sources.root / path).read_text().splitlines(), 1)
            if (found := re.search(r"; // ([a-z-]+)$", line))
        }

    @classmethod
    def under(cls, root):
        return cls(read_recordings(recordings(root), find_sources(root)))

    def run_by(self, test):
        ran = np.unpackbits(self.coverage.patterns, axis=1)[:, self.coverage.tests.index(test)]
        places = [(file, number) for file, number, pattern in self.coverage.lines.tolist() if ran[pattern]]
        return {self._labels[place] for place in places if place in self._labels}

    def steps_of(self, test):
        rows = self.coverage.steps[self.coverage.steps[:, 0] == self.coverage.tests.index(test)].tolist()
        return [(self._labels[file, line], *steps) for _, file, line, *steps in rows if (file, line) in self._labels]


def java(version, *arguments):
    classpath = os.pathsep.join(["target/classes", "target/test-classes", "target/dependency/*"])
    return [str(jdk(version) / "bin/java"), *QUICK_JVM.split(), "-cp", classpath, *arguments]


def console(version, *arguments):
    """JUnit's own launcher."""
    return java(version, "org.junit.platform.console.ConsoleLauncher", "execute", "--details=none", *arguments)
