"""Reads a build: its sources, test results and coverage."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from fltool.domain.evidence import Evidence, Level, Results, Sources
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs import discovery
from fltool.inputs.discovery import COVERAGE, RESULTS, Found, InputFile, Wanted
from fltool.inputs.dropped_jacoco import note_dropped_jacoco
from fltool.inputs.formats import WITH_OUTCOMES, Format
from fltool.inputs.mismatches import files_without_line_numbers, lines_on_stacks, points_at_no_code
from fltool.inputs.notes import Notes, some_of
from fltool.inputs.recording.format import parse_recordings, start_time
from fltool.inputs.recording.verdicts import judge
from fltool.inputs.results.joining import overlay, same_tests
from fltool.inputs.results.result_files import BuildResults, read_results
from fltool.inputs.staleness import COPYING, SLACK, Edits, predates
from fltool.inputs.xml_stream import XmlStream
from fltool.project.layout import OTHER_LANGUAGES, Layout, Resolver, survey
from fltool.project.suspect_files import narrowed


def gather(
    root: Path,
    coverage: Sequence[str] = (),
    results: Sequence[str] = (),
    when_red: Callable[[Sources], None] | None = None,
    since: float = 0.0,
) -> Evidence:
    """`coverage` and `results` are files, folders or globs. Without them, the usual places under the root count.

    When every test passed, merged coverage has nothing to explain and is not read. `when_red` is called before
    the coverage is read, unless the build is known to be green. `since` is when the build began, if that is known.
    """
    layout = survey(root)
    notes = Notes(root)
    edits = Edits(layout)
    usual = [] if coverage and results else discovery.usual_files(layout)

    def find(patterns: Sequence[str], wanted: Wanted) -> Found:
        return discovery.expand(root, patterns, wanted, notes) if patterns else discovery.discover(usual, wanted, notes)

    found, coverage_files = find(results, RESULTS), find(coverage, COVERAGE).reports
    coverage_files = [file for file in coverage_files if coverage or file.modified >= since]
    starts = [start_time(file.path) for file in coverage_files if file.format is Format.RECORDING]
    build = read_results(found, layout, edits, notes, min(filter(None, starts), default=0.0), since)
    if build.results and not build.results.failures:
        _check_named_xml(coverage_files)
        coverage_files = [file for file in coverage_files if file.format in WITH_OUTCOMES]
    old = _older_than_results(coverage_files, build, layout, edits, notes)
    outdated = set() if coverage else _outdated(coverage_files, old, build, edits)
    notes.left_from_an_earlier_run([file.path for file in outdated], [file.path for file in old - outdated])
    coverage_files = [file for file in coverage_files if file not in outdated]
    results_prevail = not old.isdisjoint(coverage_files) or (bool(results) and not coverage)
    if green := _without_failures(build.results, coverage_files, results_prevail):
        _note_later_edits((*layout.sources.main, *layout.sources.test), build.reports, build, edits, notes)
        return Evidence(layout.sources, green, notes=notes.all())

    layout = narrowed(layout, build.results)
    if when_red:
        when_red(layout.sources)
    outcomes, measured = build.results, None
    if coverage_files:
        from fltool.inputs.coverage.coverage_files import CoverageReader

        reader = CoverageReader(layout, notes)
        measured, outcomes = reader.read(coverage_files, outcomes, results_prevail=results_prevail)
    _note_other_languages(layout, notes)
    if outcomes and build.failing:
        _check_stack_traces(outcomes, build, layout, edits, notes)
    if outcomes and outcomes.failures and not (measured and measured.level is not Level.MERGED):
        note_dropped_jacoco(layout, notes)
    return Evidence(layout.sources, outcomes, measured, notes=notes.all())


def _outdated(
    coverage_files: list[InputFile], old: set[InputFile], build: BuildResults, edits: Edits
) -> set[InputFile]:
    """Of the files that fltool found, those that must not be used. `old` are older than the results."""
    outdated = {file for file in old if edits.any_after(file.modified)}
    recordings = [file for file in coverage_files if file.format is Format.RECORDING]
    if not (recordings and build.results):
        return outdated
    recorded = max(file.modified for file in recordings)
    is_superseded = (
        (not build.results.failures and not old.isdisjoint(recordings))
        or edits.any_input_between(recorded, build.last_activity)
        or (bool(build.results.crashes) and not build.reports and edits.any_after(recorded))
        or _is_contradicted(recordings, build)
    )
    return outdated | set(recordings) if is_superseded else outdated


def _is_contradicted(recordings: list[InputFile], build: BuildResults) -> bool:
    """A run's recording and reports agree. So where a newer report has another verdict, it is of a later run."""
    written = {file.path: file.modified for file in (*recordings, *build.reports)}
    recorded = _recorded_results(recordings) if build.reports else None
    if not (recorded and build.results):
        return False
    failed, reported_failed = ({failure.test for failure in one.failures} for one in (recorded, build.results))
    flaky = {failure.test for failure in (*recorded.flaky, *build.results.flaky)}
    reported = {run.test: run for run in build.results.invocations}
    names = same_tests(build.results, recorded)
    for run in recorded.invocations:
        other = reported.get(names.get(run.test, ""))
        is_newer = other and written[other.source] > written[run.source] + COPYING
        if (
            other
            and is_newer
            and flaky.isdisjoint((run.test, other.test))
            and (run.test in failed) != (other.test in reported_failed)
        ):
            return True
    return False


