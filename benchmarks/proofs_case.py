"""A case of the proofs benchmark: a built git working tree whose last commit breaks tests, and what is known of it.

A case folder holds `tree/` and `case.json`:

    {"version": 1, "project": "shop", "kind": "regression", "held_out": false, "base": "HEAD~1",
     "build": ["mvn", "-o", "test", "-Dtest=CartTest"], "java_home": "/opt/jdk8", "env": {},
     "failing": ["shop.CartTest::total"],
     "expected": [{"kind": "change", "places": [{"path": "pom.xml", "start_line": 14, "end_line": 14}],
                   "mentions": ["1.2", "1.3"]}]}

`kind` is the case's row in the table. `expected` has the causes, with `places` and with words that the cause must
mention only where those are known by construction. `env` is optional.
"""

import fcntl
import json
import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

LONGEST_RUN = 600
_REPORTS = ("**/surefire-reports/TEST-*.xml", "**/test-results/*/TEST-*.xml")


class Run(NamedTuple):
    status: int
    seconds: float


@dataclass(frozen=True)
class Case:
    folder: Path
    project: str
    kind: str
    held_out: bool
    base: str
    build: list[str]
    java_home: str
    failing: list[str]
    expected: list[dict[str, Any]]
    env: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Case:
        described = json.loads((folder / "case.json").read_text(encoding="utf-8"))
        known = {each.name: described[each.name] for each in fields(cls) if each.name in described}
        return cls(folder.resolve(), **known)

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def tree(self) -> Path:
        return self.folder / "tree"

    @property
    def is_maven(self) -> bool:
        return Path(self.build[0]).name.startswith("mvn")

    def git(self, *arguments: str) -> bytes:
        return subprocess.run(["git", *arguments], cwd=self.tree, check=True, capture_output=True).stdout

    def single_test_build(self) -> list[str]:
        """The case's build, cut down to its first failing test."""
        owner, method = split_test(self.failing[0])
        name = owner.rpartition(".")[2]
        if self.is_maven:
            rest = [word for word in self.build if not word.startswith("-Dtest=")]
            return [*rest, f"-Dtest={name}#{method}" if method else f"-Dtest={name}"]
        before = ["", *self.build]
        rest = [word for word, previous in zip(self.build, before, strict=False) if "--tests" not in (word, previous)]
        return [*rest, "--tests", f"{owner}.{method}" if method else owner]

    def run(self, command: Sequence[str], log: Path, env: Mapping[str, str] | None = None) -> Run:
        """Runs a command in the tree, with the case's JDK and without the test reports of earlier runs."""
        for report in self._reports():
            report.unlink()
        path = f"{self.java_home}/bin{os.pathsep}{os.environ['PATH']}"
        environment = {**os.environ, "JAVA_HOME": self.java_home, "PATH": path, **self.env, **(env or {})}
        with log.open("wb") as output:
            started = time.perf_counter()
            process = subprocess.Popen(
                command,
                cwd=self.tree,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
            try:
                process.wait(LONGEST_RUN)
            except subprocess.TimeoutExpired:
                pass
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
        return Run(process.wait(), time.perf_counter() - started)

    def passed(self, tests: Sequence[str]) -> bool:
        """Whether the build tool's own reports of the last run show that these tests ran and passed."""
        outcomes = [
            (f"{test.get('classname')}::{test.get('name')}", _has_passed(test))
            for report in self._reports()
            for test in ElementTree.parse(report).iter("testcase")
        ]
        return all_passed(tests, outcomes)

    def drop_classes(self) -> None:
        """As `mvn clean` does. Maven may keep the classes of removed sources, and the old values of constants."""
        for pom in list(self.tree.glob("**/pom.xml")) if self.is_maven else ():
            shutil.rmtree(pom.with_name("target"), ignore_errors=True)

    @contextmanager
    def restored(self) -> Iterator[None]:
        """Puts the tree back afterwards, with its build outputs and file times, or at the next use after a kill."""
        saved, partial = self.folder / "saved", self.folder / "saving"

        def put_back() -> None:
            shutil.rmtree(self.tree, ignore_errors=True)
            saved.rename(self.tree)

        with (self.folder / "case.json").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if saved.exists():
                put_back()
            shutil.rmtree(partial, ignore_errors=True)
            subprocess.run(["cp", "-a", self.tree, partial], check=True)
            partial.rename(saved)
            try:
                yield
            finally:
                put_back()

    def _reports(self) -> list[Path]:
        return [report for pattern in _REPORTS for report in self.tree.glob(pattern)]


def _has_passed(test: ElementTree.Element) -> bool:
    return not any(child.tag in ("failure", "error", "skipped") for child in test)


def split_test(test: str) -> tuple[str, str]:
    """The class, and the method without its parameters. A failure of the whole class has no method."""
    owner, _, name = test.partition("::")
    method = re.split(r"[(\[{]", name)[0]
    is_method = method.isidentifier() and method not in ("initializationError", "classMethod")
    return owner, method if is_method else ""


def all_passed(tests: Sequence[str], outcomes: Sequence[tuple[str, bool]]) -> bool:
    """A test that was skipped or never ran has not passed."""

    def has_passed(test: str) -> bool:
        if exact := [passed for name, passed in outcomes if name == test]:
            return all(exact)
        owner, method = split_test(test)
        in_class = [(split_test(name)[1], passed) for name, passed in outcomes if split_test(name)[0] == owner]
        matching = [passed for name, passed in in_class if method in ("", name)]
        return bool(matching) and all(matching)

    return bool(tests) and all(map(has_passed, tests))
