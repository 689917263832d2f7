"""What a caller asks of fltool."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from fltool.domain.change import Change
from fltool.domain.evidence import Evidence, Issue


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
    `evidence` takes the place of everything that would be read or fetched.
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
    budget: float = 120
    ranker: str = "default"
    top: int = 10
    device: str = "auto"
    models: Path | None = None
