"""Evidence in, ranking out. Nothing heavy is imported until there is something to rank."""

from pathlib import Path

from fltool.domain.evidence import Evidence
from fltool.domain.ranking import Ranking
from fltool.errors import project as messages
from fltool.pipeline.causes import with_causes
from fltool.pipeline.collecting import index_ahead
from fltool.pipeline.triage import without_suspects
from fltool.storage import shipped

RANKERS = ("default", "grace", "similarity", "ochiai", "tarantula", "dstar", "op2", "barinel")
DEVICES = ("auto", "cpu", "cuda")


def rank(
    evidence: Evidence, *, ranker: str = "default", top: int = 10, device: str = "auto", models: Path | None = None
) -> Ranking:
    """`top` is the most suspects and files to keep, or 0 for all."""
    for flag, value, choices in (("--ranker", ranker, RANKERS), ("--device", device, DEVICES)):
        if value not in choices:
            raise messages.NO_SUCH_CHOICE.error(flag, value=value, choices=", ".join(choices))
    ranking, done = without_suspects(evidence, ranker)
    if done:
        return with_causes(ranking, evidence)

    index_ahead(evidence.sources)
    from fltool.pipeline.rank_build import rank_build
    from fltool.pipeline.rank_issue import rank_issue
    from fltool.rankers.models import Models

    rank_evidence = rank_build if evidence.failures and ranker != "similarity" else rank_issue
    ranking = rank_evidence(ranking, evidence, Models(models or shipped("models"), device), top or None)
    return with_causes(ranking, evidence)
