"""Failing builds kept for training and evaluation: an index, one `.npz` of evidence a case, and a folder of trees."""

import json
import os
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fltool.domain.evidence import Coverage, Evidence, Issue, Level, Results, Sources
from fltool.errors import lab as messages
from fltool.inputs.results.stack_trace import parse_failure
from fltool.project.layout import find_sources

VERSION = 1
LARGEST_CASE = 2 << 30


@dataclass(frozen=True)
class Faults:
    """The labels. A method is its path and last line; `gaps` are the lines that the fix added code after."""

    methods: frozenset[tuple[str, int]]
    lines: frozenset[tuple[str, int]]
    gaps: frozenset[tuple[str, int]]


@dataclass(frozen=True)
class Case:
    """`faults` is None for an unlabelled case. `roots` are the production and test folders, if the index has them.

    `fix` is the fixing commit in the repository `repo`, if that has one, and `folder` is the tree's place in it.
    """

    id: str
    project: str
    set: str
    evidence_file: Path
    tree: Path
    roots: tuple[str, str] | None
    faults: Faults | None
    repo: str = ""
    fix: str = ""
    folder: str = ""


def read_index(index: Path, trees: Path) -> list[Case]:
    try:
        lines = index.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except OSError as error:
        raise messages.INDEX_UNREADABLE.error(index, reason=error.strerror) from error
    cases = []
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                entry = json.loads(line)
                if entry.get("version", 1) > VERSION:
                    raise messages.CASE_TOO_NEW.error(f"{index}:{number}")
                cases.append(_case(entry, index.parent, trees))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise messages.NOT_A_CASE.error(f"{index}:{number}", reason=error) from error
    if not cases:
        raise messages.EMPTY_INDEX.error(index)
    return cases


def _case(entry: dict[str, Any], folder: Path, trees: Path) -> Case:
    name, faults = entry["id"], entry.get("faults")
    labels = None
    if faults is not None:
        labels = Faults(
            frozenset((fault["path"], method["end_line"]) for fault in faults for method in fault["methods"]),
            frozenset((fault["path"], line) for fault in faults for line in fault.get("lines", ())),
            frozenset((fault["path"], line) for fault in faults for line in fault.get("missing_after", ())),
        )
    roots = (entry["main"], entry["test"]) if "main" in entry else None
    project, subset, repo, commit, root = (entry.get(key) or "" for key in ("project", "set", "repo", "commit", "root"))
    fix = commit if entry.get("patch") else ""
    return Case(name, project, subset, folder / f"{name}.npz", trees / name, roots, labels, repo, fix, root)


def read_evidence(case: Case) -> Evidence:
    """All that was recorded for the case, and none of its labels."""
    sources = case_sources(case)
    try:
        with np.load(case.evidence_file, allow_pickle=False) as arrays:
            if sum(member.file_size for member in arrays.zip.infolist()) > LARGEST_CASE:
                raise ValueError("it unpacks to more than 2 GiB")
            info = json.loads(arrays["info"].tobytes())
            lines, patterns, steps = arrays["lines"], arrays["patterns"], arrays["trace"][:, :5]
        tests = tuple(info["tests"])
        failures = tuple(parse_failure(tests[failure["test"]], failure["stack_trace"]) for failure in info["failures"])
        issue = info.get("issue") and Issue(info["issue"]["title"], info["issue"]["body"] or "")
        level = Level.RECORDED if len(steps) else Level.PER_TEST
        coverage = Coverage(level, tuple(info["files"]), tests, lines, patterns, steps if len(steps) else None)
    except (OSError, EOFError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
        raise messages.EVIDENCE_UNREADABLE.error(case.evidence_file, reason=error) from error
    failed = {failure.test for failure in failures}
    results = Results(failures, passed=tuple(test for test in tests if test not in failed))
    return Evidence(sources, results, coverage, issue or None)


def case_sources(case: Case) -> Sources:
    if not case.tree.is_dir():
        raise messages.NO_TREE.error(case.tree)
    if not case.roots:
        return find_sources(case.tree)
    main, test = (
        {
            f"{place}/{name}".removeprefix("./")
            for folder, _, names in os.walk(case.tree / root)
            for place in [Path(folder).relative_to(case.tree).as_posix()]
            for name in names
            if name.endswith(".java")
        }
        for root in case.roots
    )
    return Sources(case.tree, tuple(sorted(main - test)), tuple(sorted(test)))
