"""What the default ranker learns from: a case's shortlist under some of its evidence, with the faults marked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fltool.features.build import BuildFeatures
from fltool.features.columns import Columns, Floats, Integers, Mask, Numbers, Sheet
from fltool.lab.evaluation.examples import Example
from fltool.lab.evaluation.levels import Variant
from fltool.rankers.default import DefaultConfig
from fltool.rankers.inputs import call_matrix, with_model_scores

LEADING, SAMPLED = 24, 48


class Choice(NamedTuple):
    """Rows to choose among. A row's `offset` is the log of the number of rows that it stands for."""

    inputs: Floats
    faulty: Mask
    offset: Floats
    calls: Numbers


@dataclass(frozen=True, eq=False)
class Listing:
    """One case's shortlist under one choice of evidence, with the scores of GRACE and, if shown, of the issue."""

    example: Example
    features: BuildFeatures
    grace: Floats
    text: Columns | None
    with_change: bool

    @property
    def sheet(self) -> Sheet:
        return with_model_scores(self.features, self.grace, self.text)

    @property
    def faulty(self) -> Mask:
        return self.example.faulty[self.features.shortlist]

    def sample(self, config: DefaultConfig, random: np.random.Generator) -> Choice:
        """The faults, the leading rows, and some of the rest."""
        faulty = self.faulty
        certain = faulty | (np.arange(len(faulty)) < LEADING)
        kept = np.argsort(np.where(certain, 0, 1 + random.random(len(faulty))), kind="stable")[:SAMPLED]
        stands_for = max(int((~certain).sum()), 1) / max(int((~certain[kept]).sum()), 1)
        calls = call_matrix(self.features.calls, len(faulty))[np.ix_(kept, kept)].astype(np.bool_)
        return Choice(config.method_inputs(self.sheet)[kept], faulty[kept], ~certain[kept] * np.log(stands_for), calls)

    def faulty_methods(self) -> Iterator[tuple[Integers, Mask]]:
        """For each faulty method with a faulty statement, its statements' rows and marks on the faulty ones."""
        marked = self.example.faulty_statements(self.features)
        for position in np.unique(self.features.owner[marked]):
            rows = np.flatnonzero(self.features.owner == position)
            yield rows, marked[rows]


def listings_of(example: Example, grace: Mapping[Variant, Floats], text: Columns | None) -> Iterator[Listing]:
    """Each variant with and without the issue, so that one model serves whatever evidence there is."""
    for variant, features in example.builds.items():
        yield Listing(example, features, grace[variant], text, variant.with_change)
        if text:
            yield Listing(example, features.without_issue(), grace[variant], None, variant.with_change)