def _recorded_results(recordings: list[InputFile]) -> Results | None:
    try:
        return judge(parse_recordings(file.path for file in recordings)).results()
    except FltoolError:
        return None  # The full reading names the file.


def _check_named_xml(coverage_files: list[InputFile]) -> None:
    """A green build needs no coverage, but the user should learn of a broken report before the build is red."""
    for report in coverage_files:
        if report.chosen and report.format in (Format.JACOCO_XML, Format.COBERTURA):
            XmlStream(report.path).read({}, {})


def _without_failures(
    results: Results | None, coverage_files: list[InputFile], results_prevail: bool
) -> Results | None:
    """The results, if it can be told without reading any coverage that no test failed."""
    with_outcomes = [report for report in coverage_files if report.format in WITH_OUTCOMES]
    if (results and results.failures) or any(report.format is not Format.RECORDING for report in with_outcomes):
        return None
    if with_outcomes:
        recorded = _recorded_results(with_outcomes)
        if recorded is None:
            return None
        results = overlay(results, recorded) if results_prevail else overlay(recorded, results)
    return None if results and results.failures else results


def _older_than_results(
    coverage_files: list[InputFile], build: BuildResults, layout: Layout, edits: Edits, notes: Notes
) -> set[InputFile]:
    """Coverage may be written after the first of a module's test tasks, and long before another module's."""
    if not coverage_files or not build.reports:
        return set()

    def module_of(folder: Path) -> str:
        return layout.module_of(notes.name(folder))

    finished = {report.path.parent: report.modified for report in sorted(build.reports, key=lambda r: r.modified)}
    first_in_module = {module_of(folder): finished[folder] for folder in sorted(finished, key=lambda f: -finished[f])}
    # Each JVM of a build writes a recording of its own.
    recorded = max((report.modified for report in coverage_files if report.format is Format.RECORDING), default=0.0)

    def is_old(report: InputFile) -> bool:
        if report.format is Format.RECORDING:
            return predates(recorded, max(finished.values()), edits)
        tests_ended = first_in_module.get(module_of(report.path.parent), min(finished.values()))
        return predates(report.modified, tests_ended, edits)

    return set(filter(is_old, coverage_files))


def _note_other_languages(layout: Layout, notes: Notes) -> None:
    if files := layout.other_languages:
        languages = " and ".join(sorted({OTHER_LANGUAGES[Path(file).suffix] for file in files}))
        notes.say(messages.OTHER_LANGUAGE, some_of(files), languages=languages)


def _check_stack_traces(results: Results, build: BuildResults, layout: Layout, edits: Edits, notes: Notes) -> None:
    resolver = Resolver(layout.sources)
    stacks = lines_on_stacks(results.failures, resolver)
    where = notes.names(report.path for report in build.failing)
    if lineless := files_without_line_numbers(results.failures, resolver).intersection(layout.sources.main):
        notes.lacks_debug_information(where, lineless)
    owners = {failure.test.partition("::")[0] for failure in results.failures}
    on_stack = (frame for failure in results.failures for thrown in failure.chain for frame in thrown.frames)
    in_java = {frame for frame in on_stack if frame.owner in owners and frame.file.endswith(".java")}
    if missing := {frame.owner for frame in in_java if not resolver.find_frame(frame)}:
        notes.say(messages.FAILED_SOURCES_MISSING, where, classes=some_of(missing))
    if shifted := [path for path, lines in stacks.items() if points_at_no_code(layout.sources.root, path, lines)]:
        notes.say(messages.TRACES_OF_ANOTHER_REVISION, where, files=some_of(shifted))
    else:
        _note_later_edits(stacks, build.failing, build, edits, notes)


def _note_later_edits(
    paths: Iterable[str], doubted: list[InputFile], build: BuildResults, edits: Edits, notes: Notes
) -> None:
    """A build that does not compile leaves the reports of the one before."""
    newest = max((report.modified for report in build.reports), default=float("inf"))
    if edited := some_of(path for path in paths if edits.time_of(path) > newest + SLACK):
        where = notes.names(report.path for report in doubted)
        notes.say(messages.OLDER_THAN_SOURCES, where, files=edited)
