"""Everything that is known about a red build. Paths are relative to the root, with forward slashes."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fltool.domain.change import Change
from fltool.domain.edits import TriedEdit

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Level(StrEnum):
    """How much is known about what ran, best first."""

    RECORDED = "recorded"
    PER_TEST = "per-test"
    RERUN = "rerun"
    MERGED = "merged"
    RESULTS = "results"
    ISSUE = "issue"


@dataclass(frozen=True)
class Sources:
    """The project's Java files, sorted. Generated code is in neither list.

    `others` are its production and test files in other JVM languages, which are never ranked.
    """

    root: Path
    main: tuple[str, ...]
    test: tuple[str, ...]
    others: tuple[str, ...] = ()


class Frame(NamedTuple):
    """A stack frame. `owner` is a binary name such as `a.b.C$D`; an unknown file is empty and an unknown line 0."""

    owner: str
    method: str
    file: str
    line: int


@dataclass(frozen=True)
class Thrown:
    """One throwable, innermost frame first, with the frames behind `... 12 more` put back.

    `mentioned` are the places that its message names, whose owners may lack their package.
    """

    type: str
    message: str
    frames: tuple[Frame, ...]
    mentioned: tuple[Frame, ...] = ()
    is_suppressed: bool = False


@dataclass(frozen=True)
class Failure:
    """A failed test, named `a.b.CTest::name`. `chain` is what it threw, then each cause.

    `module` is its module's folder, where that is known. It tells which of two classes with one name is meant.
    """

    test: str
    stack_trace: str
    chain: tuple[Thrown, ...]
    module: str = field(default="", compare=False)


class Invocation(NamedTuple):
    """One test as the build ran it, with what it takes to find it again.

    `test` is its name in `Results`, which no other test has. `module` is the folder of its module, and `owner` the
    binary name of its concrete class. An inherited `@Nested` class is written below the class that ran it, though no
    class file has that name. `label` is what its report or recording called it within that class, and `unique_id`
    the framework's own name for it, if known. `source` is that report or recording.
    """

    test: str
    module: str
    owner: str
    label: str
    unique_id: str
    seconds: float
    source: Path


@dataclass(frozen=True)
class Results:
    """Test outcomes. `crashes` has a sentence for each JVM that died or test run that left no report.

    `invocations` are in the order in which they ran, as far as that is known. A green build may have none.
    `secrets` are values of the test JVMs' system properties that must appear in no output, and never be stored.
    `compile_errors` are those of the `crashes` that tell of a failed compilation.
    """

    failures: tuple[Failure, ...] = ()
    flaky: tuple[Failure, ...] = ()
    passed: tuple[str, ...] = ()
    crashes: tuple[str, ...] = ()
    invocations: tuple[Invocation, ...] = field(default=(), compare=False)
    secrets: frozenset[str] = field(default=frozenset(), repr=False, compare=False)
    compile_errors: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Coverage:
    """Which tests ran which lines.

    `tests` are named as in `Results`. Merged coverage has the single column `("*",)`.
    `lines` has a row for each executable production line: index into `files`, line number, row of `patterns`.
    `patterns` holds the distinct sets of tests: `np.unpackbits(patterns, axis=1)[:, :len(tests)]`.
    `steps` has, for each failing test, its production and test lines in order of first hit: index into `tests`,
    index into `files`, line number, first step, last step. A step is one executed line of test code.
    """

    level: Level
    files: tuple[str, ...]
    tests: tuple[str, ...]
    lines: NDArray[np.int32]
    patterns: NDArray[np.uint8]
    steps: NDArray[np.int32] | None = None


@dataclass(frozen=True)
class Issue:
    """`label` names it for people ("#42", "issue.md"). Text that is not `quotable` must appear in no output."""

    title: str
    body: str
    label: str = ""
    url: str = ""
    quotable: bool = True


class Fix(NamedTuple):
    """An earlier commit or fixed report: what it said, the files it changed, and when, in seconds since 1970."""

    text: str
    paths: tuple[str, ...]
    time: int


@dataclass(frozen=True)
class Evidence:
    """`history` is newest first. `notes` are sentences for the user about evidence that was skipped or doubted.

    `edits` are all the small edits under which the failing tests were run, whatever came of them.
    """

    sources: Sources
    results: Results | None = None
    coverage: Coverage | None = None
    issue: Issue | None = None
    history: tuple[Fix, ...] = ()
    change: Change | None = None
    notes: tuple[str, ...] = ()
    edits: tuple[TriedEdit, ...] = ()

    @property
    def failures(self) -> tuple[Failure, ...]:
        return self.results.failures if self.results else ()

    @property
    def level(self) -> Level:
        if self.coverage:
            return self.coverage.level
        return Level.RESULTS if self.results else Level.ISSUE
