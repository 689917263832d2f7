"""Features from the change under test: the changed methods, the changed lines that ran, and their neighbours."""

import numpy as np

from fltool.features.columns import Columns, group_max, marks, prefixed, ratio, with_default
from fltool.features.failed_build import FailedBuild

LINES_TO_EFFECT = 3


def change_columns(build: FailedBuild, lines: Columns) -> Columns:
    """For each production method. `lines` are the columns of the measured lines."""
    project, slots, size = build.project, build.changed_slots, build.size
    files, owners = project.first_line.searchsorted(slots, side="right") - 1, project.slot_method[slots]
    changed = marks(owners[(owners >= 0) & (owners < size)], size) & build.candidates
    in_file = project.method_file[:size]
    columns = {
        "method": changed,
        # The more methods changed, the less it says about each.
        "crowd": changed * np.log(max(int(changed.sum()), 1)),
        "file": marks(files, len(project.files))[in_file],
        "fields": marks(files[owners < 0], len(project.files))[in_file],
        "caller": (build.calls.best_of_callees(changed)[:size] > 0) & ~changed,
        "callee": (build.calls.best_of_callers(changed)[:size] > 0) & ~changed,
    }
    if build.measured:
        measured = build.measured
        # A changed line that is not executable, or a deletion, takes effect on the next line that is.
        rows = measured.rows_of(slots, slots + LINES_TO_EFFECT)
        own, inside = measured.rows_of(slots), with_default(measured.methods, -2)[rows] == owners
        exact, near = own[own >= 0], rows[inside]
        columns["ran"] = group_max(measured.methods[exact], build.ran[exact], size)
        columns["near_ran"] = group_max(measured.methods[near], build.ran[near], size)
        if "spectrum.ochiai" in lines:
            score = lines["spectrum.ochiai"]
            best_changed = group_max(measured.methods[near], score[near], size)
            columns["suspicion"] = ratio(best_changed, group_max(measured.methods, score, size))
    return prefixed("change", columns)
