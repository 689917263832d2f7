"""Reads a build: its sources, test results and coverage."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from fltool.domain.evidence import Coverage, Evidence, Results, Sources
from fltool.readers import discovery
from fltool.readers.discovery import COVERAGE, RESULTS, Report
from fltool.readers.formats import WITH_OUTCOMES, Format
from fltool.readers.layout import OTHER_LANGUAGES, Layout, Resolver, survey
from fltool.readers.mismatches import lines_on_stacks, points_at_no_code
from fltool.readers.notes import Notes, some_of
from fltool.readers.result_files import BuildResults, read_results
from fltool.readers.staleness import SLACK, Edits, predates


def gather(root: Path, coverage: Sequence[str] = (), results: Sequence[str] = ()) -> Evidence:
    """`coverage` and `results` are files, folders or globs. Without them, the usual places under the root count.

    When every test passed, merged coverage has nothing to explain and is not read.
    """
    return _Build(survey(root)).gather(coverage, results)


class _Build:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._resolver = Resolver(layout.sources)
        self._edits = Edits(layout.sources)
        self._notes = Notes(layout.sources.root)

    def gather(self, named_coverage: Sequence[str], named_results: Sequence[str]) -> Evidence:
        root, notes = self._layout.sources.root, self._notes
        usual = [] if named_coverage and named_results else discovery.usual_files(self._layout)
        if named_results:
            result_reports, neighbours = discovery.expand(root, named_results, RESULTS, notes)
        else:
            result_reports, neighbours = discovery.discover(usual, RESULTS, notes), usual
        build = read_results(result_reports, neighbours, self._resolver, self._edits, notes)

        if named_coverage:
            reports, _ = discovery.expand(root, named_coverage, COVERAGE, notes)
        else:
            reports = discovery.discover(usual, COVERAGE, notes)
        if build.results and not build.results.failures:
            reports = [report for report in reports if report.format in WITH_OUTCOMES]
        coverage, results = self._read_coverage(reports, build, bool(named_coverage), bool(named_results))

        if results is None or results.failures:
            self._note_other_languages()
        if results and results.failures:
            self._note_changed_sources(results, build)
        return Evidence(self._without_tests_in_main(results), results, coverage, notes=notes.all())

    def _read_coverage(
        self, reports: list[Report], build: BuildResults, coverage_is_named: bool, results_are_named: bool
    ) -> tuple[Coverage | None, Results | None]:
        old = self._older_than_results(reports, build)
        again = "Run the tests again with coverage"
        if old and coverage_is_named:
            problem = "older than the test results, so perhaps from an earlier run"
            self._notes.add(self._notes.names(report.path for report in old), problem, again)
        elif old:
            self._notes.add(self._notes.names(r.path for r in old), "skipped, as left from an earlier run", again)
            reports = [report for report in reports if report not in old]
        if not reports:
            return None, build.results
        from fltool.readers.coverage_files import CoverageReader

        results_prevail = results_are_named and (not coverage_is_named or bool(old))
        reader = CoverageReader(self._layout, self._resolver, self._notes)
        return reader.read(reports, build.results, results_prevail=results_prevail)

    def _older_than_results(self, reports: list[Report], build: BuildResults) -> set[Report]:
        """Coverage may be written after the first of a module's test tasks, and long before another module's."""
        if not reports or not build.reports:
            return set()
        finished: dict[Path, float] = defaultdict(float)
        for report in build.reports:
            finished[report.path.parent] = max(finished[report.path.parent], report.modified)
        first_in_module: dict[str, float] = {}
        for folder, time in sorted(finished.items(), key=lambda item: item[1]):
            first_in_module.setdefault(self._module_of(folder), time)
        # Each JVM of a build writes a recording of its own.
        recorded = max((report.modified for report in reports if report.format is Format.RECORDING), default=0.0)

        def is_old(report: Report) -> bool:
            if report.format is Format.RECORDING:
                return predates(recorded, max(finished.values()), self._edits)
            tests_ended = first_in_module.get(self._module_of(report.path.parent), min(finished.values()))
            return predates(report.modified, tests_ended, self._edits)

        return set(filter(is_old, reports))

    def _module_of(self, folder: Path) -> str:
        inside = f"{self._notes.name(folder)}/"
        return max((module for module in self._layout.modules if inside.startswith(f"{module}/")), default="")

    def _note_other_languages(self) -> None:
        if files := self._layout.other_languages:
            languages = " and ".join(sorted({OTHER_LANGUAGES[Path(file).suffix] for file in files}))
            problem = f"not ranked, as fltool reads only Java and not {languages}"
            self._notes.add(some_of(files), problem, "Look there too if no suspect fits")

    def _note_changed_sources(self, results: Results, build: BuildResults) -> None:
        if not build.reports:
            return
        newest = max(report.modified for report in build.reports)
        root = self._layout.sources.root
        stacks = lines_on_stacks(results.failures, self._resolver)
        where = some_of({self._notes.name(path.parent) for path in build.failing})
        again = "Run the tests again on these sources"
        if shifted := [path for path, lines in stacks.items() if points_at_no_code(root / path, lines)]:
            self._notes.add(where, f"from another revision: the stack traces do not fit {some_of(shifted)}", again)
        elif edited := [path for path in stacks if self._edits.time_of(path) > newest + SLACK]:
            self._notes.add(where, f"older than {some_of(edited)}, so perhaps from an earlier run", again)

    def _without_tests_in_main(self, results: Results | None) -> Sources:
        """Some projects keep their tests among the production code. The results give them away."""
        sources = self._layout.sources
        if results is None or not results.failures:
            return sources
        tests = (*results.passed, *(failure.test for failure in (*results.failures, *results.flaky)))
        classes = {test.partition("::")[0] for test in tests}
        known = set(sources.test)
        misplaced = set()
        for name in classes:
            package, _, simple = name.rpartition(".")
            paths = self._resolver.candidates(package, f"{simple}.java")
            if "Test" in simple and known.isdisjoint(paths):
                misplaced.update(paths)
        if not misplaced:
            return sources
        main = tuple(path for path in sources.main if path not in misplaced)
        return Sources(sources.root, main, tuple(sorted(known | misplaced)))
