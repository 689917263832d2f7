"""From the attempts in recordings to one name and one verdict for each test."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from fltool.domain.evidence import Failure, Invocation, Results
from fltool.errors import reading as messages
from fltool.inputs.notes import some_of
from fltool.inputs.recording.format import Ending, Recording, Scope
from fltool.inputs.results.invocations import in_module, in_several_modules, repeated
from fltool.inputs.results.naming import from_unique_id
from fltool.inputs.results.stack_trace import parse_failure

_OUR_FRAMES = ("\tat java.fltool.", "\tat fltool.recorder.")


class Attempt(NamedTuple):
    recording: Recording
    scope: Scope


@dataclass
class Verdicts:
    """A failing test has its first failed attempt, as later ones find caches warm. A passing test has them all."""

    failing: dict[str, Attempt] = field(default_factory=dict)
    flaky: dict[str, Attempt] = field(default_factory=dict)
    passing: dict[str, list[Attempt]] = field(default_factory=dict)
    crashes: list[str] = field(default_factory=list)

    def results(self) -> Results:
        first_attempts = {name: attempts[0] for name, attempts in self.passing.items()} | self.flaky | self.failing
        in_order = sorted(first_attempts, key=lambda name: _position(first_attempts[name]))
        return Results(
            _failures(self.failing),
            _failures(self.flaky),
            tuple(sorted(self.passing)),
            tuple(self.crashes),
            tuple(_invocation(name, first_attempts[name]) for name in in_order),
        )


def judge(recordings: Sequence[Recording], *, build_passed: bool = False) -> Verdicts:
    """In a build that passed, a script may have run the tests again, so any later pass is a retry."""
    recordings = sorted(recordings, key=lambda recording: (recording.started, recording.path))
    by_test = defaultdict(list)
    for recording in recordings:
        # Spock calls a feature with rows a test, as well as each row.
        with_rows = {scope.parent for scope in recording.scopes if scope.is_test}
        for scope in recording.scopes:
            is_only_a_container = scope.is_test and scope.number in with_rows and scope.id.startswith("[engine:")
            if scope.failed or (scope.outcome is Ending.PASSED and not is_only_a_container):
                by_test[scope.module, scope.id].append(Attempt(recording, scope))
    crashes = {crash for recording in recordings if not build_passed and (crash := _crash(recording))}
    verdicts = Verdicts(crashes=sorted(crashes))
    names: Counter[tuple[str, str]] = Counter()
    twins = in_several_modules((_name(attempts[0].scope), module) for (module, _), attempts in by_test.items())
    for (module, _), attempts in by_test.items():
        failed = [attempt for attempt in attempts if attempt.scope.failed]
        if not failed and not attempts[0].scope.is_test:
            continue
        name = _name((failed or attempts)[0].scope)
        names[name, module] += 1
        numbered = repeated(name, names[name, module])
        name = in_module(numbered, _module(attempts[0].scope)) if name in twins else numbered
        passes = [attempt for attempt in attempts if not attempt.scope.failed]
        if not failed:
            verdicts.passing[name] = passes
        elif lasting := _never_made_good(failed, passes, build_passed):
            verdicts.failing[name] = lasting
        else:
            verdicts.flaky[name] = failed[0]
    # A build that stops at its first failure cuts an innocent test short. The crash still names it.
    if ended := {name: last for name, last in verdicts.failing.items() if last.scope.outcome is not Ending.DIED}:
        verdicts.failing = ended
    return verdicts


def _never_made_good(failed: list[Attempt], passes: list[Attempt], any_jvm: bool) -> Attempt | None:
    """A pass on another shard, or in another configuration of the build, is not a retry."""
    last_passes = {_retry_group(attempt.recording): attempt for attempt in passes}
    for failure in failed:
        later = passes[-1] if any_jvm and passes else last_passes.get(_retry_group(failure.recording))
        if later is None or not _is_retry(later, failure):
            return failure
    return None


def _retry_group(recording: Recording) -> object:
    """Surefire and TestNG retry within a JVM. Gradle starts a new one for the same task."""
    return (recording.run, recording.task) if recording.task else recording


def _is_retry(later: Attempt, failure: Attempt) -> bool:
    if later.recording is not failure.recording:
        return later.recording.started > failure.recording.started
    if failure.scope.outcome is Ending.RETRIED:
        return later.scope.number > failure.scope.number
    return later.scope.round > failure.scope.round


def _position(attempt: Attempt) -> tuple[int, Path, int]:
    return attempt.recording.started, attempt.recording.path, attempt.scope.number


def _invocation(name: str, attempt: Attempt) -> Invocation:
    recording, scope = attempt
    return Invocation(name, _module(scope), _owner(scope), scope.name, scope.id, scope.seconds or 0.0, recording.path)


def _module(scope: Scope) -> str:
    return "" if scope.module == "." else scope.module


def _owner(scope: Scope) -> str:
    """The class of an inherited `@Nested` test is the one that declares it. Only its id says which class ran it."""
    if "/[nested-class:" in scope.id:
        return from_unique_id(scope.id).partition("::")[0] or scope.class_name
    return scope.class_name or scope.id


def _name(scope: Scope) -> str:
    return f"{_owner(scope)}::{scope.name}"


def _crash(recording: Recording) -> str:
    if not (unfinished := recording.unfinished):
        return "" if recording.scopes else messages.DIED_AT_START.text()
    if tests := [_name(scope) for scope in unfinished if scope.is_test]:
        return messages.DIED_DURING.text(tests=some_of(tests))
    owner = unfinished[-1].class_name
    return messages.DIED_IN_SET_UP.text(owner=owner) if owner else messages.DIED_BETWEEN_TESTS.text()


def _failures(attempts: dict[str, Attempt]) -> tuple[Failure, ...]:
    return tuple(
        replace(parse_failure(name, _without_probes(scope.stack_trace)), module=_module(scope))
        for name, (_, scope) in sorted(attempts.items())
    )


def _without_probes(stack_trace: str) -> str:
    """A stack may overflow inside a probe."""
    return "\n".join(line for line in stack_trace.strip().split("\n") if not line.startswith(_OUR_FRAMES))
