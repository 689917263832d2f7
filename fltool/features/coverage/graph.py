"""GRACE's unified coverage graph, in merged form.

Tests with equal coverage and outcome always have equal states, and statements that the same tests run receive equal
messages. So each kind is stored once, and the coverage edges become one small matrix of patterns by distinct tests.
"""

import math
from dataclasses import dataclass

import numpy as np

from fltool.features.columns import Bits, Columns, Floats, Integers, Mask, group_max, marks, with_default, worst_rank
from fltool.features.coverage.spectrum import CoveredLines, RunKind
from fltool.features.failed_build import FailedBuild
from fltool.inputs.coverage.matrix import distinct_rows
from fltool.project.java.tables import Kind
from fltool.project.java.terms import word_parts

MOST_REACHED = 150
TIE_BREAK = 1e-3


@dataclass(frozen=True, eq=False)
class Graph:
    """The first code nodes are the methods' roots, one for each `correlation`. A root is its own `parent`.

    `pattern` gives each code node a row of `incidence`, which has a packed bit for each distinct test.
    """

    kind: Integers
    parent: Integers
    correlation: Floats
    pattern: Integers
    incidence: Bits
    outcome: Integers
    multiplicity: Integers

    def inputs(self) -> Columns:
        """What the network reads. `shortcut` is a statement's root if a failing test ran it, or else itself."""
        incidence = np.unpackbits(self.incidence, axis=1, count=len(self.outcome))
        failed = incidence[:, self.outcome >= RunKind.FAILED].any(axis=1)[self.pattern] & (self.kind != Kind.BLOCK)
        root = self.parent
        while (root >= len(self.correlation)).any():
            root = root[root]
        return {
            "kind": self.kind.astype(np.int64),
            "parent": self.parent.astype(np.int64),
            "shortcut": np.where(failed, root, np.arange(len(root))).astype(np.int64),
            "correlation": self.correlation,
            "pattern": self.pattern.astype(np.int64),
            "incidence": incidence.astype(np.float32),
            "outcome": self.outcome.astype(np.int64),
            "multiplicity": self.multiplicity.astype(np.float32),
        }


def failing_spectrum(build: FailedBuild, columns: Columns) -> CoveredLines:
    """The measured coverage if it shows the failing tests, or else theirs as inferred from stacks and calls."""
    if build.measured and build.knows_failing_lines:
        return build.measured
    project, size = build.project, build.size
    frames = [place for site in build.sites for place in site.stack]
    frame_methods = np.array([place.method for place in frames], dtype=np.intp)
    frame_slots = np.array([place.slot for place in frames], dtype=np.intp)
    called = columns["calls.before"][:size] > 0
    reached = marks(frame_methods, size) | called | _likeliest_reached(build, columns)
    if not reached.any():
        reached[np.flatnonzero(build.candidates)[:MOST_REACHED]] = True

    method_starts = project.line_slots(project.method_file[:size], project.methods["start_line"][:size])
    statement_starts, _ = build.codebase.statement_slots
    known = [method_starts, statement_starts, frame_slots, *([build.measured.slots] if build.measured else [])]
    # The padding stands for the test methods, and its last entry for the lines outside any method.
    in_reach = np.pad(reached, (0, len(project.methods) - size + 1))
    slots = np.concatenate([part[in_reach[project.slot_method[part]]] for part in known])
    owners, possible, tests = project.slot_method[slots], np.ones(len(slots), dtype=np.bool_), {}
    if build.measured:
        rows = build.measured.rows_of(slots)
        possible = with_default(build.ran, True)[rows]
        tests[RunKind.MERGED] = with_default(build.ran, False)[rows]
    # A method on the stack ran up to its frame. A frame with no line has slot 0, and then all of it may have run.
    last_frame = group_max(frame_methods, np.where(frame_slots, frame_slots, len(project.slot_method)), size)
    tests[RunKind.ON_STACK] = possible & (slots <= last_frame[owners])
    tests[RunKind.CALLED] = possible & called[owners]
    tests[RunKind.REACHED] = possible
    return CoveredLines.of_columns(project, slots, tests)


