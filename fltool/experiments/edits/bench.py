"""Runs tests under one edit at a time, with control runs between, since an edit may spoil the static state."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from fltool.domain.evidence import Failure
from fltool.execution.replay.comparison import in_any_words, never_ended, same_failure
from fltool.execution.replay.switched import Limits, Setting, SwitchedJvm, SwitchedRun, Visits
from fltool.experiments.edits.pace import Pace

MOST_CHECKED = 40
NO_EDIT = Setting()

_FOR_A_CONTROL = Limits(steps=1 << 60, seconds=30.0)
_FOR_AN_ENDLESS_TEST = Limits(steps=1_000_000, seconds=3.0)
_FOR_A_PASSING_TEST = Limits(steps=5_000_000, seconds=3.0)
_STEPS_FOR_ANY_RUN, _SECONDS_FOR_ANY_RUN = 20_000, 0.7
_STEPS_TO_PASS, _STOPS_OF_FINE_EDITS = 500_000, 3
_TIMES_THE_CONTROL = 10
_TESTS_THAT_PROBE = 2
_FEWEST_CHECKED = 3
_MOST_RUN_FOR_A_CHECK = 3 * MOST_CHECKED
_OF_A_BROKEN_CLASS = ("java.lang.NoClassDefFoundError", "java.lang.ExceptionInInitializerError")


class UnsteadyError(Exception):
    """With no edit, the tests do not fail as they did in the build, even in a new JVM."""


class Control(NamedTuple):
    """A failing test with no edit. `cold` are its visits on classes that were just loaded, and `warm` those after that.

    `warm` is None if it then no longer fails in the same way. `failure` is None for a test that never ends.
    """

    failure: Failure | None
    cold: Mapping[int, Visits]
    warm: Mapping[int, Visits] | None
    limits: Limits
    cold_limits: Limits


@dataclass(frozen=True)
class Effect:
    """What an edit did to the `failing` tests that it was tried on. A test that never visits its site is unchanged."""

    failing: int
    mended: int = 0
    altered: int = 0
    may_have_spoiled: bool = False


class Check(NamedTuple):
    """The passing tests that reach an edit and ran under it. It ends at the first that breaks."""

    tests: tuple[str, ...] = ()
    broken: int = 0


class Memory(NamedTuple):
    """What is known of the tests, whichever classes are loaded."""

    pace: Pace
    unusable: set[str]
    broke_before: set[str]


class Bench:
    """For the classes that the JVM has loaded. `controls` has the tests that fail there as they did in the build."""

    def __init__(self, jvm: SwitchedJvm, failures: Sequence[Failure], memory: Memory) -> None:
        self._jvm, self._pace = jvm, memory.pace
        self._is_spoiled = False
        self._stops: Counter[int] = Counter()
        self._unusable, self._broke_before = memory.unusable, memory.broke_before
        self._sites_of: dict[str, frozenset[int]] = {}
        controls = {failure.test: self._control(failure) for failure in failures}
        self.controls = {test: control for test in self._pace.quick_first(controls) if (control := controls[test])}
        if not self.controls:
            raise UnsteadyError

    def visits(self, site: int) -> list[Visits]:
        """Of each test that gets there."""
        return [visits[site] for visits in self._visits_by_test(site).values() if site in visits]

    def tests_not_at(self, site: int) -> frozenset[str]:
        """The failing tests that never get there, so that no edit there can mend them."""
        return frozenset(test for test, visits in self._visits_by_test(site).items() if site not in visits)

    def is_cold(self, site: int) -> bool:
        """Whether only tests on newly loaded classes get there, as when its result is cached."""
        return not any(control.warm and site in control.warm for control in self.controls.values())

    def effect(self, setting: Setting, *, is_fine: bool) -> Effect:
        """A visit below 0 counts from each test's last. Unless one of the first tests is mended, no more are run.

        A fine edit is of use only if it mends them all, so for it the very first decides.
        """
        is_cold = self.is_cold(setting.site)
        if self._is_spoiled and not is_cold:
            self._recover()
        visitors = {
            test: v[setting.site] for test, v in self._visits_by_test(setting.site).items() if setting.site in v
        }
        mended = altered = 0
        may_have_spoiled = False
        for done, (test, visits) in enumerate(visitors.items()):
            if done >= (1 if is_fine else _TESTS_THAT_PROBE) and not mended:
                return Effect(done, mended, altered, may_have_spoiled)
            control = self.controls[test]
            own = setting._replace(visit=max(visits.times + 1 + setting.visit, 1)) if setting.visit < 0 else setting
            if is_cold:
                self._jvm.reload()
            limits = control.cold_limits if is_cold else control.limits
            run = self._jvm.run(test, own, self._with_room_to_pass(limits, setting.site, is_fine, mended))
            self._stops[setting.site] += run.was_stopped
            mended += run.passed
            altered += not (run.passed or _is_as_before(run, control))
            may_have_spoiled |= run.was_stopped
            self._is_spoiled |= is_cold or not self._jvm.is_alive or (_broke_a_class(run) and altered > 0)
            if not self._jvm.is_alive:
                break
        return Effect(len(self.controls), mended, altered, may_have_spoiled)

    def is_still_sound(self) -> bool:
        """Repeats the controls. If they differ, the classes are loaded anew before the next edit."""
        self._is_spoiled = self._is_spoiled or not self._fail_as_before(are_cold=False)
        return not self._is_spoiled

    def check(self, setting: Setting, candidates: Iterable[str], cpu_seconds: float) -> Check:
        """Those of the candidates that broke under another edit go first, since they are likeliest to break again.

        An edit for one visit is on at each test's first. After `cpu_seconds`, a few tests are enough.
        """
        setting = setting._replace(visit=1) if setting.visit else setting
        is_cold = self.is_cold(setting.site)
        if is_cold:
            self._jvm.reload()
        elif self._is_spoiled:
            self._recover()
        usable = [
            test
            for test in sorted(candidates, key=lambda test: test not in self._broke_before)
            if test not in self._unusable and (is_cold or setting.site in self._sites_of.get(test, (setting.site,)))
        ]
        checked: list[str] = []
        end = self._jvm.cpu_seconds + cpu_seconds
        for test in islice(self._pace.quick_first(usable), _MOST_RUN_FOR_A_CHECK):
            with self._pace.timing(test):
                run = self._jvm.run(test, setting, _FOR_A_PASSING_TEST, counts_visits=True)
            if run.passed and (is_cold or setting.site in run.visits):
                checked.append(test)
            elif run.passed:
                self._sites_of[test] = frozenset(run.visits)
            elif self._passes_with_no_edit(test, is_cold):
                self._broke_before.add(test)
                return Check((*checked, test), broken=1)
            if len(checked) == MOST_CHECKED or (len(checked) >= _FEWEST_CHECKED and self._jvm.cpu_seconds > end):
                break
        return Check(tuple(checked))

    def _with_room_to_pass(self, limits: Limits, site: int, is_fine: bool, mended: int) -> Limits:
        """A test that failed early has far to go once it is mended. Where edits keep looping, that is too costly."""
        if mended and is_fine:
            return Limits(max(limits.steps, _FOR_A_PASSING_TEST.steps), limits.seconds + _FOR_A_PASSING_TEST.seconds)
        if self._stops[site] >= (_STOPS_OF_FINE_EDITS if is_fine else 1):
            return limits
        return limits._replace(steps=max(limits.steps, _STEPS_TO_PASS))

    def _passes_with_no_edit(self, test: str, is_cold: bool) -> bool:
        self._is_spoiled |= is_cold or not self._jvm.is_alive
        if test in self._broke_before:
            return True
        if not is_cold and self._jvm.run(test, NO_EDIT, _FOR_A_PASSING_TEST).passed:
            return True
        # The edit may have left a wrong value behind, which must count against it.
        self._jvm.reload()
        self._is_spoiled = True
        passes = self._jvm.run(test, NO_EDIT, _FOR_A_PASSING_TEST).passed
        if not passes:
            self._unusable.add(test)
            self._jvm.reload()
        return passes

    def _visits_by_test(self, site: int) -> dict[str, Mapping[int, Visits]]:
        is_cold = self.is_cold(site)
        return {test: each.cold if is_cold or each.warm is None else each.warm for test, each in self.controls.items()}

    def _control(self, built: Failure) -> Control | None:
        is_endless = never_ended(built)
        limits = _FOR_AN_ENDLESS_TEST if is_endless else _FOR_A_CONTROL
        cold, cold_limits = self._measured(built.test, limits)
        if is_endless and cold.was_stopped and self._jvm.is_alive:
            return Control(None, cold.visits, cold.visits, limits, limits)
        if cold.was_stopped or not cold.failure or not same_failure(in_any_words(built), cold.failure):
            return None
        with self._pace.timing(built.test):
            warm, warm_limits = self._measured(built.test, limits)
        if not (warm.failure and same_failure(in_any_words(cold.failure), warm.failure)):
            return Control(cold.failure, cold.visits, None, cold_limits, cold_limits)
        failure = cold.failure if same_failure(cold.failure, warm.failure) else in_any_words(cold.failure)
        return Control(failure, cold.visits, warm.visits, warm_limits, cold_limits)

    def _measured(self, test: str, limits: Limits) -> tuple[SwitchedRun, Limits]:
        """A run with no edit, and the limits for one with an edit."""
        started = time.monotonic()
        run = self._jvm.run(test, NO_EDIT, limits, counts_visits=True)
        steps, seconds = sum(visits.times for visits in run.visits.values()), time.monotonic() - started
        return run, Limits(
            _STEPS_FOR_ANY_RUN + _TIMES_THE_CONTROL * steps, _SECONDS_FOR_ANY_RUN + _TIMES_THE_CONTROL * seconds
        )

    def _fail_as_before(self, are_cold: bool) -> bool:
        steady = [(test, control) for test, control in self.controls.items() if control.warm is not None]
        return all(
            _is_as_before(self._jvm.run(test, NO_EDIT, _patient(control) if are_cold else control.cold_limits), control)
            for test, control in (steady if are_cold else steady[:_TESTS_THAT_PROBE])
        )

    def _recover(self) -> None:
        for renew in (self._jvm.reload, self._jvm.restart):
            renew()
            if self._fail_as_before(are_cold=True):
                self._is_spoiled = False
                return
        raise UnsteadyError


def _patient(control: Control) -> Limits:
    """A new JVM is far slower than the one in which the control was timed."""
    return control.cold_limits._replace(seconds=_FOR_A_CONTROL.seconds) if control.failure else control.cold_limits


def _is_as_before(run: SwitchedRun, control: Control) -> bool:
    if control.failure is None:
        return run.was_stopped
    return not run.was_stopped and run.failure is not None and same_failure(control.failure, run.failure)


def _broke_a_class(run: SwitchedRun) -> bool:
    """A class whose initializer threw stays unusable."""
    return run.failure is not None and any(thrown.type in _OF_A_BROKEN_CLASS for thrown in run.failure.chain)
