"""`--try-edits` on a red build: which tests and suspects get edits, and what the user is told."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from fltool.domain.cause import Place
from fltool.domain.change import Change
from fltool.domain.edits import EditLead, TriedEdit
from fltool.domain.ranking import Ranking, Suspect
from fltool.errors import FltoolError
from fltool.errors import experiments as messages
from fltool.execution.replay.launch import Launch
from fltool.execution.scratch import Scratch, explaining_a_full_disk
from fltool.experiments.class_path import ClassPath
from fltool.experiments.edits.leads import best_leads, confirmed_leads
from fltool.experiments.edits.search import Effort, search
from fltool.experiments.edits.subject import Subject
from fltool.experiments.session import Session

MOST_SUSPECTS = 120

_MOST_SEARCHES = 4
_SHARE_FOR_THE_SEARCH = 0.75
_SECONDS_OF_A_SLOW_TEST = 1.0
_OUTPUT_FOLDERS = {"target", "build"}


@dataclass
class Edited:
    """`notes` are sentences for the user."""

    tried: list[TriedEdit] = field(default_factory=list)
    leads: list[EditLead] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class _Group(NamedTuple):
    """Failing tests of one JVM that seem to share a cause, and the suspects for them."""

    tests: Sequence[str]
    suspects: Sequence[Place]


def try_edits(session: Session, tests: Sequence[str], ranking: Ranking, change: Change | None) -> Edited:
    """For these failing tests, in the time that is left. The new code of `change` gets edits first."""
    edited = Edited()
    try:
        with explaining_a_full_disk(), closing(Scratch()) as scratch:
            groups = sorted(_groups(session, tests, ranking, change), key=lambda group: -len(group.tests))
            del groups[_MOST_SEARCHES:]
            for done, group in enumerate(groups):
                seconds = _SHARE_FOR_THE_SEARCH * session.journal.seconds_left / (len(groups) - done)
                if seconds > 0:
                    _try_for(group, session, scratch, seconds, edited)
    except TimeoutError:
        pass
    except FltoolError as error:
        edited.notes.append(messages.EDITS_COULD_NOT_RUN.text(problem=error.problem, remedy=error.remedy))
    if not edited.tried and not edited.notes:
        edited.notes.append(messages.NO_EDIT_TRIED.text())
    return Edited(edited.tried, best_leads(edited.leads), list(dict.fromkeys(edited.notes)))


def new_code_first(suspects: Sequence[Suspect], change: Change | None) -> list[Place]:
    places = dict.fromkeys(Place(suspect.path, suspect.start_line, suspect.end_line) for suspect in suspects)

    def is_old(place: Place) -> bool:
        changed = change.lines.get(place.path, frozenset()) if change else frozenset()
        return changed.isdisjoint(range(place.start_line, place.end_line + 1))

    return sorted(list(places)[:MOST_SUSPECTS], key=is_old)


def _groups(session: Session, tests: Sequence[str], ranking: Ranking, change: Change | None) -> Iterator[_Group]:
    """No one edit mends failures with separate causes, so each of the ranker's groups has a search of its own."""
    cause_of = {test: number for number, group in enumerate(ranking.groups) for test in group.tests}
    by_cause = defaultdict(list)
    for test in tests:
        by_cause[cause_of.get(test)].append(test)
    for cause, its_tests in by_cause.items():
        own = () if cause is None else ranking.groups[cause].suspects
        suspects = new_code_first((*own, *ranking.suspects), change)
        for of_one_jvm in session.replay.by_launch(its_tests, session.journal.deadline).values():
            yield _Group(of_one_jvm, suspects)


def _try_for(group: _Group, session: Session, scratch: Scratch, seconds: float, edited: Edited) -> None:
    journal, change, tried_before = session.journal, session.evidence.change, len(edited.tried)
    journal.show("trying small edits")
    findings = search(
        _subject(session, group.tests, scratch),
        group.suspects,
        Effort(),
        time.monotonic() + seconds,
        lambda tried: journal.show(f"tried {tried_before + tried} small edits"),
    )
    edited.tried += findings.tried
    if findings.is_unsteady:
        edited.notes.append(messages.EDITS_UNSTEADY.text())
    journal.step = "confirming an edit"
    failing = [failure.test for failure in session.replay.sample(session.failures[test] for test in group.tests)]
    edited.leads += confirmed_leads(session, findings.mends, failing, change.folder if change else "")


def _subject(session: Session, tests: Sequence[str], scratch: Scratch) -> Subject:
    launch, results = session.launch_of(tests[0]), session.evidence.results
    passed = [test for test in (results.passed if results else ()) if test in session.invocations]
    quick = (test for test in passed if session.invocations[test].seconds < _SECONDS_OF_A_SLOW_TEST)
    return Subject(
        session.evidence,
        [session.failures[test] for test in tests],
        session.of_the_same_jvm(tests[0], quick),
        session.replay,
        _with_own_jars_unpacked(session, launch, scratch),
        session.compiler(launch),
        scratch.new_folder,
    )


def _with_own_jars_unpacked(session: Session, launch: Launch, scratch: Scratch) -> Launch:
    """The classes of another module may come in a jar, and only those in folders can be loaded anew."""
    root = session.root.resolve()
    own = [
        entry
        for entry in launch.entries
        if entry.suffix == ".jar" and entry.is_file() and entry.is_relative_to(root)
        if not _OUTPUT_FOLDERS.isdisjoint(entry.relative_to(root).parts[-3:-1])
    ]
    copies = ClassPath(session.layout, own, scratch.folder)
    class_path, module_path = (
        tuple(copies.copy_of(entry) if entry in own else entry for entry in entries)
        for entries in (launch.class_path, launch.module_path)
    )
    return replace(launch, class_path=class_path, module_path=module_path)
