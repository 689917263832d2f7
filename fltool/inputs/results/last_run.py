"""Sorts result files into those of the last build and those that earlier ones left."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf

from fltool.inputs.compilations import Compilation
from fltool.inputs.discovery import InputFile
from fltool.inputs.notes import Notes
from fltool.inputs.results.suite import Suite
from fltool.inputs.staleness import COPYING, Edits, Span, checked_out_since, left_over
from fltool.project.layout import Layout

type Suites = dict[InputFile, Suite]


def of_last_run(
    suites: Suites, compiled: Sequence[Compilation], layout: Layout, edits: Edits, notes: Notes, run_start: float
) -> Suites:
    """`run_start` is when the last run began, or 0 where no recording tells."""
    superseded = _of_earlier_maven_builds(suites, edits) | _before_a_compilation(suites, compiled, layout, edits)
    newest = max((report.modified for report in suites), default=0.0)
    if suites and edits.any_after(newest) and checked_out_since(layout.sources.root, newest):
        superseded = set(suites)
    superseded = {report for report in superseded if not report.chosen}
    suites = {report: suite for report, suite in suites.items() if report not in superseded}
    dropped, doubted = _by_time(suites, edits, run_start)
    notes.left_from_an_earlier_run([r.path for r in superseded | dropped], [r.path for r in doubted])
    return {report: suite for report, suite in suites.items() if report not in dropped}


def _of_earlier_maven_builds(suites: Suites, edits: Edits) -> set[InputFile]:
    """One job may call Maven several times, so another stamp alone does not make a report old. An edit does."""
    by_stamp = defaultdict(list)
    for report, suite in suites.items():
        if suite.stamp:
            by_stamp[suite.stamp].append(report)
    if len(by_stamp) < 2:
        return set()
    ended = {stamp: max(report.modified for report in reports) for stamp, reports in by_stamp.items()}
    last = by_stamp.pop(max(ended, key=ended.__getitem__))
    began = min(report.modified - suites[report].seconds for report in last)
    earlier = [stamp for stamp in by_stamp if edits.any_input_between(ended[stamp], began)]
    return {report for stamp in earlier for report in by_stamp[stamp]}


def _before_a_compilation(
    suites: Suites, compiled: Sequence[Compilation], layout: Layout, edits: Edits
) -> set[InputFile]:
    """Reports are old if their module has since compiled other sources, or failed to compile.

    Those of any module are, if both an edit and a failed compilation came after the newest.
    """
    newest = max((report.modified for report in suites), default=inf)
    if any(one.failed and one.time > newest + COPYING for one in compiled) and edits.any_input_between(newest, inf):
        return set(suites)
    by_folder = defaultdict(list)
    by_module: dict[str, list[InputFile]] = defaultdict(list)
    for report in suites:
        by_folder[report.path.parent].append(report)
    for folder, reports in by_folder.items():
        by_module[layout.module_at(folder)] += reports
    old = set()
    for one in compiled:
        ended = max((report.modified for report in by_module[one.module]), default=one.time)
        if (one.failed and one.time > ended + COPYING) or edits.any_input_between(ended, one.time):
            old.update(by_module[one.module])
    return old


def _by_time(suites: Suites, edits: Edits, run_start: float) -> tuple[set[InputFile], set[InputFile]]:
    """The reports to drop, and those to use with a doubt."""
    spans = {r.path: Span(r.modified - s.seconds, r.modified, frozenset(s.classes)) for r, s in suites.items()}
    before_recording = {path for path, span in spans.items() if span.end + 1 < run_start}
    old = left_over(spans, edits) | before_recording
    # Gradle does not run a passing task again while its inputs stand, so a whole folder of old passes still holds.
    in_doubt = {r.path.parent for r, s in suites.items() if r.path not in old or s.has_failed_entry or s.crashes}
    doubted = {report for report in suites if report.path in old and report.path.parent in in_doubt}
    run_again = {span.classes for path, span in spans.items() if span.classes and path not in old}

    def is_outdated(report: InputFile) -> bool:
        is_replaced = report.path in before_recording or spans[report.path].classes in run_again
        return not report.chosen and (is_replaced or edits.any_after(report.modified))

    dropped = set(filter(is_outdated, doubted))
    return dropped, doubted - dropped
