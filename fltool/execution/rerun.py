"""Reruns the failed tests under the recorder, through the project's own build tool."""

import os
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from fltool.domain.evidence import Evidence, Failure, Level, Results
from fltool.errors import FltoolError
from fltool.execution.recorder import recorder_for
from fltool.execution.selection import Selector, gradle_arguments, maven_arguments, selector_for
from fltool.execution.snapshot import reports_preserved
from fltool.execution.tools import Tool, launcher, tool_for
from fltool.inputs.notes import Notes, some_of
from fltool.inputs.recording.format import parse_recording
from fltool.inputs.recording.reader import read_recordings
from fltool.inputs.recording.verdicts import judge
from fltool.inputs.results.naming import method_of
from fltool.project.layout import Layout, Resolver, survey

EXTRA_ARGUMENTS = "FLTOOL_RERUN_ARGS"
_LOG_LINES_SHOWN = 25
_WHERE = "--rerun"


def rerun(evidence: Evidence) -> Evidence:
    """A rerun that cannot be done adds a note, and leaves the rest of the evidence as it was."""
    if evidence.results is None or not evidence.failures:
        return evidence
    resolver = Resolver(evidence.sources)
    selectors = {failure.test: found for failure in evidence.failures if (found := selector_for(failure, resolver))}
    try:
        again = _record(evidence, evidence.results, selectors, resolver)
    except FltoolError as error:
        return replace(evidence, notes=(*evidence.notes, Notes.sentence(_WHERE, error.problem, error.remedy)))
    return _combine(evidence, evidence.results, selectors, again)


def _record(evidence: Evidence, results: Results, selectors: dict[str, Selector], resolver: Resolver) -> Evidence:
    """Widens `selectors` to the class wherever a method turns out not to be a test, as in a failed set-up."""
    if not selectors:
        raise FltoolError(_WHERE, "the reports name no test class", "Record the whole build with `fltool run`")
    layout = survey(evidence.sources.root)
    tool = tool_for(layout)
    root = layout.sources.root
    command = [*launcher(tool, root), *_extra_arguments()]
    print(f"fltool: rerunning the failed tests with {tool.value}", file=sys.stderr)
    with recorder_for(evidence.sources) as recorder, tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "log")
        with reports_preserved(layout), log.open("wb") as output:
            wanted = set(selectors.values())
            for widened in (False, True):
                arguments = _arguments(tool, wanted, layout, resolver, Path(scratch), widened)
                status = recorder.run([*command, *arguments], tool, root, output, output)
                verdicts = judge([parse_recording(path) for path in recorder.recordings])
                seen = _groups((*verdicts.failing, *verdicts.flaky, *verdicts.passing))
                missed = wanted - seen
                if not missed or (status and not seen):
                    break
                wanted = {Selector(selector.owner) for selector in missed}
                selectors.update({test: Selector(old.owner) for test, old in selectors.items() if old in missed})
        if not recorder.recordings:
            lines = [line for line in log.read_text(errors="replace").splitlines() if not line.startswith("\tat ")]
            print(*lines[-_LOG_LINES_SHOWN:], sep="\n", file=sys.stderr)
            remedy = f"Put any options that the build needs in {EXTRA_ARGUMENTS}, or use `fltool run`"
            raise FltoolError(_WHERE, f"{tool.value} ran none of the failed tests", remedy)
        # Tools number the rows of a method differently, so only whole methods are matched.
        passed = set(map(method_of, results.passed)) - {method_of(failure.test) for failure in results.failures}
        chosen = set(selectors.values())

        def was_asked_for(test: str) -> bool:
            return method_of(test) not in passed and not chosen.isdisjoint(_groups([test]))

        return read_recordings(recorder.recordings, evidence.sources, was_asked_for)


def _extra_arguments() -> list[str]:
    try:
        return shlex.split(os.environ.get(EXTRA_ARGUMENTS, ""))
    except ValueError as error:
        raise FltoolError(_WHERE, f"{EXTRA_ARGUMENTS} has an open quote", "Close it") from error


def _arguments(
    tool: Tool, selectors: set[Selector], layout: Layout, resolver: Resolver, scratch: Path, every_module: bool
) -> list[str]:
    if tool is Tool.MAVEN:
        return maven_arguments(selectors, layout, resolver, every_module=every_module)
    return gradle_arguments(selectors, layout, scratch / "filter")


def _combine(evidence: Evidence, before: Results, selectors: Mapping[str, Selector], again: Evidence) -> Evidence:
    """Failures take the recorder's names and whole stack traces. Coverage is replaced only by better coverage."""
    now = again.results or Results()
    passing = {*now.passed, *(failure.test for failure in now.flaky)}
    failing_groups = _groups(failure.test for failure in now.failures)
    passing_groups = _groups(passing)
    rows_failing = Counter(method_of(failure.test) for failure in now.failures)
    fewer_rows = Counter(method_of(failure.test) for failure in before.failures) - rows_failing
    recovered: list[Failure] = []
    not_run: list[Failure] = []
    for failure in before.failures:
        selector = selectors.get(failure.test)
        row_passes = failure.test in passing and method_of(failure.test) in fewer_rows
        if row_passes or (selector not in failing_groups and selector in passing_groups):
            recovered.append(failure)
        elif selector not in failing_groups:
            not_run.append(failure)
    notes = Notes(evidence.sources.root)
    notes.extend((*evidence.notes, *again.notes))
    if recovered:
        problem = "passed when rerun, so it is flaky or depends on the order of the tests"
        notes.add(some_of(failure.test for failure in recovered), problem, "Look for state that tests share, or timing")
    if not_run:
        remedy = f"Put any options that the build needs in {EXTRA_ARGUMENTS}"
        notes.add(some_of(failure.test for failure in not_run), "did not run again, so it has no coverage", remedy)
    if evidence.level in (Level.RECORDED, Level.PER_TEST):
        # The columns of that coverage go by the first names.
        gone = {failure.test for failure in recovered}
        failures, coverage = [failure for failure in before.failures if failure.test not in gone], evidence.coverage
    else:
        failures = sorted((*now.failures, *not_run), key=lambda failure: failure.test)
        coverage = (
            again.coverage if now.failures and again.level is Level.RERUN else evidence.coverage or again.coverage
        )
    results = replace(before, failures=tuple(failures), flaky=(*before.flaky, *recovered))
    return replace(evidence, results=results, coverage=coverage, notes=notes.all())


def _groups(tests: Iterable[str]) -> set[Selector]:
    """Every selector that selects one of the tests."""
    groups = set()
    for test in tests:
        groups.add(selector := Selector.for_name(test))
        owner = selector.owner
        while owner:
            groups.add(Selector(owner))
            owner = owner.rpartition("$")[0]
    return groups
