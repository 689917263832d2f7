"""Finds report files: those that the user names, or those that build tools leave in their usual places."""

import glob
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs.formats import COVERAGE_FORMATS, RESULT_FORMATS, Format, format_of
from fltool.inputs.notes import Notes
from fltool.project.layout import Layout, is_file_entry, list_folder

_REPORT_FOLDER = re.compile(
    r"(?:surefire|failsafe|test|junit|coverage)[-_]?(?:reports?|results|output)|"
    r"reports?|junit|site|jacoco.*|cobertura|coverage|gzoltar|sfl|tia|\.fltool"
)
_WEB_PAGE_FOLDER = re.compile(r"html|.*apidocs|xref.*|jacoco-resources|node_modules")
_TOOL_FOLDER = re.compile(r"node_modules|\.git")


@dataclass(frozen=True)
class Wanted:
    """One of the two kinds of report. `usual_name` matches the paths under which build tools write it."""

    option: str
    noun: str
    formats: frozenset[Format]
    usual_name: re.Pattern[str]


RESULTS = Wanted(
    "--results",
    "test results",
    RESULT_FORMATS,
    re.compile(r"(?:^|/)(?:TEST-[^/]*|testng-results|failsafe-summary[^/]*)\.xml$"),
)
COVERAGE = Wanted(
    "--coverage",
    "coverage",
    COVERAGE_FORMATS,
    re.compile(
        r"\.exec$|\.flrec$|(?:^|/)(?:[^/]*(?:[jJ]acoco|[cC]obertura|[cC]overage)[^/]*\.xml|"
        r"testwise[^/]*\.json|matrix\.txt)$|^jacoco[^/]*/[^/]*\.xml$"
    ),
)


@dataclass(frozen=True)
class InputFile:
    """`chosen` means that the user gave this very file, not a folder or a pattern that holds it."""

    path: Path
    format: Format
    modified: float
    chosen: bool = False


@dataclass(frozen=True)
class Found:
    """`neighbours` are all the files seen on the way to the reports."""

    reports: list[InputFile]
    neighbours: Sequence[Path]
    unreadable: list[Path]
    is_named: bool


def usual_files(layout: Layout) -> list[Path]:
    """Every file in the places where Maven, Gradle and Ant write reports, web pages aside."""
    files = []
    for module in layout.modules:
        for output in ("", "target", "build"):
            for entry in list_folder(layout.sources.root / module / output):
                if is_file_entry(entry):
                    files.append(Path(entry))
                elif _REPORT_FOLDER.fullmatch(entry.name):
                    files.extend(_files_under(Path(entry), _WEB_PAGE_FOLDER))
    return sorted(set(files), key=str)


def discover(files: Sequence[Path], wanted: Wanted, notes: Notes) -> Found:
    reports, errors = _recognise((path for path in files if _has_usual_name(path, wanted)), wanted)
    return Found(reports, files, _skip(errors, notes), is_named=False)


def expand(root: Path, patterns: Sequence[str], wanted: Wanted, notes: Notes) -> Found:
    """The reports that paths, folders and globs lead to."""
    reports: dict[str, InputFile] = {}
    seen: list[Path] = []
    unreadable: list[Path] = []
    for pattern in patterns:
        matches, is_literal = _matches(root, pattern, wanted)
        if is_literal and not matches[0].is_dir():
            found = [_chosen(matches[0], wanted)]
        else:
            files = [
                file for match in matches for file in (_files_under(match, _TOOL_FOLDER) if match.is_dir() else [match])
            ]
            seen += files
            found, errors = _recognise(sorted(files), wanted)
            if not found:
                raise errors[0] if errors else _nothing_in(pattern, wanted)
            unreadable += _skip(errors, notes)
        for report in found:
            # One file may be reached by several routes.
            identity = os.path.realpath(report.path)
            if report.chosen or identity not in reports:
                reports[identity] = report
    return Found([reports[identity] for identity in sorted(reports)], seen, unreadable, is_named=True)


def _skip(errors: list[FltoolError], notes: Notes) -> list[Path]:
    for error in errors:
        notes.skip(error)
    return [Path(error.where) for error in errors]


def _matches(root: Path, pattern: str, wanted: Wanted) -> tuple[list[Path], bool]:
    """A relative path starts at the working folder, or failing that at the root."""
    expanded = os.path.expanduser(pattern)  # noqa: PTH111  (Path.expanduser raises for an unknown user)
    for base in (Path(), root):
        if pattern and os.path.exists(base / expanded):  # noqa: PTH110  (Path.exists raises for an overlong name)
            return [base / expanded], True
        if matches := glob.glob(expanded, root_dir=base, recursive=True):  # noqa: PTH207  (it may be absolute)
            return [base / match for match in matches], False
    raise (messages.NO_SUCH_COVERAGE if wanted is COVERAGE else messages.NO_SUCH_FILE).error(pattern)


def _nothing_in(pattern: str, wanted: Wanted) -> FltoolError:
    return messages.HOLDS_NOTHING.error(pattern, noun=wanted.noun)


def _chosen(path: Path, wanted: Wanted) -> InputFile:
    if not path.is_file():
        raise messages.NOT_A_PLAIN_FILE.error(path)
    kind = format_of(path)
    if kind is None:
        raise _unknown(path, wanted)
    if kind not in wanted.formats:
        other = COVERAGE if wanted is RESULTS else RESULTS
        raise messages.OTHER_KIND.error(path, kind=kind.value, noun=wanted.noun, option=other.option)
    return InputFile(path, kind, path.stat().st_mtime, chosen=True)


def _unknown(path: Path, wanted: Wanted) -> FltoolError:
    known = ", ".join(kind.value for kind in Format if kind in wanted.formats and "list of" not in kind.value)
    return messages.UNKNOWN_FORMAT.error(path, noun=wanted.noun, known=known)


def _recognise(files: Iterable[Path], wanted: Wanted) -> tuple[list[InputFile], list[FltoolError]]:
    """Other files lie among reports, so only one with a report's name is worth a word when it is illegible."""
    reports, errors = [], []
    for path in files:
        try:
            kind = format_of(path) if path.is_file() else None
            if kind is not None and kind in wanted.formats:
                reports.append(InputFile(path, kind, path.stat().st_mtime))
            elif kind is None and wanted is RESULTS and _has_usual_name(path, wanted):
                raise _unknown(path, wanted)
        except FltoolError as error:
            if _has_usual_name(path, wanted):
                errors.append(error)
    return reports, errors


def _has_usual_name(path: Path, wanted: Wanted) -> bool:
    if wanted is COVERAGE and path.name.startswith("TEST-"):
        return False
    return bool(wanted.usual_name.search(f"{path.parent.name}/{path.name}"))


def _files_under(top: Path, left_out: re.Pattern[str]) -> Iterator[Path]:
    pending = [top]
    while pending:
        for entry in list_folder(pending.pop()):
            if entry.is_dir(follow_symlinks=False):
                if not left_out.fullmatch(entry.name):
                    pending.append(Path(entry))
            elif not entry.name.endswith((".html", ".class", ".java")):
                yield Path(entry)
