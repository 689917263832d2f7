"""Folds for cross-validation. They depend on the index alone, never on a result."""

from collections import Counter
from collections.abc import Sequence

from fltool.lab.cases.format import Case


def folds_by_project(cases: Sequence[Case], count: int) -> list[list[int]]:
    """Positions in `cases`. Each project lies whole in one fold, largest first into the smallest fold."""
    sizes = Counter(case.project for case in cases)
    folds: list[list[int]] = [[] for _ in range(min(count, len(sizes)))]
    for project in sorted(sizes, key=lambda project: (-sizes[project], project)):
        min(folds, key=len).extend(at for at, case in enumerate(cases) if case.project == project)
    return folds


def folds_within_projects(cases: Sequence[Case], count: int) -> list[list[int]]:
    """Every project is spread over all folds."""
    order = sorted(range(len(cases)), key=lambda at: cases[at].project)
    return [fold for start in range(count) if (fold := order[start::count])]
