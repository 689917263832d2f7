"""Features from a recording's steps: when in a failing test each line ran, measured from the failing statement."""

import numpy as np

from fltool.features.columns import Columns, Floats, Integers, Mean, group_max, group_min, group_sum, prefixed, ratio
from fltool.features.failed_build import FailedBuild, Steps
from fltool.features.failure.sites import Site


def step_columns(build: FailedBuild) -> tuple[Columns, Columns]:
    """Columns for the production methods, and for the measured lines. Each is the mean over the failing tests."""
    methods, lines = Mean(), Mean()
    for site, steps in build.steps:
        method_columns, line_columns = _one_test(build, site, steps)
        methods.add(method_columns)
        lines.add(line_columns)
    return prefixed("steps", methods.columns()), prefixed("steps", lines.columns())


def _statement_starts(site: Site, steps: Steps) -> tuple[Floats, Integers]:
    """The step at which each statement of the test began, ascending, and which statement that is.

    In a loop, the failing statement begins with its last round.
    """
    slots, first, last = steps
    in_test = np.flatnonzero((slots >= site.statements[0].first) & (slots <= site.statements[-1].last))
    owner = np.searchsorted([statement.first for statement in site.statements], slots[in_test], side="right") - 1
    failing = site.statements[-1]
    repeated = last[in_test] - first[in_test] > failing.last - failing.first + 1
    began = np.where((slots[in_test] >= failing.first) & repeated, last[in_test], first[in_test])
    starts = group_min(owner, began, len(site.statements))
    ran = np.flatnonzero(~np.isnan(starts))
    order = ran[np.argsort(starts[ran], kind="stable")]
    return starts[order], order


def _one_test(build: FailedBuild, site: Site, steps: Steps) -> tuple[Columns, Columns]:
    assert build.measured
    slots, first, last = steps
    starts, order = _statement_starts(site, steps) if site.statements else (np.zeros(0), np.zeros(0, int))
    failed_at = max((int(last[slots == place.slot].max(initial=0)) for place in site.test_stack), default=0)
    failed_at = failed_at or int(last.max())
    # Entry 0 stands for the set-up, before the first statement.
    feeds = np.array([False, *(site.statements[index].feeds for index in order)])
    asserts = np.array([False, *(site.statements[index].asserts for index in order[:-1]), False])[: len(feeds)]
    last_passed_assertion = np.flatnonzero(asserts).max(initial=-1)

    rows = build.measured.rows_of(slots)
    kept = (rows >= 0) & (first <= failed_at + 1)
    rows, first, last = rows[kept], first[kept], last[kept]
    first_in, last_in = starts.searchsorted(first, side="right"), starts.searchsorted(last, side="right")
    flags = {
        "in_failing": last_in == len(starts),
        "new_in_failing": first_in == len(starts),
        "in_feeding": feeds[first_in] | feeds[last_in],
        "new_in_feeding": feeds[first_in],
        "unchecked": first_in > last_passed_assertion,
        "in_last_step": last >= failed_at - 1,
        "in_set_up": first_in == 0,
    }
    distances = {
        "statements_since": len(starts) - last_in,
        "statements_since_new": len(starts) - first_in,
        "steps_since": np.maximum(failed_at - last, 0),
        "lines_since_new": np.arange(len(rows))[::-1],
    }
    owners, size, count = build.measured.methods[rows], build.size, len(build.measured.slots)
    methods: Columns = {name: group_sum(owners, flag, size) for name, flag in flags.items()}
    methods |= {name: group_min(owners, distance, size) for name, distance in distances.items()}
    methods["new_share"] = ratio(methods["new_in_failing"], flags["new_in_failing"].sum())
    methods["unchecked_share"] = ratio(methods["unchecked"], flags["unchecked"].sum())
    methods["entered_at"] = group_min(owners, np.arange(len(rows)) / max(len(rows), 1), size)
    methods["last_new_at"] = group_max(owners, np.arange(len(rows)) / max(len(rows), 1), size, np.nan)
    methods["new_path"] = (methods["unchecked"] > 0) & (methods["unchecked"] < group_sum(owners, 1.0, size))
    lines = {name: group_sum(rows, flags[name], count) for name in ("in_failing", "new_in_failing", "unchecked")}
    lines |= {name: group_min(rows, distances[name], count) for name in ("statements_since", "lines_since_new")}
    return methods, lines
