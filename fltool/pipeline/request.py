"""What a caller asks of fltool."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from fltool.domain.change import Change
from fltool.domain.evidence import Evidence, Issue

DEFAULT_BUDGET = 120


def _ignore(progress: str) -> None:
    pass


@dataclass(frozen=True)
class FinishedBuild:
    """How a build ended. Only a caller that ran it knows more than `passed`.

    `started` is by the file system's clock. `private_folder` is where the recorder wrote, the launches of the test
    JVMs included, so it can hold secrets.
    """

    passed: bool
    started: float | None = None
    command: tuple[str, ...] = ()
    recordings: tuple[Path, ...] = ()
    private_folder: Path | None = None


@dataclass(frozen=True)
class Request:
    """The fields named after command-line options mean what those do.

    `fetch_issue` and `fetch_change` are called only when there is something to explain. What they bring only
    sharpens the answer, so if one raises `FltoolError`, that becomes a note, and `issue` stands in.
    `evidence` takes the place of everything that would be read or fetched. `show_progress` is told what is running.
    """

    root: Path
    coverage: tuple[str, ...] = ()
    results: tuple[str, ...] = ()
    issue: Issue | None = None
    fetch_issue: Callable[[], Issue | None] | None = None
    issue_only: bool = False
    base: str | None = None
    fetch_change: Callable[[], Change | None] | None = None
    build: FinishedBuild | None = None
    evidence: Evidence | None = None
    rerun: bool = False
    budget: float = DEFAULT_BUDGET
    ranker: str = "default"
    top: int = 10
    device: str = "auto"
    models: Path | None = None
    show_progress: Callable[[str], None] = field(default=_ignore, repr=False)
    try_edits: bool = False

    @property
    def runs_tests(self) -> bool:
        """On request, and by default after a red build that the caller ran."""
        is_ours_and_red = self.build is not None and bool(self.build.command) and not self.build.passed
        return self.rerun or self.try_edits or (is_ours_and_red and self.budget > 0)

    @property
    def finds_its_base(self) -> bool:
        may_undo = self.rerun or self.try_edits or (self.build is not None and bool(self.build.command))
        return may_undo and self.base is None and not self.fetch_change and not self.evidence
