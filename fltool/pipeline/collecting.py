"""Collecting the evidence: the build's reports, and then the issue, the change and the history."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fltool.domain.evidence import Evidence, Issue, Sources
from fltool.errors import FltoolError
from fltool.errors import project as messages
from fltool.inputs.gather import gather
from fltool.pipeline.request import Request
from fltool.pipeline.verdict import read_finished_build
from fltool.project.layout import survey
from fltool.project.suspect_files import narrowed


def collect(
    root: Path,
    coverage: Sequence[str] = (),
    results: Sequence[str] = (),
    issue: Issue | None = None,
    base: str | None = None,
    *,
    issue_only: bool = False,
) -> Evidence:
    """Without `coverage` or `results`, reports are looked for under the root, unless `issue_only` is set."""
    return evidence_for(Request(root, tuple(coverage), tuple(results), issue, issue_only=issue_only, base=base))


def evidence_for(request: Request) -> Evidence:
    """Reads files and git, and fetches what the request offers. It runs no test."""
    evidence = _read_reports(request)
    if request.build and request.build.passed and not evidence.failures:
        return evidence
    if evidence.failures or not request.build:
        evidence = _with_issue(evidence, request)
    if evidence.results and not evidence.failures and not request.build:
        return evidence
    return _with_history(_with_change(evidence, request))


def index_ahead(sources: Sources) -> None:
    """Starts parsing on spare cores, while this process goes on reading."""
    from fltool.project.java import indexing

    indexing.index_ahead(sources.root, sources.main)


def _read_reports(request: Request) -> Evidence:
    if request.issue_only:
        sources = narrowed(survey(request.root), None).sources
        index_ahead(sources)
        return Evidence(sources)
    if request.build:
        return read_finished_build(request, request.build, when_red=index_ahead)
    return gather(request.root, request.coverage, request.results, when_red=index_ahead)


def _with_issue(evidence: Evidence, request: Request) -> Evidence:
    try:
        return replace(evidence, issue=request.fetch_issue() if request.fetch_issue else request.issue)
    except FltoolError as error:
        if not evidence.results or request.ranker == "similarity":
            raise
        note = messages.ISSUE_NOT_USED.text(problem=error.problem, remedy=error.remedy)
        return replace(evidence, issue=request.issue, notes=(*evidence.notes, note))


def _with_change(evidence: Evidence, request: Request) -> Evidence:
    from fltool.project.base import default_bases
    from fltool.project.diff import read_change

    if request.base:
        return evidence if request.base == "none" else replace(evidence, change=read_change(request.root, request.base))
    try:
        if request.finds_its_base and (bases := default_bases(request.root)):
            return replace(evidence, change=read_change(request.root, bases[0]))
        return replace(evidence, change=request.fetch_change()) if request.fetch_change else evidence
    except FltoolError as error:
        note = messages.CHANGE_NOT_USED.text(problem=error.problem, remedy=error.remedy)
        return replace(evidence, notes=(*evidence.notes, note))


def _with_history(evidence: Evidence) -> Evidence:
    if not evidence.issue:
        return evidence
    from fltool.project.history import read_history

    history, notes = read_history(evidence.sources.root)
    return replace(evidence, history=history, notes=(*evidence.notes, *notes))
