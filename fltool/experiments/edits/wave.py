"""One compiled set of variants, loaded in the JVM."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from fltool.execution.replay.switched import Setting, Visits
from fltool.experiments.edits.bench import Bench, Effect
from fltool.experiments.edits.schemata import Schemata
from fltool.experiments.edits.sites import EditKind, Form, Site, Variant

_MOST_MENDS_OF_A_SUSPECT = 3
_FIRST, _SECOND, _LAST, _LAST_BUT_ONE = 1, 2, -1, -2
_VISITS_FLIPPED = (_LAST, _FIRST, _LAST_BUT_ONE, _SECOND)


class Try(NamedTuple):
    """A variant that is on at every visit of its site, or at just one. Visits below 0 count from the last."""

    variant: Variant
    visit: int = 0

    @property
    def can_be_shown(self) -> bool:
        return self.variant.rewrite is not None and not self.visit


class Wave:
    def __init__(self, schemata: Schemata, bench: Bench) -> None:
        self.schemata, self.bench = schemata, bench
        self._mends: dict[tuple[int, frozenset[str]], list[Try]] = defaultdict(list)

    def setting(self, each: Try) -> Setting:
        return Setting(self.schemata.sites[each.variant.site], self.schemata.variants[each.variant], each.visit)

    def effect(self, each: Try) -> Effect:
        return self.bench.effect(self.setting(each), is_fine=each.variant.kind.is_fine)

    def visits(self, site: Site) -> list[Visits]:
        return self.bench.visits(self.schemata.sites[site])

    def most_visits(self, site: Site) -> int:
        return max((visits.times for visits in self.visits(site)), default=0)

    def is_cold(self, site: Site) -> bool:
        return self.bench.is_cold(self.schemata.sites[site])

    def tests_not_at(self, site: Site) -> frozenset[str]:
        return self.bench.tests_not_at(self.schemata.sites[site])

    def add_mend(self, each: Try) -> None:
        self._mends_near(each.variant.site).append(each)

    def has_enough_mends_near(self, each: Try) -> bool:
        """Another would tell little, and each costs a run of many passing tests."""
        mends = [mend for mend in self._mends_near(each.variant.site) if each.visit or not mend.visit]
        return len(mends) >= _MOST_MENDS_OF_A_SUSPECT or any(mend.variant.line == each.variant.line for mend in mends)

    def blunt_tries(self) -> Iterator[Try]:
        """Without those that would change nothing, or do just what another does."""
        for variant in self.schemata.variants:
            visits, most = self.visits(variant.site), self.most_visits(variant.site)
            was_true = any(each.times_true for each in visits)
            was_false = any(each.times_true < each.times for each in visits)
            if variant.kind is EditKind.FLIP:
                if was_true and was_false:
                    yield Try(variant)
                if most > 1:
                    yield from (Try(variant, visit) for visit in _VISITS_FLIPPED[:most])
            elif variant.site.form is Form.CONDITION:
                if was_false if variant.code == b"true" else was_true:
                    yield Try(variant)
            elif visits:
                yield Try(variant)
                if most > 1:
                    yield Try(variant, _LAST)

    def _mends_near(self, site: Site) -> list[Try]:
        """In the same suspect, and of the same tests."""
        return self._mends[site.suspect, self.tests_not_at(site)]
