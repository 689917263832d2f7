"""The words that stand in the repository, which whoever can read a comment can read anyway."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from fltool.project.git import git_bytes

LARGEST_FILE = 2**20
MOST_BYTES = 64 * 2**20
"""A word that stands only beyond these limits counts as unknown, which is the safe side."""

CODE = (".java", ".kt", ".groovy", ".scala", ".feature")
BUILD_FILES = ("pom.xml", ".gradle", ".gradle.kts")
BUILD_OUTPUT = re.compile(
    r"(?:^|/)(?:target|build|out|node_modules|\.[^/]+|[\w-]*-(?:reports|results))/"
    r"|(?:^|/)(?:TEST-[^/]*|testng-results\.xml)$|\.(?:log|dump|dumpstream|flrec)$"
)
REPORT = re.compile(rb'<testsuites?[\s>]|<testng-results|"schema": 1,\s+"status"')
SEPARATORS = " \t\r\n\f.,:;/\\()[]{}<>=\"'`$#|"
AS_SPACES = bytes.maketrans(SEPARATORS.encode(), b" " * len(SEPARATORS))
JAVA_ESCAPE = re.compile(rb"\\[nrt]")
PART = re.compile(r"\w+")
EDGES = "-+@!?%*~&^…"
"""Operators and punctuation, which say nothing where they begin or end a word."""


class RepositoryWords:
    """Ignores case, and reads only as many files as it takes to find a word, those named in `likely` first.

    Code counts as it is on disk. Any other file counts only as it was committed, since builds write secrets into
    their settings, and no report of a build ever counts. Without a root, the repository around this process is used.
    """

    def __init__(self, root: str, likely: Iterable[str] = ()) -> None:
        self._words: set[str] = set()
        self._unread = _contents(root, frozenset(likely))

    def __contains__(self, word: str) -> bool:
        word = word.lower()
        while word not in self._words:
            content = next(self._unread, None)
            if content is None:
                return False
            self.add(content)
        return True

    def add(self, content: bytes) -> None:
        for raw in set(JAVA_ESCAPE.sub(b" ", content).translate(AS_SPACES).split()):
            word = raw.decode(errors="replace").lower().strip(EDGES)
            if word not in self._words:
                self._words.update([word, *PART.findall(word)])
                if word[:1].isdecimal():
                    self._words.add(word.replace("_", "").rstrip("lfd"))


def _contents(root: str, likely: frozenset[str]) -> Iterator[bytes]:
    folder, left = Path(root), MOST_BYTES
    paths = _in_git(folder) or (list(_code_under(folder)) if root else [])
    paths.sort(key=lambda path: (path.rpartition("/")[2].partition(".")[0] not in likely, not path.endswith(CODE)))
    for path in paths:
        file, content = folder / path, b""
        with suppress(OSError):
            if file.is_file() and not file.is_symlink() and file.stat().st_size <= LARGEST_FILE:
                content = file.read_bytes()
        left -= len(content)
        if left < 0:
            return
        if path.endswith(CODE) or not (b"\0" in content or REPORT.search(content)):
            yield path.encode(errors="replace") + b" " + content


def _in_git(folder: Path) -> list[str]:
    def listed(*arguments: str) -> list[str]:
        return os.fsdecode(git_bytes(folder, *arguments) or b"").split("\0")[:-1]

    committed = set(listed("ls-tree", "-r", "-z", "--name-only", "HEAD"))
    if not committed:
        return []
    edited = listed("diff", "-z", "--name-only", "--relative", "--no-renames", "HEAD", "--")
    added = listed("ls-files", "-z", "--others", "--exclude-standard")
    code = [path for path in (*committed, *edited, *added) if path.endswith(CODE)]
    return sorted(path for path in committed.difference(edited).union(code) if not _is_output(path))


def _code_under(root: Path) -> Iterator[str]:
    for folder, folders, files in os.walk(root):
        start = f"{Path(folder).relative_to(root).as_posix()}/".removeprefix("./")
        folders[:] = sorted(name for name in folders if not _is_output(f"{start}{name}/"))
        yield from (start + name for name in sorted(files) if name.endswith(CODE + BUILD_FILES))


def _is_output(path: str) -> bool:
    """Below `src`, a folder called `build` is a package."""
    return bool(BUILD_OUTPUT.search(re.sub(r"(^|/)src/.*/", r"\1src/", path)))
