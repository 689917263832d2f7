"""Tries one fault after another, and writes those that fail like a real bug as cases."""

import hashlib
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

from fltool.domain.evidence import Evidence
from fltool.execution.compiler import Compiler
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.warm import WarmJvm
from fltool.execution.scratch import Scratch
from fltool.inputs.recording.format import parse_recording
from fltool.lab.cases.labels import FaultyFile, label_file
from fltool.lab.cases.writer import CaseWriter
from fltool.lab.seeding.edit_outcomes import with_edit_outcomes
from fltool.lab.seeding.faults import FaultSource
from fltool.lab.seeding.green_build import GreenBuild
from fltool.lab.seeding.old_bugs import old_bugs
from fltool.lab.seeding.suite import OVERLAY_PREFIX, Suite, Trial
from fltool.lab.seeding.trial_jvm import TrialRun, common_launch, run_trial
from fltool.project.java.edits import Fault
from fltool.project.layout import find_sources

ALL_FAILURES, FEW_FAILURES, MANY_FAILURES, OLD_BUGS = "seeded", "seeded-few", "seeded-many", "old-bug"
MOST_COVERING_TESTS = 100
MOST_FAULTS_A_METHOD = 3
MOST_FAILURES_SHOWN = 10
MOST_FRUITLESS_TRIES = 200
_STRIKES_FOR_SLOWNESS = 2
_CASES_A_BATCH = 25
_COMPILER_OPTIONS = ("-g", "-parameters", "-proc:none", "-nowarn", "-XDstringConcat=inline")
# The recording is read whole for each batch, so it must not grow for ever.
_SCOPES_A_JVM = 50_000


@dataclass(frozen=True)
class Settings:
    """With a `repository`, the faults are the old bugs in its history."""

    project: str
    count: int
    seed: int
    timeout: float
    repository: Path | None = None
    try_edits: bool = False


