"""How a test JVM was started."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

_TAKE_A_VALUE = {
    *("--module-path", "-p", "--patch-module", "--add-opens", "--add-exports", "--add-reads", "--add-modules"),
    *("--upgrade-module-path", "--limit-modules", "--enable-native-access"),
}


@dataclass(frozen=True, eq=False)
class Launch:
    """It holds secrets, so it is never stored or shown. Tests that ran in one JVM have one and the same `Launch`.

    `options` are the JVM's, one word each, without the class and module path. `properties` were set once it had
    started. `module` is the module's folder relative to the root. `was_seen` says that the recorder saw all this,
    where otherwise it was pieced together, with today's environment. `may_lack_options` says that the build may then
    have had a profile or an execution with other options.
    """

    java: Path
    options: tuple[str, ...] = field(repr=False)
    class_path: tuple[Path, ...]
    module_path: tuple[Path, ...]
    folder: Path
    environment: Mapping[str, str] = field(repr=False)
    module: str
    properties: Mapping[str, str] = field(default_factory=dict, repr=False)
    was_seen: bool = False
    may_lack_options: bool = False

    @property
    def patches(self) -> dict[str, tuple[Path, ...]]:
        """What `--patch-module` adds to each Java module. Maven puts the classes of the tests there."""
        values = (option.split("=", 2) for option in self.options if option.startswith("--patch-module="))
        return {name: paths_in(entries, self.folder) for _, name, entries in values}

    @property
    def entries(self) -> tuple[Path, ...]:
        """All the folders and jars that classes come from, as one class path."""
        return (*(entry for patch in self.patches.values() for entry in patch), *self.module_path, *self.class_path)


def java_in(home: str) -> Path:
    return Path(home, "bin", "java.exe" if os.name == "nt" else "java")


def paths_in(text: str, folder: Path) -> tuple[Path, ...]:
    return tuple(dict.fromkeys(folder / entry for entry in text.split(os.pathsep) if entry))


def split_module_path(words: Iterable[str], folder: Path) -> tuple[tuple[str, ...], tuple[Path, ...]]:
    """The other options, each joined to its value, and the module path."""
    options = []
    module_path: tuple[Path, ...] = ()
    remaining = iter(words)
    for word in remaining:
        option = f"{word}={next(remaining, '')}" if word in _TAKE_A_VALUE else word
        name, _, value = option.partition("=")
        if name in ("--module-path", "-p"):
            module_path = paths_in(value, folder)
        else:
            options.append(option)
    return tuple(options), module_path
