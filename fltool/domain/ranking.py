"""The result that every report is rendered from. All of its text is plain, never markup."""

from dataclasses import dataclass, field
from enum import StrEnum

from fltool.domain.cause import Cause
from fltool.domain.edits import EditLead
from fltool.domain.evidence import Level

STRONG_LEAD = 0.95
"""The confidence from which a report may call a suspect a strong lead."""


class Status(StrEnum):
    RANKED = "ranked"
    NO_FAILURES = "no-failures"
    ABSTAINED = "abstained"


@dataclass(frozen=True)
class Suspect:
    """A method, constructor or initializer. `owner` is its class as people write it, such as `Cart.Line`.

    `confidence` is the chance that the fault is here; rankers that cannot tell give 0.
    `lines` are its likeliest lines, best first, and `line_scores` has each executable line's suspicion from 0 to 1.
    `source` is the text of `start_line` to `end_line`. Only the leading suspects carry it.
    """

    path: str
    owner: str
    name: str
    start_line: int
    end_line: int
    score: float
    confidence: float
    lines: tuple[int, ...] = ()
    reasons: tuple[str, ...] = ()
    line_scores: tuple[tuple[int, float], ...] = ()
    source: tuple[str, ...] = ()


@dataclass(frozen=True)
class SuspectFile:
    path: str
    score: float


@dataclass(frozen=True)
class FailedTest:
    """`frames` are the first few frames in the project's own code, as `Cart.total(Cart.java:41)`."""

    test: str
    type: str
    message: str
    frames: tuple[str, ...] = ()


@dataclass(frozen=True)
class FailureGroup:
    """Failures that seem to share one cause, with the suspects for them alone."""

    tests: tuple[str, ...]
    suspects: tuple[Suspect, ...]


@dataclass(frozen=True)
class Ranking:
    """`causes` are in order of importance, and every failing test belongs to one of them.

    `groups` is empty unless the failures seem to have several causes. `edits` are leads, best first.

    `abstention` says why there is no suspect. `evidence` lists what was used, `advice` is the one step that
    would improve it, and `commit` is the revision whose line numbers these are. `folder` is the root's place in
    its repository, empty or ending in a slash, and a path appended to `source_url` shows that file at that commit.
    `elided` says that text which is not known to be harmless has been taken out. `root` is the project's folder on
    this machine, and is in no report.
    """

    status: Status
    level: Level
    ranker: str
    device: str
    failures: tuple[FailedTest, ...] = ()
    flaky: tuple[FailedTest, ...] = ()
    passed: int = 0
    suspects: tuple[Suspect, ...] = ()
    files: tuple[SuspectFile, ...] = ()
    groups: tuple[FailureGroup, ...] = ()
    abstention: str = ""
    evidence: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    advice: str = ""
    commit: str = ""
    folder: str = ""
    source_url: str = ""
    causes: tuple[Cause, ...] = ()
    elided: bool = False
    root: str = field(default="", compare=False)
    edits: tuple[EditLead, ...] = ()
