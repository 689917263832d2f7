"""`fltool keep`: keeps a failed build as a training case, labelled by its fix or by the change that broke it."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fltool.cli.options import add_build_options, seconds
from fltool.cli.progress import status_line
from fltool.domain.cause import Cause, CauseKind
from fltool.domain.evidence import Evidence, Issue, Level, Results, Sources
from fltool.errors import lab as messages
from fltool.github.issues import fetch_issue, is_reference
from fltool.inputs.gather import gather
from fltool.inputs.issue_file import read_issue
from fltool.inputs.notes import some_of
from fltool.lab.cases.labels import FaultyFile, label_causes, label_fix, resolve_fix
from fltool.lab.cases.writer import CaseWriter, as_name, check_apart
from fltool.pipeline import Request, localize
from fltool.pipeline.request import DEFAULT_BUDGET
from fltool.project.diff import read_change
from fltool.project.git import commit_named, git
from fltool.reports.safety import safe_for_log


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--root", type=Path, default=Path(), metavar="DIR", help="the project, with the bug (default: this folder)")
    option("--fix", metavar="REF", help="the git revision in which the bug is fixed")
    option("--base", metavar="REF", help="keep the change since this git revision, and prove if it broke the tests")
    option(
        "--budget",
        type=seconds,
        default=DEFAULT_BUDGET,
        metavar="SECONDS",
        help=f"the most time to spend on that proof (default: {DEFAULT_BUDGET})",
    )
    option("--output", type=Path, required=True, metavar="DIR", help="the folder of cases to add to")
    add_build_options(option, "recordings or per-test coverage")
    option("--id", metavar="NAME", help="the name of the case (default: the project's name, and the fix or else HEAD)")
    option("--project", metavar="NAME", help="the project's name in the case (default: that of its folder)")


def execute(arguments: argparse.Namespace) -> int:
    root, base = Path(arguments.root), None if arguments.base == "none" else arguments.base
    if not (arguments.fix or base):
        raise messages.NOTHING_TO_LABEL_BY.error("fltool keep")
    check_apart(root, arguments.output)
    build = gather(root, arguments.coverage, arguments.results)
    for note in build.notes:
        _tell(note)
    fix = resolve_fix(root, arguments.fix) if arguments.fix else ""
    faults = _labels_of_fix(build.sources, fix, arguments.fix) if fix else []
    build = replace(build, change=read_change(root, base) if base else None)
    evidence = replace(_with_covered_failures(build), issue=_issue(arguments.issue, root))
    project = as_name(arguments.project or root.resolve().name)
    name = arguments.id or f"{project}-{(fix or commit_named(root, 'HEAD'))[:10]}"
    writer = CaseWriter(arguments.output)
    writer.check_name(name)

    causes = _causes(build, arguments.budget) if base and arguments.budget else ()
    if not fix:
        faults = _labels_of_proof(evidence, causes, base or "")
    fields = {"project": project, "set": _set_of(causes)} | ({"commit": fix} if fix else {})
    writer.add(name, evidence, faults, fields)
    methods = [f"{fault['path']}:{each['start_line']} {each['name']}" for fault in faults for each in fault["methods"]]
    if not methods:
        _tell((messages.NO_FAULTY_METHOD if fix else messages.CAUSE_IN_NO_METHOD).text())
    print(safe_for_log("\n  faulty: ".join([f"Added {name} to {writer.index}, in the set {fields['set']}", *methods])))
    return 0


def _causes(build: Evidence, budget: float) -> Sequence[Cause]:
    """A formula orders the experiments, so that no model shapes the labels that it will be trained and tested on."""
    with status_line() as show:
        request = Request(build.sources.root, evidence=build, rerun=True, budget=budget, ranker="ochiai")
        return localize(replace(request, show_progress=show)).causes


def _proven(kind: CauseKind, causes: Sequence[Cause]) -> list[Cause]:
    return [cause for cause in causes if cause.proven and cause.kind is kind]


def _set_of(causes: Sequence[Cause]) -> str:
    if _proven(CauseKind.CHANGE, causes):
        return "regression"
    return "already-failing" if _proven(CauseKind.ALREADY_FAILING, causes) else "kept"


def _labels_of_fix(sources: Sources, commit: str, revision: str) -> list[FaultyFile]:
    faults = label_fix(sources, commit)
    if not faults:
        raise messages.FIX_CHANGES_NOTHING.error(f"--fix {revision}")
    if (commits := int(git(sources.root, "rev-list", "--count", "--no-merges", f"HEAD...{commit}") or 0)) > 1:
        _tell(messages.MANY_COMMITS_TO_FIX.text(count=commits))
    return faults


def _labels_of_proof(evidence: Evidence, causes: Sequence[Cause], base: str) -> list[FaultyFile]:
    proven = _proven(CauseKind.CHANGE, causes)
    # These say why nothing was proven, or that the labels may be wider than the fault.
    for caveat in dict.fromkeys(caveat for cause in causes for caveat in cause.caveats):
        _tell(caveat)
    if not proven:
        kinds = ", ".join(dict.fromkeys(cause.kind for cause in causes))
        raise messages.NO_PROVEN_CHANGE.error(f"--base {base}", found=f"found: {kinds}" if kinds else "no test was run")
    explained = {test for cause in proven for test in cause.tests}
    if others := some_of(failure.test for failure in evidence.failures if failure.test not in explained):
        _tell(messages.FAILURES_NOT_LABELLED.text(tests=others))
    return label_causes(evidence.sources, proven)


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
