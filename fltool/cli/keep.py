"""`fltool keep`: keeps a failed build as a training case, labelled by the commit that fixed it."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from fltool.cli.options import add_build_options
from fltool.domain.evidence import Evidence, Issue, Level, Results
from fltool.errors import lab as messages
from fltool.github.issues import fetch_issue, is_reference
from fltool.inputs.gather import gather
from fltool.inputs.issue_file import read_issue
from fltool.inputs.notes import some_of
from fltool.lab.cases.labels import label_fix, resolve_fix
from fltool.lab.cases.writer import CaseWriter, as_name, check_apart
from fltool.project.git import git
from fltool.reports.safety import safe_for_log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--root", type=Path, default=Path(), metavar="DIR", help="the project, with the bug (default: this folder)")
    option("--fix", required=True, metavar="REF", help="the git revision in which the bug is fixed")
    option("--output", type=Path, required=True, metavar="DIR", help="the folder of cases to add to")
    add_build_options(option, "recordings or per-test coverage")
    option("--id", metavar="NAME", help="the name of the case (default: the project's name and the fixing commit)")
    option("--project", metavar="NAME", help="the project's name in the case (default: that of its folder)")


def execute(arguments: argparse.Namespace) -> int:
    root = Path(arguments.root)
    check_apart(root, arguments.output)
    evidence = gather(root, arguments.coverage, arguments.results)
    for note in evidence.notes:
        _tell(note)
    commit = resolve_fix(root, arguments.fix)
    faults = label_fix(evidence.sources, commit)
    if not faults:
        raise messages.FIX_CHANGES_NOTHING.error(f"--fix {arguments.fix}")
    evidence = replace(_with_covered_failures(evidence), issue=_issue(arguments.issue, root))
    project = as_name(arguments.project or root.resolve().name)
    name = arguments.id or f"{project}-{commit[:10]}"
    writer = CaseWriter(arguments.output)
    writer.add(name, evidence, faults, {"project": project, "set": "kept", "commit": commit})
    if (commits := int(git(root, "rev-list", "--count", "--no-merges", f"HEAD...{commit}") or 0)) > 1:
        _tell(messages.MANY_COMMITS_TO_FIX.text(count=commits))
    methods = [f"{fault['path']}:{each['start_line']} {each['name']}" for fault in faults for each in fault["methods"]]
    if not methods:
        _tell(messages.NO_FAULTY_METHOD.text())
    print(safe_for_log("\n  faulty: ".join([f"Added {name} to {writer.index}", *methods])))
    return 0


def _with_covered_failures(evidence: Evidence) -> Evidence:
    root, coverage = evidence.sources.root, evidence.coverage
    if not evidence.failures:
        raise messages.NO_FAILED_TEST.error(root)
    if coverage is None or coverage.level not in (Level.RECORDED, Level.PER_TEST):
        raise messages.NEEDS_PER_TEST_COVERAGE.error(root, level=evidence.level)
    columns = set(coverage.tests)
    failures = tuple(failure for failure in evidence.failures if failure.test in columns)
    if not failures:
        raise messages.FAILURES_NOT_COVERED.error(root)
    if uncovered := some_of(failure.test for failure in evidence.failures if failure.test not in columns):
        _tell(messages.FAILURES_LEFT_OUT.text(tests=uncovered))
    return replace(evidence, results=Results(failures))


def _issue(given: str | None, root: Path) -> Issue | None:
    if not given:
        return None
    issue = fetch_issue(given, root) if is_reference(given) else read_issue(Path(given))
    if not issue.quotable:
        raise messages.ISSUE_MAY_BE_PRIVATE.error(f"--issue {given}")
    return issue


def _tell(text: str) -> None:
    print(safe_for_log(f"fltool: {text}"), file=sys.stderr)
