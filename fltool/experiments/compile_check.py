"""When a build failed before any test did: does the code compile?"""

import os
from collections.abc import Sequence

from fltool.domain.cause import Cause
from fltool.domain.evidence import Evidence
from fltool.errors import FltoolError
from fltool.execution.scratch import Scratch
from fltool.execution.scratch_build import ScratchBuild
from fltool.execution.tools import Tool, tool_for, tool_of
from fltool.experiments import conclusions
from fltool.experiments.journal import Journal
from fltool.inputs.build_log import compile_errors
from fltool.project.layout import survey

_COMPILE = {Tool.MAVEN: ["test-compile"], Tool.GRADLE: ["testClasses"]}


def compile_error(evidence: Evidence, command: Sequence[str], journal: Journal) -> Cause | None:
    """Asks the build tool, in a copy. None if the code compiles, or if that cannot be found out."""
    layout, scratch = survey(evidence.sources.root), Scratch()
    journal.step = "compiling"
    try:
        tool = (tool_of(command) if command else None) or tool_for(layout)
        build = ScratchBuild(layout, tool, command, scratch)
        with journal.run("build") as ended:
            status, log = build.run({}, _COMPILE[tool], journal.deadline)
            ended({})
        assert build.root
        errors = compile_errors(log.replace(f"{build.root}{os.sep}", ""), build.root) if status else []
        # An error in generated code has no place in the project, and may be one that only the copy has.
        errors = [error for error in errors if (layout.sources.root / error.path).is_file()]
    except FltoolError, TimeoutError:
        return None
    finally:
        scratch.close()
    return conclusions.compile_error(errors, tool, _COMPILE[tool], evidence) if errors else None
