"""Scored methods as the suspects and files of a ranking."""

from collections.abc import Mapping, Sequence

import numpy as np

from fltool.domain.ranking import Suspect, SuspectFile
from fltool.features.code.codebase import Codebase
from fltool.features.columns import Floats, Integers

WITH_SOURCE = 20
LIKELY_LINES = 5
# A rated suspect never has the confidence 0, which reports read as "unknown".
LEAST_CONFIDENCE = 1e-4


def suspect(
    codebase: Codebase,
    method: int,
    score: float,
    confidence: float | None,
    line_scores: Mapping[int, float],
    reasons: Sequence[str],
    place: int,
) -> Suspect:
    """`place` counts from 0 for the best suspect."""
    project = codebase.project
    file = int(project.method_file[method])
    first, last = project.methods[["start_line", "end_line"]][method].tolist()
    best = max(line_scores.values(), default=0)
    shares = {line: round(value / best, 3) for line, value in line_scores.items()} if best > 0 else {}
    likely = sorted((line for line in shares if shares[line] > 0), key=lambda line: (-shares[line], line))
    return Suspect(
        path=project.paths[file],
        owner=project.class_name(method),
        name=project.names[method],
        start_line=first,
        end_line=last,
        score=score,
        confidence=0.0 if confidence is None else max(round(confidence, 4), LEAST_CONFIDENCE),
        lines=tuple(likely[:LIKELY_LINES]),
        reasons=tuple(reasons),
        line_scores=tuple(sorted(shares.items())) if place < WITH_SOURCE else (),
        source=tuple(codebase.lines(file)[first - 1 : last]) if place < WITH_SOURCE else (),
    )


def best_first(rows: Integers, scores: Floats) -> Integers:
    """Positions in `rows`. Ties go by row, which is the order of the paths and then of the source."""
    return np.lexsort((rows, -scores))


def suspect_files(codebase: Codebase, files: Integers, scores: Floats, top: int | None) -> tuple[SuspectFile, ...]:
    """A file that is listed more than once keeps its best score."""
    best: dict[int, float] = {}
    order = best_first(files, scores)
    for file, score in zip(files[order].tolist(), scores[order].tolist(), strict=True):
        best.setdefault(file, score)
    return tuple(SuspectFile(codebase.project.paths[file], score) for file, score in best.items())[:top]
