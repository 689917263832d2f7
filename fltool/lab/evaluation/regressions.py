"""Simulated regressions: a real fault, put inside a real earlier commit that changed several files."""

import random
from collections import Counter, defaultdict

from fltool.domain.change import Change
from fltool.domain.evidence import Sources
from fltool.features.code.codebase import Codebase
from fltool.lab.cases.bug_reports import Clone
from fltool.lab.cases.format import Case
from fltool.project.diff_text import parse_diff

OUTSIDE_SHARE = 0.2
COMMITS_SEARCHED, MOST_FILES, SHORTEST_TELLING_LINE = 300, 30, 10


def simulated_change(case: Case, codebase: Codebase, clones: str) -> Change | None:
    """The newest such commit that touched a faulty file, so that the harmless changes are related to the failure.

    In a fifth of the cases the fault lies outside the change. Without history or labels there is no regression.
    """
    if not (case.faults and case.faults.methods and case.fix):
        return None
    clone = Clone(clones, case.repo)
    commits = _commits(clone, case, codebase.sources)
    if not commits:
        return None
    outside = random.Random(case.id).random() < OUTSIDE_SHARE
    faulty_files = {path for path, _ in case.faults.methods}
    related = [commit for commit, paths in commits.items() if paths & faulty_files]
    commit = next(iter(commits if outside else related or commits))
    lines = _surviving_lines(clone, commit, case.folder, codebase)
    if outside:
        project = codebase.project
        for path, end in case.faults.methods:
            methods = project.methods[project.methods_of(project.file_row[path])] if path in project.file_row else ()
            for start in [method["start_line"] for method in methods if method["end_line"] == end]:
                lines[path] -= set(range(start, end + 1))
    else:
        for path, line in case.faults.lines | case.faults.gaps:
            lines[path].add(line)
    return Change(commit, {path: frozenset(numbers) for path, numbers in lines.items() if numbers})


def _commits(clone: Clone, case: Case, sources: Sources) -> dict[str, set[str]]:
    """Ancestors of the fix, newest first, with the production files that they changed."""
    options = ("--no-merges", "--no-renames", "--name-only", "--format=%x00%H", f"-{COMMITS_SEARCHED}")
    log = clone.git("log", *options, "--end-of-options", f"{case.fix}^")
    main, commits = set(sources.main), {}
    for entry in log.split("\0")[1:]:
        commit, *paths = entry.split("\n")
        changed = {path.removeprefix(case.folder) for path in paths} & main
        if 2 <= len(changed) <= MOST_FILES:
            commits[commit] = changed
    return commits


def _surviving_lines(clone: Clone, commit: str, folder: str, codebase: Codebase) -> dict[str, set[int]]:
    """The commit's added lines, found in today's files by their text where that is unique."""
    options = ("--format=", "--unified=0", "--no-renames", "--no-color", "--src-prefix=a/", "--dst-prefix=b/")
    main = set(codebase.sources.main) & codebase.project.file_row.keys()
    lines: dict[str, set[int]] = defaultdict(set)
    for file in parse_diff(clone.git("show", *options, commit, "--", "*.java")):
        path = file.path.removeprefix(folder)
        if not file.path.startswith(folder) or path not in main:
            continue
        written = (line.strip() for hunk in file.hunks for line in hunk.new)
        added = {line for line in written if len(line) >= SHORTEST_TELLING_LINE}
        today = [line.strip() for line in codebase.lines(codebase.project.file_row[path])]
        counts = Counter(today)
        lines[path] = {number for number, line in enumerate(today, 1) if counts[line] == 1 and line in added}
    return lines
