"""All that the rankers read about one failed build."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from fltool.domain.evidence import Level
from fltool.features.change import change_columns
from fltool.features.code.content import content_columns
from fltool.features.code.flows import flow_columns
from fltool.features.code.statements import statement_columns, statements_of
from fltool.features.columns import (
    Columns,
    Floats,
    Integers,
    Mask,
    Numbers,
    Sheet,
    group_max,
    group_sum,
    prefixed,
    worst_rank,
)
from fltool.features.coverage.formulas import FORMULAS
from fltool.features.coverage.graph import Graph, build_graph, failing_spectrum
from fltool.features.coverage.lines import coverage_columns
from fltool.features.coverage.steps import step_columns
from fltool.features.edits import edit_columns
from fltool.features.failed_build import FailedBuild
from fltool.features.failure.failing_test import failing_test_columns
from fltool.features.failure.stack import stack_columns
from fltool.features.text.issue import issue_columns

FEATURE_VERSION = 1
"""Goes up when a column changes its meaning. Models name the columns they read, so adding one needs no new version."""

SHORTLIST, SHORTLIST_BY_CHANGE, SHORTLIST_BY_ISSUE = 160, 96, 32
# The higher this is, the less one first place counts against several good ones.
FUSION_OFFSET = 10
SIGNALS = (
    *("spectrum.best", "spectrum.odds", "spectrum.own_odds", "spectrum.class_odds", "spectrum.sum"),
    *("spectrum.unlike_30_sum", "spectrum.narrowing", "run.lines"),
    *("steps.unchecked", "stack.nearness", "stack.walk", "message.body", "message.literal"),
    *("calls.walk_feeding", "calls.walk_before", "calls.walk_rare", "calls.walk_fixture"),
    *("test.title.body", "test.title.name", "test.code.body", "test.subject_size", "test.subject_walk"),
)
ISSUE_SIGNALS = ("issue.title.body", "issue.text.body", "issue.walk", "issue.named")
SPREAD_SIGNALS = (
    *("spectrum.best_share", "spectrum.narrowing", "spectrum.unlike_5", "steps.unchecked_share"),
    *("test.title.body", "test.code.body", "message.body", "issue.title.body", "issue.text.body"),
)


@dataclass(frozen=True, eq=False)
class BuildFeatures:
    """`candidates` are rows of the project's methods, likeliest first by a rough measure that needs no model.

    `methods` describes the first of them, the shortlist, whose last `by_issue` are there for the issue's sake alone.
    `calls`, `owner` and `in_graph` hold positions in `candidates`; `formulas` has a row for each of `in_graph`.
    `statements` are those of the shortlist, each with its `owner` and first `line`. `level` chooses the calibration.
    """

    level: Level
    candidates: Integers
    methods: Sheet
    by_issue: int
    calls: Integers
    statements: Sheet
    owner: Integers
    line: Integers
    graph: Graph
    in_graph: Integers
    formulas: Sheet

    @property
    def shortlist(self) -> Integers:
        return self.candidates[: len(self.methods.values)]

    def without_issue(self) -> Self:
        """The same as computing the features with no issue, but for the order beyond the shortlist."""
        size = len(self.methods.values) - self.by_issue
        kept = self.owner < size
        return replace(
            self,
            methods=self.methods.without("issue.").rows(slice(size)),
            by_issue=0,
            calls=self.calls[(self.calls < size).all(axis=1)],
            statements=self.statements.rows(kept),
            owner=self.owner[kept],
            line=self.line[kept],
        )


def build_features(build: FailedBuild) -> BuildFeatures:
    """The same for training and for ranking. The build must have at least one failure and one candidate."""
    columns, lines = _method_columns(build)
    everyone = np.flatnonzero(build.candidates)
    ranks = {name: worst_rank(columns[name][everyone]) for name in SIGNALS + ISSUE_SIGNALS if name in columns}
    changed = columns.get("change.method", np.zeros(build.size))[everyone] > 0
    order, size, by_issue = _rough_order(ranks, columns["shape.statements"][everyone], changed)
    candidates = everyone[order]
    shortlist, chosen = order[:size], candidates[:size]
    table = {name: column[chosen] for name, column in columns.items()}
    content, tokens = content_columns(build, chosen, table, lines)
    table |= content
    table |= {f"{name}.rank": rank[shortlist] for name, rank in ranks.items()}
    table["rough_rank"] = np.minimum(np.arange(len(chosen)), SHORTLIST)
    table["candidates"] = np.full(len(chosen), len(candidates))
    table["failures"] = np.full(len(chosen), len(build.evidence.failures))

    position = np.zeros(build.size, dtype=np.intp)
    position[candidates] = np.arange(len(candidates))
    rows = statements_of(build, chosen)
    statements = statement_columns(build, rows, lines, tokens, columns)
    spectrum = failing_spectrum(build, columns)
    ran = (spectrum.failed > 0) & build.candidates[spectrum.methods]
    in_graph, owners = np.unique(spectrum.methods[ran], return_inverse=True)
    formulas = {name: group_max(owners, spectrum.scores(f)[ran], len(in_graph)) for name, f in FORMULAS.items()}
    return BuildFeatures(
        level=build.effective_level,
        candidates=candidates,
        methods=Sheet.of(table),
        by_issue=by_issue,
        calls=build.calls.among(chosen),
        statements=Sheet.of(statements),
        owner=position[build.project.statements["method"][rows]],
        line=build.project.statements["start_line"][rows],
        graph=build_graph(build, spectrum, in_graph),
        in_graph=position[in_graph],
        formulas=Sheet.of(formulas, np.float64),
    )


def _method_columns(build: FailedBuild) -> tuple[Columns, Columns]:
    """Columns for all production methods, and for the measured lines."""
    covered, covered_lines = coverage_columns(build)
    stepped, stepped_lines = step_columns(build)
    columns = prefixed("shape", build.codebase.shape) | covered | stepped
    columns |= stack_columns(build) | failing_test_columns(build)
    if build.evidence.issue:
        columns |= issue_columns(build, build.evidence.issue)
    if build.evidence.change:
        columns |= change_columns(build, covered_lines)
    if build.evidence.edits:
        columns |= edit_columns(build)
    columns = {name: column[: build.size] for name, column in columns.items()}
    if "spectrum.odds" in covered_lines and stepped_lines and build.measured:
        for name in ("steps.in_failing", "steps.unchecked"):
            odds = covered_lines["spectrum.odds"] * stepped_lines[name]
            columns[f"{name}_odds"] = group_sum(build.measured.methods, odds, build.size)
    columns["test.subject_size"] = columns["test.subject_within"] * columns["shape.statements"]
    columns |= flow_columns(build, columns)
    for name in columns.keys() & SPREAD_SIGNALS:
        values = columns[name] * build.candidates
        columns[f"{name}.callers"] = build.calls.best_of_callers(values)[: build.size]
        columns[f"{name}.callees"] = build.calls.best_of_callees(values)[: build.size]
        columns[f"{name}.in_file"] = build.per_file(values, np.maximum)
    return columns, covered_lines | stepped_lines


def _rough_order(ranks: Columns, statements: Numbers, changed: Mask) -> tuple[Integers, int, int]:
    """Reciprocal rank fusion, leaning to longer methods. Also the shortlist's size, and the issue's part of it.

    The change and the issue only add to the shortlist; they displace nothing.
    """

    def fused(signals: tuple[str, ...]) -> Floats:
        total = sum((1 / (ranks[name] + FUSION_OFFSET) for name in signals if name in ranks), np.zeros(len(statements)))
        weighted: Floats = total * np.log(statements + 2)
        return weighted

    def best_of(methods: Integers, merit: Floats, most: int) -> Integers:
        """Positions in `methods`, best first. One with no merit is never taken."""
        return np.argsort(-merit[methods], kind="stable")[: min(most, np.count_nonzero(merit[methods]))]

    shortlist, rest = np.split(np.argsort(-fused(SIGNALS), kind="stable"), [SHORTLIST])
    taken = best_of(rest, changed * 1.0, SHORTLIST_BY_CHANGE)
    by_change, rest = rest[taken], np.delete(rest, taken)
    taken = best_of(rest, fused(ISSUE_SIGNALS), SHORTLIST_BY_ISSUE)
    by_issue, rest = rest[taken], np.delete(rest, taken)
    order = np.concatenate([shortlist, by_change, by_issue, rest])
    return order, len(order) - len(rest), len(by_issue)
