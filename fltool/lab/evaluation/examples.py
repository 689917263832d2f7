"""The features that training learns from, computed by the code that `localize` runs. No label is cached with them."""

import hashlib
import os
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from fltool.domain.evidence import Evidence, Fix
from fltool.features.build import BuildFeatures, build_features
from fltool.features.code.codebase import Codebase
from fltool.features.columns import Integers, Mask
from fltool.features.failed_build import FailedBuild
from fltool.features.text.similarity import Lexicon, TextFeatures, text_features
from fltool.lab.cases.bug_reports import Clone
from fltool.lab.cases.format import Case, case_sources, read_evidence
from fltool.lab.evaluation.arrays import load_value, save_value
from fltool.lab.evaluation.levels import VARIANTS, Variant, in_variant
from fltool.project.history import read_history
from fltool.storage import cache_folder, code_digest


@dataclass(frozen=True, eq=False)
class Methods:
    """Where each production method is, and how the issue relates to it, with the history before the fix if known."""

    paths: tuple[str, ...]
    file: Integers
    start_line: Integers
    end_line: Integers
    text: TextFeatures | None


@dataclass(frozen=True, eq=False)
class _Stored:
    features: BuildFeatures | None


@dataclass(frozen=True, eq=False)
class Example:
    """`builds` lacks a variant that has no candidate, or no change to show. `key` changes with the files."""

    case: Case
    key: str
    methods: Methods
    builds: dict[Variant, BuildFeatures]

    @cached_property
    def faulty(self) -> Mask:
        """Marks the production methods."""
        labels = self.case.faults.methods if self.case.faults else frozenset()
        places = zip(self.methods.file.tolist(), self.methods.end_line.tolist(), strict=True)
        return np.array([(self.methods.paths[file], end) in labels for file, end in places], dtype=np.bool_)

    def faulty_statements(self, features: BuildFeatures) -> Mask:
        """Marks the features' statements."""
        marked, table = np.zeros(len(features.owner), dtype=np.bool_), self.methods
        if not self.case.faults:
            return marked
        for position in np.flatnonzero(self.faulty[features.shortlist]):
            method, rows = features.candidates[position], np.flatnonzero(features.owner == position)
            place = table.paths[table.file[method]], table.start_line[method], table.end_line[method]
            marked[rows[list(self.case.faults.statements(*place, features.line[rows].tolist()))]] = True
        return marked


def history_before_fix(case: Case, clones: str) -> tuple[Fix, ...]:
    """Empty without clones, or for a case whose fix is in no repository."""
    if not (clones and case.fix):
        return ()
    return read_history(Clone(clones, case.repo).folder, f"{case.fix}^")[0]


class _Extraction:
    """Reads and parses a case only if something is missing from the cache."""

    def __init__(self, case: Case, lexicon: Lexicon, clones: str) -> None:
        self.case, self.lexicon, self.clones = case, lexicon, clones

    @cached_property
    def evidence(self) -> Evidence:
        return read_evidence(self.case)

    @cached_property
    def codebase(self) -> Codebase:
        return Codebase(self.evidence.sources, self.evidence.failures)

    def methods(self) -> Methods:
        project, issue, size = self.codebase.project, self.evidence.issue, self.codebase.project.main_methods
        history = history_before_fix(self.case, self.clones) if issue else ()
        text = text_features(project, issue, history, self.lexicon, comments=False) if issue else None
        first, last = (project.methods[end][:size] for end in ("start_line", "end_line"))
        return Methods(tuple(project.paths[: project.main_files]), project.method_file[:size], first, last, text)

    def build(self, variant: Variant) -> _Stored:
        if not self.evidence.failures or (variant.with_change and not self.evidence.change):
            return _Stored(None)
        build = FailedBuild(in_variant(self.evidence, variant), self.codebase)
        return _Stored(build_features(build) if build.candidates.any() else None)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _folder(case: Case) -> Path:
    sources = case_sources(case)
    files = [str(case.evidence_file), *(f"{case.tree}/{path}" for path in (*sources.main, *sources.test))]
    states = [(file, state.st_size, state.st_mtime_ns) for file in files for state in _stat(file)]
    return cache_folder() / "examples" / code_digest("project", "features", "inputs", "lab") / _digest(states)


def _stat(file: str) -> list[os.stat_result]:
    try:
        return [os.stat(file)]  # noqa: PTH116 (a Path for each of half a million files costs seconds)
    except OSError:
        return []


def load_example(case: Case, lexicon: Lexicon, clones: str = "") -> Example:
    """In every variant. From the cache, unless the case's files or fltool's code have changed since."""
    folder, extraction = _folder(case), _Extraction(case, lexicon, clones)
    path = folder / f"methods-{_digest(_lexicon_digest(lexicon), clones and (clones, case.fix))}.npz"
    methods = load_value(path, Methods) or save_value(path, extraction.methods())
    builds = {}
    for variant in VARIANTS:
        path = folder / f"{variant.level}{'-with-change' if variant.with_change else ''}.npz"
        stored = load_value(path, _Stored) or save_value(path, extraction.build(variant))
        if stored.features:
            builds[variant] = stored.features
    return Example(case, f"{folder.parent.name}/{folder.name}", methods, builds)


@cache
def _lexicon_digest(lexicon: Lexicon) -> str:
    return _digest(lexicon.terms.tobytes(), lexicon.vectors[:64].tobytes())
