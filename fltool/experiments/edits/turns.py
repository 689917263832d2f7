"""The order in which edits get their turn."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from fltool.experiments.edits.additions import added_variants
from fltool.experiments.edits.bench import Effect
from fltool.experiments.edits.fine import fine_variants
from fltool.experiments.edits.guards import guarded_variants
from fltool.experiments.edits.sites import EditKind, Form, Site, Variant
from fltool.experiments.edits.wave import Try, Wave
from fltool.project.java.slips import Siblings

# An edit's turn is its suspect's place plus this offset, times the delays that apply to it.
_PLACE_OFFSET = 4
_DELAYS = {EditKind.SKIP: 1.3, EditKind.VALUE: 1.5, EditKind.EXIT: 1.8, EditKind.FLIP: 2.0}
_DELAY_OF_ONE_VISIT = 2.0
_DELAY_WHERE_MENDED, _DELAY_WHERE_NOTHING_CHANGED = 0.15, 4.0
_DELAY_OF_A_GUARD, _DELAY_OF_AN_ADDITION = 0.3, 1.0
_EDITS_THAT_DOUBLE_A_DELAY = 15
_MOST_GUARDED_SITES_OF_A_SUSPECT = 4
_MOST_ADDITIONS_TO_A_SUSPECT = 60
_MOST_FINE_EDITS_OF_A_SUSPECT = 500


@dataclass
class Responses:
    """What the failing tests did under the edits at each site."""

    tried: set[Site] = field(default_factory=set)
    altered: set[Site] = field(default_factory=set)
    mended_by: dict[Site, tuple[int, Variant]] = field(default_factory=dict)
    """The first edit that mended most tests, and how many."""

    def add(self, variant: Variant, effect: Effect) -> None:
        site = variant.site
        self.tried.add(site)
        if effect.altered:
            self.altered.add(site)
        if effect.mended > self.mended_at(site):
            self.mended_by[site] = effect.mended, variant

    def mended_at(self, site: Site) -> int:
        return self.mended_by[site][0] if site in self.mended_by else 0

    def delay_at(self, site: Site) -> float:
        if site in self.mended_by:
            return _DELAY_WHERE_MENDED
        return _DELAY_WHERE_NOTHING_CHANGED if site in self.tried and site not in self.altered else 1.0


def blunt_in_turn(tries: Iterable[Try]) -> list[Try]:
    """The more edits a suspect has had, the longer its next one waits, so that no large method takes all the time."""

    def delay(each: Try) -> float:
        return _DELAYS.get(each.variant.kind, 1.0) * (_DELAY_OF_ONE_VISIT if each.visit else 1.0)

    earlier: Counter[int] = Counter()
    turns = {}
    for each in sorted(tries, key=delay):
        suspect = each.variant.site.suspect
        turns[each] = (suspect + _PLACE_OFFSET) * _later(delay(each), earlier[suspect])
        earlier[suspect] += 1
    return sorted(turns, key=turns.__getitem__)


def fine_in_turn(wave: Wave, responses: Responses, siblings: Siblings) -> list[Variant]:
    """For the sites that the failing tests visited in this wave of blunt edits."""
    by_suspect = defaultdict(list)
    for site in filter(wave.visits, wave.schemata.sites):
        by_suspect[site.suspect].append(site)
    turns: dict[Variant, float] = {}
    for suspect, sites in by_suspect.items():
        delays = [*_changes(sites, wave, responses, siblings), *_guards(sites, responses), *_additions(sites)]
        turns |= {variant: (suspect + _PLACE_OFFSET) * delay for variant, delay in delays}
    return list(at_most(_MOST_FINE_EDITS_OF_A_SUSPECT, sorted(turns, key=turns.__getitem__)))


def _changes(
    sites: Sequence[Site], wave: Wave, responses: Responses, siblings: Siblings
) -> Iterator[tuple[Variant, float]]:
    for site in sites:
        # A condition that is tested once has no third way to go.
        is_settled = site.form is Form.CONDITION and site in responses.tried and wave.most_visits(site) == 1
        if site in responses.mended_by or not is_settled:
            delay = responses.delay_at(site)
            yield from ((variant, _later(delay, at)) for at, variant in enumerate(fine_variants(site, siblings)))


def _guards(sites: Sequence[Site], responses: Responses) -> Iterator[tuple[Variant, float]]:
    mended = sorted(filter(responses.mended_at, sites), key=lambda site: -responses.mended_at(site))
    for place, site in enumerate(mended[:_MOST_GUARDED_SITES_OF_A_SUSPECT]):
        guarded = enumerate(guarded_variants(responses.mended_by[site][1]))
        yield from ((variant, _later(_DELAY_OF_A_GUARD * (1 + place / 2), at)) for at, variant in guarded)


def _additions(sites: Sequence[Site]) -> Iterator[tuple[Variant, float]]:
    added = added_variants(sites)[:_MOST_ADDITIONS_TO_A_SUSPECT]
    return ((variant, _later(_DELAY_OF_AN_ADDITION, at)) for at, variant in enumerate(added))


def _later(delay: float, earlier_edits: int) -> float:
    return delay * (1 + earlier_edits / _EDITS_THAT_DOUBLE_A_DELAY)


def at_most(limit: int, variants: Iterable[Variant]) -> Iterator[Variant]:
    """For each suspect, since the code of a method has a largest size."""
    counts: Counter[int] = Counter()
    for variant in variants:
        counts[variant.site.suspect] += 1
        if counts[variant.site.suspect] <= limit:
            yield variant
