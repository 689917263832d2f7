"""Bug reports replayed at the revision before each fix, with the features that `localize` would have computed."""

import hashlib
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from fltool.features.text.similarity import Lexicon, TextComparison, TextFeatures
from fltool.features.text.similarity.history import HISTORY_COLUMNS
from fltool.lab.cases.bug_reports import Clone, Past, Report
from fltool.project.java.parser import parse_java
from fltool.project.java.project import Project
from fltool.storage import write_atomically

# Commit messages are what users have. The paper has the text of earlier reports.
HISTORIES = ("commits", "reports", "none")
# Room for two branches of a large project, because reports hop between them.
PARSED_FILES_KEPT = 20_000


@dataclass(frozen=True, eq=False)
class Replayed:
    """`features` has the files' columns for each kind of history, and `fixed` the rows of the files to find."""

    report: Report
    features: Mapping[str, TextFeatures]
    fixed: NDArray[np.intp]

    @property
    def names_a_fixed_class(self) -> bool:
        words = set(re.findall(r"\w+", f"{self.report.issue.title} {self.report.issue.body}"))
        return any(Path(path).stem in words for path in self.report.fixed_files)


def replay(
    chosen: Sequence[Report], reports: Sequence[Report], clones: str, lexicon: Lexicon, keep: Path | None = None
) -> Iterator[Replayed]:
    """The `chosen` among one project's `reports`, in no set order. Features in the folder `keep` are reused, and new
    ones are added to it. Their names change with the reports and the lexicon, but not with the code."""
    inputs = (repr(reports).encode(), lexicon.vectors.tobytes(), lexicon.is_noun.tobytes())
    version = hashlib.sha256(b"".join(inputs)).hexdigest()[:16]

    def kept_at(report: Report) -> Path | None:
        return keep and keep / version / f"{quote(report.id, safe='')}.npz"

    missing = []
    for report in chosen:
        if (path := kept_at(report)) and path.is_file():
            with np.load(path) as stored:
                yield _replayed(report, stored)
        else:
            missing.append(report)
    for report, arrays in _extract(missing, reports, clones, lexicon) if missing else ():
        if path := kept_at(report):
            content = io.BytesIO()
            np.savez(content, **arrays)
            write_atomically(path, content.getvalue())
        yield _replayed(report, arrays)


def _replayed(report: Report, arrays: Mapping[str, NDArray[Any]]) -> Replayed:
    commits = TextFeatures.from_arrays(arrays)
    files = {**commits.files, **dict(zip(arrays["history_columns"].tolist(), arrays["from_reports"], strict=True))}
    kinds = (commits, TextFeatures(files, {}, commits.method_file), commits.without_history())
    return Replayed(report, dict(zip(HISTORIES, kinds, strict=True)), arrays["fixed"])


def _extract(
    chosen: Sequence[Report], reports: Sequence[Report], clones: str, lexicon: Lexicon
) -> Iterator[tuple[Report, dict[str, Any]]]:
    clone = Clone(clones, chosen[0].repo)
    past = Past(clone, chosen, reports)
    ordered = sorted(chosen, key=lambda report: -past.position[report.commit])
    with clone.blobs() as read:
        parsed = lru_cache(PARSED_FILES_KEPT)(lambda blob: parse_java(read(blob)))
        for report, tree in zip(ordered, clone.trees([report.commit for report in ordered]), strict=True):
            project = Project({path: parsed(tree[path]) for path in sorted(tree)})
            comparison = TextComparison(project, report.issue, lexicon, comments=True)
            commits, earlier = comparison.features(past.commits(report)), comparison.features(past.reports(report))
            fixed = [project.file_row[path] for path in report.fixed_files if path in tree]
            arrays = TextFeatures(commits.files, {}, commits.method_file[:0]).arrays()
            arrays["history_columns"] = np.array(HISTORY_COLUMNS)
            arrays["from_reports"] = np.array([earlier.files[name] for name in HISTORY_COLUMNS])
            arrays["fixed"] = np.array(fixed, np.intp)
            yield report, arrays
