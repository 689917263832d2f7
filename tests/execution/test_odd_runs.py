"""JVMs that die, tests that overlap, shards, and the agent's own limits."""

import os
import re
import shutil
import subprocess

import pytest

from fltool.domain.evidence import Level, Results
from fltool.execution.recorder import recorder_for
from fltool.inputs.recording.format import parse_recording
from fltool.inputs.recording.reader import read_recordings
from fltool.project.layout import find_sources
from tests.execution.support import QUICK_JVM, Seen, console, java, jdk, record, recordings

pytestmark = pytest.mark.slow

PARALLEL = [
    "--config=junit.jupiter.execution.parallel.enabled=true",
    "--config=junit.jupiter.execution.parallel.config.strategy=fixed",
    "--config=junit.jupiter.execution.parallel.config.fixed.parallelism=3",
]


def case(name, *options):
    return console(25, "--select-class", f"till.odd.Cases${name}", *options)


def test_a_killed_jvm_leaves_its_finished_tests_and_names_the_last(frameworks):
    status, _ = record(frameworks, case("Halts"))
    seen = Seen.under(frameworks)
    assert status == 9
    assert seen.run_by("till.odd.Cases$Halts::first") == {"add"}
    assert seen.evidence.results.crashes == (
        "A test JVM died during till.odd.Cases$Halts::halts, and its remaining tests did not run.",
    )


def test_system_exit_is_a_failure_with_coverage_and_a_stack(frameworks):
    record(frameworks, case("Exits"))
    seen = Seen.under(frameworks)
    assert seen.run_by("till.odd.Cases$Exits::exits") == {"quit"}
    assert "quit" in [frame.method for frame in seen.failures["till.odd.Cases$Exits::exits"].chain[0].frames]
    assert "during till.odd.Cases$Exits::exits" in seen.evidence.results.crashes[0]


def test_a_run_that_is_told_to_stop_has_not_died(frameworks):
    _, output = record(frameworks, java(25, "till.odd.Cases$StopsEarly"))
    assert "stopped" in output
    assert Seen.under(frameworks).evidence.results == Results()


def test_overlapping_tests_lower_the_level_and_say_so(frameworks):
    record(frameworks, case("Parallel", *PARALLEL))
    seen = Seen.under(frameworks)
    assert seen.evidence.level is Level.MERGED
    assert seen.run_by("*") == {"add", "jam"}
    assert set(seen.failures) == {"till.odd.Cases$Parallel::fails"}
    assert "ran in parallel" in seen.evidence.notes[0]


def test_a_new_run_replaces_the_old_one_and_shards_add_up(frameworks, tmp_path):
    record(frameworks, console(25, "--select-class", "till.three.ThreeTest"))
    shard = shutil.copy(*recordings(frameworks), tmp_path)
    record(frameworks, case("Green"))
    green = {f"till.odd.Cases$Green::adds[{row}]" for row in (1, 2, 3)}
    assert set(Seen.under(frameworks).coverage.tests) == green

    elsewhere = frameworks.rename(tmp_path / "another checkout")
    both = Seen(read_recordings([*recordings(elsewhere), tmp_path / shard], find_sources(elsewhere)))
    assert both.passed == {*green, "till.three.ThreeTest::testAdds"}
    assert both.run_by("till.three.ThreeTest::testThrows") == {"prepare", "before-throw", "throws"}


def test_the_agents_memory_does_not_grow_with_the_tests(frameworks):
    def heap_after(tests):
        _, output = record(frameworks, java(25, "till.odd.Cases$Many", str(tests)))
        return int(re.findall(r"^\d+$", output, re.MULTILINE)[0])

    few, many = heap_after(1_000), heap_after(101_000)
    assert many - few < 100_000 * 2
    assert sum(path.stat().st_size for path in recordings(frameworks)) < 101_000 * 80


def test_classes_without_line_numbers_are_reported(frameworks):
    source = "src/main/java/till/Till.java"
    subprocess.run([jdk(25) / "bin/javac", "-g:none", "-d", "target/classes", source], cwd=frameworks, check=True)
    record(frameworks, console(25, "--select-class", "till.three.ThreeTest"))
    evidence = Seen.under(frameworks).evidence
    assert evidence.level is Level.RESULTS
    assert [failure.test for failure in evidence.failures] == ["till.three.ThreeTest::testThrows"]
    assert "target/classes were compiled without line numbers" in evidence.notes[0]


def test_a_class_that_the_agent_cannot_read_is_reported_and_spares_the_rest(frameworks):
    rates = frameworks / "target/classes/till/Rates.class"
    rates.write_bytes(rates.read_bytes()[:200])
    record(
        frameworks,
        console(25, *(f"--select-method=till.five.FiveTest#{name}" for name in ("steps", "laterUseOfRates"))),
    )
    seen = Seen.under(frameworks)
    assert "could not instrument till.Rates" in seen.evidence.notes[0]
    assert {"add", "label"} <= seen.run_by("till.five.FiveTest::steps")


def test_the_users_own_tool_options_stay(frameworks, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Dtill.own=kept")
    _, output = record(frameworks, java(25, "-XshowSettings:properties", "-version"))
    assert "till.own = kept" in output
    assert os.environ["JAVA_TOOL_OPTIONS"] == "-Dtill.own=kept"


@pytest.mark.parametrize("version", [8, 25])
def test_the_launch_is_saved_for_the_owner_alone_and_is_not_kept(frameworks, version, monkeypatch):
    monkeypatch.setenv("TILL_KEY", "a=b\nc")
    command = java(version, "-ea", "-Dtill.own=x y", "org.junit.runner.JUnitCore", "till.four.OrderTest")
    with recorder_for(find_sources(frameworks)) as recorder:
        recorder.run(command, None, frameworks)
        path = recorder.recordings[0].with_suffix(".launch")
        assert path.stat().st_mode & 0o077 == 0
        words = path.read_text(encoding="utf-8").split("\0")
        assert all(scope.seconds is not None for scope in parse_recording(recorder.recordings[0]).scopes)
        recorder.keep()
    launch = list(zip(words[::3], words[1::3], words[2::3], strict=False))
    assert [value for kind, _, value in launch if kind == "option"] == [*QUICK_JVM.split(), "-ea", "-Dtill.own=x y"]
    assert {("folder", "", str(frameworks)), ("property", "till.own", "x y"), ("env", "TILL_KEY", "a=b\nc")} <= {
        *launch
    }
    assert not [name for kind, name, value in launch if kind == "env" and str(recorder.folder) in value]
    assert not list(frameworks.rglob("*.launch"))
