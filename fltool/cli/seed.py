"""`fltool seed`: makes training cases from a Maven project whose tests pass, with simulated faults or its old bugs."""

import argparse
import math
import sys
import tempfile
from pathlib import Path

from fltool.cli.options import count
from fltool.cli.progress import progress
from fltool.errors import seeding as messages
from fltool.inputs.notes import some_of
from fltool.lab.cases.writer import CaseWriter, as_name, check_apart
from fltool.lab.seeding.campaign import Campaign, Settings
from fltool.lab.seeding.green_build import build_copy
from fltool.project.git import git
from fltool.reports.safety import safe_for_log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--root", type=Path, default=Path(), metavar="DIR", help="the project's top folder (default: this one)")
    option("--output", type=Path, required=True, metavar="DIR", help="the folder of cases to add to")
    option("--count", type=count, default=100, metavar="N", help="how many cases to add (default: 100)")
    option("--seed", type=count, default=0, metavar="S", help="decides which faults are tried (default: 0)")
    option("--old-bugs", action="store_true", help="undo the fixes in the project's git history, in place of faults")
    option("--try-edits", action="store_true", help="also store what small edits to the suspects do to the tests")
    option("--project", metavar="NAME", help="the project's name in the cases (default: that of its folder)")
    option("--timeout", type=_seconds, default=2.0, metavar="SECONDS", help="CPU time for one test (default: 2)")
    option("maven", nargs="*", metavar="-- OPTION", help="options for `mvn test`, such as `-pl core`")


def execute(arguments: argparse.Namespace) -> int:
    root, output = arguments.root.resolve(), arguments.output.resolve()
    check_apart(root, output)
    writer = CaseWriter(output)
    name, repository = as_name(arguments.project or root.name), root if arguments.old_bugs else None
    settings = Settings(name, arguments.count, arguments.seed, arguments.timeout, repository, arguments.try_edits)
    if repository and not git(repository, "rev-parse", "--verify", "--quiet", "HEAD^"):
        raise messages.NO_HISTORY.error(root)
    with tempfile.TemporaryDirectory(prefix="fltool-", ignore_cleanup_errors=True) as folder:
        with progress("building a copy of the project", 1):
            build = build_copy(root, Path(folder).resolve(), arguments.maven, leave_out=output, show=_tell)
        campaign = Campaign(build, writer, settings)
        if failing := some_of(campaign.suite.failing_before):
            _tell(messages.FAILING_LEFT_OUT.text(tests=failing))
        if files := some_of(campaign.faults.left_out):
            _tell(messages.FILES_LEFT_OUT.text(files=files))
        with progress("seeding faults", settings.count) as advance:
            campaign.run(advance)
    if campaign.rejected:
        _tell("faults that gave no case: " + ", ".join(f"{n} {why}" for why, n in campaign.rejected.most_common()))
    if settings.count and not campaign.written:
        raise messages.NO_NEW_CASE.error(root)
    made = "old bugs" if repository else "simulated cases"
    print(f"Added {campaign.written} of {settings.count} {made} to {writer.index}")
    return 0


def _seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time above 0")
    return float(text)


def _tell(text: str) -> None:
    print(safe_for_log(f"fltool: {text}"), file=sys.stderr)
