"""What Maven really leaves behind."""

import base64
import random
import shutil
import subprocess
import sys
import zlib

import pytest

from fltool.domain.evidence import Level
from fltool.errors import FltoolError
from fltool.inputs.gather import gather
from fltool.inputs.recording.format import MAGIC
from tests.inputs.projects import EXAMPLE, TERM, case, copy_of, names, set_age, suite, the_note, who_ran, write
from tests.inputs.test_fuzz import ROUNDS

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("mvn"), reason="Maven is not installed")]


def maven(folder, *arguments):
    return subprocess.run(["mvn", "-B", "-q", *arguments], cwd=folder, capture_output=True, text=True)


def record(folder, *arguments):
    command = [sys.executable, "-m", "fltool", "run", "--", "mvn", "-B", "-q", "test", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True).returncode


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


def test_a_selection_of_tests_is_green_and_a_fork_that_exits_is_not(tmp_path):
    exits = "class ZTest {\n@org.junit.jupiter.api.Test void exits() { System.exit(3); } }"
    write(module(tmp_path, fixed=True), "src/test/java/ZTest.java", exits)

    assert record(tmp_path, "-Dtest=MoneyTest") == 0
    script = (
        "import pathlib, sys; from fltool.inputs.gather import gather; evidence = gather(pathlib.Path());"
        "print(len(evidence.results.passed), evidence.results.crashes, evidence.notes, 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) == "6 () () False\n"
    shutil.rmtree(tmp_path / ".fltool")
    assert gather(tmp_path).results.crashes == ()

    shutil.rmtree(tmp_path / "target/surefire-reports")
    assert maven(tmp_path, "test").returncode != 0
    results = gather(tmp_path).results
    assert not results.failures
    assert any("no report for ZTest" in crash for crash in results.crashes)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    root = module(tmp_path_factory.mktemp("recorded"), fixed=False)
    set_age(root, 600)
    write(root, "target/surefire-reports/TEST-a.Gone.xml", suite(case("old", "a.Oops", owner="a.Gone")), age=20)
    assert record(root) == 1
    return root


def test_a_recording_is_found_and_dates_the_other_reports(recorded):
    evidence = gather(recorded)
    assert (evidence.level, len(evidence.failures), len(evidence.results.passed)) == (Level.RECORDED, 2, 15)
    assert evidence.notes == (the_note(evidence, "TEST-a.Gone.xml: skipped, as left from an earlier run"),)


def test_a_later_green_run_outdates_a_recording(recorded, tmp_path):
    root = copy_of(recorded, tmp_path)
    set_age(root / ".fltool", 600)
    write(root, "target/surefire-reports/TEST-a.xml", suite(case("adds")))
    evidence = gather(root)
    assert (evidence.failures, evidence.coverage) == ((), None)
    the_note(evidence, ".flrec", "earlier run")


def test_any_damage_to_a_recording_gives_a_result_or_an_error(recorded, tmp_path):
    root = copy_of(recorded, tmp_path)
    path = max(root.rglob("*.flrec"), key=lambda path: path.stat().st_size)
    # A kept recording is text. Its mutants are written as format 1, which holds the same records as bytes.
    head, packed = MAGIC + b"\1", base64.b64decode(path.read_bytes().partition(b"\n")[2])
    records = zlib.decompressobj().decompress(packed)
    # Most bytes are text. The numbers, where damage matters, are near zeros.
    places = [at for at in range(len(records) - 3) if records[at] == 0]
    chance, read = random.Random(0), 0
    for _ in range(ROUNDS):
        mutant = bytearray(records)
        for at in chance.sample(places, chance.randint(1, 3)):
            mutant[at + chance.randrange(4)] = chance.choice([0, 1, 2, 127, 255, chance.randrange(256)])
        content = head + zlib.compress(mutant)
        path.write_bytes(content if chance.random() < 0.9 else content[: chance.randrange(len(content))])
        try:
            evidence = gather(root, coverage=[str(path)])
        except FltoolError as error:
            assert error.where == str(path)
        else:
            read += 1
            assert not evidence.coverage or (evidence.coverage.lines >= 0).all()
    assert 0 < read < ROUNDS
