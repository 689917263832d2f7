"""Reruns that cannot be done, or that are interrupted. Those that work are tested with Maven and Gradle."""

import os
import shutil

import pytest

from fltool.execution.rerun import rerun
from fltool.execution.selection import Selector, maven_arguments
from fltool.inputs.gather import gather
from fltool.project.layout import Resolver, survey
from tests.conftest import REPOSITORY
from tests.execution.support import PROJECTS, fltool


@pytest.fixture
def red(tmp_path):
    root = shutil.copytree(REPOSITORY / "examples/subscriptions", tmp_path / "project")
    (root / "target").mkdir(exist_ok=True)
    shutil.move(root / "reports/surefire-reports", root / "target")
    return root


def reports(root):
    return {path: path.read_bytes() for path in root.glob("target/surefire-reports/*")}


def test_a_build_that_runs_no_test_leaves_the_evidence_and_shows_its_log(red, capfd, monkeypatch):
    monkeypatch.setenv("FLTOOL_RERUN_ARGS", "-Pci '-Dname=two words'")
    (red / "mvnw").write_text('printf "<%s>" "$@"; exit 1')
    before = gather(red)
    after = rerun(before)
    assert (after.results, after.coverage) == (before.results, before.coverage)
    assert "Maven ran none of the failed tests" in after.notes[-1]
    assert "<-Pci><-Dname=two words>" in capfd.readouterr().err


def test_a_project_without_a_build_file_gets_a_note(red):
    (red / "pom.xml").unlink()
    assert "no Maven or Gradle build" in rerun(gather(red)).notes[-1]


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_reports_come_back_after_an_interrupt(red):
    (red / "mvnw").write_text("rm target/surefire-reports/*; touch target/jacoco.exec; kill $PPID; sleep 60")
    before = reports(red)
    assert fltool(red, "localize", "--rerun").returncode == 130
    assert before
    assert reports(red) == before
    assert not (red / "target/jacoco.exec").exists()


def test_maven_builds_only_the_modules_that_hold_the_tests():
    layout = survey(PROJECTS / "shop")
    arguments = maven_arguments(
        {Selector("shop.NamesTest", "module")}, layout, Resolver(layout.sources), every_module=False
    )
    assert arguments[-3:] == ["--projects", "app,batch", "--also-make"]


def test_thousands_of_failures_fit_a_command_line():
    layout = survey(PROJECTS / "shop")
    selectors = {Selector(f"shop.Number{number % 1000}Test", f"test{number}") for number in range(5000)}
    arguments = maven_arguments(selectors, layout, Resolver(layout.sources), every_module=True)
    assert len(" ".join(arguments)) < 8000
    assert "-Dtest=shop.Number0Test,shop.Number100Test," in " ".join(arguments)
