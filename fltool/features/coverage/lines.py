"""Features from line coverage: how far each method's lines set the failing tests apart from the passing ones."""

import numpy as np

from fltool.features.columns import (
    Columns,
    Floats,
    group_max,
    group_min,
    group_sum,
    marks,
    prefixed,
    ratio,
    with_default,
)
from fltool.features.coverage.formulas import ochiai
from fltool.features.coverage.spectrum import CoveredLines
from fltool.features.failed_build import FailedBuild

NEIGHBOURHOODS = (1, 5, 30)
PATTERNS_AT_ONCE = 256
LINES_AFTER_A_CALL = 3


def coverage_columns(build: FailedBuild) -> tuple[Columns, Columns]:
    """Columns for the production methods, and for the measured lines."""
    spectrum = build.measured
    if not spectrum:
        return {}, {}
    executable, ran = (group_sum(spectrum.methods, weight, build.size) for weight in (1.0, build.ran))
    counts = {"lines": ran, "share": ratio(ran, executable), "skipped": executable - ran}
    counts["file_share"] = ratio(build.per_file(ran, np.add), build.per_file(executable, np.add))
    if not build.knows_failing_lines:
        return prefixed("merged", counts), {"merged.ran": build.ran}
    failing_share = spectrum.failed / spectrum.totals.failing
    counts["failing_share"] = group_max(spectrum.methods, failing_share, build.size)
    counts["lines_of_all"] = group_sum(spectrum.methods, failing_share == 1, build.size)
    counts["file_lines"] = build.per_file(ran, np.add)
    methods = prefixed("run", counts) | _whole_methods(build, spectrum)
    lines = {"run.failing_share": failing_share}
    if spectrum.totals.passing:
        lines |= prefixed("spectrum", _line_contrasts(build, spectrum))
        methods |= prefixed("spectrum", _by_each_failure(build, spectrum) | _deciding_calls(build, spectrum, lines))
        methods |= prefixed("spectrum", _method_contrasts(build, spectrum, lines, methods))
    return methods, lines


def _whole_methods(build: FailedBuild, spectrum: CoveredLines) -> Columns:
    """The number of failing and passing tests that ran any line of each candidate."""
    kept = spectrum.only(build.candidates[spectrum.methods])
    order = np.argsort(kept.methods, kind="stable")
    methods, starts = np.unique(kept.methods[order], return_index=True)
    patterns = np.bitwise_or.reduceat(kept.patterns[kept.pattern[order]], starts, axis=0)
    counts = {"run.failing_tests": group_sum(methods, spectrum.count(spectrum.failing, patterns), build.size)}
    if spectrum.totals.passing:
        counts["spectrum.passing_tests"] = group_sum(methods, spectrum.count(spectrum.passing, patterns), build.size)
    return counts


def _likeness(spectrum: CoveredLines) -> Floats:
    """How much of each test's coverage is the failing tests' too (Jaccard), with rarely run lines counting more."""
    size = len(spectrum.patterns)
    rarity = np.log1p(len(spectrum.outcomes) / np.maximum(spectrum.failed + spectrum.passed, 1))
    shared = group_sum(spectrum.pattern, rarity * spectrum.failed / spectrum.totals.failing, size)
    # Whole numbers add up to the same float32 in any order, so the thread count cannot change the neighbours.
    weights = np.round(np.array([shared, group_sum(spectrum.pattern, rarity, size)])).astype(np.float32)
    sums = np.zeros((2, len(spectrum.outcomes)))
    for start in range(0, size, PATTERNS_AT_ONCE):
        part = slice(start, start + PATTERNS_AT_ONCE)
        bits = np.unpackbits(spectrum.patterns[part], axis=1, count=len(spectrum.outcomes))
        sums += weights[:, part] @ bits.astype(np.float32)
    return ratio(sums[0], weights[0].sum() + sums[1] - sums[0])


def _line_contrasts(build: FailedBuild, spectrum: CoveredLines) -> Columns:
    """Each line's Ochiai score against all passing tests, the most alike ones, and the failing tests' classmates."""
    tests = len(spectrum.outcomes)
    failing_share = spectrum.failed / spectrum.totals.failing
    columns = {"ochiai": spectrum.scores(ochiai), "passed": spectrum.passed}
    nearest = np.argsort(np.where(spectrum.passing, -_likeness(spectrum), 1), kind="stable")[: spectrum.totals.passing]
    for size in NEIGHBOURHOODS:
        passing_share = spectrum.count(marks(nearest[:size], tests)) / len(nearest[:size])
        columns[f"unlike_{size}"] = failing_share - passing_share
    assert build.evidence.coverage
    classes = {test.partition("::")[0] for test in build.column_of}
    classmates = np.array([test.partition("::")[0] in classes for test in build.evidence.coverage.tests])
    in_class = spectrum.count(classmates & spectrum.passing)
    columns["class_ochiai"] = ochiai(spectrum.failed, in_class, *spectrum.totals)
    columns["class_share"] = ratio(in_class + spectrum.failed, spectrum.passed + spectrum.failed) * failing_share
    # Near enough the chance of this spectrum if the line is faulty, over that of the best line.
    columns["odds"] = ratio(columns["ochiai"], columns["ochiai"].max()) ** 2
    return columns


