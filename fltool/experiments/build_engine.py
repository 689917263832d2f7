"""Trials through the project's own build tool, in a copy. They are slow, and can undo anything."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from fltool.domain.evidence import Evidence, Failure, Invocation, Results
from fltool.errors import FltoolError
from fltool.execution.compiler import Diagnostic
from fltool.execution.replay.comparison import same_failure
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.outcomes import Outcome
from fltool.execution.replay.selection import selecting_arguments
from fltool.execution.scratch_build import ScratchBuild
from fltool.experiments.journal import Journal
from fltool.experiments.pieces import Files, Pieces
from fltool.experiments.trials import Trial
from fltool.inputs.build_log import compile_errors
from fltool.inputs.gather import gather
from fltool.inputs.results.joining import MADE_UP_NAMES
from fltool.inputs.results.naming import method_of


class BuildEngine:
    def __init__(
        self, evidence: Evidence, failures: Mapping[str, Failure], build: ScratchBuild, journal: Journal
    ) -> None:
        assert evidence.results
        self.builder = f"{build.tool.value} in a copy of the project"
        self._root = evidence.sources.root.resolve()
        self._build, self._journal = build, journal
        self._invocations = {invocation.test: invocation for invocation in evidence.results.invocations}
        self._failures = failures
        self._takes_only_classes = False
        self._last: tuple[Files, Evidence] | None = None

    def attempt(self, files: Files, pieces: Pieces, tests: Sequence[str], deadline: float) -> Trial:
        chosen = [self._invocations[test] for test in tests]
        if not (tests[1:] and self._takes_only_classes):
            trial = self._attempt(files, tests, chosen, deadline)
            if not tests[1:] or set(trial.outcomes.values()) != {Outcome.NOT_FOUND}:
                return trial
        # Old releases of Surefire take one method, or any number of whole classes.
        self._takes_only_classes = True
        return self._attempt(files, tests, [each._replace(label="") for each in chosen], deadline)

    def _attempt(self, files: Files, tests: Sequence[str], chosen: Sequence[Invocation], deadline: float) -> Trial:
        arguments = selecting_arguments(self._build.tool, chosen, self._root)
        with self._journal.run("build", files) as ended:
            status, log = self._build.run(files, arguments, deadline)
            copy = self._build.root
            assert copy
            self._last = files, gather(copy)
            results = self._last[1].results or Results()
            if errors := compile_errors(log, copy):
                ended({})
                return Trial(errors=tuple(Diagnostic(path, line, "", message) for path, line, message in errors))
            did_test = results.passed or results.failures or not status or "No tests" in log
            outcomes = {test: self._outcome(test, results) for test in tests} if did_test else {}
            ended(outcomes)
        return Trial(outcomes)

    def class_path(self, files: Files, test: str, deadline: float) -> tuple[Path, ...]:
        """Of the test with these files in place. Empty if the build does not tell."""
        if not self._last or self._last[0] != files:
            self.attempt(files, frozenset(), [test], deadline)
        assert self._last
        evidence, module = self._last[1], self._invocations[test].module
        there = [each.test for each in (evidence.results or Results()).invocations if each.module == module]
        try:
            with Replay(evidence) as replay:
                launch = replay.launch_of(there[0], deadline) if there else None
        except FltoolError:
            return ()
        return (*launch.module_path, *launch.class_path) if launch else ()

    def _outcome(self, test: str, results: Results) -> Outcome:
        """Reports and recordings name rows differently, so a row that is not there goes by its whole method."""
        wanted = self._invocations[test]
        of_the_class = [each for each in results.invocations if (each.module, each.owner) == wanted[1:3]]
        same = [each.test for each in of_the_class if each.test == test or each.label == wanted.label]
        same = same or [each.test for each in of_the_class if method_of(each.test) == method_of(test)]
        if not same and _is_class_set_up(wanted):
            same = [each.test for each in of_the_class]
        failures = [failure for failure in (*results.failures, *results.flaky) if failure.test in same]
        if test in self._failures and any(same_failure(self._failures[test], failure) for failure in failures):
            return Outcome.SAME_FAILURE
        if failures:
            return Outcome.OTHER_FAILURE
        if same and set(same) <= set(results.passed):
            return Outcome.PASSED
        return Outcome.DIED if results.crashes else Outcome.NOT_FOUND


def _is_class_set_up(test: Invocation) -> bool:
    """Its failure has a name of its own, which is in no report once the class can start."""
    return test.label in (test.owner, *MADE_UP_NAMES)
