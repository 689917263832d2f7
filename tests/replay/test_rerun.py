"""What `--rerun` makes of the attempts, and that it does no harm."""

import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from fltool.domain.evidence import Level
from fltool.execution.replay import rerun as control
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.outcomes import Outcome
from tests.execution.support import fltool
from tests.replay.support import MOODY, SHOWS_A_POINT, WITHDRAWS, failing_only, is_running, wait_until

pytestmark = pytest.mark.slow

WAITS = "bank.app.WaitTest::waits"


def rerun(evidence, private_folder=None):
    with Replay(evidence, private_folder) as replay:
        return control.rerun(evidence, replay)


def arguments(bank, test_class):
    report = f"app/target/surefire-reports/TEST-bank.app.{test_class}.xml"
    return ["localize", "--rerun", "--budget", "0", "--results", bank.root / report, "--format", "json"]


def test_failures_that_need_the_builds_options_come_back_with_their_coverage(bank):
    """One needs a locale from `-DargLine`, and the other would hang without the build's time limit."""
    before = failing_only(bank.plain, SHOWS_A_POINT, WAITS)
    after = rerun(before)
    assert {attempt.outcome for attempt in after.attempts.values()} == {Outcome.SAME_FAILURE}
    assert after.evidence.level is Level.RERUN
    assert set(after.evidence.coverage.tests) == {SHOWS_A_POINT, WAITS}
    assert (after.evidence.failures, after.evidence.notes) == (before.failures, before.notes)


def test_a_test_that_fails_differently_alone_is_run_after_the_earlier_ones(bank):
    before = failing_only(bank.plain, WITHDRAWS)
    after = rerun(before)
    assert after.needs_earlier_tests == {WITHDRAWS: ("bank.app.OrderedTest::opens",)}
    assert after.evidence.failures == before.failures
    coverage = after.evidence.coverage
    assert "core/src/main/java/bank/core/Fees.java" in {coverage.files[file] for file in coverage.steps[:, 1]}


@pytest.mark.parametrize(("mood", "note"), [("other", "failed in another way"), ("skip", "was skipped")])
def test_the_builds_failure_stays_if_it_does_not_come_back(bank, mood, note):
    bank.mood.write_text(mood)
    before = failing_only(bank.plain, MOODY)
    after = rerun(before).evidence
    assert (after.results, after.coverage) == (before.results, None)
    assert note in after.notes[-1]


def test_a_pass_is_flaky_only_with_the_builds_launch_and_order(bank, monkeypatch):
    bank.mood.write_text("pass")
    seen = failing_only(bank.recorded, MOODY)
    after = rerun(seen, bank.private_folder)
    assert (after.flaky, after.evidence.failures) == ((MOODY,), ())
    monkeypatch.setattr(control, "MOST_SECONDS_OF_EARLIER_TESTS", -1)
    after = rerun(seen, bank.private_folder)
    assert (after.flaky, after.evidence.failures) == ((), seen.failures)
    assert "take too long" in after.evidence.notes[-1]


def test_a_pass_is_not_flaky_if_the_classes_are_newer_than_the_report(bank):
    compiled = bank.root / "core/target/classes/bank/core/Fees.class"
    times = compiled.stat().st_atime_ns, compiled.stat().st_mtime_ns
    with Replay(bank.plain) as replay:
        assert replay.has_the_builds_launch(MOODY)
        try:
            compiled.touch()
            assert not replay.has_the_builds_launch(MOODY)
        finally:
            os.utime(compiled, ns=times)


def test_of_many_failures_a_sample_of_each_kind_is_run(bank):
    many = [failure.test for failure in bank.plain.failures if "ManyTest" in failure.test]
    after = rerun(failing_only(bank.plain, *many, SHOWS_A_POINT))
    assert SHOWS_A_POINT in after.attempts
    assert len(after.evidence.failures) == 61
    assert len(after.evidence.coverage.tests) == 50
    assert [note for note in after.evidence.notes if "rerun" in note] == [
        "--rerun: of 61 failed tests, a sample of 50 was run again, with each kind of failure in turn."
        " Mend those, and run the build again."
    ]


def test_two_reruns_at_once_both_rank(bank):
    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(lambda _: fltool(bank.root, *arguments(bank, "LaunchTest")), range(2)))
    assert [json.loads(run.stdout)["level"] for run in runs] == ["rerun", "rerun"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_no_process_or_file_outlives_a_killed_rerun(bank, tmp_path, number):
    """The test's own child has left its session."""
    bank.mood.write_text("hang")
    pids = Path(f"{bank.mood}.pids")
    pids.write_text("")
    command = [sys.executable, "-m", "fltool", *arguments(bank, "MoodyTest")]
    with subprocess.Popen(command, cwd=bank.root, env={**os.environ, "TMPDIR": str(tmp_path)}) as process:
        wait_until(lambda: pids.read_text().endswith("\n"))
        assert all(is_running(int(pid)) for pid in pids.read_text().split())
        assert list(tmp_path.glob("fltool-*"))
        process.send_signal(number)
    wait_until(lambda: not any(is_running(int(pid)) for pid in pids.read_text().split()))
    wait_until(lambda: not list(tmp_path.glob("fltool-*")))


def test_a_full_disk_gives_the_ranking_and_the_reason(bank):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))

    report = json.loads(fltool(bank.root, *arguments(bank, "LaunchTest"), preexec_fn=no_room).stdout)
    assert (report["status"], report["level"]) == ("ranked", "results")
    assert any("cannot write temporary files" in note for note in report["notes"])


def test_a_machine_with_nowhere_to_write_keeps_the_evidence(bank, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/proc")
    before = failing_only(bank.plain, MOODY)
    after = rerun(before).evidence
    assert after.results == before.results
    assert "cannot write temporary files" in after.notes[-1]
