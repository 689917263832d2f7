from dataclasses import replace
from math import sqrt

import numpy as np
import pytest

from fltool.domain.change import Change
from fltool.domain.evidence import Issue, Level
from fltool.features import build
from fltool.features.code.codebase import Codebase
from fltool.features.code.tokens import Sort, Tokens
from fltool.features.coverage.spectrum import RunKind
from fltool.features.failed_build import FailedBuild
from fltool.inputs.results.stack_trace import parse_failure
from fltool.lab.evaluation.levels import BUILD_LEVELS, at_level
from tests.ranking.shop import BULK, CART, DOMAIN, ISSUE, PRICES, recorded


def scene_of(evidence):
    return FailedBuild(evidence, Codebase(evidence.sources, evidence.failures))


def column(evidence, name):
    """The values that are not 0, by method."""
    scene = scene_of(evidence)
    features, project = build.build_features(scene), scene.project
    values = zip(features.shortlist, np.nan_to_num(features.methods[name]).tolist(), strict=True)
    return {f"{project.class_name(row)}.{project.names[row]}": value for row, value in values if value}


@pytest.fixture
def evidence(tmp_path):
    return recorded(tmp_path, issue=ISSUE)


def test_the_candidates_are_what_a_failing_test_may_have_run(evidence):
    ran = {"Cart.add", "Cart.total", "Prices.discounted"}
    assert column(evidence, "candidates").keys() == column(at_level(evidence, Level.RERUN), "candidates").keys() == ran
    assert column(at_level(evidence, Level.MERGED), "candidates").keys() == ran | {"Cart.clear"}
    assert len(column(at_level(evidence, Level.RESULTS), "candidates")) == 6


def test_a_method_on_the_stack_is_a_candidate_though_coverage_shows_it_unrun(evidence):
    merged = at_level(evidence, Level.MERGED)
    thrown = replace(merged, results=replace(merged.results, failures=(DOMAIN,)))
    assert column(thrown, "stack.top") == {"Mail.domain": 1}


def test_the_spectrum_counts_tests_by_line_and_by_method(evidence):
    assert column(evidence, "spectrum.passing_tests") == {"Cart.add": 2, "Cart.total": 1, "Prices.discounted": 1}
    best = {"Cart.add": 1 / sqrt(3), "Cart.total": 1 / sqrt(2), "Prices.discounted": 1}
    assert column(evidence, "spectrum.best") == pytest.approx(best)
    assert column(evidence, "spectrum.failing_only_lines") == {"Prices.discounted": 2}


def test_a_flaky_test_is_neither_failing_nor_passing(evidence):
    flaky = replace(evidence.results, flaky=(parse_failure("shop.CartTest::single", "java.lang.Error"),))
    assert column(replace(evidence, results=flaky), "spectrum.passing_tests") == {"Cart.add": 1}


def test_steps_tell_what_ran_after_the_last_assertion_that_passed(evidence):
    assert column(evidence, "steps.unchecked") == {"Cart.total": 2, "Prices.discounted": 3}
    assert column(evidence, "steps.statements_since") == {"Cart.add": 3, "Cart.total": 1, "Prices.discounted": 1}


def test_the_statements_that_feed_the_failing_one_are_found(evidence):
    [site] = scene_of(evidence).sites
    assert [statement.feeds for statement in site.statements] == [True, False, True, False, True, True]


def test_calls_are_resolved_by_the_type_of_the_receiver(evidence):
    results = at_level(evidence, Level.RESULTS)
    assert column(results, "calls.before") == {"Cart.add": 1, "Cart.total": 1}
    assert column(results, "calls.after") == {"Cart.clear": 1}
    assert column(results, "calls.distance_before")["Prices.discounted"] == 1


def test_the_issue_names_a_method_with_its_class(evidence):
    assert column(evidence, "issue.named_with_class") == {"Prices.discounted": 1}


def test_the_change_marks_methods_and_their_neighbours(evidence):
    changed = replace(evidence, change=Change("main", {PRICES: frozenset({8}), CART: frozenset({3, 6, 999})}))
    assert column(changed, "change.method") == {"Cart.add": 1, "Prices.discounted": 1}
    assert column(changed, "change.ran") == {"Cart.add": 1}
    assert column(changed, "change.caller") == {"Cart.total": 1}


