"""Accuracy by file on each project's newest fifth of bug reports."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fltool.errors import lab as messages
from fltool.features.columns import Floats
from fltool.features.text.similarity import Lexicon
from fltool.lab.cases.bug_reports import Report, read_reports, split_by_time
from fltool.lab.evaluation.metrics import worst_ranks
from fltool.lab.evaluation.reports_replay import HISTORIES, Replayed, replay
from fltool.rankers.scores import rounded
from fltool.rankers.similarity import SimilarityModel

METRICS = ("Top-1", "Top-5", "Top-10", "MAP", "MRR")


class FileRanks(NamedTuple):
    """`ranks` are those of a report's fixed production files, ascending, or none if fltool abstained.

    `fixed` counts all its fixed files, tests too, though those are never found. `findable` counts the others.
    """

    project: str
    is_named: bool
    ranks: tuple[int, ...]
    fixed: int
    findable: int

    def metrics(self) -> tuple[float, ...]:
        """In the order of `METRICS`."""
        first = self.ranks[0] if self.ranks else np.inf
        precision = sum(found / rank for found, rank in enumerate(self.ranks, 1)) / max(self.fixed, 1)
        return first <= 1, first <= 5, first <= 10, precision, 1 / first


def _file_ranks(replayed: Replayed, scores: Floats) -> FileRanks:
    """Rounds and abstains as `localize` does, which itself cannot be asked: no revision is ever checked out."""
    report, fixed = replayed.report, replayed.fixed.tolist()
    ranks = worst_ranks(rounded(scores), fixed) if replayed.features["commits"].has_word_in_common else ()
    return FileRanks(report.project, replayed.names_a_fixed_class, ranks, len(report.fixed_files), len(fixed))


def measure(
    projects: Mapping[str, Sequence[Report]],
    clones: str,
    lexicon: Lexicon,
    rankers: Mapping[str, Callable[[Replayed], Floats]],
    keep: Path | None = None,
) -> dict[str, list[FileRanks]]:
    """Each ranker's outcome on every test report. `keep` is a folder for their features, as in `replay`."""
    outcomes = defaultdict(list)
    for reports in projects.values():
        for replayed in replay(split_by_time(reports)[1], reports, clones, lexicon, keep):
            for name, score in rankers.items():
                outcomes[name].append(_file_ranks(replayed, score(replayed)))
    return outcomes


def with_splits(name: str, outcomes: Sequence[FileRanks]) -> dict[str, Sequence[FileRanks]]:
    """Rows for `table`: all reports, and then the subsets that tell easy ones from hard ones."""
    return {
        name: outcomes,
        f"{name}; the text names a fixed class": [found for found in outcomes if found.is_named],
        f"{name}; it names none": [found for found in outcomes if not found.is_named],
        f"{name}; production files only": [
            found._replace(fixed=found.findable) for found in outcomes if found.findable
        ],
    }


def table(rows: Mapping[str, Sequence[FileRanks]]) -> str:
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
