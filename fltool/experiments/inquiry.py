"""The experiments on one failing test: is the change its cause, and which part of it?"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from fltool.domain.cause import Cause, Place
from fltool.domain.ranking import Suspect
from fltool.errors import FltoolError
from fltool.errors import experiments as messages
from fltool.execution.replay.outcomes import Outcome
from fltool.experiments import conclusions
from fltool.experiments.build_engine import BuildEngine
from fltool.experiments.cut_change import CutChange
from fltool.experiments.dependencies import culprits
from fltool.experiments.pieces import ChangedFile, Piece, Pieces, files_of_the_base, files_without
from fltool.experiments.proof import prove
from fltool.experiments.reach import lines_run_by
from fltool.experiments.session import Session
from fltool.experiments.steadiness import REPEATS, always_failing, keeps_failing, repeats
from fltool.experiments.suspicion import Suspicion, is_prose
from fltool.experiments.trials import Engine, Trials, UnlikeTheBuildError
from fltool.experiments.undoing import Effort, EntangledError, Search
from fltool.project.diff import is_build_file

_QUICK_EFFORT = Effort(first=2, later=30, refusals=60)
_BUILD_EFFORT = Effort(first=2, later=6, refusals=8)
# Narrowing stops in time for this many runs as slow as those so far, which a proof needs.
_RUNS_KEPT_FOR_THE_PROOF = 4


class UnsteadyError(Exception):
    """The test passed with some pieces undone, and then did not."""


class Inquiry:
    """`sequence` reproduces the failure, and `others` are further failing tests of its JVM that may share the cause.

    Its methods raise `TimeoutError`, and `FlakyError` as soon as the test is seen to pass as built.
    """

    def __init__(
        self,
        session: Session,
        sequence: Sequence[str],
        others: Sequence[str],
        suspects: Sequence[Suspect],
        in_question: Sequence[Place],
    ) -> None:
        self._session, self.sequence, self._others, self._suspects = session, tuple(sequence), others, suspects
        self.test = sequence[-1]
        ran = lines_run_by(self.test, session.evidence.coverage)
        self._suspicion = Suspicion(
            session.failures[self.test], session.source_of(self.test), ran, suspects, in_question
        )
        self._keeps_failing = False
        self._untried: list[int] = []
        self._engine_of_the_base: Engine | None = None
        self.unconfirmed: Pieces = frozenset()
        self._trials: dict[Engine, Trials] = {}
        self._unlike_the_build: set[Engine] = set()

    def cause(self, cut: CutChange) -> Cause:
        """Undoes what is quick to undo, then what needs the build tool, and only then builds the base."""
        own = self.own_pieces(cut)
        rest = cut.pieces - own
        if found := self.undoing(cut, rest):
            return found
        self.rule_out_chance()
        doubts, base = conclusions.beyond_reach(cut), cut.change.base
        if any(piece.member.is_new for piece in own):
            return conclusions.new_test(self.test, own, base, False, [*doubts, *self._doubts_about(rest)])
        on_the_base, builder = self._on_the_base(cut)
        outcome = on_the_base.get(self.test)
        if outcome is Outcome.SAME_FAILURE and builder and self._also_passes_on_the_base(cut):
            return conclusions.unsettled([self.test], [messages.UNSTEADY_ON_THE_BASE.text(), *doubts])
        if outcome is Outcome.SAME_FAILURE:
            # Without the build tool, prose stays as it is today, and any code may read it.
            if self._engine_of_the_base is not self._build_engine and not all(map(self._is_quick, cut.files)):
                doubts.append(messages.BASE_DOES_NOT_BUILD.text())
            same = [test for test in self._others if on_the_base.get(test) is Outcome.SAME_FAILURE]
            return conclusions.already_failing([self.test, *always_failing(self._session, same)], base, builder, doubts)
        # A new row of data, or a class that is no longer disabled, makes a test new without an edit to it.
        if own or (outcome in (Outcome.NOT_FOUND, Outcome.SKIPPED) and self._fails_when_built_again(cut)):
            doubts += self._doubts_about(rest)
            return conclusions.new_test(self.test, own, base, outcome is Outcome.PASSED, doubts)
        # Quick trials leave out what the build makes of a file, such as generated code.
        if outcome is Outcome.PASSED and (found := self._search(self._build_engine, cut, rest)):
            return found
        if outcome is Outcome.PASSED and not self._unlike_the_build:
            return conclusions.unsettled([self.test], [messages.PASSES_ON_THE_BASE.text(), *doubts])
        if outcome in (Outcome.OTHER_FAILURE, Outcome.HUNG, Outcome.DIED) and self._fails_when_built_again(cut):
            return conclusions.unsettled([self.test], [messages.BASE_FAILS_OTHERWISE.text(), *doubts])
        problem = messages.UNLIKE_THE_BUILD if outcome or self._unlike_the_build else messages.BASE_DOES_NOT_BUILD
        return conclusions.unsettled([self.test], [problem.text(), *doubts])

    def rule_out_chance(self) -> None:
        if not self._keeps_failing and self._session.chance.may_decide(self.test):
            self._keeps_failing = bool(keeps_failing(self._session, self.sequence, REPEATS))

    def own_pieces(self, cut: CutChange) -> Pieces:
        return cut.of_the_test(self._session.invocations[self.test], self._session.failures[self.test])

    def undoing(self, cut: CutChange, allowed: Pieces) -> Cause | None:
        """The proven cause among these pieces, if there is one."""
        quick = frozenset(piece for piece in allowed if self._is_quick(piece.file))
        if quick and (found := self._search(self._session.quick_engine(self.test), cut, quick)):
            return found
        return self._search(self._build_engine, cut, allowed) if any(map(self._needs_the_build, allowed)) else None

    def _doubts_about(self, pieces: Pieces) -> list[str]:
        """That no undoing helps is known only if all of it could be tried."""
        if untried := min(self._untried, default=0):
            return [messages.NOT_ALL_TRIED.text(count=untried)]
        if not any(map(self._needs_the_build, pieces)):
            return []
        trials = self._trials.get(self._build_engine) if self._build_engine else None
        return [] if trials and trials.has_failed_a_test else [messages.BASE_DOES_NOT_BUILD.text()]

    def _also_passes_on_the_base(self, cut: CutChange) -> bool:
        """The change may have made a rare failure certain."""
        session, files = self._session, files_of_the_base(cut.files)
        is_quick = not any(map(self._is_slow, cut.files))
        engine = session.quick_engine(self.test) if is_quick else self._engine_of_the_base
        assert engine
        with suppress(UnlikeTheBuildError):
            for _ in repeats(session, 2 * REPEATS if session.chance.may_decide(self.test) else 0):
                trial = engine.attempt(files, cut.pieces, self.sequence, session.journal.deadline)
                if trial.outcomes.get(self.test) is Outcome.PASSED:
                    return True
        return False

    def _fails_when_built_again(self, cut: CutChange) -> bool:
        """The control for what the base gave, which says nothing if the unchanged code gives the same."""
        as_is = {file.change.path: file.today for file in cut.files if file.change.path}
        engine = self._engine_of_the_base
        trial = engine.attempt(as_is, frozenset(), self.sequence, self._session.journal.deadline) if engine else None
        return trial is not None and trial.outcomes.get(self.test) is Outcome.SAME_FAILURE

    @property
    def _build_engine(self) -> Engine | None:
        """The build tool keeps no order between classes."""
        is_one_class = len({self._session.invocations[test].owner for test in self.sequence}) == 1
        engine = self._session.build_engine
        return engine if is_one_class and engine not in self._unlike_the_build else None

    def _is_quick(self, file: ChangedFile) -> bool:
        if is_build_file(file.path) or is_prose(file.path):
            return False
        try:
            engine = self._session.quick_engine(self.test)
        except FltoolError:
            return False
        return engine not in self._unlike_the_build and engine.can_undo(file)

    def _needs_the_build(self, piece: Piece) -> bool:
        return self._is_slow(piece.file)

    def _is_slow(self, file: ChangedFile) -> bool:
        """Whether it may matter to the test, and only the build tool can undo it."""
        return not self._suspicion.is_unread(file.path) and not self._is_quick(file)

    def _search(self, engine: Engine | None, cut: CutChange, pieces: Iterable[Piece]) -> Cause | None:
        groups = self._suspicion.groups(pieces)
        if not engine or not groups:
            return None
        journal = self._session.journal
        effort = _QUICK_EFFORT
        if isinstance(engine, BuildEngine):
            # What quick trials could undo has been tried, though a resource may be read from the sources too.
            groups.sort(
                key=lambda group: min((not self._needs_the_build(p), p.file.path.endswith(".java")) for p in group)
            )
            only_here = sum(any(map(self._needs_the_build, group)) for group in groups)
            effort = _BUILD_EFFORT._replace(first=min(_BUILD_EFFORT.first, only_here))
        trials = self._trials.setdefault(engine, Trials(engine, self.sequence, journal.deadline))
        search = Search(trials, self._suspicion, effort)
        try:
            caveat = self._find_and_narrow(search, groups, bool(self.own_pieces(cut)))
            if not search.best:
                self._untried.append(search.untried)
                return None
            journal.step = "confirming"
            class_path: Sequence[Path] = ()
            if isinstance(engine, BuildEngine) and any(is_build_file(piece.file.path) for piece in search.best):
                class_path = engine.class_path(files_without(search.best), self.test, journal.deadline)
            proof = prove(self._session, cut, trials, search.best, self._others)
        except UnlikeTheBuildError:
            self._unlike_the_build.add(engine)
            return None
        except TimeoutError:
            self.unconfirmed = search.best
            raise
        if not proof:
            raise UnsteadyError
        cause = conclusions.change(proof, cut, self._suspects)
        if class_path:
            with suppress(TimeoutError, FltoolError):
                updates = culprits(self._session, proof.pieces, class_path, self.sequence)
                cause = conclusions.with_updates(cause, *updates, proof.pieces)
        return replace(cause, caveats=(*cause.caveats, caveat)) if caveat else cause

    def _find_and_narrow(self, search: Search, groups: Sequence[Pieces], keeps_the_test: bool) -> str:
        """Returns a caveat if narrowing was cut short."""
        journal, trials = self._session.journal, search.trials
        journal.step = "undoing parts of the change"

        def keep_time_for_the_proof() -> None:
            for_other_tests = journal.seconds_left / 2 if self._others else journal.budget / 10
            trials.deadline = journal.deadline - max(_RUNS_KEPT_FOR_THE_PROOF * trials.slowest, for_other_tests)
            journal.step = "narrowing"

        try:
            search.find(groups, keeps_the_test, when_found=keep_time_for_the_proof)
        except EntangledError:
            return messages.ENTANGLED.text()
        except TimeoutError:
            if not search.best:
                raise
            return messages.NOT_NARROWED.text()
        finally:
            trials.deadline = journal.deadline
        return ""

    def _on_the_base(self, cut: CutChange) -> tuple[dict[str, Outcome], str]:
        """The outcomes, and how the base was built. The build tool is the surer way."""
        session = self._session
        session.journal.step = "testing the base"
        files = cut.files
        if not files:
            return dict.fromkeys((self.test, *session.reproduced.intersection(self._others)), Outcome.SAME_FAILURE), ""
        engines = [self._build_engine]
        if not any(map(self._is_slow, files)):
            engines.append(session.quick_engine(self.test))
        tests = [*self.sequence, *(other for other in self._others if other in session.reproduced)]
        answer: tuple[dict[str, Outcome], str] = {}, ""
        for engine in filter(None, engines):
            with suppress(UnlikeTheBuildError):
                trial = engine.attempt(files_of_the_base(files), cut.pieces, tests, session.journal.deadline)
                if trial.outcomes:
                    self._engine_of_the_base, answer = engine, (dict(trial.outcomes), engine.builder)
                if trial.outcomes.get(self.test) in (Outcome.SAME_FAILURE, Outcome.PASSED):
                    break
        return answer