def _likeliest_reached(build: FailedBuild, columns: Columns) -> Mask:
    """Marks the candidates that the walks from the tests and the stacks visit most. The tests' names break ties."""
    walks = ("calls.walk_before", "calls.walk_fixture", "test.subject_walk", "stack.walk")
    visits = sum(columns[name][: build.size] for name in walks)
    reach = (visits + TIE_BREAK * columns["test.title.body"]) * build.candidates
    return np.asarray((worst_rank(reach) <= MOST_REACHED) & (reach > 0))


def build_graph(build: FailedBuild, spectrum: CoveredLines, methods: Integers) -> Graph:
    """`methods` ascend, and are those that a failing test ran."""
    statements, (firsts, lasts) = build.project.statements, build.codebase.statement_slots
    rows = np.flatnonzero(marks(methods, len(build.project.methods))[statements["method"]])
    roots = methods.searchsorted(statements["method"][rows])
    above = statements["parent"][rows]
    parent = np.where(above < 0, roots, len(methods) + rows.searchsorted(above))

    # A statement was run by the tests that ran its first line. The last pattern, an empty one, is for the rest.
    line_pattern = with_default(spectrum.pattern, len(spectrum.patterns))
    # A block opens on the line of its condition, which says nothing of whether it was entered.
    inside = np.minimum(firsts[rows] + (statements["kind"][rows] == Kind.BLOCK), lasts[rows])
    node_lines = np.concatenate([np.full(len(methods), -1), spectrum.rows_of(inside, lasts[rows])])
    used, pattern = np.unique(line_pattern[node_lines], return_inverse=True)
    packed = np.pad(spectrum.patterns[used[:-1]], ((0, 1), (0, 0)))
    by_test = _transposed(packed)[: len(spectrum.outcomes)]
    linked = by_test.any(axis=1) & spectrum.passing | spectrum.failing
    labelled = np.column_stack([spectrum.outcomes.astype(np.uint8), by_test])[linked]
    tests, _, multiplicity = distinct_rows(labelled)
    outcome, patterns_by_test = tests[:, 0], tests[:, 1:]
    return Graph(
        kind=np.concatenate([np.full(len(methods), Kind.METHOD), statements["kind"][rows]]).astype(np.int8),
        parent=np.concatenate([np.arange(len(methods)), parent]).astype(np.int32),
        correlation=_name_correlation(build, methods),
        pattern=pattern.astype(np.int32),
        incidence=_transposed(patterns_by_test)[: len(used)],
        outcome=outcome,
        multiplicity=multiplicity.astype(np.int32),
    )


def _transposed(packed: Bits) -> Bits:
    """Transposes a packed bit matrix by swapping bits within 8 by 8 tiles, which never unpacks it."""
    rows, width = math.ceil(len(packed) / 8), packed.shape[1]
    tiles = np.pad(packed, ((0, 8 * rows - len(packed)), (0, 0))).reshape(rows, 8, width).transpose(2, 0, 1)
    words = np.ascontiguousarray(tiles).view("<u8")
    for shift, mask in ((9, 0x0055005500550055), (18, 0x0000333300003333), (36, 0x000000000F0F0F0F)):
        swapped = (words ^ words >> np.uint64(shift)) & np.uint64(mask)
        words = words ^ swapped ^ swapped << np.uint64(shift)
    return words.view(np.uint8).transpose(0, 2, 1).reshape(8 * width, rows)


def _name_correlation(build: FailedBuild, methods: Integers) -> Floats:
    """The share of a failing test's name that a method's name repeats, best over the tests. Both include the class."""
    project = build.project
    tests = [set(word_parts(f"{site.class_name} {site.test_name}")) - {"test"} for site in build.sites]
    names = (set(word_parts(f"{project.class_name(row)} {project.names[row]}")) for row in methods.tolist())
    shares = [max((len(name & test) / len(test) for test in tests if test), default=0) for name in names]
    return np.array(shares, dtype=np.float32)