def test_merged_coverage_is_one_node_and_the_failing_edges_are_inferred(tmp_path):
    merged = at_level(recorded(tmp_path, (BULK, DOMAIN)), Level.MERGED)
    graph = build.build_features(scene_of(merged)).graph
    assert sorted(graph.outcome) == [RunKind.MERGED, RunKind.ON_STACK, RunKind.CALLED, RunKind.REACHED]
    assert graph.inputs()["incidence"].any(axis=0).all()


@pytest.mark.parametrize("level", BUILD_LEVELS)
def test_hiding_the_issue_equals_never_having_had_it(evidence, level, monkeypatch):
    monkeypatch.setattr(build, "SHORTLIST", 1)
    with_issue = build.build_features(scene_of(at_level(evidence, level)))
    hidden = with_issue.without_issue()
    never = build.build_features(scene_of(at_level(replace(evidence, issue=None), level)))
    assert with_issue.by_issue
    assert hidden.level == never.level == level
    for sheet in ("methods", "statements"):
        assert getattr(hidden, sheet).names == getattr(never, sheet).names
        np.testing.assert_array_equal(getattr(hidden, sheet).values, getattr(never, sheet).values)


@pytest.mark.parametrize("comment", ["// the bulk rebate is wrong in discounted()", "/* discounted(rebate) */"])
def test_no_feature_reads_a_comment(evidence, comment):
    before = build.build_features(scene_of(evidence))
    for name in (*evidence.sources.main, *evidence.sources.test):
        path = evidence.sources.root / name
        path.write_text(path.read_text().replace(";\n", f"; {comment}\n"))
    after = build.build_features(scene_of(evidence))
    np.testing.assert_array_equal(after.methods.values, before.methods.values)
    np.testing.assert_array_equal(after.statements.values, before.statements.values)


def test_a_word_counts_by_whether_its_line_ran(tmp_path):
    evidence = recorded(tmp_path, issue=Issue("rebate", ""))
    assert column(evidence, "issue.title.lines.ran").keys() == {"Prices.discounted"}
    assert not column(evidence, "issue.title.lines.skipped")
    as_if_failed = parse_failure("shop.CartTest::single", "java.lang.AssertionError")
    other = replace(evidence, results=replace(evidence.results, failures=(as_if_failed,)))
    assert column(other, "issue.title.lines.skipped").keys() == {"Prices.discounted"}
    assert not column(other, "issue.title.lines.ran")


def test_a_wrong_number_points_at_arithmetic(evidence):
    # `* 10` in one, and `>= 10`, `/ 100` and `-` in the other.
    assert column(evidence, "code.fits_symptom") == {"Cart.total": 2, "Prices.discounted": 4}


def test_each_failing_test_shares_out_its_own_suspicion(tmp_path):
    both = recorded(tmp_path, (BULK, DOMAIN))
    assert column(both, "spectrum.each_best")["Mail.domain"] == 1
    assert sum(column(both, "spectrum.each_mean").values()) == pytest.approx(1)
    assert not column(both, "spectrum.each_least")


def test_suspicion_flows_to_the_callee_and_none_is_lost(evidence):
    flow = column(evidence, "calls.flow_feeding")
    assert sum(flow.values()) == pytest.approx(1)
    assert flow["Prices.discounted"] > flow["Cart.total"] > 0


def test_tokens_keep_their_lines_past_comments_and_strings(evidence):
    path = evidence.sources.root / PRICES
    odd = 'int rebate = /* a\n"b */ f("// c", \'"\', """\n  /* d\n""") + LIMIT; // e'
    path.write_text(path.read_text().replace("int rebate = sum / 100;", odd))
    codebase = Codebase(evidence.sources, ())
    project = codebase.project
    tokens = Tokens(codebase, np.array([project.names.index("total"), project.names.index("discounted")]))
    lines = tokens.slot - project.first_line[project.file_row[PRICES]]
    values = (tokens.sort >= Sort.CONSTANT) & (tokens.owner == 1)
    found = [(tokens.words[word], line) for word, line in zip(tokens.word[values], lines[values], strict=True)]
    assert found == [("10", 4), ('"// c"', 6), ("'\"'", 6), ('"""\n  /* d\n"""', 6), ("LIMIT", 8)]
