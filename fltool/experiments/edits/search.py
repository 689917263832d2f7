"""Which edit to try next. Blunt edits find the sites that matter, and then finer ones are tried, there first."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from fltool.domain.cause import Place
from fltool.domain.edits import TriedEdit
from fltool.domain.evidence import Failure
from fltool.execution.replay.switched import SwitchedJvm
from fltool.experiments.edits.bench import Bench, Check, Effect, UnsteadyError
from fltool.experiments.edits.blunt import blunt_variants
from fltool.experiments.edits.fine import fine_variants
from fltool.experiments.edits.guards import guarded_variants
from fltool.experiments.edits.sites import EditKind, Form, Site, Variant
from fltool.experiments.edits.subject import Subject
from fltool.experiments.edits.wave import Try, Wave

_SHARE_FOR_BLUNT_EDITS = 0.7
_LEAST_SHARE_FOR_MORE_SUSPECTS = 0.5
_MOST_FAILING_TESTS = 8
_EDITS_BETWEEN_CONTROLS = 40
_MOST_BLUNT_EDITS_OF_A_SUSPECT, _MOST_FINE_EDITS_OF_A_SUSPECT = 300, 400
_FEWEST_FINE_EDITS, _MOST_FINE_EDITS = 60, 1500
_MOST_GUARDED_SITES = 12
# An edit's turn is its suspect's place plus this offset, times the delays that apply to it.
_PLACE_OFFSET = 8
_DELAYS = {EditKind.SKIP: 1.3, EditKind.VALUE: 1.5, EditKind.EXIT: 1.8, EditKind.FLIP: 2.0}
_EDITS_THAT_DOUBLE_A_DELAY = 15
_DELAY_OF_ONE_VISIT = 2.0
_DELAY_WHERE_MENDED, _DELAY_WHERE_ALTERED, _DELAY_WHERE_NOTHING_CHANGED = 0.05, 1.0, 3.0


class Effort(NamedTuple):
    """The search ends when it has used up one of these. `cpu_seconds` are those of the JVM that runs the tests."""

    cpu_seconds: float = 25.0
    runs: int = 8000
    suspects_at_once: int = 30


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
        self._mended_by: dict[Site, list[Variant]] = defaultdict(list)
        self._altered: set[Site] = set()
        self._fatal: set[Site] = set()
        self._failures = _some_of(subject)

    def run(self, suspects: Sequence[Place]) -> None:
        for first in range(0, len(suspects), self._effort.suspects_at_once):
            has_mended_all = any(not mend.out_of_reach for mend in self._findings.mends)
            if first and (has_mended_all or self._spent > 1 - _LEAST_SHARE_FOR_MORE_SUSPECTS):
                return
            places = range(first, min(first + self._effort.suspects_at_once, len(suspects)))
            self._examine([site for place in places for site in self._subject.sites_in(suspects[place], place)])

    @property
    def _spent(self) -> float:
        """The share of the effort, or of the time."""
        of_time = (time.monotonic() - self._started) / (self._deadline - self._started) if self._deadline else 0.0
        return max(of_time, self._jvm.cpu_seconds / self._effort.cpu_seconds, self._jvm.runs / self._effort.runs)

    def _examine(self, sites: Sequence[Site]) -> None:
        expectations = self._subject.expectations
        blunt = (variant for site in sites for variant in blunt_variants(site, expectations))
        wave = self._load(sites, list(_at_most(_MOST_BLUNT_EDITS_OF_A_SUSPECT, blunt)))
        if not wave:
            return
        spent_before, tried_before = self._spent, len(self._findings.tried)
        tries = _in_turn(wave.blunt_tries())
        self._try_all(wave, tries, until=spent_before + _SHARE_FOR_BLUNT_EDITS * (1 - spent_before))
        cost = (self._spent - spent_before) / max(len(self._findings.tried) - tried_before, 1)
        # About half of them will not compile.
        affordable = int(2 * (1 - self._spent) / cost) if cost > 0 else _MOST_FINE_EDITS
        wanted = min(max(affordable, _FEWEST_FINE_EDITS), _MOST_FINE_EDITS)
        fine = list(islice(self._fine_variants(wave), wanted))
        # The other sites of these files only count steps.
        paths = {variant.site.path for variant in fine}
        if self._spent < 1 and (wave := self._load([site for site in wave.schemata.sites if site.path in paths], fine)):
            self._try_all(wave, [Try(each) for each in wave.schemata.variants if wave.visits(each.site)], until=1.0)

    def _load(self, sites: Sequence[Site], variants: Sequence[Variant]) -> Wave | None:
        with_variants = {variant.site for variant in variants}
        needed = [site for site in sites if site.form is not Form.GAP or site in with_variants]
        built = self._subject.compile(needed, variants, self._deadline)
        if not built:
            return None
        schemata, classes = built
        self._jvm.load([classes], max(schemata.sites.values()) + 1)
        return Wave(schemata, Bench(self._jvm, self._failures))

    def _fine_variants(self, wave: Wave) -> Iterator[Variant]:
        def turn(site: Site) -> float:
            unless_mended = _DELAY_WHERE_ALTERED if site in self._altered else _DELAY_WHERE_NOTHING_CHANGED
            return (site.suspect + _PLACE_OFFSET) * (_DELAY_WHERE_MENDED if site in self._mended_by else unless_mended)

        def may_matter(site: Site) -> bool:
            """A condition that is tested once has no third way to go."""
            return wave.most_visits(site) > (1 if site.form is Form.CONDITION and site not in self._mended_by else 0)

        sites = sorted(filter(may_matter, wave.schemata.sites), key=turn)
        mended = [site for site in sites if site in self._mended_by][:_MOST_GUARDED_SITES]
        siblings = self._subject.siblings

        def in_turn() -> Iterator[Variant]:
            likeliest = (variant for site in mended for variant in fine_variants(site, siblings))
            yield from sorted(likeliest, key=lambda variant: list(EditKind).index(variant.kind))
            guarded = [
                (place + site.suspect, variant)
                for site in mended
                for blunt in self._mended_by[site][:1]
                for place, variant in enumerate(guarded_variants(blunt))
            ]
            yield from (variant for _, variant in sorted(guarded, key=lambda pair: pair[0]))
            yield from (variant for site in sites if site not in mended for variant in fine_variants(site, siblings))

        return _at_most(_MOST_FINE_EDITS_OF_A_SUSPECT, in_turn())

    def _try_all(self, wave: Wave, tries: Iterable[Try], until: float) -> None:
        """An effect counts only once a control run has shown that the state was sound."""
        unconfirmed: list[tuple[Try, Effect]] = []
        # Loading the classes anew for each run is slow.
        for each in sorted(tries, key=lambda each: wave.is_cold(each.variant.site)):
            if each.variant.site in self._fatal or wave.has_enough_mends_near(each):
                continue
            if self._spent >= until:
                break
            effect = wave.bench.effect(wave.setting(each))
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
                again = wave.bench.effect(wave.setting(each))
                if not wave.bench.is_still_sound():
                    self._fatal.add(each.variant.site)
                self._note(wave, each, again)
        unconfirmed.clear()
        self._show(len(self._findings.tried))

    def _note(self, wave: Wave, each: Try, effect: Effect) -> None:
        variant, site, check = each.variant, each.variant.site, Check()
        if effect.mended and site not in self._mended_by:
            # A test may pass by chance.
            effect = min(effect, wave.bench.effect(wave.setting(each)), key=lambda one: one.mended)
        if effect.mended:
            self._mended_by[site].append(variant)
        if effect.altered:
            self._altered.add(site)
        if effect.mended == effect.failing:
            check = self._check(wave, each)
        elif each.can_be_shown and effect.mended == len(wave.visits(site)):
            self._check(wave, each)
        kind = f"{variant.kind}-once" if each.visit else variant.kind.value
        counts = effect.failing, effect.mended, effect.altered, len(check.tests), check.broken
        self._findings.tried.append(TriedEdit(site.path, variant.line, kind, *counts))

    def _check(self, wave: Wave, each: Try) -> Check:
        """For an edit that mends every failing test that reaches it."""
        site = each.variant.site
        check = wave.bench.check(wave.setting(each), self._subject.passing_tests_at(site))
        if not check.broken:
            wave.add_mend(each)
            if each.can_be_shown:
                self._findings.mends.append(Mend(each.variant, check.tests, wave.tests_not_at(site)))
        return check


def _some_of(subject: Subject) -> list[Failure]:
    """Spread over the failing tests, since neighbours tend to fail alike."""
    failures = subject.replay.sample(subject.failures)
    return list(failures[:: math.ceil(len(failures) / _MOST_FAILING_TESTS)])


def _in_turn(tries: Iterable[Try]) -> list[Try]:
    """The more edits a suspect has had, the longer its next one waits, so that no large method takes all the time."""

    def delay(each: Try) -> float:
        return _DELAYS.get(each.variant.kind, 1.0) * (_DELAY_OF_ONE_VISIT if each.visit else 1.0)

    earlier: Counter[int] = Counter()
    turns = {}
    for each in sorted(tries, key=delay):
        suspect = each.variant.site.suspect
        turns[each] = (suspect + _PLACE_OFFSET) * delay(each) * (1 + earlier[suspect] / _EDITS_THAT_DOUBLE_A_DELAY)
        earlier[suspect] += 1
    return sorted(turns, key=turns.__getitem__)


def _at_most(limit: int, variants: Iterable[Variant]) -> Iterator[Variant]:
    """For each suspect, since the code of a method has a largest size."""
    counts: Counter[int] = Counter()
    for variant in variants:
        counts[variant.site.suspect] += 1
        if counts[variant.site.suspect] <= limit:
            yield variant
