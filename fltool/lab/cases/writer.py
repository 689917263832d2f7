"""Adds cases to a folder, so that an interrupted run leaves only whole ones. `format` has what is in the files."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from fltool.domain.evidence import Evidence
from fltool.errors import FltoolError
from fltool.errors import lab as messages
from fltool.lab.cases.format import index_line, packed_evidence, read_index
from fltool.lab.cases.labels import FaultyFile
from fltool.project.java.text import read_source
from fltool.project.layout import Role, role_of
from fltool.storage import write_atomically

_NAME = re.compile(r"\w[\w.-]{0,119}")


def as_name(text: str) -> str:
    """A part of a case's id."""
    return re.sub(r"[^\w.-]+", "-", text).strip(".-")[:80] or "project"


def check_apart(root: Path, output: Path) -> None:
    """Trees inside the project would be taken for its own code from then on."""
    root, output = root.resolve(), output.resolve()
    if output.is_relative_to(root):
        stored = output.relative_to(root) / "trees/case/src/main/java/Any.java"
        if role_of(stored.as_posix()) in (Role.MAIN, Role.TEST):
            raise messages.CASES_INSIDE_PROJECT.error(output)


class CaseWriter:
    """The trees that one writer adds share their unchanged files, as hard links. None is linked to the project."""

    def __init__(self, folder: Path) -> None:
        self.index = folder / "index.jsonl"
        self._folder = folder
        self._trees = folder / "trees"
        has_cases = self.index.is_file() and self.index.stat().st_size > 0
        self.ids = {case.id for case in read_index(self.index, self._trees)} if has_cases else set()
        self._copies: dict[tuple[Path, str], str] = {}
        try:
            self._trees.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._cannot_write(error) from error

    def check_name(self, name: str) -> None:
        if not _NAME.fullmatch(name):
            raise messages.BAD_CASE_ID.error(f"--id {name}")
        # Some file systems ignore case, and would take the new tree for the old.
        if name.casefold() in map(str.casefold, self.ids):
            raise messages.CASE_EXISTS.error(self.index, name=name)

    def add(
        self,
        name: str,
        evidence: Evidence,
        faults: Sequence[FaultyFile],
        fields: Mapping[str, object],
        edited: Mapping[str, bytes] | None = None,
    ) -> None:
        """`edited` has the files that differ from those on disk. The index comes last, so it names only whole cases."""
        self.check_name(name)
        try:
            self._write_tree(self._trees / name, evidence, edited or {})
            write_atomically(self._folder / f"{name}.npz", packed_evidence(evidence))
            self._append(index_line(name, evidence, faults, fields))
        except OSError as error:
            raise self._cannot_write(error) from error
        self.ids.add(name)

    def _write_tree(self, tree: Path, evidence: Evidence, edited: Mapping[str, bytes]) -> None:
        # An interrupted run may have left a part, whose files other trees share.
        shutil.rmtree(tree, ignore_errors=True)
        paths, root = _files_to_keep(evidence), evidence.sources.root.resolve()
        for folder in {path.rpartition("/")[0] for path in paths}:
            (tree / folder).mkdir(parents=True, exist_ok=True)
        for path in paths:
            target = f"{tree}/{path}"
            if path in edited:
                Path(target).write_bytes(edited[path])
            elif not _link(self._copies.get((root, path)), target):
                Path(target).write_bytes(_source(root, path))
                self._copies[root, path] = target

    def _append(self, line: str) -> None:
        with self.index.open("a+b", buffering=0) as file:
            file.seek(max(file.tell() - 1, 0))
            # An editor may have dropped the last line break.
            file.write((b"" if file.read(1) in (b"", b"\n") else b"\n") + line.encode() + b"\n")

    def _cannot_write(self, error: OSError) -> FltoolError:
        return messages.CANNOT_WRITE_CASE.error(self._folder, reason=error.strerror)


def _files_to_keep(evidence: Evidence) -> tuple[str, ...]:
    """A changed build file or resource is tied to a failure by the text around its hunks, so it is kept too."""
    changed = evidence.change.files if evidence.change else ()
    others = (file.path for file in changed if file.path and file.hunks and not file.path.endswith(".java"))
    return (*evidence.sources.main, *evidence.sources.test, *others)


def _source(root: Path, path: str) -> bytes:
    """A file that fltool refuses to read is not ranked either, so it is kept empty."""
    try:
        return read_source(root, path)
    except OSError:
        return b""


def _link(earlier: str | None, target: str) -> bool:
    if earlier is None:
        return False
    try:
        os.link(earlier, target)
    except OSError:
        return False
    return True
