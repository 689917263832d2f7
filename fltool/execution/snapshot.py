"""Puts a build's reports and coverage back after another build has written over them."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fltool.inputs.discovery import COVERAGE, RESULTS, discover, usual_files
from fltool.inputs.notes import Notes
from fltool.project.layout import Layout

_USUAL = (
    "target/surefire-reports",
    "target/failsafe-reports",
    "target/jacoco.exec",
    "build/test-results",
    "build/reports/tests",
    "build/jacoco",
)


@contextmanager
def reports_preserved(layout: Layout) -> Iterator[None]:
    """Surefire's report folder cannot be set from outside the pom, so the files are copied away and back."""
    places = _places(layout)
    store = Path(tempfile.mkdtemp(prefix="fltool-reports-"))
    copies = {place: store / str(number) for number, place in enumerate(places) if place.exists()}
    for place, copy in copies.items():
        _copy(place, copy)
    try:
        yield
    finally:
        for place in places:
            if place.is_dir():
                shutil.rmtree(place)
            else:
                place.unlink(missing_ok=True)
            if place in copies:
                _copy(copies[place], place)
        # Not reached if putting them back fails, so that the copies are still to be had.
        shutil.rmtree(store, ignore_errors=True)


def _places(layout: Layout) -> list[Path]:
    """Only the build tools' own folders are replaced whole. Elsewhere, each report is kept by itself."""
    root = layout.sources.root
    usual = {(root / module / place).resolve() for module in layout.modules for place in _USUAL}
    files = [file for file in usual_files(layout) if ".fltool" not in file.parts]
    found = (discover(files, kind, Notes(root)) for kind in (RESULTS, COVERAGE))
    reports = (report.path.resolve() for kind in found for report in kind.reports)
    return sorted(usual | {report for report in reports if usual.isdisjoint(report.parents)})


def _copy(source: Path, target: Path) -> None:
    """With their times, by which old reports are told from new ones."""
    if source.is_dir():
        shutil.copytree(source, target, symlinks=True)
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, target)
