"""From a request to a result: collect, replay, rank."""

import os
from dataclasses import replace

from fltool.domain.evidence import Evidence
from fltool.domain.ranking import Ranking, Status
from fltool.domain.secrets import Secrets
from fltool.pipeline.collecting import evidence_for
from fltool.pipeline.ranking import rank
from fltool.pipeline.request import Request
from fltool.pipeline.triage import abstained
from fltool.pipeline.verdict import without_a_failing_test
from fltool.reports.safety import without_secrets

ALL_FLAKY = "Every failed test passed when it was rerun, so the cause is flakiness or the order of the tests."


def localize(request: Request) -> Ranking:
    """The answer that every command, the Action and evaluation give. Bad input raises `FltoolError`."""
    evidence = request.evidence or evidence_for(request)
    command = request.build.command if request.build else ()
    secrets = Secrets(os.environ, command, getattr(evidence.results, "secrets", ()))
    ranking = without_secrets(_answer(request, evidence), secrets)
    return replace(ranking, root=str(evidence.sources.root.absolute()))


def _answer(request: Request, evidence: Evidence) -> Ranking:
    if settled := without_a_failing_test(request, evidence):
        return settled
    was_red = bool(evidence.failures)
    if request.rerun and was_red:
        from fltool.execution.rerun import rerun

        evidence = rerun(evidence)
    ranking = rank(evidence, ranker=request.ranker, top=request.top, device=request.device, models=request.models)
    if was_red and ranking.status is Status.NO_FAILURES:
        return abstained(ranking, ALL_FLAKY)
    return ranking