def _by_each_failure(build: FailedBuild, spectrum: CoveredLines) -> Columns:
    """Each failing test shares out one unit of suspicion, since a fix in several places has a test for each."""
    shares = []
    for column in sorted({build.column_of.get(site.failure.test, -1) for site in build.sites} - {-1}):
        odds = spectrum.count(marks([column], len(spectrum.outcomes))) / (1 + spectrum.passed)
        shares.append(group_sum(spectrum.methods, ratio(odds, odds.sum()), build.size))
    table = np.array(shares or [np.zeros(build.size)])
    return {"each_mean": table.mean(axis=0), "each_best": table.max(axis=0), "each_least": table.min(axis=0)}


def _deciding_calls(build: FailedBuild, spectrum: CoveredLines, lines: Columns) -> Columns:
    """A method that every test runs alike may still return what sent the failing test down its own branch."""
    rows, owners = spectrum.rows_of(build.codebase.call_slots), spectrum.methods
    columns = {}
    for name, values in (("odds", lines["spectrum.odds"]), ("unlike", np.abs(lines["spectrum.unlike_5"]))):
        later = [np.roll(values, step) * (np.roll(owners, step) == owners) for step in range(-LINES_AFTER_A_CALL, 0)]
        rise = np.maximum(np.maximum.reduce(later) - values, 0) * build.ran
        columns[f"decides_{name}"] = build.calls.best_call_to(with_default(rise, 0)[rows])[: build.size]
        columns[f"forks_{name}"] = group_sum(owners, rise, build.size)
    return columns


def _method_odds(build: FailedBuild, spectrum: CoveredLines, lines: Columns, whole: Floats) -> Columns:
    """The odds that some line of a method is faulty are the sum of its lines' odds, counted here in several ways."""
    owners, size, ran, odds = spectrum.methods, build.size, build.ran, lines["spectrum.odds"]
    _, first_of_path = np.unique(owners * len(spectrum.patterns) + spectrum.pattern, return_index=True)
    paths = marks(first_of_path, len(owners)) & ran
    on_entry = ratio(whole, lines["spectrum.ochiai"].max()) ** 2
    at_calls = with_default(odds, 0)[spectrum.rows_of(build.codebase.call_slots)]
    sums = {
        "odds": odds,
        "sharp_odds": odds**2,
        "odds_of_all": odds * (spectrum.failed == spectrum.totals.failing),
        "path_odds": odds * paths,
        "own_odds": np.maximum(odds - on_entry[owners], 0),
        "class_odds": odds * lines["spectrum.class_share"],
        "unlike_odds": odds * np.maximum(lines["spectrum.unlike_30"], 0),
        "paths": paths,
    }
    columns = {name: group_sum(owners, values, size) for name, values in sums.items()}
    in_file = build.per_file(columns["odds"], np.add)
    file_lines = build.per_file(group_sum(owners, ran, size), np.add)
    classmates = build.per_file(group_sum(owners, lines["spectrum.class_share"], size), np.add)
    return columns | {
        "call_site_odds": build.calls.best_call_to(at_calls)[:size],
        "file_odds": ratio(in_file, columns["odds"].sum()),
        "odds_within_file": ratio(columns["odds"], in_file),
        "file_class_share": ratio(classmates, file_lines),
    }


def _method_contrasts(build: FailedBuild, spectrum: CoveredLines, lines: Columns, methods: Columns) -> Columns:
    owners, size, ran = spectrum.methods, build.size, build.ran
    score = lines["spectrum.ochiai"]
    best = group_max(owners, score, size)
    whole = ochiai(methods["run.failing_tests"], methods["spectrum.passing_tests"], *spectrum.totals)
    fewest_passed = group_min(owners[ran], spectrum.passed[ran], size)
    columns = {
        "best": best,
        "best_share": ratio(best, best.max()),
        "sum": group_sum(owners, score, size),
        "whole": whole,
        "narrowing": best - whole,
        "narrowing_ratio": ratio(best, whole),
        "best_lines": group_sum(owners, ran & (score == best[owners]), size),
        "fewest_passed": fewest_passed,
        "passing_share": methods["spectrum.passing_tests"] / spectrum.totals.passing,
        "failing_only_lines": group_sum(owners, ran & (spectrum.passed == 0), size),
        "untested_lines": group_sum(owners, ~ran & (spectrum.passed == 0), size),
        "class_best": group_max(owners, lines["spectrum.class_ochiai"], size),
        "class_share": group_max(owners, lines["spectrum.class_share"], size),
    }
    for count in NEIGHBOURHOODS:
        difference = lines[f"spectrum.unlike_{count}"]
        most = group_max(owners[ran], difference[ran], size)
        columns[f"unlike_{count}"] = most
        columns[f"unlike_{count}_sum"] = group_sum(owners, np.maximum(difference, 0), size)
        columns[f"unlike_{count}_inside"] = most - group_min(owners[ran], difference[ran], size, 0)
        columns[f"unlike_{count}_missed"] = group_sum(owners, np.maximum(-difference, 0), size)
    return columns | _method_odds(build, spectrum, lines, whole)
