"""GRACE's unified coverage graph, in merged form.

Tests with equal coverage and outcome always have equal states, and statements that the same tests run receive equal
messages. So each kind is stored once, and the coverage edges become one small matrix of patterns by distinct tests.
"""

from dataclasses import dataclass

import numpy as np

from fltool.features.columns import Columns, Vector, group_max, marks, with_default, worst_rank
from fltool.features.coverage.spectrum import Outcome, Spectrum
from fltool.features.failed_build import FailedBuild
from fltool.inputs.coverage.matrix import distinct_rows
from fltool.project.java.tables import Kind
from fltool.project.java.terms import word_parts

MOST_REACHED = 150


@dataclass(frozen=True, eq=False)
class Graph:
    """The first code nodes are the methods' roots, one for each `correlation`. A root is its own `parent`.

    `pattern` gives each code node a row of `incidence`, which has a packed bit for each distinct test.
    """

    kind: Vector
    parent: Vector
    correlation: Vector
    pattern: Vector
    incidence: Vector
    outcome: Vector
    multiplicity: Vector

    def inputs(self) -> Columns:
        """What the network reads. `shortcut` is a statement's root if a failing test ran it, or else itself."""
        incidence = np.unpackbits(self.incidence, axis=1, count=len(self.outcome))
        failed = incidence[:, self.outcome >= Outcome.FAILED].any(axis=1)[self.pattern] & (self.kind != Kind.BLOCK)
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


def failing_spectrum(build: FailedBuild, columns: Columns) -> Spectrum:
    """The measured coverage if it shows the failing tests, or else theirs as inferred from stacks and calls."""
    if build.measured and build.knows_failing_lines:
        return build.measured
    project, size = build.project, build.size
    places = np.array([place for site in build.sites for place in site.stack], dtype=np.intp).reshape(-1, 3)
    reach = sum(columns[name][:size] for name in ("calls.walk_before", "calls.walk_fixture", "test.subject_walk"))
    reach = (reach + columns["stack.walk"][:size] + 1e-3 * columns["test.title.body"]) * build.candidates
    on_stack, called = marks(places[:, 0], size), columns["calls.before"][:size] > 0
    reached = on_stack | called | ((worst_rank(reach) <= MOST_REACHED) & (reach > 0))
    if not reached.any():
        reached[np.flatnonzero(build.candidates)[:MOST_REACHED]] = True

    starts = project.line_slots(project.method_file[:size], project.methods["start_line"][:size])
    known = [
        starts,
        build.codebase.statement_slots[0],
        places[:, 1],
        *([build.measured.slots] if build.measured else []),
    ]
    in_reach = np.pad(reached, (0, len(project.methods) - size + 1))
    slots = np.concatenate([part[in_reach[project.slot_method[part]]] for part in known])
    owners, possible, tests = project.slot_method[slots], np.ones(len(slots), dtype=np.bool_), {}
    if build.measured:
        rows = build.measured.rows_of(slots)
        possible = with_default(build.ran, True)[rows]
        tests[Outcome.MERGED] = with_default(build.ran, False)[rows]
    last_frame = group_max(places[:, 0], np.where(places[:, 1], places[:, 1], len(project.slot_method)), size)
    tests[Outcome.ON_STACK] = possible & (slots <= last_frame[owners])
    tests[Outcome.CALLED] = possible & called[owners]
    tests[Outcome.REACHED] = possible
    return Spectrum.of_columns(project, slots, tests)


def build_graph(build: FailedBuild, spectrum: Spectrum, methods: Vector) -> Graph:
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
    return Graph(
        kind=np.concatenate([np.full(len(methods), Kind.METHOD), statements["kind"][rows]]).astype(np.int8),
        parent=np.concatenate([np.arange(len(methods)), parent]).astype(np.int32),
        correlation=_name_correlation(build, methods),
        pattern=pattern.astype(np.int32),
        incidence=_transposed(tests[:, 1:])[: len(used)],
        outcome=tests[:, 0],
        multiplicity=multiplicity.astype(np.int32),
    )


def _transposed(packed: Vector) -> Vector:
    """Transposes a packed bit matrix by swapping bits within 8 by 8 tiles, which never unpacks it."""
    rows, width = -(-len(packed) // 8), packed.shape[1]
    tiles = np.pad(packed, ((0, 8 * rows - len(packed)), (0, 0))).reshape(rows, 8, width).transpose(2, 0, 1)
    words = np.ascontiguousarray(tiles).view("<u8")
    for shift, mask in ((9, 0x0055005500550055), (18, 0x0000333300003333), (36, 0x000000000F0F0F0F)):
        swapped = (words ^ words >> np.uint64(shift)) & np.uint64(mask)
        words = words ^ swapped ^ swapped << np.uint64(shift)
    return words.view(np.uint8).transpose(0, 2, 1).reshape(8 * width, rows)


def _name_correlation(build: FailedBuild, methods: Vector) -> Vector:
    """The share of a failing test's name that a method's name repeats, best over the tests. Both include the class."""
    project = build.project
    tests = [set(word_parts(f"{site.class_name} {site.test_name}")) - {"test"} for site in build.sites]
    names = (set(word_parts(f"{project.class_name(row)} {project.names[row]}")) for row in methods.tolist())
    shares = [max((len(name & test) / len(test) for test in tests if test), default=0) for name in names]
    return np.array(shares, dtype=np.float32)
