"""What Maven really leaves behind."""

import shutil
import subprocess

import pytest

from fltool.domain.evidence import Level
from fltool.readers.gather import gather
from tests.readers.projects import EXAMPLE, TERM, copy_of, names, who_ran, write

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("mvn"), reason="Maven is not installed")]


def maven(folder, *arguments):
    return subprocess.run(["mvn", "-B", "-q", *arguments], cwd=folder, capture_output=True, text=True)


def module(folder, *, fixed):
    shutil.rmtree(copy_of(EXAMPLE, folder) / "reports")
    if fixed:
        source = (folder / TERM).read_text()
        write(folder, TERM, source.replace("Period.between(day, end).getDays()", "ChronoUnit.DAYS.between(day, end)"))
    return folder


def test_a_failed_module_leaves_execution_data_that_equals_the_committed_report(tmp_path):
    for name in ("green", "red"):
        pom = module(tmp_path / name, fixed=name == "green") / "pom.xml"
        pom.write_text(pom.read_text().replace("subscriptions", name))
    for source in (tmp_path / "green").rglob("*.java"):
        write(source.parent.with_name("other"), source.name, source.read_text().replace(".billing;", ".other;"))
        source.unlink()
    coordinates = "<groupId>a</groupId><artifactId>all</artifactId><version>1</version><packaging>pom</packaging>"
    modules = "<modules><module>green</module><module>red</module></modules>"
    write(tmp_path, "pom.xml", f"<project><modelVersion>4.0.0</modelVersion>{coordinates}{modules}</project>")

    build = maven(tmp_path, "verify")

    assert [path.parts[-5] for path in tmp_path.rglob("jacoco.xml")] == ["green"], build.stdout
    evidence, committed = gather(tmp_path), gather(EXAMPLE, results=[str(EXAMPLE / "reports")])
    assert (evidence.level, evidence.notes, evidence.results.crashes) == (Level.MERGED, (), ())
    assert names(evidence.failures) == names(committed.failures)
    assert len(evidence.results.passed) == 17 + 15
    ran = who_ran(evidence.coverage)
    in_red = {(path.removeprefix("red/"), line): tests for (path, line), tests in ran.items() if "red/" in path}
    assert in_red == who_ran(gather(copy_of(EXAMPLE, tmp_path / "copy")).coverage)
    assert len(ran) == 2 * len(in_red)


def test_a_fork_that_exits_is_not_a_green_build(tmp_path):
    exits = "class ZTest {\n@org.junit.jupiter.api.Test void exits() { System.exit(3); } }"
    write(module(tmp_path, fixed=True), "src/test/java/ZTest.java", exits)

    assert maven(tmp_path, "test", "-Dtest=MoneyTest").returncode == 0
    assert gather(tmp_path).results.crashes == ()

    shutil.rmtree(tmp_path / "target/surefire-reports")
    assert maven(tmp_path, "test").returncode != 0
    results = gather(tmp_path).results
    assert not results.failures
    assert any("no report for ZTest" in crash for crash in results.crashes)
