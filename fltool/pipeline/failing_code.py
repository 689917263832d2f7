"""The code that some failing tests reach, as far as coverage or else the names in their source tell."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import pairwise, takewhile
from pathlib import PurePosixPath

from fltool.domain.change import Hunk
from fltool.domain.evidence import Evidence, Failure, Level
from fltool.project.java.indexing import parse_all
from fltool.project.layout import Resolver, text_of

STEPS_BY_NAME = 3
MOST_FILES_BY_NAME = 300
LONGEST_MESSAGE = 20_000
MOST_LINES_OF_A_SMALL_HUNK = 6
_CLASS_NAME = re.compile(r"\b[A-Z][\w$]*+")
_WORD = re.compile(r"[\w$]++")
_STRING = re.compile(r'"((?:\\.|[^"\\\n])*+)"')
_PLACEHOLDER = re.compile(r"\$\{([\w.-]++)")
_IMPORT = re.compile(r"^import\s++(?:static\s++)?([a-z0-9_.]++)", re.MULTILINE)
_PACKAGE = re.compile(r"(?<![\w./])(?:[a-z][a-z0-9_]*+[./]){2,}+")


class SourceFiles:
    """Reads and parses each file once, and only on demand."""

    def __init__(self, evidence: Evidence) -> None:
        self.sources = sources = evidence.sources
        self.resolver = Resolver(sources)
        self.tests = set(sources.test)
        self.by_stem: dict[str, list[str]] = defaultdict(list)
        for path in (*sources.main, *sources.test, *sources.others):
            self.by_stem[stem_of(path)].append(path)
        self.text = cache(lambda path: text_of(sources.root, path))
        self.lines = cache(lambda path: self.text(path).split("\n"))
        self.methods = cache(self._methods)
        self._method_of_line = cache(
            lambda path: {line: lines for _, lines in reversed(self.methods(path)) for line in lines}
        )

    def method_at(self, path: str, line: int) -> range | None:
        """The lines of the outermost method there."""
        return self._method_of_line(path).get(line)

    def _methods(self, path: str) -> list[tuple[str, range]]:
        if not path.endswith(".java"):
            return []
        [parsed] = parse_all([self.text(path).encode(errors="replace")])
        bounds = parsed.methods[["start_line", "end_line"]].tolist()
        return [(name, range(start, end + 1)) for name, (start, end) in zip(parsed.names, bounds, strict=True)]


def stem_of(path: str) -> str:
    return PurePosixPath(path).stem


def _parts(packages: Iterable[str]) -> set[str]:
    """Single parts, and pairs as an artifact would be named after them, such as `commons-io`."""
    split = [re.split("[./]", package) for package in set(packages)]
    return {part for parts in split for part in (*parts, *map("-".join, pairwise(parts)))}


class FailingCode:
    """`seeds` are files that count as reached where no coverage says otherwise, such as those of the suspects."""

    def __init__(
        self, evidence: Evidence, failures: Sequence[Failure], files: SourceFiles, seeds: Iterable[str] = ()
    ) -> None:
        self._coverage, self.failures, self._files, self._seeds = evidence.coverage, failures, files, set(seeds)
        thrown = [one for failure in failures for one in failure.chain]
        self.frames = {frame for one in thrown for frame in (*one.mentioned, *one.frames)}
        self.messages = "\n".join(dict.fromkeys(f"{one.type} {one.message[:LONGEST_MESSAGE]}" for one in thrown))

    @cached_property
    def stack_lines(self) -> dict[str, set[int]]:
        lines = defaultdict(set)
        for frame in self.frames:
            others = (path for path in self._files.by_stem.get(stem_of(frame.file), ()) if path.endswith(frame.file))
            found = self._files.resolver.find_frame(frame)
            for path in [found] if found else () if frame.file.endswith(".java") else others:
                lines[path].add(frame.line)
        return dict(lines)

    @cached_property
    def test_files(self) -> set[str]:
        """The sources of the failing tests' classes."""
        paths: set[str] = set()
        resolver = self._files.resolver
        for owner, module in {(failure.test.partition("::")[0], failure.module) for failure in self.failures}:
            namesakes = self._files.by_stem.get(owner.rpartition(".")[2].partition("$")[0], ())
            in_java = resolver.find_class(owner, near=resolver.root / module)
            paths.update([in_java] if in_java else (path for path in namesakes if not path.endswith(".java")))
        return paths

    @cached_property
    def is_exact(self) -> bool:
        """Whether the lines that these very tests ran are known."""
        tests = {failure.test for failure in self.failures}
        return bool(self._coverage and self._coverage.level != Level.MERGED and tests & set(self._coverage.tests))

    @cached_property
    def files(self) -> set[str]:
        """Coverage misses test helpers and other languages, so names lead to those in any case."""
        reached = {*self.test_files, *self.stack_lines}
        reached |= {path for path, ran in self._lines_run.items() if ran} if self.is_exact else self._seeds
        frontier = set(reached)
        for _ in range(STEPS_BY_NAME):
            names = {name for path in frontier for name in _CLASS_NAME.findall(self._files.text(path))}
            named = {path for name in names for path in self._files.by_stem.get(name, ())} - reached
            if self.is_exact:
                named = {path for path in named if path in self._files.tests or not path.endswith(".java")}
            frontier = set(sorted(named)[:MOST_FILES_BY_NAME])
            reached |= frontier
        return reached

    def may_have_run(self, path: str, lines: range) -> bool:
        """False only where coverage rules it out."""
        if not self.stack_lines.get(path, set()).isdisjoint(lines):
            return True
        if path in self._lines_run:
            return not self._lines_run[path].isdisjoint(lines)
        return not self.is_exact or path in self.files

    def names(self, word: str) -> bool:
        """Whether the failures' messages have it as a whole word."""
        return word in self.messages and bool(re.search(rf"(?<![\w$]){re.escape(word)}(?![\w$])", self.messages))

    def shows_a_value_of(self, hunk: Hunk, value: re.Pattern[str]) -> str:
        """A value that a small hunk wrote or took out, and that the failures' messages have."""
        if len(hunk.old) + len(hunk.new) > MOST_LINES_OF_A_SMALL_HUNK:
            return ""
        before, after = (set(value.findall("".join(side))) for side in (hunk.old, hunk.new))
        return next(filter(self.names, (*sorted(after - before), *sorted(before - after))), "")

    def files_with(self, word: str) -> set[str]:
        """The reached files that have this word."""
        return self._files_by_word.get(word, set())

    @cached_property
    def quoted(self) -> set[str]:
        """The reached files' strings, the keys of `${key}` in them, and what follows their last slash or dot."""
        strings = {string for path in self.files for string in _STRING.findall(self._files.text(path))}
        keys = {key for string in strings for key in _PLACEHOLDER.findall(string)}
        return strings | keys | {string.rpartition(mark)[2] for string in strings for mark in "/:."}

    @cached_property
    def imported(self) -> set[str]:
        """The parts of the package names that the reached files import, but for the tests."""
        texts = (self._files.text(path) for path in self.files - self.test_files)
        return _parts(package for text in texts for package in _IMPORT.findall(text))

    @cached_property
    def libraries(self) -> set[str]:
        """The parts of the package names in the messages, and in the frames above the project's own.

        Below those, and in a failed assertion, is only the test framework.
        """
        names = _PACKAGE.findall(self.messages)
        for thrown in (one for failure in self.failures for one in failure.chain if "Assertion" not in one.type):
            outside = takewhile(lambda frame: not self._files.resolver.find_frame(frame), thrown.frames)
            names += [frame.owner.rpartition(".")[0] for frame in outside]
        return _parts(names)

    @cached_property
    def _files_by_word(self) -> dict[str, set[str]]:
        files = defaultdict(set)
        for path in self.files:
            for word in set(_WORD.findall(self._files.text(path))):
                files[word].add(path)
        return files

    @cached_property
    def _lines_run(self) -> dict[str, set[int]]:
        """By these tests or, with merged coverage, by any. It has every measured production file."""
        coverage = self._coverage
        if coverage is None or (coverage.level == Level.RERUN and not self.is_exact):
            return {}
        import numpy as np

        tests = {failure.test for failure in self.failures}
        wanted = np.packbits([test in tests or not self.is_exact for test in coverage.tests])
        files, numbers, patterns = coverage.lines.T
        ran = (coverage.patterns[:, : len(wanted)] & wanted).any(axis=1)[patterns]
        lines: dict[str, set[int]] = {coverage.files[file]: set() for file in np.unique(files).tolist()}
        for file, number in zip(files[ran].tolist(), numbers[ran].tolist(), strict=True):
            lines[coverage.files[file]].add(number)
        return lines
