"""Scratch copies of the project's own class folders and jars, in which classes and resources can be exchanged."""

import os
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from fltool.project.layout import Layout, Resolver

_PACKAGE = re.compile(rb"(?:^|\*/|\xef\xbb\xbf)[ \t]*package\s+([\w.\x80-\xff]+)\s*;", re.MULTILINE)


class Slot(NamedTuple):
    """A file within an entry of the class path, such as `a/b/C.class` in `target/classes`."""

    entry: Path
    name: str


type Overlay = Mapping[Slot, bytes | None]
"""What differs from the build's output. None is a file that is not there."""


def class_name_of(path: str, source: bytes) -> str:
    """As in `a/b/C`."""
    package = _PACKAGE.search(source)
    folder = package[1].decode(errors="replace").replace(".", "/") if package else ""
    return str(PurePosixPath(folder, PurePosixPath(path).stem))


class ClassPath:
    """An entry is copied only once something in it has to differ, and the build's own files are only ever read."""

    def __init__(self, layout: Layout, entries: Iterable[Path], scratch: Path) -> None:
        self._layout, self._scratch = layout, scratch
        self._root = layout.sources.root.resolve()
        self._resolver = Resolver(layout.sources)
        self._entries = list(dict.fromkeys(entries))
        self._in_module: dict[str, list[Path]] = {}
        for entry in self._entries:
            if entry.exists() and entry.resolve().is_relative_to(self._root):
                module = layout.module_of(entry.resolve().relative_to(self._root).as_posix())
                self._in_module.setdefault(module, []).append(entry)
        self._copies: dict[Path, Path] = {}
        self._installed: Overlay = {}
        self.names_in = cache(_names_in)

    @property
    def swaps(self) -> dict[Path, tuple[Path, ...]]:
        return {entry: (copy,) for entry, copy in self._copies.items()}

    @property
    def entries(self) -> tuple[Path, ...]:
        """With the copies in place of their originals."""
        return tuple(self._copies.get(entry, entry) for entry in self._entries)

    def slot_of_source(self, path: str, source: bytes) -> Slot | None:
        """Where the build put the file's class, or would have. None if that is not on this class path.

        None too if its module has the class both in production and among the tests, as one javac cannot build both.
        """
        name = f"{class_name_of(path, source)}.class"
        if self._has_a_twin(path, name.rpartition("/")[0]):
            return None
        if entry := self._holder(path, name):
            return Slot(entry, name)
        source_root = path.removesuffix(name.removesuffix("class") + "java")
        sources = (*self._layout.sources.main, *self._layout.sources.test)
        siblings = (other.removeprefix(source_root) for other in sources if other.startswith(source_root))
        holders = (self._holder(path, sibling.removesuffix("java") + "class") for sibling in siblings)
        entry = next(filter(None, holders), None)
        return Slot(entry, name) if entry else None

    def slot_of_resource(self, path: str) -> Slot | None:
        """Where the build copied the file unchanged, or would have. None for a filtered file, or any other."""
        file = self._root / path
        if file.is_file():
            return self._copy_of(path, file.read_bytes())
        above, resources, name = path.partition("/resources/")
        siblings = (self._root / above / "resources").rglob("*") if resources else ()
        sibling = next((other for other in siblings if other.is_file()), None)
        slot = self.slot_of_resource(sibling.relative_to(self._root).as_posix()) if sibling else None
        return Slot(slot.entry, name) if slot else None

    def holder_of(self, name: str) -> Path | None:
        entries = (entry for entries in self._in_module.values() for entry in entries)
        return next((entry for entry in entries if name in self.names_in(entry)), None)

    def classes_of(self, outer: Slot) -> list[Slot]:
        """The class and those nested in it."""
        nested = outer.name.removesuffix(".class") + "$"
        return [outer, *(Slot(outer.entry, name) for name in self.names_in(outer.entry) if name.startswith(nested))]

    def as_built(self, slot: Slot) -> bytes | None:
        if slot.name not in self.names_in(slot.entry):
            return None
        if slot.entry.is_dir():
            return (slot.entry / slot.name).read_bytes()
        with zipfile.ZipFile(slot.entry) as jar:
            return jar.read(slot.name)

    def install(self, overlay: Overlay) -> None:
        """Makes the copies differ from the build's output by just this."""
        restored = {slot: self.as_built(slot) for slot in self._installed if slot not in overlay}
        for slot, content in (restored | dict(overlay)).items():
            file = self.copy_of(slot.entry) / slot.name
            file.unlink(missing_ok=True)
            if content is not None:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
        self._installed = overlay

    def copy_of(self, entry: Path) -> Path:
        if entry not in self._copies:
            # Code that looks for its own classes may go by the folder's name.
            copy = Path(tempfile.mkdtemp(dir=self._scratch), "target", entry.stem)
            if entry.is_dir():
                shutil.copytree(entry, copy, copy_function=shutil.copyfile)
            else:
                with zipfile.ZipFile(entry) as jar:
                    jar.extractall(copy)
            self._copies[entry] = copy
        return self._copies[entry]

    def _has_a_twin(self, path: str, package: str) -> bool:
        layout = self._layout
        namesakes = self._resolver.candidates(package, path.rpartition("/")[2])
        others = [other for other in namesakes if other != path and layout.module_of(other) == layout.module_of(path)]
        return any((other in layout.sources.test) != (path in layout.sources.test) for other in others)

    def _holder(self, path: str, name: str) -> Path | None:
        entries = self._in_module.get(self._layout.module_of(path), ())
        return next((entry for entry in entries if name in self.names_in(entry)), None)

    def _copy_of(self, path: str, content: bytes) -> Slot | None:
        parts = path.split("/")
        names = [path.partition("/resources/")[2]] if "/resources/" in path else []
        names += ["/".join(parts[depth:]) for depth in range(1, len(parts))]
        entries = self._in_module.get(self._layout.module_of(path), [])
        # Production and test resources may share a name and their content.
        entries = sorted(entries, key=lambda entry: ("test" in entry.name.lower()) != ("test/" in path.lower()))
        slots = (Slot(entry, name) for name in names for entry in entries)
        return next((slot for slot in slots if self.as_built(slot) == content), None)


def _names_in(entry: Path) -> frozenset[str]:
    if entry.is_dir():
        folders = ((Path(folder).relative_to(entry).as_posix(), names) for folder, _, names in os.walk(entry))
        return frozenset(f"{folder}/{name}".removeprefix("./") for folder, names in folders for name in names)
    if not zipfile.is_zipfile(entry):
        return frozenset()
    with zipfile.ZipFile(entry) as jar:
        return frozenset(jar.namelist())
