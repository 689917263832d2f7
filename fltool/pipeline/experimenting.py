"""The steps of the use case that run tests: the control run, and the experiments that follow the ranking."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import replace

from fltool.domain.cause import Cause, CauseKind
from fltool.domain.change import Change
from fltool.domain.evidence import Evidence, Level
from fltool.domain.ranking import Ranking, Status
from fltool.errors import experiments as messages
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.rerun import rerun
from fltool.experiments.compile_check import compile_error
from fltool.experiments.conclusions import unsettled
from fltool.experiments.edits.trying import MOST_SUSPECTS, try_edits
from fltool.experiments.investigation import Investigation
from fltool.experiments.journal import Journal
from fltool.experiments.session import Session
from fltool.pipeline.findings import needs_a_guess, with_findings
from fltool.pipeline.request import FinishedBuild, Request
from fltool.project.base import default_bases
from fltool.project.diff import read_change
from fltool.reports.safety import safe_for_log

type Rank = Callable[[Evidence, int], Ranking]
"""Ranks the evidence, and keeps that many suspects."""

# The experiments go by the order of more suspects than a report shows.
_SUSPECTS_CONSULTED = 40


def rank_and_experiment(request: Request, evidence: Evidence, rank: Rank) -> Ranking:
    """For a build with failing tests. With no budget, they are only run once, for their coverage."""
    build = request.build or FinishedBuild(passed=False)
    with Replay(evidence, build.private_folder, build.command) as replay:
        request.show_progress("running the failed tests again")
        if not request.budget:
            return rank(rerun(evidence, replay).evidence, request.top)
        with Session(evidence, replay, Journal(request.budget, request.show_progress), build.command) as session:
            session.warm_up()
            control = rerun(evidence, replay, session.journal.deadline)
            session.evidence = control.evidence
            top = request.top and max(request.top, MOST_SUSPECTS if request.try_edits else _SUSPECTS_CONSULTED)
            ranking = rank(control.evidence, top)
            causes = _found_by(Investigation(session, control, ranking, lambda: _wider_change(request)), session)
            evidence = control.evidence
            if evidence.change and _is_older_than_the_change(with_findings(ranking, causes)):
                evidence = replace(evidence, change=None)
                # Without the diff, the advice would be to give a base.
                ranking = replace(rank(evidence, top), advice=ranking.advice)
            if request.try_edits:
                ranking = _with_edits(session, evidence, ranking, causes, lambda edited: rank(edited, top))
    ranking = with_findings(ranking, causes)
    return replace(
        ranking, suspects=ranking.suspects[: request.top or None], files=ranking.files[: request.top or None]
    )


def rank_compile_error(request: Request, evidence: Evidence) -> Ranking | None:
    """For a build in which no test failed. None unless the compiler refuses the code."""
    command = request.build.command if request.build else ()
    cause = compile_error(evidence, command, Journal(request.budget, request.show_progress))
    if not cause:
        return None
    reason = messages.DOES_NOT_COMPILE.text()
    return Ranking(Status.ABSTAINED, Level.RESULTS, request.ranker, "cpu", abstention=reason, causes=(cause,))


def _found_by(investigation: Investigation, session: Session) -> list[Cause]:
    """A fault in the experiments must not cost the user the ranking."""
    try:
        return investigation.causes()
    except Exception:
        print(safe_for_log(traceback.format_exc()), file=sys.stderr)
        return [unsettled(list(session.failures), [messages.OWN_FAULT.text()])]


def _is_older_than_the_change(ranking: Ranking) -> bool:
    """Whether the diff would only mislead, as every failure that is left to guess at is proven to fail without it."""
    unexplained = [cause for cause in ranking.causes if needs_a_guess(cause)]
    on_the_base = [cause for cause in ranking.causes if cause.kind is CauseKind.ALREADY_FAILING and cause.proven]
    return bool(on_the_base) and all(cause in on_the_base for cause in unexplained)


def _with_edits(
    session: Session, evidence: Evidence, ranking: Ranking, found: list[Cause], rank: Callable[[Evidence], Ranking]
) -> Ranking:
    """Ranks again, with what small edits did to the tests that no experiment has explained."""
    unexplained = (cause for cause in with_findings(ranking, found).causes if needs_a_guess(cause))
    tests = [test for cause in unexplained for test in cause.tests if test in session.reproduced]
    if not (tests and ranking.suspects):
        return ranking
    try:
        edited = try_edits(session, tests, ranking, evidence.change)
        again = rank(replace(evidence, edits=tuple(edited.tried))) if edited.tried else ranking
    except Exception:
        print(safe_for_log(traceback.format_exc()), file=sys.stderr)
        return replace(ranking, notes=(*ranking.notes, messages.EDITS_OWN_FAULT.text()))
    return replace(again, advice=ranking.advice, edits=tuple(edited.leads), notes=(*again.notes, *edited.notes))


def _wider_change(request: Request) -> Change | None:
    """The branch as a whole, where the base was found and is only its last commit."""
    bases = default_bases(request.root) if request.finds_its_base else []
    return read_change(request.root, bases[1]) if bases[1:] else None
