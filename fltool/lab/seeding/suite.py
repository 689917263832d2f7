"""The green run's coverage, and a case's evidence made from it and from the tests that ran again with the fault."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from fltool.domain.evidence import Coverage, Evidence, Level, Results, Sources
from fltool.errors import seeding as messages
from fltool.inputs.coverage.matrix import CoverageBuilder, distinct_rows
from fltool.inputs.recording.format import LoadedClass, Recording, parse_recording
from fltool.inputs.recording.lines import JvmLines
from fltool.inputs.recording.verdicts import Attempt, judge
from fltool.project.java.edits import Fault
from fltool.project.layout import Resolver

OVERLAY_PREFIX = ".fault-"
_OUTER_CLASS = re.compile(r"(?:\w+\.)*(\w*)")
_LINKAGE_ERRORS = {f"java.lang.{name}Error" for name in ("NoSuchMethod", "NoSuchField", "IllegalAccess", "Verify")}


@dataclass(frozen=True)
class Sample:
    """A random part of the suite. `covering` are its tests that reach the fault, in the green order.

    `witnesses` are those of `covering` that are likeliest to fail.
    """

    covering: list[str]
    witnesses: list[str]
    other_columns: list[int]


@dataclass(frozen=True)
class Trial:
    """A fault that made tests fail. Of those, the case shows `failing` and leaves out the rest.

    `tests_by_id` has the trial's own ids. Those of the build differ where Surefire added an engine, as for JUnit 4.
    """

    fault: Fault
    sample: Sample
    overlay: str
    scopes: range
    failing: frozenset[str]
    tests_by_id: Mapping[str, str]


class Suite:
    """The tests that passed in the green run, by name. Those in `retired` are used no more."""

    def __init__(self, recordings: Sequence[Path], sources: Sources) -> None:
        self.sources = sources
        self.retired: set[str] = set()
        self._resolver = Resolver(sources)
        parsed = sorted(map(parse_recording, recordings), key=lambda recording: recording.started)
        verdicts = judge(parsed)
        self.failing_before = sorted(verdicts.failing)
        passing = {name: first for name, (first, *_) in verdicts.passing.items() if not first.scope.overlapped}
        passing = dict(sorted(passing.items(), key=lambda item: (item[1].recording.started, item[1].scope.number)))
        self.results = verdicts.results()
        self.tests = list(passing)
        self._class_of = {name: _OUTER_CLASS.findall(name)[0] for name in passing}
        if not passing:
            raise messages.NO_USABLE_TEST.error("mvn test")
        self._green, own = (self._coverage(parsed, passing, with_set_up) for with_set_up in (True, False))
        # The last row is for lines that the green run did not have.
        nobody = np.zeros_like(own.patterns[:1])
        self._patterns = np.concatenate([self._green.patterns, own.patterns, nobody])
        self._own_pattern = own.lines[:, 2] + len(self._green.patterns)
        column = {name: at for at, name in enumerate(self._green.tests)}
        self._column_of = {test: column[test] for test in passing}
        self._files = (*sources.main, *sources.test)
        self._file_number = {path: at for at, path in enumerate(self._files)}
        self._green_file = self._renumbered(self._green)[self._green.lines[:, 0]]

    def _coverage(self, parsed: list[Recording], passing: dict[str, Attempt], with_set_up: bool) -> Coverage:
        builder = CoverageBuilder(self.sources)
        jvms = {recording: JvmLines(recording, self.sources, self._resolver, builder) for recording in parsed}
        for name, (recording, scope) in passing.items():
            builder.add_run(name, jvms[recording].with_set_up(scope) if with_set_up else jvms[recording].own(scope))
        return builder.build(Level.RECORDED)

    def covered_lines(self) -> list[tuple[str, int]]:
        """Those that a test runs itself, rather than its set-up."""
        rows = self._green.lines[self._patterns.any(axis=1)[self._own_pattern]]
        return [(self._green.files[file], line) for file, line, _ in rows.tolist()]

    def sample(self, fault: Fault, most_covering: int, random: Random) -> Sample:
        """All tests but the witnesses' are thinned at one rate, or else the fault's line would stand out."""
        patterns = self._patterns[self._green.lines[self._in_reach(fault), 2]]
        covers = np.unpackbits(np.bitwise_or.reduce(patterns, axis=0)).tolist()
        usable = {test: column for test, column in self._column_of.items() if test not in self.retired}
        witnesses = {test for test in usable if self._class_of[test] in fault.witnesses}
        covering = [test for test, column in usable.items() if covers[column] and test not in witnesses]
        others = [test for test, column in usable.items() if not covers[column] and test not in witnesses]
        if len(covering) > most_covering:
            others = random.sample(others, round(len(others) * most_covering / len(covering)))
            covering = random.sample(covering, most_covering)
        kept = {*witnesses, *covering, *others}
        covering = [test for test, column in usable.items() if test in kept and covers[column]]
        other_columns = [column for test, column in usable.items() if test in kept and not covers[column]]
        return Sample(covering, [test for test in covering if test in witnesses], other_columns)

    def evidence(self, trial: Trial, whole: Recording) -> Evidence | None:
        """None if the recording does not bear the trial out, or its failures come from compiling one file alone."""
        recording = self._part(whole, trial)
        verdicts = judge([recording])
        name_of = trial.tests_by_id
        failed = {name_of.get(it.scope.id, ""): it for it in verdicts.failing.values()}
        failing = {test: attempt for test, attempt in failed.items() if test in trial.failing}
        passing = {name_of[it.scope.id]: it.scope for it, *_ in verdicts.passing.values() if it.scope.id in name_of}
        if len(failing) != len(trial.failing) or any(scope.overlapped for scope in recording.scopes):
            return None
        failures = replace(verdicts, failing=failing).results().failures
        if any(thrown.type in _LINKAGE_ERRORS for failure in failures for thrown in failure.chain):
            return None
        builder = CoverageBuilder(self.sources)
        lines = JvmLines(recording, self.sources, self._resolver, builder)
        lines.drop_from_set_ups(np.concatenate([lines.own(attempt.scope) for attempt in failing.values()]))
        for name, attempt in failing.items():
            builder.add_steps(name, lines.steps(attempt.scope))
        for name, scope in passing.items():
            builder.add_run(name, lines.with_set_up(scope))
        coverage = self._joined(builder.build(Level.RECORDED), trial.fault, trial.sample.other_columns)
        passed = tuple(test for test in coverage.tests if test not in failing)
        return Evidence(self.sources, Results(failures, passed=passed), coverage)

    def _part(self, whole: Recording, trial: Trial) -> Recording:
        """One run of a JVM's many. Classes of other runs keep their ids, but lose their lines."""

        def is_current(loaded: LoadedClass) -> bool:
            folder = loaded.location.rpartition("/")[2]
            if folder.startswith(OVERLAY_PREFIX):
                return folder == trial.overlay
            if not trial.fault.path.endswith(loaded.file_name):
                return True
            near = self.sources.root / loaded.location
            return self._resolver.find_class(loaded.name, loaded.file_name, near) != trial.fault.path

        before, last = trial.scopes.start - 1, trial.scopes.stop - 1
        return replace(
            whole,
            classes=[
                each if is_current(each) else each._replace(lines=bytes(len(each.lines))) for each in whole.classes
            ],
            set_ups=[set_up for set_up in whole.set_ups if before <= set_up.after < last],
            scopes=whole.scopes[before:last],
        )

    def _joined(self, again: Coverage, fault: Fault, columns: Collection[int]) -> Coverage:
        """The tests that never reach the fault run as they did in the green build."""
        assert again.steps is not None
        file_number, steps = self._renumbered(again), again.steps.copy()
        steps[:, 1] = file_number[steps[:, 1]]
        numbers = self._green.lines[:, 1]
        moved = (self._green_file == self._file_number[fault.path]) & (numbers >= fault.reach.stop)
        old_keys = _keys(self._green_file, numbers - moved * fault.lines_removed)
        # As in any recording, a line that a failing test ran itself is credited to no test for its set-up alone.
        ran_itself = np.isin(old_keys, _keys(steps[:, 1], steps[:, 2])[steps[:, 4] > 0])
        old_patterns = np.where(ran_itself, self._own_pattern, self._green.lines[:, 2])
        kept = ~self._in_reach(fault)
        new_keys = _keys(file_number[again.lines[:, 0]], again.lines[:, 1])
        keys = np.union1d(old_keys[kept], new_keys)
        pairs = np.full((len(keys), 2), -1)
        pairs[keys.searchsorted(old_keys[kept]), 0] = old_patterns[kept]
        pairs[keys.searchsorted(new_keys), 1] = again.lines[:, 2]
        _, first, pair_of_line = np.unique(_keys(pairs[:, 0], pairs[:, 1] + 1), return_index=True, return_inverse=True)
        old_bits = np.unpackbits(self._patterns[pairs[first, 0]], axis=1).take(list(columns), axis=1)
        new_bits = np.unpackbits(np.pad(again.patterns, ((0, 1), (0, 0))), axis=1, count=len(again.tests))
        names = [*(self._green.tests[column] for column in columns), *again.tests]
        order = sorted(range(len(names)), key=names.__getitem__)
        bits = np.hstack([old_bits, new_bits[pairs[first, 1]]]).take(order, axis=1)
        patterns, pattern_of_pair, _ = distinct_rows(np.packbits(bits, axis=1))
        steps[:, 0] = np.argsort(order)[steps[:, 0] + len(columns)]
        lines = np.column_stack([keys >> 32, keys & 0xFFFFFFFF, pattern_of_pair[pair_of_line]]).astype(np.int32)
        return Coverage(Level.RECORDED, self._files, tuple(names[at] for at in order), lines, patterns, steps)

    def _in_reach(self, fault: Fault) -> NDArray[np.bool_]:
        numbers = self._green.lines[:, 1]
        in_file: NDArray[np.bool_] = self._green_file == self._file_number[fault.path]
        return in_file & (fault.reach.start <= numbers) & (numbers < fault.reach.stop)

    def _renumbered(self, coverage: Coverage) -> NDArray[np.int64]:
        return np.array([self._file_number[path] for path in coverage.files], dtype=np.int64)


def _keys(high: NDArray[np.integer], low: NDArray[np.integer]) -> NDArray[np.int64]:
    keys: NDArray[np.int64] = high.astype(np.int64) << 32 | low.astype(np.int64)
    return keys
