"""Features from running the failing tests under small edits: where an edit made some or all of them pass."""

import numpy as np

from fltool.features.columns import Columns, Integers, group_max, marks, prefixed
from fltool.features.failed_build import FailedBuild


def edit_outcomes(build: FailedBuild) -> tuple[Integers, Columns]:
    """The slot of each tried edit's line, and what came of the edit. Those outside production methods are left out."""
    project, edits = build.project, build.evidence.edits
    files = np.array([project.file_row.get(edit.path, -1) for edit in edits], dtype=np.intp)
    slots = project.line_slots(files, np.array([edit.line for edit in edits], dtype=np.intp))
    methods = project.slot_method[slots]
    known = (slots > 0) & (methods >= 0) & (methods < build.size)
    outcomes = {
        "mended_share": [edit.mended / max(edit.failing, 1) for edit in edits],
        "mends_all": [edit.mends_all for edit in edits],
        "fine_mends_all": [edit.mends_all and edit.is_fine for edit in edits],
    }
    return slots[known], prefixed("edits", {name: np.array(values)[known] for name, values in outcomes.items()})


def edit_columns(build: FailedBuild) -> Columns:
    """For each production method, the best that its edits did."""
    slots, outcomes = edit_outcomes(build)
    methods = build.project.slot_method[slots]
    columns: Columns = {name: group_max(methods, values, build.size) for name, values in outcomes.items()}
    # What a faulty method gets wrong, an edit to its caller can often hide.
    share = columns["edits.mended_share"]
    mending = np.flatnonzero(share)
    callers = mending[build.calls.among(mending)[:, 0]]
    columns["edits.mends_deeper"] = share * marks(callers, build.size)
    return columns
