"""Going back: when the base is red too, which commit turned the test red?"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from fltool.domain.change import Change, FileChange
from fltool.errors import FltoolError
from fltool.execution.replay.outcomes import Outcome
from fltool.experiments.cut_change import CutChange
from fltool.experiments.pieces import files_of_the_base
from fltool.experiments.search import first_that_holds
from fltool.experiments.session import Session
from fltool.experiments.suspicion import is_prose
from fltool.experiments.trials import UnlikeTheBuildError
from fltool.project.diff import files_changed_by, read_change
from fltool.project.git import git

MOST_COMMITS = 200


class Turn(NamedTuple):
    """The test fails as it does today from `commit` on. `since` is all that has changed since the commit before.

    `was_new` says that the test was not there before, where otherwise it passed.
    """

    commit: str
    files: tuple[FileChange, ...]
    since: CutChange
    was_new: bool


def find_turn(session: Session, change: Change, sequence: Sequence[str]) -> Turn | None:
    """Searches the first parents of the base. None if the test never passed there, or cannot be built."""
    history = change.repository or session.root
    listing = git(history, "rev-list", "--first-parent", f"--max-count={MOST_COMMITS + 1}", change.commit or "--")
    commits = (listing or "").split()
    if len(commits) < 2:
        return None
    test, deadline = sequence[-1], session.journal.deadline

    @cache
    def since(steps: int) -> CutChange:
        return CutChange(session.root, read_change(session.root, commits[steps], change.repository), deadline)

    @cache
    def quickly(steps: int) -> Outcome | None:
        """With today's build files, which seldom matter."""
        engine, cut = session.quick_engine(test), since(steps)
        files = [file for file in cut.files if engine.can_undo(file)]
        return engine.attempt(files_of_the_base(files), cut.pieces, sequence, deadline).outcomes.get(test)

    @cache
    def by_the_build(steps: int) -> Outcome | None:
        assert session.build_engine
        files = files_of_the_base(file for file in since(steps).files if not is_prose(file.path))
        return session.build_engine.attempt(files, frozenset(), sequence, deadline).outcomes.get(test)

    def search(outcome: Callable[[int], Outcome | None]) -> Turn | None:
        try:
            steps = first_that_holds(lambda steps: outcome(steps) is not Outcome.SAME_FAILURE, len(commits) - 1)
            if outcome(steps) not in (Outcome.PASSED, Outcome.NOT_FOUND):
                return None
        except UnlikeTheBuildError, FltoolError:
            return None
        files = files_changed_by(history, commits[steps - 1], change.folder)
        return Turn(commits[steps - 1], files, since(steps), outcome(steps) is Outcome.NOT_FOUND)

    return search(quickly) or (search(by_the_build) if session.build_engine else None)
