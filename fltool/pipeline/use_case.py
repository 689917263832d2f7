"""From a request to a result: collect, replay, rank, experiment."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from fltool.domain.cause import Cause
from fltool.domain.evidence import Evidence
from fltool.domain.ranking import Ranking, Status
from fltool.domain.secrets import Secrets
from fltool.errors import experiments as messages
from fltool.pipeline.collecting import evidence_for
from fltool.pipeline.ranking import rank
from fltool.pipeline.request import Request
from fltool.pipeline.summary import without_circular_advice
from fltool.pipeline.triage import abstained
from fltool.pipeline.verdict import without_a_failing_test
from fltool.reports.safety import without_secrets

_MOST_TESTS_IN_A_COMMAND = 3


def localize(request: Request) -> Ranking:
    """The answer that every command, the Action and evaluation give. Bad input raises `FltoolError`."""
    evidence = request.evidence or evidence_for(request)
    command = request.build.command if request.build else ()
    secrets = Secrets(os.environ, command, evidence.results.secrets if evidence.results else ())
    ranking = _with_commands(_answer(request, evidence), evidence, command)
    ranking = without_secrets(without_circular_advice(ranking, request), secrets)
    return replace(ranking, root=str(evidence.sources.root.absolute()))


def _answer(request: Request, evidence: Evidence) -> Ranking:
    if not request.runs_tests:
        return without_a_failing_test(request, evidence) or _rank(request, evidence, request.top)
    if not evidence.failures:
        return _compile_error(request, evidence) or _answer(
            replace(request, rerun=False, try_edits=False, budget=0), evidence
        )
    from fltool.pipeline.experimenting import rank_and_experiment

    return rank_and_experiment(request, evidence, partial(_rank_after_a_rerun, request))


def _with_commands(ranking: Ranking, evidence: Evidence, build_command: Sequence[str]) -> Ranking:
    """Gives each cause the command that reproduces it."""
    if not (ranking.causes and evidence.results):
        return ranking
    from fltool.execution.replay.selection import command_for

    invocations = {invocation.test: invocation for invocation in evidence.results.invocations}

    def with_command(cause: Cause) -> Cause:
        tests = [invocations[test] for test in cause.tests[:_MOST_TESTS_IN_A_COMMAND] if test in invocations]
        return replace(cause, command=shlex.join(command_for(tests, evidence.sources.root, build_command)))

    return replace(ranking, causes=tuple(cause if cause.command else with_command(cause) for cause in ranking.causes))


def _rank(request: Request, evidence: Evidence, top: int) -> Ranking:
    if evidence.change and not (evidence.change.files or evidence.change.lines) and request.finds_its_base:
        evidence = replace(evidence, change=None)  # That nothing has changed is no evidence about any method.
    return rank(evidence, ranker=request.ranker, top=top, device=request.device, models=request.models)


def _rank_after_a_rerun(request: Request, evidence: Evidence, top: int) -> Ranking:
    ranking = _rank(request, evidence, top)
    return abstained(ranking, messages.ALL_FLAKY.text()) if ranking.status is Status.NO_FAILURES else ranking


def _compile_error(request: Request, evidence: Evidence) -> Ranking | None:
    """Only where the build is known to be red, or has left no sign of having been green."""
    is_green = request.issue_only or (evidence.results and not evidence.results.compile_errors)
    is_red = not request.build.passed if request.build else not is_green
    if not (is_red and request.budget):
        return None
    from fltool.pipeline.experimenting import rank_compile_error

    return rank_compile_error(request, evidence)
