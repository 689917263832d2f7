"""Which artifact it was, when the cause lies in a build file. It may have come in through another."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fltool.execution.replay.outcomes import Outcome
from fltool.experiments.pieces import Pieces
from fltool.experiments.search import smallest
from fltool.experiments.session import Session

_ADDED_BY_THE_BUILD_TOOL = re.compile(r"surefire|junit-platform-|junit-\w+-engine")


class Artifact(NamedTuple):
    name: str
    version: str
    jar: Path


class Update(NamedTuple):
    """One side is None for an artifact that the change added or removed."""

    name: str
    before: Artifact | None
    after: Artifact | None


def culprits(
    session: Session, pieces: Pieces, class_path: Sequence[Path], sequence: Sequence[str]
) -> tuple[list[Update], bool]:
    """The updates that the pieces made, and whether exchanging just their jars was seen to make the test pass.

    `class_path` is the test's with the pieces undone.
    """
    test = sequence[-1]
    launch = session.launch_of(test)
    today = (*launch.module_path, *launch.class_path)
    before = _artifacts(class_path)
    after = _artifacts(today)
    if not before:
        return [], False
    # Only one side may list what the build tool adds to run the tests.
    one_sided = (name for name in before.keys() ^ after.keys() if _ADDED_BY_THE_BUILD_TOOL.search(name))
    for name in one_sided:
        before.pop(name, None)
        after.pop(name, None)
    updates = [Update(name, before.get(name), after.get(name)) for name in sorted(before | after)]
    updates = [
        each for each in updates if not (each.before and each.after and each.before.version == each.after.version)
    ]
    changed_text = "".join(line for piece in pieces for line in piece.file.lines)
    updates.sort(key=lambda each: (not (each.before and each.after), each.name.rpartition(":")[2] not in changed_text))

    @cache
    def passes_with(some: frozenset[Update]) -> bool:
        swaps: dict[Path, tuple[Path, ...]] = {
            each.after.jar: (each.before.jar,) if each.before else () for each in some if each.after
        }
        removed = tuple(each.before.jar for each in some if each.before and not each.after)
        swaps[today[-1]] = (*swaps.get(today[-1], (today[-1],)), *removed)
        return session.as_built(sequence, swaps)[test] is Outcome.PASSED

    if not updates or not passes_with(frozenset(updates)):
        return updates, False
    return smallest(updates, lambda some: passes_with(frozenset(some))), True


def _artifacts(class_path: Iterable[Path]) -> dict[str, Artifact]:
    found = filter(None, map(_artifact, class_path))
    return {artifact.name: artifact for artifact in found}


def _artifact(jar: Path) -> Artifact | None:
    """Maven keeps a jar as g/r/o/u/p/ARTIFACT/VERSION/FILE, and Gradle as GROUP/ARTIFACT/VERSION/HASH/FILE."""
    parts = jar.parts
    if jar.suffix != ".jar" or len(parts) < 5:
        return None
    if jar.name.startswith(f"{parts[-4]}-{parts[-3]}"):
        group, name, version = parts[-5:-2]
    elif jar.name.startswith(f"{parts[-3]}-"):
        name, version = parts[-3:-1]
        group = ".".join(parts[parts.index("repository") + 1 : -3]) if "repository" in parts[:-3] else ""
    else:
        return None
    classifier = jar.stem.removeprefix(f"{name}-{version}-") if jar.stem.startswith(f"{name}-{version}-") else ""
    return Artifact(":".join(filter(None, (group, name, classifier))), version, jar)