class Campaign:
    """`rejected` counts the faults that gave no case, by reason."""

    def __init__(self, build: GreenBuild, writer: CaseWriter, settings: Settings) -> None:
        self._build, self._writer, self._settings = build, writer, settings
        self.suite = Suite(build.recordings, find_sources(build.project))
        self._replay = Replay(Evidence(self.suite.sources, self.suite.results), build.private_folder)
        self._launch = common_launch(self._replay, self.suite.tests)
        self._compiler = Compiler(self._launch.java)
        self.faults = FaultSource(self.suite.sources)
        self.rejected: Counter[str] = Counter()
        self.written = 0
        self._random = Random(settings.seed)
        self._jvm: WarmJvm | None = None
        self._pending: list[tuple[Trial, str]] = []
        self._sets: Counter[str] = Counter()
        self._in_method: Counter[tuple[str, int]] = Counter()
        self._strikes: Counter[str] = Counter()
        self._trusted: set[str] = set()

    def run(self, advance: Callable[[], None]) -> None:
        fruitless = 0
        with self._replay, self._compiler:
            for fault in self._drawn():
                if self.written >= self._settings.count or fruitless >= MOST_FRUITLESS_TRIES:
                    break
                is_known = self._id(fault) in self._writer.ids
                self._in_method[fault.path, fault.method] += is_known
                if is_known or self._in_method[fault.path, fault.method] >= MOST_FAULTS_A_METHOD:
                    continue
                self._jvm = jvm = self._jvm or self._replay.warm(self._launch, record=True)
                if reason := self._try(fault, jvm):
                    self.rejected[reason] += 1
                fruitless = fruitless + 1 if reason else 0
                is_spent = not jvm.is_alive or jvm.scope_count > _SCOPES_A_JVM
                if is_spent or len(self._pending) >= min(_CASES_A_BATCH, self._settings.count - self.written):
                    self._write_pending(advance)
                if is_spent:
                    jvm.close()
                    self._jvm = None
            self._write_pending(advance)
            if self._jvm:
                self._jvm.close()

    def _drawn(self) -> Iterator[Fault]:
        if self._settings.repository:
            return old_bugs(self._settings.repository, self.faults.contents)
        return self.faults.draw(self.suite.covered_lines(), Random(self._settings.seed))

    def _try(self, fault: Fault, jvm: WarmJvm) -> str:
        """Why the fault gives no case, or else an empty string."""
        sample = self.suite.sample(fault, MOST_COVERING_TESTS, self._random)
        if not sample.covering:
            return "had no usable test"
        # Beside its source, a class is placed in the right module.
        original = self._build.project / fault.path
        overlay = original.with_name(OVERLAY_PREFIX + self._id(fault))
        overlay.mkdir(exist_ok=True)
        try:
            if self._compiler.compile({fault.path: fault.edited}, self._launch.class_path, _COMPILER_OPTIONS, overlay):
                return "did not compile"
            # Many commits fixed no bug. Their own few tests tell that at a fraction of the cost.
            run = run_trial(jvm, sample.witnesses or sample.covering, [overlay], self._settings.timeout)
            if jvm.is_alive and run.failed and 0 < len(sample.witnesses) < len(sample.covering):
                run = run_trial(jvm, sample.covering, [overlay], self._settings.timeout)
        finally:
            shutil.rmtree(overlay, ignore_errors=True)
        self._strikes.update(run.slow)
        self.suite.retired.update(test for test in run.slow if self._strikes[test] >= _STRIKES_FOR_SLOWNESS)
        if reason := _why_unlike_a_bug(run, jvm):
            return reason
        failing, subset = sorted(set(run.failed)), OLD_BUGS
        if not fault.commit:
            failing, subset = self._failures_to_show(failing, len(sample.covering))
        if not failing:
            return "failed most tests"
        if not self._pass_without_fault(failing, jvm):
            return "failed tests that also fail without them"
        trial = Trial(fault, sample, overlay.name, run.scopes, frozenset(failing), run.tests_by_id)
        self._pending.append((trial, subset))
        self._sets[subset] += 1
        self._in_method[fault.path, fault.method] += 1
        return ""

    def _failures_to_show(self, failed: list[str], covering: int) -> tuple[list[str], str]:
        """A bug that was there all along fails only the one or two tests that were written for it."""
        if len(failed) > max(MOST_FAILURES_SHOWN, covering // 2):
            is_due = 2 * self._sets[MANY_FAILURES] < self._sets[ALL_FAILURES]
            return failed if is_due else [], MANY_FAILURES
        needs_whole = self._sets[ALL_FAILURES] <= self._sets[FEW_FAILURES]
        if len(failed) == 1 or (len(failed) <= MOST_FAILURES_SHOWN and needs_whole):
            return failed, ALL_FAILURES
        return self._random.sample(failed, min(self._random.choice((1, 1, 2)), len(failed) - 1)), FEW_FAILURES

    def _pass_without_fault(self, tests: list[str], jvm: WarmJvm) -> bool:
        """A test may need another to run first, or another module's working folder."""
        if doubted := [test for test in tests if test not in self._trusted]:
            passed = run_trial(jvm, doubted, (), self._settings.timeout).passed
            if len(passed) < len(doubted):
                self.suite.retired.update(set(doubted).difference(passed))
                return False
            self._trusted.update(doubted)
        return True

    def _write_pending(self, advance: Callable[[], None]) -> None:
        if not self._pending or not self._jvm:
            return
        recording = parse_recording(self._jvm.recording)
        for trial, subset in self._pending:
            fault = trial.fault
            evidence, labels = self.suite.evidence(trial, recording), label_file(fault.path, fault.edited, fault.source)
            if evidence and labels and _every_failure_ran(labels, evidence):
                evidence = self._with_edit_outcomes(evidence, fault) if self._settings.try_edits else evidence
                fields = {"project": self._settings.project, "set": subset, "edit": fault.edit.kind}
                fields |= {"commit": fault.commit} if fault.commit else {}
                self._writer.add(self._id(fault), evidence, [labels], fields, {fault.path: fault.edited})
                self.written += 1
                advance()
            else:
                self.rejected["left no clear record"] += 1
        self._pending.clear()

    def _with_edit_outcomes(self, evidence: Evidence, fault: Fault) -> Evidence:
        with closing(Scratch()) as scratch:
            classes = scratch.new_folder()
            self._compiler.compile({fault.path: fault.edited}, self._launch.class_path, _COMPILER_OPTIONS, classes)
            return with_edit_outcomes(evidence, fault, classes, self._replay, self._launch, self._compiler)

    def _id(self, fault: Fault) -> str:
        """The same fault has the same id in every run, so that none is written twice."""
        essence = fault.commit.encode() or fault.edited
        digest = hashlib.sha256(fault.path.encode(errors="replace") + essence).hexdigest()
        return f"{self._settings.project}-{digest[:10]}"


def _every_failure_ran(labels: FaultyFile, evidence: Evidence) -> bool:
    """A test that fails without running the faulty method is flaky, or suffers from another test's leftovers."""
    assert evidence.coverage and evidence.coverage.steps is not None
    steps = evidence.coverage.steps
    in_file = steps[steps[:, 1] == evidence.coverage.files.index(labels["path"])]
    spans = [range(method["start_line"], method["end_line"] + 1) for method in labels["methods"]]
    ran = {test for test, _, line, *_ in in_file.tolist() if any(line in span for span in spans)}
    return len(ran) == len(evidence.failures)


def _why_unlike_a_bug(run: TrialRun, jvm: WarmJvm) -> str:
    if not jvm.is_alive:
        return "hung or ended the JVM"
    if not run.all_were_found:
        return "kept tests from starting"
    if not run.failed:
        return "failed no test"
    return ""
