"""`fltool seed`: makes training cases from a Maven project whose tests pass, with simulated faults or its old bugs."""

import argparse
import math
import sys
import tempfile
from pathlib import Path

from fltool.cli.options import count
from fltool.cli.progress import progress
from fltool.errors import FltoolError
from fltool.inputs.notes import some_of
from fltool.lab.cases.writer import CaseWriter, as_name, check_apart
from fltool.lab.seeding.campaign import Campaign, Settings
from fltool.lab.seeding.maven import Workshop, build_copy
from fltool.project.git import git
from fltool.reports.safety import safe_for_log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--root", type=Path, default=Path(), metavar="DIR", help="the project's top folder (default: this one)")
    option("--output", type=Path, required=True, metavar="DIR", help="the folder of cases to add to")
    option("--count", type=count, default=100, metavar="N", help="how many cases to add (default: 100)")
    option("--seed", type=count, default=0, metavar="S", help="decides which faults are tried (default: 0)")
    option("--old-bugs", action="store_true", help="undo the fixes in the project's git history, in place of faults")
    option("--project", metavar="NAME", help="the project's name in the cases (default: that of its folder)")
    option("--timeout", type=_seconds, default=2.0, metavar="SECONDS", help="CPU time for one test (default: 2)")
    option("maven", nargs="*", metavar="-- OPTION", help="options for `mvn test`, such as `-pl core`")


def execute(arguments: argparse.Namespace) -> int:
    root, output = arguments.root.resolve(), arguments.output.resolve()
    check_apart(root, output)
    writer = CaseWriter(output)
    name, repository = as_name(arguments.project or root.name), root if arguments.old_bugs else None
    settings = Settings(name, arguments.count, arguments.seed, arguments.timeout, repository)
    if repository and not git(repository, "rev-parse", "--verify", "--quiet", "HEAD^"):
        raise FltoolError(root, "git has no history of this project", "Give --root a full clone")
    with tempfile.TemporaryDirectory(prefix="fltool-", ignore_cleanup_errors=True) as folder:
        workshop = Workshop(Path(folder).resolve())
        with progress("building a copy of the project", 1):
            build_copy(root, workshop, arguments.maven, leave_out=output)
        campaign = Campaign(workshop, writer, settings)
        if failing := some_of(campaign.suite.failing_before):
            _tell(f"left out, as they fail without any fault: {failing}")
        if files := some_of(campaign.faults.left_out):
            _tell(f"no faults go into files that use Lombok or are not UTF-8: {files}")
        with progress("seeding faults", settings.count) as advance:
            campaign.run(advance)
    if campaign.outcomes:
        _tell("faults that gave no case: " + ", ".join(f"{n} {why}" for why, n in campaign.outcomes.most_common()))
    if settings.count and not campaign.written:
        raise FltoolError(root, "no new fault gave a case", "Choose a project with more unit tests, or raise --timeout")
    made = "old bugs" if repository else "simulated cases"
    print(f"Added {campaign.written} of {settings.count} {made} to {writer.index}")
    return 0


def _seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time above 0")
    return float(text)


def _tell(text: str) -> None:
    print(safe_for_log(f"fltool: {text}"), file=sys.stderr)
