"""Notices when reports and sources do not belong together."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

from fltool.domain.evidence import Coverage, Failure
from fltool.project.java.text import read_source
from fltool.project.layout import Resolver

# Compilers put a stray line of their own here and there, but a shifted file has many.
_TOLERATED_SHARE = 0.03
_NOT_CODE = re.compile(rb"(?://.*|/\*+|\*+/?|\* @.*|/\*(?:(?!\*/).)*+(?:\*/)?|import\s.*;)?")


def files_of_another_revision(coverage: Coverage, root: Path) -> list[str]:
    """Files that ran, in which the report has code where the source has a blank line, a comment or its end."""
    import numpy as np

    file_of_line, line_numbers, pattern_of_line = coverage.lines.T
    ran = coverage.patterns.any(axis=1)[pattern_of_line]
    by_file = np.argsort(file_of_line, kind="stable")
    starts = np.searchsorted(file_of_line[by_file], np.arange(len(coverage.files) + 1))
    root = root.resolve()
    shifted = []
    for index in sorted(set(file_of_line[ran].tolist())):
        numbers = line_numbers[by_file[starts[index] : starts[index + 1]]].tolist()
        if _count_without_code(root, coverage.files[index], numbers) > _TOLERATED_SHARE * len(numbers):
            shifted.append(coverage.files[index])
    return shifted


def lines_on_stacks(failures: Iterable[Failure], resolver: Resolver) -> dict[str, set[int]]:
    """Only for files that a frame names beyond doubt."""
    lines = defaultdict(set)
    for frame in {frame for failure in failures for thrown in failure.chain for frame in thrown.frames}:
        paths = resolver.candidates(frame.owner.rpartition(".")[0], frame.file)
        if len(paths) == 1:
            lines[paths[0]].add(frame.line)
    return lines


def files_without_line_numbers(failures: Iterable[Failure], resolver: Resolver) -> set[str]:
    """Proxies and lambdas, which have a `$` in their names, have no lines even with debug information."""
    frames = {frame for failure in failures for thrown in failure.chain for frame in thrown.frames}
    lineless = {resolver.find_frame(frame) for frame in frames if not frame.line and "$" not in frame.owner}
    with_lines = {resolver.find_frame(frame) for frame in frames if frame.line}
    return {path for path in lineless - with_lines if path}


def points_at_no_code(root: Path, path: str, numbers: Collection[int]) -> bool:
    return _count_without_code(root.resolve(), path, numbers) > 0


def _count_without_code(root: Path, path: str, numbers: Collection[int]) -> int:
    """Line 1 is where compilers put the code that they make up."""
    try:
        lines = read_source(root, path).splitlines()
    except OSError:
        return 0
    named = [lines[number - 1].strip() if number <= len(lines) else b"" for number in numbers if number > 1]
    return len(list(filter(_NOT_CODE.fullmatch, named)))
