"""Features from what the failing tests threw: the frames, and the message."""

import re

import numpy as np

from fltool.features.columns import Columns, Floats, Mean, group_max, group_min, marks, prefixed, with_default
from fltool.features.failed_build import FailedBuild
from fltool.features.failure.sites import Site
from fltool.features.text.search import query_of
from fltool.project.java.tables import Kind

LONGEST_MESSAGE = 4000
COMPARISON = re.compile(r"expected:?(.*?)(?:but was|but found|result|actual|got):?(.*)", re.IGNORECASE | re.DOTALL)
AROUND_DIFFERENCE = 12
KINDS_OF_FAILURE = {
    "assertion": re.compile(r"Assertion|Comparison"),
    "null": re.compile(r"NullPointer"),
    "bounds": re.compile(r"OutOfBounds|ClassCast"),
    "runaway": re.compile(r"StackOverflow|OutOfMemory|Time(?:d)?[oO]ut"),
}
KINDS_OF_MESSAGE = {
    "number": re.compile(r"but was:? ?<?(?:-?\d|NaN|-?Inf)"),
    "text": re.compile(r"ComparisonFailure|but was:? ?<?[\"\[A-Za-z]"),
    "not_thrown": re.compile(r"(?i)(?:expect|should|must).{0,60}(?:exception|thr[oe]w|fail)|exception.{0,30}expected"),
}
BARE_ASSERTION = re.compile(r"assert(?:True|False)|\.is(?:True|False)\b")


def stack_columns(build: FailedBuild) -> Columns:
    columns = Mean(_one_stack(build, site) for site in build.sites).columns()
    columns["walk"] = build.calls.walk(columns["nearness"])
    columns["file"] = build.per_file(columns["nearness"], np.maximum)
    messages = [message_of(site) for site in build.sites]
    return {
        **prefixed("stack", columns),
        **prefixed("message", build.codebase.search.columns(query_of(messages))),
        "message.difference": build.codebase.search.columns(query_of(map(difference, messages)))["body"],
        "message.literal": literal_matches(build, "\n".join(messages)),
    }


def _one_stack(build: FailedBuild, site: Site) -> Columns:
    project, size = build.project, build.size
    methods, slots, depths = np.array(site.stack, dtype=np.intp).reshape(-1, 3).T
    depth = group_min(methods, depths, size)
    on_frame_line = marks(slots, len(project.slot_method))
    throwing = build.codebase.statement_slots[0][project.statements["kind"] == Kind.THROW]
    # A value that breaks a frame often comes from a call that the same method made, and finished, before.
    frame_slot = with_default(group_max(methods[:3], slots[:3], len(project.methods)), 0)[project.calls["method"]]
    thrown = site.failure.chain[-1].type if site.failure.chain else ""
    said, failing = f"{thrown} {message_of(site)}", site.statements[-1].text if site.statements else ""
    symptoms = {kind: bool(pattern.search(said)) for kind, pattern in KINDS_OF_MESSAGE.items()}
    symptoms["not_thrown"] |= failing.strip().startswith(("fail", "Assert.fail", "assertThrows"))
    symptoms["truth"] = bool(BARE_ASSERTION.search(failing))
    return {
        **{kind: np.full(size, shows and not len(methods)) for kind, shows in symptoms.items()},
        "on": marks(methods, size),
        "top": marks(methods[:1], size),
        "depth": depth,
        "nearness": np.nan_to_num(1 / (1 + depth)),
        "from_test": group_min(methods, np.arange(len(methods))[::-1], size),
        "throws": marks(project.slot_method[throwing[on_frame_line[throwing]]], len(project.methods))[:size],
        "called_on_line": build.calls.targets_of(on_frame_line[build.codebase.call_slots]),
        "called_before": build.calls.targets_of(build.codebase.call_slots <= frame_slot),
        "frames": np.full(size, len(methods)),
        **{kind: np.full(size, bool(pattern.search(thrown))) for kind, pattern in KINDS_OF_FAILURE.items()},
    }


def message_of(site: Site) -> str:
    """With the exceptions' simple names, unless they are the test framework's."""
    parts = []
    for thrown in site.failure.chain:
        name = thrown.type.rpartition(".")[2]
        parts += ["" if KINDS_OF_FAILURE["assertion"].search(name) else name, thrown.message[:LONGEST_MESSAGE]]
    return " ".join(parts)[:LONGEST_MESSAGE]


def difference(message: str) -> str:
    """The part in which the expected and the actual value differ."""
    compared = COMPARISON.search(message) if "xpected" in message else None
    if not compared:
        return ""
    sides = [side.strip() for side in compared.groups()]
    start = max(_common_start(*sides) - AROUND_DIFFERENCE, 0)
    same_end = max(_common_start(*(side[::-1] for side in sides)) - AROUND_DIFFERENCE, 0)
    return " ".join(side[start : len(side) - same_end] for side in sides)


def _common_start(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def literal_matches(build: FailedBuild, text: str) -> Floats:
    """For each production method, the length of its longest string literal that occurs in the text."""
    project, longest = build.project, np.zeros(build.size)
    for file in np.unique(project.method_file[: build.size][build.candidates]).tolist():
        for method, _, literal in project.files[file].literals:
            if literal in text:
                row = project.first_method[file] + method
                longest[row] = max(longest[row], len(literal))
    return longest
