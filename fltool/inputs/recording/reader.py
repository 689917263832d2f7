"""Reads the recorder's files, from one run or from several shards, into results and coverage."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import numpy as np

from fltool.domain.evidence import Evidence, Level, Sources
from fltool.errors import recording as messages
from fltool.inputs.coverage.matrix import MERGED, CoverageBuilder
from fltool.inputs.notes import Notes, some_of
from fltool.inputs.recording.format import Recording, is_recording, parse_recordings
from fltool.inputs.recording.lines import JvmLines
from fltool.inputs.recording.verdicts import Verdicts, judge
from fltool.project.layout import Resolver

__all__ = ["is_recording", "read_recordings"]

_WHERE = "The recording"


def read_recordings(paths: Iterable[Path], sources: Sources, rerun_of: Callable[[str], bool] | None = None) -> Evidence:
    """With `rerun_of`, only the failures that it accepts count, and the coverage has level `rerun`."""
    recordings = sorted(parse_recordings(paths), key=lambda recording: (recording.started, recording.path))
    verdicts = judge(recordings)
    if rerun_of:
        verdicts.failing = {name: attempt for name, attempt in verdicts.failing.items() if rerun_of(name)}
    notes = Notes(sources.root)
    notes.extend(sentence for recording in recordings for sentence in recording.notes)
    builder = CoverageBuilder(sources)
    resolver = Resolver(sources)
    jvms = {recording: JvmLines(recording, sources, resolver, builder) for recording in recordings}
    if missing := some_of(name for lines in jvms.values() for name in lines.missing):
        notes.say(messages.SOURCES_MISSING, _WHERE, files=missing)
    coverage = None
    if any(lines.any_placed for lines in jvms.values()):
        coverage = builder.build(_add_runs(builder, jvms, verdicts, notes, failing_only=bool(rerun_of)))
    has_lines = coverage is not None and len(coverage.lines) > 0
    return Evidence(sources, verdicts.results(), coverage if has_lines else None, notes=notes.all())


def _add_runs(
    builder: CoverageBuilder, jvms: Mapping[Recording, JvmLines], verdicts: Verdicts, notes: Notes, failing_only: bool
) -> Level:
    passing = {} if failing_only else verdicts.passing
    overlapped = {name for name, attempts in passing.items() if any(scope.overlapped for _, scope in attempts)}
    if any(scope.overlapped for _, scope in verdicts.failing.values()) or 2 * len(overlapped) > len(passing):
        notes.say(messages.PARALLEL_TESTS_IN_RERUN if failing_only else messages.PARALLEL_TESTS, _WHERE)
        builder.add_run(MERGED, np.concatenate([lines.everything() for lines in jvms.values()]))
        return Level.MERGED
    if overlapped:
        notes.say(messages.PARALLEL_TESTS_LEFT_OUT, _WHERE, tests=some_of(overlapped))
    # Crediting a set-up line to many tests would blur it, and a line that a failing test ran needs no help to be found.
    if verdicts.failing:
        suspects = np.unique(np.concatenate([jvms[jvm].own(scope) for jvm, scope in verdicts.failing.values()]))
        for lines in jvms.values():
            lines.drop_from_set_ups(suspects)
    for name, (jvm, scope) in verdicts.failing.items():
        builder.add_steps(name, jvms[jvm].steps(scope))
    for name in passing.keys() - overlapped:
        builder.add_run(name, np.concatenate([jvms[jvm].with_set_up(scope) for jvm, scope in passing[name]]))
    return Level.RERUN if failing_only else Level.RECORDED
