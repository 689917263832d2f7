"""The case format, read and written: a line of an index, an `.npz` of evidence, and a source tree for each case."""

import io
import json
import os
import zipfile
from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from fltool.domain.change import Change, FileChange, Hunk
from fltool.domain.edits import TriedEdit
from fltool.domain.evidence import Coverage, Evidence, Issue, Level, Results, Sources
from fltool.errors import lab as messages
from fltool.inputs.results.stack_trace import parse_failure
from fltool.lab.cases.labels import FaultyFile
from fltool.project.layout import find_sources

VERSION = 1
LARGEST_CASE = 2 << 30
# A stored trace has the columns of `Coverage.steps`, and three more that fltool fills with -1 and never reads.
_STEP_COLUMNS, _TRACE_COLUMNS = 5, 8
_USUAL_ROOTS = {"main": "src/main/java", "test": "src/test/java"}


@dataclass(frozen=True)
class Faults:
    """The labels. A method is its path and last line; `gaps` are the lines that the fix added code after."""

    methods: frozenset[tuple[str, int]]
    lines: frozenset[tuple[str, int]]
    gaps: frozenset[tuple[str, int]]

    def statements(self, path: str, first: int, last: int, starts: Sequence[int]) -> set[int]:
        """The faulty statements of the method from line `first` to `last`, as positions in their ascending `starts`.

        A changed line, or a gap after a line, counts for the statement that last began on or before it.
        """
        inside = [line for file, line in self.lines | self.gaps if file == path and first <= line <= last]
        return {max(bisect(starts, line) - 1, 0) for line in inside} if starts else set()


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

    @property
    def is_simulated(self) -> bool:
        return self.set.startswith("seeded")


def read_index(index: Path, trees: Path) -> list[Case]:
    """At least one case, in the order of the index. `trees` holds each case's source, in a folder named by its id."""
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


def index_line(name: str, evidence: Evidence, faults: Sequence[FaultyFile], fields: Mapping[str, object]) -> str:
    """What `read_index` reads back. The evidence has coverage, and `fields` are further keys such as `project`."""
    assert evidence.coverage
    entry = {"version": VERSION, "id": name, **fields, **_roots(evidence.sources), "level": evidence.level}
    entry |= {"tests": len(evidence.coverage.tests), "failing": len(evidence.failures), "faults": faults}
    return json.dumps(entry)


def _roots(sources: Sources) -> dict[str, str]:
    """Without them, a reader finds the sources by the usual conventions, as for a project of several modules."""
    pairs = zip((sources.main, sources.test), _USUAL_ROOTS.values(), strict=True)
    return _USUAL_ROOTS if all(path.startswith(f"{root}/") for paths, root in pairs for path in paths) else {}


def read_evidence(case: Case) -> Evidence:
    """All that was recorded for the case, and none of its labels."""
    sources = case_sources(case)
    try:
        with np.load(case.evidence_file, allow_pickle=False) as arrays:
            if sum(member.file_size for member in arrays.zip.infolist()) > LARGEST_CASE:
                raise ValueError("it unpacks to more than 2 GiB")
            info = json.loads(arrays["info"].tobytes())
            lines, patterns, steps = arrays["lines"], arrays["patterns"], arrays["trace"][:, :_STEP_COLUMNS]
        tests = tuple(info["tests"])
        failures = tuple(parse_failure(tests[failure["test"]], failure["stack_trace"]) for failure in info["failures"])
        issue = info.get("issue") and Issue(info["issue"]["title"], info["issue"]["body"] or "")
        edits = tuple(TriedEdit(*row) for row in info.get("edits", ()))
        change = _read_change(info["change"]) if info.get("change") else None
        level = Level.RECORDED if len(steps) else Level.PER_TEST
        coverage = Coverage(level, tuple(info["files"]), tests, lines, patterns, steps if len(steps) else None)
    except (OSError, EOFError, ValueError, LookupError, TypeError, AttributeError, zipfile.BadZipFile) as error:
        raise messages.EVIDENCE_UNREADABLE.error(case.evidence_file, reason=error) from error
    failed = {failure.test for failure in failures}
    results = Results(failures, passed=tuple(test for test in tests if test not in failed))
    return Evidence(sources, results, coverage, issue or None, change=change, edits=edits)


def _read_change(stored: dict[str, Any]) -> Change:
    def hunk(each: dict[str, Any]) -> Hunk:
        return Hunk(int(each["old_start"]), tuple(each["old"]), int(each["new_start"]), tuple(each["new"]))

    lines = {path: frozenset(map(int, numbers)) for path, numbers in stored["lines"].items()}
    files = tuple(
        FileChange(file["old_path"], file["path"], tuple(map(hunk, file["hunks"])), file["is_binary"])
        for file in stored["files"]
    )
    return Change(stored["base"], lines, files, stored["commit"], None, stored["folder"], tuple(stored["outside"]))


def _stored_change(change: Change) -> dict[str, object]:
    """Without `repository`, which is a place on this machine."""
    return {
        "base": change.base,
        "commit": change.commit,
        "lines": {path: sorted(numbers) for path, numbers in change.lines.items()},
        "files": [asdict(file) for file in change.files],
        "folder": change.folder,
        "outside": change.outside,
    }


def packed_evidence(evidence: Evidence) -> bytes:
    """The `.npz` that `read_evidence` reads back. Every failing test has a column in the coverage."""
    coverage = evidence.coverage
    assert coverage
    column = {test: at for at, test in enumerate(coverage.tests)}
    info = {
        "files": coverage.files,
        "tests": coverage.tests,
        "failures": [{"test": column[each.test], "stack_trace": each.stack_trace} for each in evidence.failures],
        "issue": evidence.issue and {"title": evidence.issue.title, "body": evidence.issue.body},
        "change": evidence.change and _stored_change(evidence.change),
        "edits": evidence.edits,
    }
    steps = coverage.steps if coverage.steps is not None else np.empty((0, _STEP_COLUMNS), dtype=np.int32)
    trace = np.pad(steps, ((0, 0), (0, _TRACE_COLUMNS - steps.shape[1])), constant_values=-1)
    text = np.frombuffer(json.dumps(info).encode(), dtype=np.uint8)
    packed = io.BytesIO()
    np.savez_compressed(packed, info=text, lines=coverage.lines, patterns=coverage.patterns, trace=trace)
    return packed.getvalue()


def case_sources(case: Case) -> Sources:
    """The Java files under the case's roots, or else those found as in a user's project."""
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
