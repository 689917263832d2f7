"""Accuracy by file on each project's newest fifth of bug reports."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fltool.errors import lab as messages
from fltool.features.text.similarity import Lexicon
from fltool.features.text.similarity.lexicon import Floats
from fltool.lab.cases.bug_reports import Report, read_reports, split_by_time
from fltool.lab.evaluation.reports_replay import HISTORIES, Replayed, replay
from fltool.rankers.similarity import SimilarityModel

METRICS = ("Top-1", "Top-5", "Top-10", "MAP", "MRR")


class Outcome(NamedTuple):
    """`ranks` are those of the fixed production files, ascending. `fixed` also counts tests, which are never found."""

    project: str
    is_named: bool
    ranks: tuple[int, ...]
    fixed: int

    def metrics(self) -> tuple[float, ...]:
        first = self.ranks[0] if self.ranks else np.inf
        precision = sum(found / rank for found, rank in enumerate(self.ranks, 1)) / max(self.fixed, 1)
        return first <= 1, first <= 5, first <= 10, precision, 1 / first


def worst_ranks(scores: Floats, rows: Iterable[int]) -> tuple[int, ...]:
    """Fixed files take the last places among those that they tie with."""
    own = np.sort(scores[list(rows)])[::-1]
    others = [int(np.count_nonzero(scores >= score) - np.count_nonzero(own >= score)) for score in own]
    return tuple(ahead + place for place, ahead in enumerate(others, 1))


def outcome(replayed: Replayed, scores: Floats) -> Outcome:
    report, ranks = replayed.report, worst_ranks(scores, replayed.fixed.tolist())
    return Outcome(report.project, replayed.names_a_fixed_class, ranks, len(report.fixed_files))


def measure(
    projects: Mapping[str, Sequence[Report]],
    clones: str,
    lexicon: Lexicon,
    rankers: Mapping[str, Callable[[Replayed], Floats]],
    keep: Path | None = None,
) -> dict[str, list[Outcome]]:
    """Each ranker's outcome on every test report. `keep` is a folder for their features, as in `replay`."""
    outcomes = defaultdict(list)
    for reports in projects.values():
        for replayed in replay(split_by_time(reports)[1], reports, clones, lexicon, keep):
            for name, score in rankers.items():
                outcomes[name].append(outcome(replayed, score(replayed)))
    return outcomes


def with_splits(name: str, outcomes: Sequence[Outcome]) -> dict[str, Sequence[Outcome]]:
    return {
        name: outcomes,
        f"{name}; the text names a fixed class": [found for found in outcomes if found.is_named],
        f"{name}; it names none": [found for found in outcomes if not found.is_named],
        f"{name}; production files only": [found._replace(fixed=len(found.ranks)) for found in outcomes if found.ranks],
    }


def table(rows: Mapping[str, Sequence[Outcome]]) -> str:
    """Markdown, with a line for each project and row."""
    lines = [f"| Project | Ranker | Reports | {' | '.join(METRICS)} |", "|---" * (3 + len(METRICS)) + "|"]
    for project in sorted({found.project for outcomes in rows.values() for found in outcomes}):
        for name, outcomes in rows.items():
            if metrics := [found.metrics() for found in outcomes if found.project == project]:
                *tops, precision, reciprocal = np.mean(metrics, axis=0)
                cells = [project, name, len(metrics), *(f"{top:.1%}" for top in tops), f"{precision:.3f}"]
                lines.append(f"| {' | '.join(map(str, cells))} | {reciprocal:.3f} |")
    return "\n".join(lines) + "\n"


def evaluate_reports(
    folder: Path, clones: str, model: SimilarityModel, ranker: str = "default", keep: Path | None = None
) -> str:
    """The table for a model folder's `default` or `similarity` ranker, with each kind of history."""
    networks = {"default": model.default, "similarity": model.paper}
    if ranker not in networks:
        raise messages.NOT_A_TEXT_RANKER.error(f"--ranker {ranker}")

    def given(history: str) -> Callable[[Replayed], Floats]:
        return lambda replayed: networks[ranker](replayed.features[history]).files

    rankers = {f"history: {history}": given(history) for history in HISTORIES}
    outcomes = measure(read_reports(folder), clones, model.lexicon, rankers, keep)
    first = next(iter(rankers))
    return table(with_splits(first, outcomes[first]) | outcomes)
