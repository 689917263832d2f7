"""Tells the reports of the last run from those that an earlier run left, by the times of files.

A copy or a checkout gives all files nearly the same time, and then none is taken for old.
"""

import os
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from fltool.project.git import git
from fltool.project.layout import BUILD_FILES, Layout

# The longest silence, in seconds, that one run may have between two of its reports.
PAUSE_IN_ONE_FOLDER = 3600
PAUSE_BETWEEN_FOLDERS = 6 * 3600
PAUSE_AFTER_COVERAGE = 60
# File systems round times, and writing a tree takes a moment.
SLACK = 5
# No build starts and compiles in less, so files that are this close in time were copied together.
COPYING = 1

_MOST_REFLOG_ENTRIES = 200
_REFLOG_ENTRY = re.compile(r"^HEAD@\{([0-9]+)\} (\w+) (\w*)", re.MULTILINE)


class Edits:
    """When the sources changed. Nothing is looked up until it is needed."""

    def __init__(self, layout: Layout) -> None:
        self._sources, self._modules = layout.sources, layout.modules

    def time_of(self, path: str) -> float:
        with suppress(OSError):
            return os.stat(f"{self._sources.root}/{path}").st_mtime  # noqa: PTH116  (three times as fast as Path)
        return 0.0

    def any_after(self, time: float) -> bool:
        """A report that no edit follows still holds, however old it is."""
        return bool(self._times) and self._times[-1] > time + SLACK

    def any_between(self, start: float, end: float) -> bool:
        if end - start <= SLACK:
            return False
        return _any_between(self._times, start, end)

    def any_input_between(self, start: float, end: float) -> bool:
        """Resources and build files count too. A test may write those, so ask only about the time between builds."""
        return end - start > COPYING and _any_between(self._input_times, start, end)

    @cached_property
    def _input_times(self) -> list[float]:
        root = self._sources.root
        resources = (folder for module in self._modules for folder in (root / module / "src").glob("*/resources"))
        paths = [path.relative_to(root).as_posix() for folder in resources for path in (folder, *folder.rglob("*"))]
        paths += [f"{module}/{name}" for module in self._modules for name in BUILD_FILES]
        return sorted([*self._times, *map(self.time_of, (*paths, *self._sources.others))])

    @cached_property
    def _times(self) -> list[float]:
        """Deleting or renaming a file changes the time of its folder."""
        files = (*self._sources.main, *self._sources.test)
        return sorted(map(self.time_of, {*files, *(path.rpartition("/")[0] for path in files)}))


class Span(NamedTuple):
    """When the tests of one result file started and ended, and their classes."""

    start: float
    end: float
    classes: frozenset[str]


def left_over(spans: Mapping[Path, Span], edits: Edits) -> set[Path]:
    # A formatter may edit one module while another's tests run, so an edit only separates reports that are related.
    related: dict[object, list[Path]] = defaultdict(list)
    for path, span in spans.items():
        related[path.parent].append(path)
        related[span.classes or path].append(path)
    old = _before_last_run(spans, PAUSE_BETWEEN_FOLDERS, None)
    for paths in related.values():
        old |= _before_last_run({path: spans[path] for path in paths}, PAUSE_IN_ONE_FOLDER, edits)
    return old


def predates(coverage_time: float, results_time: float, edits: Edits) -> bool:
    """Coverage is written while its tests run or after them, never long before they end."""
    return results_time - coverage_time > PAUSE_AFTER_COVERAGE or edits.any_between(coverage_time, results_time)


def checked_out_since(root: Path, time: float) -> bool:
    """Whether git has switched from the revision of that time to another."""
    log = git(root, "reflog", "--date=unix", "--format=%gd %H %gs", f"--max-count={_MOST_REFLOG_ENTRIES}") or ""
    entries = _REFLOG_ENTRY.findall(log)
    then = next((commit for when, commit, _ in entries if int(when) <= time), None)
    has_switched = any(int(when) > time and action == "checkout" for when, _, action in entries)
    return has_switched and then not in (None, entries[0][1])


def _any_between(times: list[float], start: float, end: float) -> bool:
    following = bisect_right(times, start)
    return following < len(times) and times[following] <= end


def _before_last_run(spans: Mapping[Path, Span], longest_pause: float, edits: Edits | None) -> set[Path]:
    newest_first = sorted(spans, key=lambda path: spans[path].end, reverse=True)
    run_start = float("inf")
    for at, path in enumerate(newest_first):
        start, end, _ = spans[path]
        if at and (run_start - end > longest_pause or (edits and edits.any_between(end, run_start))):
            return set(newest_first[at:])
        run_start = min(run_start, start)
    return set()
