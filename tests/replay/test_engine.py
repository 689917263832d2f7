import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import pytest

from fltool.errors import FltoolError
from fltool.execution.compiler import Compiler
from fltool.execution.recorder import recorder_for
from fltool.execution.replay import engine, targets, watching
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.outcomes import Outcome
from fltool.inputs.recording.reader import read_recordings
from fltool.project.layout import find_sources
from tests.execution.support import QUICK_JVM, jdk
from tests.replay.support import MOODY, SHOWS_A_POINT, WITHDRAWS, is_running, outcomes, wait_until

pytestmark = pytest.mark.slow

FEES = "core/src/main/java/bank/core/Fees.java"
IN_A_MODULE = "bank.core.FeesTest::addsTheFee"


def as_in_the_build(evidence):
    failed = {failure.test for failure in evidence.failures}
    tests = (invocation.test for invocation in evidence.results.invocations)
    return {test: Outcome.SAME_FAILURE if test in failed else Outcome.PASSED for test in tests}


@pytest.mark.parametrize("build", ["plain", "recorded"])
def test_every_test_of_every_framework_ends_as_it_did_in_the_build(bank, build):
    """Some check their launch: options, properties, variables, folder, assertions and module path."""
    evidence = getattr(bank, build)
    expected = as_in_the_build(evidence)
    owners = " ".join(test for test, outcome in expected.items() if outcome is Outcome.SAME_FAILURE)
    assert all(name in owners for name in ("$Inherited", "allAreInterfaces", "A fee is added", "OldTest", "SetUpTest"))
    with Replay(evidence, bank.private_folder if build == "recorded" else None) as replay:
        assert outcomes(replay.run(expected)) == expected
        # A profile that only Maven can tell to be active.
        assert "-Xss5m" in replay.launch_of(next(test for test in expected if "allArePublic" in test)).options


def test_the_user_can_give_the_options_of_a_plain_build(bank, monkeypatch):
    monkeypatch.setenv("FLTOOL_RERUN_ARGS", "-DargLine=-Duser.language=en")
    with Replay(bank.plain) as replay:
        assert outcomes(replay.run([SHOWS_A_POINT])) == {SHOWS_A_POINT: Outcome.PASSED}


def test_a_row_runs_without_the_other_rows(bank):
    row = "bank.app.NamesTest::rows(int)[2]"
    with Replay(bank.plain) as replay:
        run = replay.run([row], record=True)
        recorded = read_recordings(run.recordings, bank.plain.sources).results
    assert outcomes(run) == {row: Outcome.SAME_FAILURE}
    assert [invocation.test for invocation in recorded.invocations] == [row]


@pytest.mark.parametrize(
    ("mood", "outcome"),
    [("pass", Outcome.PASSED), ("skip", Outcome.SKIPPED), ("other", Outcome.OTHER_FAILURE), ("exit", Outcome.DIED)],
)
def test_only_a_pass_is_a_pass_and_later_tests_still_run(bank, mood, outcome):
    bank.mood.write_text(mood)
    with Replay(bank.plain) as replay:
        run = replay.run([MOODY, SHOWS_A_POINT])
    assert list(outcomes(run).items()) == [(MOODY, outcome), (SHOWS_A_POINT, Outcome.SAME_FAILURE)]
    if outcome is Outcome.DIED:
        assert "failsUnlessTold" in [frame.method for frame in run.attempts[MOODY].failure.chain[0].frames]


def test_a_hang_gives_the_stuck_stack_and_leaves_no_process(bank, monkeypatch):
    bank.mood.write_text("hang")
    pids = Path(f"{bank.mood}.pids")
    pids.write_text("")

    def slowdown():
        """The limit ends once the test is stuck, however long that takes."""
        wait_until(lambda: pids.read_text().endswith("\n"))
        time.sleep(0.5)
        return 1

    monkeypatch.setattr(watching, "_slowdown_by_load", slowdown)
    monkeypatch.setattr(targets, "SECONDS_FOR_ANY_TEST", 0)
    monkeypatch.setattr(targets, "MOST_SECONDS_FOR_SHARED_SET_UP", 0.1)
    with Replay(bank.plain) as replay:
        attempt = replay.run([MOODY]).attempts[MOODY]
    assert attempt.outcome is Outcome.HUNG
    assert "waitForEver" in [frame.method for frame in attempt.failure.chain[0].frames]
    wait_until(lambda: not any(is_running(int(pid)) for pid in pids.read_text().split()))


def test_the_deadline_ends_a_run(bank, monkeypatch):
    bank.mood.write_text("hang")
    monkeypatch.setattr(engine, "SECONDS_FOR_A_FIRST_SET_UP", 3600)
    with Replay(bank.plain) as replay, pytest.raises(TimeoutError):
        replay.run([MOODY], deadline=time.monotonic() + 1)


