"""`fltool localize`: ranks the suspects of a failed build, or of an issue."""

import argparse
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from fltool import pipeline
from fltool.cli.options import add_build_options, add_model_options, count, seconds
from fltool.cli.progress import status_line
from fltool.domain.ranking import Ranking
from fltool.errors import project as messages
from fltool.github.issues import fetch_issue, is_reference
from fltool.github.repository import with_location
from fltool.inputs.issue_file import read_issue
from fltool.pipeline.request import DEFAULT_BUDGET
from fltool.reports.render import FORMATS, render
from fltool.storage import write_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    evidence = parser.add_argument_group("evidence").add_argument
    evidence("--root", type=Path, default=Path(), metavar="DIR", help="the project's top folder (default: this one)")
    add_build_options(evidence, "coverage reports or recordings")
    evidence("--issue-only", action="store_true", help="rank from the issue's text, and read no reports")
    evidence(
        "--base",
        metavar="REF|none",
        help="the change since this git revision is evidence, and is undone in parts "
        "(default when tests are run: HEAD for uncommitted work, then the default branch)",
    )
    proof = parser.add_argument_group("proof").add_argument
    proof("--rerun", action="store_true", help="run the failed tests again, and prove their cause")
    proof(
        "--try-edits",
        action="store_true",
        help="as --rerun, and also run the tests under small edits to the suspects, for leads; "
        "edited code can do things that nobody wrote",
    )
    proof(
        "--budget",
        type=seconds,
        default=DEFAULT_BUDGET,
        metavar="SECONDS",
        help=f"the most time to spend on proofs and edits; 0 for none (default: {DEFAULT_BUDGET})",
    )
    add_model_options(parser)
    report = parser.add_argument_group("report").add_argument
    report("--top", type=count, default=10, metavar="N", help="how many suspects; 0 for all (default: 10)")
    report("--format", choices=FORMATS, default="text", help="(default: text)")
    report("--output", type=Path, metavar="FILE", help="write here and not to standard output")
    report("--template", type=Path, metavar="FILE", help="a Jinja template in place of the Markdown or HTML one")


def execute(arguments: argparse.Namespace) -> int:
    check_arguments(arguments)
    write_report(localize(arguments), arguments)
    return 0


def check_arguments(arguments: argparse.Namespace) -> None:
    """Refuses options that contradict each other."""
    if arguments.try_edits and not arguments.budget:
        raise messages.EDITS_NEED_TIME.error("--try-edits")
    if arguments.try_edits and arguments.issue_only:
        raise messages.EDITS_NEED_TESTS.error("--try-edits")


def localize(arguments: argparse.Namespace, build: pipeline.FinishedBuild | None = None) -> Ranking:
    root = Path(arguments.root)
    if arguments.issue_only and not arguments.issue:
        raise messages.NO_ISSUE.error("--issue-only")
    is_on_github = arguments.issue and is_reference(arguments.issue)
    request = pipeline.Request(
        root,
        coverage=tuple(arguments.coverage),
        results=tuple(arguments.results),
        issue=read_issue(Path(arguments.issue)) if arguments.issue and not is_on_github else None,
        fetch_issue=partial(fetch_issue, arguments.issue, root) if is_on_github else None,
        issue_only=arguments.issue_only,
        base=arguments.base,
        build=build,
        rerun=arguments.rerun,
        try_edits=arguments.try_edits,
        budget=arguments.budget,
        ranker=arguments.ranker,
        top=arguments.top,
        device=arguments.device,
        models=arguments.models,
    )
    with status_line() as show:
        return with_location(pipeline.localize(replace(request, show_progress=show)), root)


def write_report(ranking: Ranking, arguments: argparse.Namespace) -> None:
    if arguments.output and arguments.format == "text":
        from fltool.reports.publishing import publishable

        ranking = publishable(ranking)  # A file may become an artifact. The other formats always see to this.
    colour = not arguments.output and sys.stdout.isatty()
    text = render(ranking, arguments.format, arguments.template, colour=colour)
    # A patch has the bytes of its files, whatever their encoding.
    report = text.encode(errors="surrogateescape" if arguments.format == "patch" else "replace")
    if arguments.output:
        write_output(arguments.output, report)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(report)
        sys.stdout.buffer.flush()
