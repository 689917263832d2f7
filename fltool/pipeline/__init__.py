"""Evidence in, ranking out. This is fltool's Python API:

    ranking = rank(collect(Path("."), coverage=["jacoco.xml"]))

Nothing heavy is imported until there is something to rank.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fltool.domain.evidence import Evidence, Issue, Sources
from fltool.domain.ranking import Ranking
from fltool.errors import FltoolError
from fltool.pipeline.triage import without_suspects
from fltool.readers.gather import gather
from fltool.readers.layout import survey
from fltool.readers.suspect_files import narrowed
from fltool.storage import shipped

__all__ = ["DEVICES", "RANKERS", "collect", "rank"]

RANKERS = ("default", "grace", "similarity", "ochiai", "tarantula", "dstar", "op2", "barinel")
DEVICES = ("auto", "cpu", "cuda")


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
    if issue_only:
        evidence = Evidence(narrowed(survey(root), None).sources)
        _index_ahead(evidence.sources)
    else:
        evidence = gather(root, coverage, results, when_red=_index_ahead)
    evidence = replace(evidence, issue=issue)
    if evidence.results and not evidence.failures:
        return evidence
    if base:
        from fltool.readers.diff import read_change

        evidence = replace(evidence, change=read_change(root, base))
    if issue:
        from fltool.readers.history import read_history

        history, notes = read_history(root)
        evidence = replace(evidence, history=history, notes=(*evidence.notes, *notes))
    return evidence


def rank(
    evidence: Evidence, *, ranker: str = "default", top: int = 10, device: str = "auto", models: Path | None = None
) -> Ranking:
    """`top` is the most suspects and files to keep, or 0 for all."""
    for flag, value, choices in (("--ranker", ranker, RANKERS), ("--device", device, DEVICES)):
        if value not in choices:
            raise FltoolError(flag, f"there is no such choice as {value!r}", f"Choose one of {', '.join(choices)}")
    ranking, done = without_suspects(evidence, ranker)
    if done:
        return ranking

    _index_ahead(evidence.sources)
    from fltool.pipeline.failed_build import rank_build
    from fltool.pipeline.issue_alone import rank_issue
    from fltool.rankers.models import Models

    rank_evidence = rank_build if evidence.failures and ranker != "similarity" else rank_issue
    return rank_evidence(ranking, evidence, Models(models or shipped("models"), device), top or None)


def _index_ahead(sources: Sources) -> None:
    from fltool.java.indexing import index_ahead

    index_ahead(sources.root, sources.main)