def test_a_prepared_jvm_sees_classes_written_later_on_the_class_path_and_the_module_path(bank, tmp_path):
    classes, source = bank.root / "core/target/classes", (bank.root / FEES).read_bytes()
    swaps = {classes: (tmp_path, classes)}
    tests = ["bank.app.OrderedTest::opens", WITHDRAWS, IN_A_MODULE]
    with Replay(bank.plain) as replay, Compiler(replay.launch_of(WITHDRAWS).java) as compiler:
        replay.prepare(tests, swaps)
        assert not compiler.compile({FEES: source.replace(b"- 1", b"+ 1")}, [], ["-g"], tmp_path)
        assert set(outcomes(replay.run(tests, swaps=swaps)).values()) == {Outcome.PASSED}
        replay.prepare(tests, swaps)
        assert not compiler.compile({FEES: b"\n\n" + source}, [], ["-g"], tmp_path)
        assert outcomes(replay.run(tests, swaps=swaps))[WITHDRAWS] is Outcome.SAME_FAILURE


def test_a_test_that_is_gone_is_not_found_and_another_folder_is_worked_in(bank, tmp_path):
    classes = bank.root / "app/target/test-classes"
    copy = shutil.copytree(classes, tmp_path / "classes")
    moody = copy / "bank/app/MoodyTest.class"
    moody.write_bytes(moody.read_bytes().replace(b"failsUnlessTold", b"isNamedOtherway"))
    sibling = "bank.app.MoodyTest::passes"
    with Replay(bank.recorded, bank.private_folder) as replay:
        run = replay.run([MOODY, sibling], swaps={classes: (copy,)}, folder=tmp_path / "root")
    assert outcomes(run) == {MOODY: Outcome.NOT_FOUND, sibling: Outcome.PASSED}
    assert (tmp_path / "root/app/src").is_dir()


def test_each_run_in_a_warm_jvm_has_static_state_of_its_own(bank):
    with Replay(bank.plain) as replay, replay.warm(replay.launch_of(WITHDRAWS)) as jvm:
        before = [test for test in replay.tests_before(WITHDRAWS) if "Ordered" in test]
        assert outcomes(jvm.run([*before, WITHDRAWS]))[WITHDRAWS] is Outcome.SAME_FAILURE
        assert outcomes(jvm.run([WITHDRAWS])) == {WITHDRAWS: Outcome.OTHER_FAILURE}


def test_a_jvm_that_cannot_start_says_why_without_secrets(bank, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "hunter3secret")
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+hunter3secret")
    with Replay(bank.plain) as replay, pytest.raises(FltoolError, match="did not start: Unrecognized VM") as raised:
        replay.run([MOODY])
    assert "hunter3" not in str(raised.value)


def test_a_project_that_was_moved_since_its_build_runs_its_own_classes(bank, tmp_path):
    root = shutil.copytree(bank.root, tmp_path / "moved")
    invocations = tuple(
        each._replace(source=root / each.source.relative_to(bank.root)) for each in bank.plain.results.invocations
    )
    moved = replace(
        bank.plain, sources=find_sources(root), results=replace(bank.plain.results, invocations=invocations)
    )
    with Replay(moved) as replay:
        launch = replay.launch_of(MOODY)
        assert (launch.folder, launch.class_path[0]) == (root / "app/src", root / "app/target/test-classes")
        assert outcomes(replay.run([MOODY])) == {MOODY: Outcome.SAME_FAILURE}


def test_the_command_for_a_test_has_the_builds_profiles_and_no_other_option(bank):
    with Replay(bank.recorded, bank.private_folder, (*bank.command, "-P", "ci")) as replay:
        assert replay.command_for([MOODY]) == (
            "mvn test '-Dtest=MoodyTest#failsUnlessTold' -pl app -am"
            " -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false -Pci"
        )


@pytest.mark.parametrize("version", [8, 17, 25])
def test_a_direct_java_command_on_old_and_new_jdks(bank, tmp_path, version):
    """The compiler runs on that JDK, too."""
    root = shutil.copytree(bank.root / "legacy/src", tmp_path / "project/src").parent
    (root / "src/main/java/bank/core").mkdir(parents=True)
    shutil.copy(bank.root / FEES, root / "src/main/java/bank/core")
    with Replay(bank.recorded, bank.private_folder) as replay:
        jars = [jar for jar in replay.launch_of("bank.legacy.OldTest::addsTheFee").class_path if jar.is_file()]
    java = jdk(version) / "bin/java"
    with Compiler(java) as compiler:
        sources = {file.name: file.read_bytes() for file in root.rglob("*.java")}
        assert not compiler.compile(sources, jars, ["-g"], root / "out")
    class_path = ":".join(map(str, ["out", *jars]))
    with recorder_for(find_sources(root)) as recorder:
        options = [*QUICK_JVM.split(), recorder.agent_option(), "-Duser.language=de", "-cp", class_path]
        subprocess.run([java, *options, "org.junit.runner.JUnitCore", "bank.legacy.OldTest"], cwd=root, check=False)
        evidence = read_recordings(recorder.recordings, find_sources(root))
        expected = as_in_the_build(evidence)
        assert set(expected.values()) == {Outcome.PASSED, Outcome.SAME_FAILURE}
        with Replay(evidence, recorder.folder) as replay:
            replay.prepare(expected)
            assert outcomes(replay.run(expected)) == expected
