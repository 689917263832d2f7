"""Features of single statements, for the default ranker's graph and for the likely lines within a suspect."""

import numpy as np

from fltool.features.columns import (
    Columns,
    Floats,
    Integers,
    Numbers,
    group_max,
    group_sum,
    marks,
    prefixed,
    ratio,
    with_default,
)
from fltool.features.edits import edit_outcomes
from fltool.features.failed_build import FailedBuild
from fltool.project.java.tables import Kind


def statement_columns(build: FailedBuild, rows: Integers, lines: Columns, tokens: Columns, methods: Columns) -> Columns:
    """Columns for these ascending rows of `project.statements`."""
    project, (firsts, lasts) = build.project, build.codebase.statement_slots
    statements, size = project.statements[rows], len(rows)
    owners, own = statements["method"], np.arange(size)
    above = statements["parent"]
    above = np.where(
        (above >= 0) & (project.statements["kind"][above] == Kind.BLOCK), project.statements["parent"][above], above
    )
    position = np.full(len(project.statements) + 1, -1)
    position[rows] = own
    parent = np.where(position[above] >= 0, position[above], own)
    method = project.methods[owners]
    previous = own - (np.diff(owners, prepend=-1) == 0)
    following = own + (np.diff(owners, append=-1) == 0)

    # Each line belongs to the last statement that began on or before it and has not ended.
    by_start = np.argsort(firsts[rows], kind="stable")

    def on_lines(slots: Integers, values: Numbers) -> Floats:
        slots, values = slots[values > 0], values[values > 0]
        holder = with_default(by_start, size)[firsts[rows][by_start].searchsorted(slots, side="right") - 1]
        inside = slots <= with_default(lasts[rows], -1)[holder]
        return group_max(holder[inside], values[inside], size)

    calls = build.codebase.call_slots
    frames = np.array([place.slot for site in build.sites for place in site.stack], dtype=np.intp)
    frame_of_method = group_max(project.slot_method[frames[frames > 0]], frames[frames > 0], build.size, np.nan)
    columns = {
        **{f"kind.{kind.name.lower()}": statements["kind"] == kind for kind in _TELLING_KINDS},
        "depth": build.codebase.statement_depth[rows],
        "lines": statements["end_line"] - statements["start_line"],
        "position": ratio(statements["start_line"] - method["start_line"], method["end_line"] - method["start_line"]),
        "first": previous == own,
        "last": following == own,
        "children": group_sum(parent, parent != own, size),
        "calls": on_lines(calls, np.bincount(calls)[calls]),
        "calls_project": on_lines(calls, build.calls.width[build.calls.call_signature] > 0),
        "on_stack": on_lines(frames, np.ones(len(frames))),
        "lines_to_frame": frame_of_method[owners] - firsts[rows],
        "calls_stack": on_lines(calls, build.calls.per_call(methods["stack.on"])),
        "calls_titled": on_lines(calls, build.calls.per_call(methods["test.title.name"])),
    }
    columns |= {name: on_lines(tokens["slot"], values) for name, values in tokens.items() if name != "slot"}
    if build.evidence.change:
        columns["change.statement"] = on_lines(build.changed_slots, np.ones(len(build.changed_slots)))
    if build.evidence.edits:
        edited, outcomes = edit_outcomes(build)
        columns |= {name: on_lines(edited, values) for name, values in outcomes.items()}
    if build.measured:
        line = build.measured.rows_of(firsts[rows], lasts[rows])
        measured = {name: with_default(values, np.nan)[line] for name, values in lines.items()}
        for name in measured.keys() & _CONTRASTED:
            values = np.nan_to_num(measured[name])
            columns |= prefixed(
                name,
                {
                    "below_best": group_max(owners, values, build.size)[owners] - values,
                    "over_parent": values - values[parent],
                    "over_previous": values - values[previous],
                    "over_following": values - values[following],
                },
            )
        columns |= measured
    return columns


def statements_of(build: FailedBuild, methods: Integers) -> Integers:
    """The ascending rows of `project.statements` that lie in these methods. Blocks are left out."""
    statements = build.project.statements
    wanted = marks(methods, len(build.project.methods))[statements["method"]]
    return np.flatnonzero(wanted & (statements["kind"] != Kind.BLOCK))


_TELLING_KINDS = (
    Kind.DECLARATION,
    Kind.EXPRESSION,
    Kind.FOR,
    Kind.IF,
    Kind.RETURN,
    Kind.SWITCH,
    Kind.THROW,
    Kind.WHILE,
)
_CONTRASTED = {"merged.ran", "run.failing_share", "spectrum.ochiai", "spectrum.unlike_5", "steps.unchecked"}
