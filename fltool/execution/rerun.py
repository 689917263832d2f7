"""`--rerun` for a caller that has no `Replay` of its own."""

from fltool.domain.evidence import Evidence
from fltool.execution.replay import rerun as control
from fltool.execution.replay.engine import Replay


def rerun(evidence: Evidence) -> Evidence:
    with Replay(evidence) as replay:
        return control.rerun(evidence, replay).evidence
