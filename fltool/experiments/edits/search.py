"""Which edit to try next. Blunt edits find the sites that matter, and then finer ones are tried, there first."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from fltool.domain.cause import Place
from fltool.domain.edits import ONCE, TriedEdit
from fltool.domain.evidence import Failure
from fltool.execution.replay.switched import SwitchedJvm
from fltool.experiments.edits.bench import Bench, Check, Effect, Memory, UnsteadyError
from fltool.experiments.edits.blunt import blunt_variants
from fltool.experiments.edits.pace import Pace
from fltool.experiments.edits.sites import Site, Variant
from fltool.experiments.edits.subject import Subject
from fltool.experiments.edits.turns import Responses, at_most, blunt_in_turn, fine_in_turn
from fltool.experiments.edits.wave import Try, Wave


class _Round(NamedTuple):
    """For these places among the suspects. It starts only `before` that share of the effort, and ends `at` this."""

    places: range
    before: float
    at: float
    most_fine_edits: int


_ROUNDS = (
    _Round(range(12), 1.0, 0.55, 900),
    _Round(range(12, 40), 0.8, 1.0, 300),
    _Round(range(40, 120), 0.15, 0.4, 200),
)
_SHARE_FOR_BLUNT_EDITS = 0.45
_SHARE_TO_CHECK_A_BLUNT_EDIT, _SHARE_TO_CHECK_A_FINE_EDIT = 0.01, 0.05
_CHECKS_THAT_CONVINCE = 3
# After a convincing edit, the other suspects still get their chance to do as well.
_EDITS_FOR_RIVALS = 250
_MOST_FAILING_TESTS = 8
_EDITS_BETWEEN_CONTROLS = 40
_MOST_BLUNT_EDITS_OF_A_SUSPECT = 300
_FEWEST_FINE_EDITS = 60


class Effort(NamedTuple):
    """The search ends when it has used up one of these. `cpu_seconds` are those of the JVM that runs the tests."""

    cpu_seconds: float = 25.0
    runs: int = 6000


class Mend(NamedTuple):
    """An edit that can be written as source, with which the failing tests and the `checked` ones passed.

    The failing tests that are `out_of_reach` never run it, and so still fail. They may have a cause of their own.
    """

    variant: Variant
    checked: tuple[str, ...]
    out_of_reach: frozenset[str]


@dataclass
class Findings:
    """`is_unsteady` says that the tests did not fail as in the build while no edit was on."""

    tried: list[TriedEdit] = field(default_factory=list)
    mends: list[Mend] = field(default_factory=list)
    runs: int = 0
    is_unsteady: bool = False


def search(
    subject: Subject,
    suspects: Sequence[Place],
    effort: Effort,
    deadline: float | None = None,
    show: Callable[[int], None] = lambda tried: None,
) -> Findings:
    """What was found by the deadline. `show` is told now and then how many edits have been tried."""
    findings = Findings()
    with closing(SwitchedJvm(subject.replay, subject.launch, deadline)) as jvm, suppress(TimeoutError):
        try:
            _Search(subject, jvm, effort, deadline, findings, show).run(suspects)
        except UnsteadyError:
            findings.is_unsteady = True
        finally:
            findings.runs = jvm.runs
    return findings


class _Search:
    def __init__(
        self,
        subject: Subject,
        jvm: SwitchedJvm,
        effort: Effort,
        deadline: float | None,
        findings: Findings,
        show: Callable[[int], None],
    ) -> None:
        self._subject, self._jvm, self._effort, self._findings, self._show = subject, jvm, effort, findings, show
        self._started, self._deadline = time.monotonic(), deadline
        self._responses = Responses()
        self._most_edits = math.inf
        self._memory = Memory(Pace(lambda: jvm.cpu_seconds), set(), set())
        self._fatal: set[Site] = set()
        self._failures = _some_of(subject)

    def run(self, suspects: Sequence[Place]) -> None:
        for places, before, at, most_fine_edits in _ROUNDS:
            if self._is_settled(places.start) or self._spent >= before:
                return
            own = places[: max(len(suspects) - places.start, 0)]
            sites = [site for place in own for site in self._subject.sites_in(suspects[place], place)]
            self._subject.learn_names(sites, suspects)
            self._examine(sites, at if places.start or places.stop < len(suspects) else 1.0, most_fine_edits)

    def _is_settled(self, examined: int) -> bool:
        """Among the first suspects, only a fine edit that many tests bear out is answer enough."""
        has_mended_all = any(not mend.out_of_reach for mend in self._findings.mends)
        return self._most_edits < math.inf or (has_mended_all and examined > _ROUNDS[0].places.stop)

    @property
    def _spent(self) -> float:
        """The share of the effort, or of the time."""
        of_time = (time.monotonic() - self._started) / (self._deadline - self._started) if self._deadline else 0.0
        return max(of_time, self._jvm.cpu_seconds / self._effort.cpu_seconds, self._jvm.runs / self._effort.runs)

    def _examine(self, sites: Sequence[Site], until: float, most_fine_edits: int) -> None:
        expectations = self._subject.expectations
        blunt = (variant for site in sites for variant in blunt_variants(site, expectations))
        wave = self._load(sites, list(at_most(_MOST_BLUNT_EDITS_OF_A_SUSPECT, blunt)))
        if not wave:
            return
        spent_before, tried_before = self._spent, len(self._findings.tried)
        tries = blunt_in_turn(wave.blunt_tries())
        self._try_all(wave, tries, until=spent_before + _SHARE_FOR_BLUNT_EDITS * (until - spent_before))
        cost = (self._spent - spent_before) / max(len(self._findings.tried) - tried_before, 1)
        # About half of them will not compile.
        affordable = int(2 * (until - self._spent) / cost) if cost > 0 else most_fine_edits
        wanted = min(max(affordable, _FEWEST_FINE_EDITS), most_fine_edits)
        fine = fine_in_turn(wave, self._responses, self._subject.siblings)[:wanted]
        # The other sites of these files only count steps.
        paths = {variant.site.path for variant in fine}
        if self._spent < 1 and (wave := self._load([site for site in wave.schemata.sites if site.path in paths], fine)):
            self._try_all(wave, [Try(each) for each in wave.schemata.variants if wave.visits(each.site)], until)

    def _load(self, sites: Sequence[Site], variants: Sequence[Variant]) -> Wave | None:
        built = self._subject.compile(sites, variants, self._deadline)
        if not built:
            return None
        schemata, classes = built
        self._jvm.load([classes], max(schemata.sites.values()) + 1)
        return Wave(schemata, Bench(self._jvm, self._failures, self._memory))

    def _try_all(self, wave: Wave, tries: Iterable[Try], until: float) -> None:
        """An effect counts only once a control run has shown that the state was sound."""
        unconfirmed: list[tuple[Try, Effect]] = []
        # Loading the classes anew for each run is slow.
        for each in sorted(tries, key=lambda each: wave.is_cold(each.variant.site)):
            if each.variant.site in self._fatal or wave.has_enough_mends_near(each):
                continue
            if self._spent >= until or len(self._findings.tried) >= self._most_edits:
                break
            effect = wave.effect(each)
            if not self._jvm.is_alive:
                self._fatal.add(each.variant.site)
            if wave.is_cold(each.variant.site):
                self._confirm(wave, unconfirmed, is_sound=True)
                self._note(wave, each, effect)
                continue
            unconfirmed.append((each, effect))
            if effect.mended or effect.may_have_spoiled or len(unconfirmed) >= _EDITS_BETWEEN_CONTROLS:
                self._confirm(wave, unconfirmed, wave.bench.is_still_sound())
        if unconfirmed:
            self._confirm(wave, unconfirmed, wave.bench.is_still_sound())

    def _confirm(self, wave: Wave, unconfirmed: list[tuple[Try, Effect]], is_sound: bool) -> None:
        """If one of the edits spoiled the state, those that seemed to change something run again, one at a time."""
        for each, effect in unconfirmed:
            is_in_doubt = not is_sound and (effect.mended or effect.altered) and each.variant.site not in self._fatal
            if not is_in_doubt:
                self._note(wave, each, effect)
            elif self._spent < 1:
                again = wave.effect(each)
                if not wave.bench.is_still_sound():
                    self._fatal.add(each.variant.site)
                self._note(wave, each, again)
        unconfirmed.clear()
        self._show(len(self._findings.tried))

    def _note(self, wave: Wave, each: Try, effect: Effect) -> None:
        variant, site, check = each.variant, each.variant.site, Check()
        if effect.mended and site not in self._responses.mended_by:
            # A test may pass by chance.
            effect = min(effect, wave.effect(each), key=lambda one: one.mended)
        self._responses.add(variant, effect)
        if effect.mended == effect.failing:
            check = self._check(wave, each)
        elif each.can_be_shown and effect.mended == len(wave.visits(site)):
            self._check(wave, each)
        kind = variant.kind + ONCE if each.visit else variant.kind.value
        counts = effect.failing, effect.mended, effect.altered, len(check.tests), check.broken
        self._findings.tried.append(TriedEdit(site.path, variant.line, kind, *counts))

    def _check(self, wave: Wave, each: Try) -> Check:
        """For an edit that mends every failing test that reaches it."""
        site = each.variant.site
        share = _SHARE_TO_CHECK_A_FINE_EDIT if each.variant.kind.is_fine else _SHARE_TO_CHECK_A_BLUNT_EDIT
        tests = self._subject.passing_tests_at(site)
        check = wave.bench.check(wave.setting(each), tests, share * self._effort.cpu_seconds)
        if not check.broken:
            wave.add_mend(each)
            if each.can_be_shown:
                self._findings.mends.append(Mend(each.variant, check.tests, wave.tests_not_at(site)))
            if each.variant.kind.is_fine and len(check.tests) >= _CHECKS_THAT_CONVINCE and not wave.tests_not_at(site):
                self._most_edits = min(self._most_edits, len(self._findings.tried) + _EDITS_FOR_RIVALS)
        return check


def _some_of(subject: Subject) -> list[Failure]:
    """Spread over the failing tests, since neighbours tend to fail alike."""
    failures = subject.replay.sample(subject.failures)
    return list(failures[:: math.ceil(len(failures) / _MOST_FAILING_TESTS)])
