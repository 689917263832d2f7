"""The warm JVM in which the tests of all modules run against each fault."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from fltool.execution.replay.engine import Replay
from fltool.execution.replay.launch import Launch
from fltool.execution.replay.outcomes import Outcome
from fltool.execution.replay.warm import WarmJvm, for_many_runs

_SLOW_SHARE_OF_LIMIT = 8


@dataclass(frozen=True)
class TrialRun:
    """`scopes` are the numbers that the run has in the recording. A skipped test has neither passed nor failed."""

    scopes: range
    passed: list[str]
    failed: list[str]
    slow: list[str]
    all_were_found: bool
    tests_by_id: dict[str, str]


def common_launch(replay: Replay, tests: Iterable[str]) -> Launch:
    """That of the JVM with the most tests, with the class paths of all the others after its own."""
    launches = [launch for launch, _ in Counter(map(replay.launch_of, tests)).most_common()]
    class_path = tuple(dict.fromkeys(entry for launch in launches for entry in launch.class_path))
    return for_many_runs(replace(launches[0], class_path=class_path), "-XX:+ExitOnOutOfMemoryError")


def run_trial(jvm: WarmJvm, tests: Sequence[str], overlays: Sequence[Path], cpu_seconds: float) -> TrialRun:
    """`cpu_seconds` is the limit for each test."""
    was_warm, cpu_before = jvm.scope_count > 0, jvm.cpu_seconds
    run = jvm.run(tests, overlays, cpu_seconds=cpu_seconds)

    def having(outcome: Outcome) -> list[str]:
        return [test for test, attempt in run.attempts.items() if attempt.outcome is outcome]

    # A test that took long on a busy machine is slow only if the JVM really worked for that long.
    share = cpu_seconds / _SLOW_SHARE_OF_LIMIT
    has_worked = was_warm and jvm.cpu_seconds - cpu_before > share
    passed = having(Outcome.PASSED)
    slow = [test for test in passed if has_worked and run.attempts[test].seconds > share]
    failed = having(Outcome.OTHER_FAILURE)
    tests_by_id = {attempt.unique_id: test for test, attempt in run.attempts.items()}
    return TrialRun(run.scopes, passed, failed, slow + having(Outcome.HUNG), not having(Outcome.NOT_FOUND), tests_by_id)
