"""The experiments on one failing test: is the change its cause, and which part of it?"""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from fltool.domain.cause import Cause, Place
from fltool.domain.ranking import Suspect
from fltool.errors import FltoolError
from fltool.errors import experiments as messages
from fltool.execution.replay.outcomes import Outcome
from fltool.experiments import conclusions
from fltool.experiments.build_engine import BuildEngine
from fltool.experiments.cut_change import CutChange
from fltool.experiments.dependencies import culprits
from fltool.experiments.pieces import ChangedFile, Piece, Pieces, files_of_the_base
from fltool.experiments.proof import prove
from fltool.experiments.reach import depends_on_chance, lines_run_by
from fltool.experiments.session import Session
from fltool.experiments.steadiness import REPEATS, keeps_failing
from fltool.experiments.suspicion import Suspicion, is_prose
from fltool.experiments.trials import Engine, Trials, UnlikeTheBuildError
from fltool.experiments.undoing import Search
from fltool.project.diff import is_build_file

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
        self._suspicion = Suspicion(session.failures[self.test], ran, suspects, in_question)
        self.by_chance = depends_on_chance(ran, session.evidence.sources)
        self.unconfirmed: Pieces = frozenset()
        self._trials: dict[Engine, Trials] = {}
        self._unlike_the_build: set[Engine] = set()

    def cause(self, cut: CutChange) -> Cause:
        """Undoes what is quick to undo, then what needs the build tool, and only then builds the base."""
        own = self.own_pieces(cut)
        rest = cut.pieces - own
        if found := self.undoing(cut, rest):
            return found
        keeps_failing(self._session, self.sequence, REPEATS if self.by_chance else 0)
        doubts = conclusions.beyond_reach(cut)
        base = cut.change.base
        if any(piece.member.is_new for piece in own):
            on_the_base, engine = {self.test: Outcome.NOT_FOUND}, ""
        else:
            on_the_base, engine = self._on_the_base(cut)
        outcome = on_the_base.get(self.test)
        if outcome is Outcome.SAME_FAILURE:
            same = [test for test in (self.test, *self._others) if on_the_base.get(test) is Outcome.SAME_FAILURE]
            return conclusions.already_failing(same, base, engine, doubts)
        is_new = own or outcome in (Outcome.NOT_FOUND, Outcome.SKIPPED)
        # Quick trials leave out what the build makes of a file, and cannot join a build file to the code that needs it.
        may_need_the_build = (outcome is Outcome.PASSED and not own) or any(map(self._needs_the_build, rest))
        if may_need_the_build and (found := self._search(self._build_engine, cut, rest)):
            return found
        if is_new:
            if may_need_the_build and not self._build_engine:
                doubts.append(messages.BASE_DOES_NOT_BUILD.text())
            return conclusions.new_test(self.test, own, base, outcome is Outcome.PASSED, doubts)
        if outcome is Outcome.PASSED:
            return conclusions.unsettled([self.test], [messages.UNLIKE_THE_BUILD.text(), *doubts])
        problem = messages.BASE_FAILS_OTHERWISE if outcome else messages.BASE_DOES_NOT_BUILD
        return conclusions.unsettled([self.test], [problem.text(), *doubts])

    def own_pieces(self, cut: CutChange) -> Pieces:
        return cut.of_the_test(self._session.invocations[self.test], self._session.failures[self.test])

    def undoing(self, cut: CutChange, allowed: Pieces) -> Cause | None:
        """The proven cause among these pieces, if it is either all quick to undo or all not."""
        quick = frozenset(piece for piece in allowed if self._is_quick(piece.file))
        if quick and (found := self._search(self._session.quick_engine(self.test), cut, quick)):
            return found
        return self._search(self._build_engine, cut, filter(self._needs_the_build, allowed))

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
        return not is_prose(piece.file.path) and not self._is_quick(piece.file)

    def _search(self, engine: Engine | None, cut: CutChange, pieces: Iterable[Piece]) -> Cause | None:
        groups = self._suspicion.groups(pieces)
        if not engine or not groups:
            return None
        journal = self._session.journal
        if isinstance(engine, BuildEngine):
            # The Java that quick trials could undo has been tried.
            groups.sort(key=lambda group: any(self._is_quick(p.file) and p.file.path.endswith(".java") for p in group))
        trials = self._trials.setdefault(engine, Trials(engine, self.sequence, journal.deadline))
        search = Search(trials, self._suspicion)
        try:
            is_narrow = self._find_and_narrow(search, groups)
            if not search.best:
                return None
            journal.step = "confirming"
            proof = prove(self._session, cut, trials, search.best, self._others, self.by_chance)
        except UnlikeTheBuildError:
            self._unlike_the_build.add(engine)
            return None
        except TimeoutError:
            self.unconfirmed = search.best
            raise
        if not proof:
            raise UnsteadyError
        cause = conclusions.change(proof, cut, self._suspects)
        if any(is_build_file(piece.file.path) for piece in proof.pieces):
            with suppress(TimeoutError, FltoolError):
                updates = culprits(self._session, proof.pieces, self.sequence)
                cause = conclusions.with_updates(cause, *updates, proof.pieces)
        return cause if is_narrow else replace(cause, caveats=(*cause.caveats, messages.NOT_NARROWED.text()))

    def _find_and_narrow(self, search: Search, groups: Sequence[Pieces]) -> bool:
        """Returns False if narrowing was cut short to leave time for the proof."""
        journal, trials = self._session.journal, search.trials
        journal.step = "undoing parts of the change"
        started, runs_before = time.monotonic(), journal.runs

        def keep_time_for_the_proof() -> None:
            seconds_a_run = (time.monotonic() - started) / max(journal.runs - runs_before, 1)
            trials.deadline = journal.deadline - max(_RUNS_KEPT_FOR_THE_PROOF * seconds_a_run, journal.budget / 10)
            journal.step = "narrowing"

        try:
            search.find(groups, when_found=keep_time_for_the_proof)
        except TimeoutError:
            if not search.best:
                raise
            return False
        finally:
            trials.deadline = journal.deadline
        return True

    def _on_the_base(self, cut: CutChange) -> tuple[dict[str, Outcome], str]:
        """The outcomes, and how the base was built. The build tool is the surer way."""
        session = self._session
        session.journal.step = "testing the base"
        files = [file for file in cut.files if not is_prose(file.path) or self._is_named_by_the_test(file)]
        if not files:
            return dict.fromkeys((self.test, *session.reproduced.intersection(self._others)), Outcome.SAME_FAILURE), ""
        engines = [self._build_engine]
        if all(self._is_quick(file) for file in files):
            engines.append(session.quick_engine(self.test))
        tests = [*self.sequence, *(other for other in self._others if other in session.reproduced)]
        for engine in filter(None, engines):
            with suppress(UnlikeTheBuildError):
                trial = engine.attempt(files_of_the_base(files), cut.pieces, tests, session.journal.deadline)
                if trial.outcomes.get(self.test) in (Outcome.SAME_FAILURE, Outcome.PASSED) or (
                    trial.outcomes and engine is engines[-1]
                ):
                    return dict(trial.outcomes), engine.description
        return {}, ""

    def _is_named_by_the_test(self, file: ChangedFile) -> bool:
        """A test may check the README."""
        return file.path.rpartition("/")[2] in self._session.source_of(self.test)
