"""The outcomes of small edits for a seeded case, as `--try-edits` would find them in a build with that fault."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from fltool.domain.evidence import Evidence
from fltool.execution.compiler import Compiler
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.launch import Launch
from fltool.execution.scratch import Scratch
from fltool.experiments.edits.search import Effort, search
from fltool.experiments.edits.subject import Subject
from fltool.experiments.edits.trying import MOST_SUSPECTS, new_code_first
from fltool.pipeline.ranking import rank
from fltool.project.java.edits import Fault


def with_edit_outcomes(
    evidence: Evidence, fault: Fault, faulty_classes: Path, replay: Replay, launch: Launch, compiler: Compiler
) -> Evidence:
    """The evidence's root is a copy of the project, and has the fault in it meanwhile."""
    assert evidence.results
    with _in_place(fault, evidence.sources.root), closing(Scratch()) as scratch:
        suspects = new_code_first(rank(evidence, top=MOST_SUSPECTS, device="cpu").suspects, None)
        faulty = replace(launch, class_path=(faulty_classes, *launch.class_path))
        passing = [test for test in evidence.results.passed if replay.knows(test)]
        subject = Subject(evidence, evidence.failures, passing, replay, faulty, compiler, scratch.new_folder)
        return replace(evidence, edits=tuple(search(subject, suspects, Effort()).tried))


@contextmanager
def _in_place(fault: Fault, root: Path) -> Iterator[None]:
    """The file is set aside, not written over, as it may be a link to one of the user's."""
    file = root / fault.path
    aside = file.rename(file.with_name(f"{file.name}.sound"))
    try:
        file.write_bytes(fault.edited)
        yield
    finally:
        aside.replace(file)
