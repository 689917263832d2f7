"""Where a project keeps its code, by the conventions of Maven, Gradle, Ant and Eclipse."""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache
from pathlib import Path

from fltool.domain.evidence import Frame, Sources
from fltool.errors import reading as messages
from fltool.project.build_files import declared_test_folders
from fltool.project.build_files import text_of as text_of

OTHER_LANGUAGES = {".kt": "Kotlin", ".groovy": "Groovy", ".scala": "Scala", ".clj": "Clojure", ".aj": "AspectJ"}

_OUTPUT_FOLDERS = {"target", "build", "out", "bin"}
BUILD_FILES = {"pom.xml", "build.xml", "build.gradle", "build.gradle.kts"}
_TOOL_FOLDERS = {"node_modules", "buildSrc", "build-logic"}
_SOURCE_FOLDERS = {"src", "source", "sources", "java"}
_PACKAGE_STARTS = {"com", "org", "net", "edu", "gov", "javax", "jakarta", "junit"}
_LANGUAGE_FOLDER = re.compile(r"(?:java|kotlin|groovy|scala|aspectj)(?:[-_\d].*)?")
_GENERATED_FOLDER = re.compile(r"gen|gensrc|generated.*|.*[-_]gen|.*[-_.]generated|gen[-_].*")
_GENERATOR_OUTPUT = re.compile(r"/(?:target|build)/generated(?:-|/source)")
_TEST_WORDS = {"test", "tests", "testsrc", "testcases", "testdata", "javatests", "unittest", "unittests", "testsuite"}
_TEST_SOURCE_SETS = {"it", "itest", "e2e", "integration", "functional", "acceptance", "jmh", "benchmark", "benchmarks"}
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_PACKAGE_DECLARATION = re.compile(r"(?:^|\*/)[ \t]*+package\s++([^\s;]++)\s*+;", re.MULTILINE)


class Role(Enum):
    MAIN = "main"
    TEST = "test"
    GENERATED = "generated"
    NOT_CODE = "not code"


@dataclass(frozen=True)
class Layout:
    """`modules` are the folders where build output may lie, the root among them. All paths are sorted."""

    sources: Sources
    other_languages: tuple[str, ...]
    modules: tuple[str, ...]
    generated: tuple[str, ...] = ()

    def module_of(self, path: str) -> str:
        """The innermost module that holds a relative path."""
        while path and path not in self._module_set:
            path = path.rpartition("/")[0]
        return path

    def module_at(self, folder: Path) -> str:
        """The innermost module that holds a folder on the disk. Outside the root, that is the root."""
        return self.module_of(Path(os.path.relpath(folder.resolve(), self.sources.root.resolve())).as_posix())

    def is_built(self, module: str) -> bool:
        """False for a folder that only holds build output, such as a downloaded artifact."""
        return any((self.sources.root / module / name).exists() for name in ("src", *BUILD_FILES))

    @cached_property
    def _module_set(self) -> frozenset[str]:
        return frozenset(self.modules)


def role_of(path: str) -> Role:
    """What a file is, from its relative path alone. Only Java files are code."""
    folder, _, name = path.rpartition("/")
    return _role_of_folder(folder) if name.endswith(".java") else Role.NOT_CODE


def role_in_any_language(path: str) -> Role:
    """What code in this file's folder would be."""
    return _role_of_folder(path.rpartition("/")[0])


def sources_among(root: Path, paths: Iterable[str]) -> Sources:
    """Sorts relative paths into production and test code without touching the disk."""
    by_role = defaultdict(list)
    for path in sorted(paths):
        by_role[role_of(path)].append(path)
    others = (path for path in by_role[Role.NOT_CODE] if path.endswith(tuple(OTHER_LANGUAGES)))
    code = tuple(path for path in others if role_in_any_language(path) in (Role.MAIN, Role.TEST))
    return Sources(root, tuple(by_role[Role.MAIN]), tuple(by_role[Role.TEST]), code)


def find_sources(root: Path) -> Sources:
    return survey(root).sources


def survey(root: Path) -> Layout:
    """One walk that skips build output and resources. Links to folders are not followed."""
    if not root.is_dir():
        raise messages.NOT_A_FOLDER.error(root)
    code, modules = [], []
    pending = [""]
    while pending:
        folder = pending.pop()
        prefix = f"{folder}/" if folder else ""
        entries = list_folder(root / folder)
        names = {entry.name for entry in entries}
        if _is_module(folder, names):
            modules.append(folder)
        for entry in entries:
            path = prefix + entry.name
            if entry.is_dir(follow_symlinks=False):
                if _may_hold_code(root, path, has_build_file=not names.isdisjoint(BUILD_FILES)):
                    pending.append(path)
            elif entry.name.endswith((".java", *OTHER_LANGUAGES)) and is_file_entry(entry):
                code.append(path)
    sources = _with_declared_tests(sources_among(root, code), modules)
    unranked = tuple(
        path for path in sources.others if role_in_any_language(path) is Role.MAIN and "/src/it/" not in f"/{path}"
    )
    return Layout(sources, unranked, tuple(sorted(modules)))


def as_tests(sources: Sources, paths: Collection[str]) -> Sources:
    """Moves files out of the production code."""
    main = tuple(path for path in sources.main if path not in paths)
    return replace(sources, main=main, test=tuple(sorted({*sources.test, *paths})))


def _with_declared_tests(sources: Sources, modules: Iterable[str]) -> Sources:
    """A folder that holds all of a module's code is not taken for tests, even if its build compiles it for them."""
    unusual = [path for path in sources.main if "/src/main/" not in f"/{path}"]
    tests = set()
    for module in modules if unusual else ():
        prefix = f"{module}/".lstrip("/")
        folders = tuple(f"{folder}/" for folder in declared_test_folders(sources.root, module))
        declared = {path for path in unusual if path.startswith(folders)} if folders else set()
        if declared and any(path.startswith(prefix) and path not in declared for path in sources.main):
            tests |= declared
    return as_tests(sources, tests) if tests else sources


def generated_file_names(layout: Layout) -> set[str]:
    """Asked only when a report names a file that the sources lack, as it walks the build output."""
    root = layout.sources.root
    folders = [
        folder
        for module in layout.modules
        for parent in ("", "target", "build", "src", "src/main")
        for folder in list_folder(root / module / parent)
        if _GENERATED_FOLDER.fullmatch(folder.name)
    ]
    committed = {path.rpartition("/")[2] for path in layout.generated}
    return committed | {name for folder in folders for _, _, names in os.walk(folder) for name in names}


def list_folder(folder: Path) -> list[os.DirEntry[str]]:
    """A folder that is missing or closed to us, such as a container's volume, is empty."""
    try:
        return list(os.scandir(folder))
    except OSError:
        return []


def is_file_entry(entry: os.DirEntry[str]) -> bool:
    """`DirEntry.is_file` raises for a link that leads in a circle."""
    return Path(entry).is_file() if entry.is_symlink() else entry.is_file()


def _may_hold_code(root: Path, folder: str, has_build_file: bool) -> bool:
    is_code = _role_of_folder(folder) in (Role.MAIN, Role.TEST)
    if folder.rpartition("/")[2] in _OUTPUT_FOLDERS and (has_build_file or not is_code):
        # A module may be called `build`. Its `src` tells it from build output.
        return (root / folder / "src").is_dir()
    return is_code


def _is_module(folder: str, names: set[str]) -> bool:
    """A top folder named `src` or `java` may hold modules, so only a source set or a package rules one out."""
    parts = folder.split("/")
    if _source_set_at(parts) is not None:
        return False
    has_module_folders = not names.isdisjoint(("src", "target", "build")) and _PACKAGE_STARTS.isdisjoint(parts[:-1])
    return not folder or has_module_folders or not names.isdisjoint(BUILD_FILES)


@lru_cache(maxsize=65536)
def _role_of_folder(folder: str) -> Role:
    """Only the folders above the packages count, so a package may be called `build` or `test`."""
    parts = folder.split("/")
    source_set = _source_set_at(parts)
    above = parts[:source_set] if source_set is not None else _above_packages(parts)
    for name, inner in zip(above, [*parts[1:], ""], strict=False):
        if name.startswith(".") or name in _TOOL_FOLDERS:
            return Role.NOT_CODE
        if name in _OUTPUT_FOLDERS and (inner != "src" or name == "target"):
            return Role.GENERATED
    if source_set is not None:
        return _role_of_source_set(*parts[source_set + 1 : source_set + 3])
    if _GENERATOR_OUTPUT.search(folder) or any(_GENERATED_FOLDER.fullmatch(name) for name in above):
        return Role.GENERATED
    return Role.TEST if any(map(_names_tests, above)) else Role.MAIN


def _source_set_at(parts: list[str]) -> int | None:
    """The position of `src` in the first `src/<source set>/<language>`."""
    for at, name in enumerate(parts[:-1]):
        if name == "src" and _is_source_set(parts[at + 1], parts[at + 2 :]):
            return at
    return None


def _is_source_set(name: str, below: list[str]) -> bool:
    """Under Ant, packages start right below `src`, as in `src/it/acme` or `src/shop/resources`."""
    language = below[0] if below else ""
    if name == "test" or (name == "it" and "src" in below):
        return True
    if language.startswith(("resources", "generated")):
        return name == "main" or _names_tests(name)
    return name != "java" and name not in _PACKAGE_STARTS and bool(_LANGUAGE_FOLDER.fullmatch(language))


def _role_of_source_set(name: str, language: str = "") -> Role:
    if language.startswith("resources"):
        return Role.NOT_CODE
    if _GENERATED_FOLDER.fullmatch(name) or _GENERATED_FOLDER.fullmatch(language):
        return Role.GENERATED
    return Role.TEST if name in _TEST_SOURCE_SETS or _names_tests(name) else Role.MAIN


def _above_packages(parts: list[str]) -> list[str]:
    for at, name in enumerate(parts):
        if name in _PACKAGE_STARTS:
            return parts[:at]
        if name in _SOURCE_FOLDERS:
            inner = parts[at + 1 : at + 2]
            names_a_tree = inner and (_names_tests(inner[0]) or _GENERATED_FOLDER.fullmatch(inner[0]))
            return parts[: at + 2] if names_a_tree else parts[: at + 1]
    return parts


def _names_tests(folder: str) -> bool:
    """`tests`, `integrationTest`, `testFixtures` and `org.eclipse.ui.tests`, but not `latest`."""
    return any(word.lower() in _TEST_WORDS for word in _WORD.findall(folder))


class Resolver:
    """Finds the source file that a report or a stack frame means."""

    def __init__(self, sources: Sources) -> None:
        self.root = sources.root
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._other_names = {path.rpartition("/")[2] for path in sources.others}
        self._main = frozenset(sources.main)
        self._declared: dict[str, str] = {}
        self._found: dict[tuple[str, str], list[str]] = {}
        for path in (*sources.main, *sources.test):
            self._by_name[path.rpartition("/")[2]].append(path)

    def find(self, package: str, file_name: str, near: Path | None = None, module: str = "") -> str | None:
        """`package` has dots or slashes. Where modules share a class name, the one called `module` wins, then the
        one nearest to `near`, which is a report or a class folder."""
        return self._nearest(self.candidates(package, file_name), near, module)

    def _nearest(self, paths: list[str], near: Path | None, module: str = "") -> str | None:
        if len(paths) < 2:
            return paths[0] if paths else None
        beside = Path(os.path.relpath(near.resolve(), self.root.resolve())).parts if near else ()

        def closeness(path: str) -> tuple[bool, int]:
            parts = tuple(path.split("/"))
            return module in parts, sum(parts[:depth] == beside[:depth] for depth in range(1, len(parts)))

        return max(paths, key=closeness)

    def find_class(self, binary_name: str, file_name: str = "", near: Path | None = None) -> str | None:
        """For `a.b.C$D` or `a/b/C$D`. Without a file name, the outermost class gives it."""
        package, _, name = binary_name.replace("/", ".").rpartition(".")
        paths = self.candidates(package, file_name or f"{name.partition('$')[0] or name}.java")
        # A class among the tests may hide a production class of its name. Only `near` tells which of them ran.
        is_among_tests = len(paths) > 1 and near and _names_tests(near.name)
        return self._nearest(sorted(paths, key=self._main.__contains__) if is_among_tests else paths, near)

    def find_frame(self, frame: Frame, near: Path | None = None) -> str | None:
        return self.find_loosely(frame.owner, frame.file, near)

    def find_loosely(self, name: str, file_name: str = "", near: Path | None = None) -> str | None:
        """As `find_class`, but a name without a package may be a class of any package, as in AssertJ's messages."""
        if (found := self.find_class(name, file_name, near)) or "." in name:
            return found
        return self._nearest(self._by_name.get(file_name or f"{name.partition('$')[0]}.java", []), near)

    def is_in_another_language(self, file_name: str) -> bool:
        """Whether the project has a Kotlin or Groovy file, say, of that name."""
        return file_name in self._other_names

    def candidates(self, package: str, file_name: str) -> list[str]:
        """Every file of that name in that package, production code first."""
        if file_name not in self._by_name:
            return []
        key = (package.replace(".", "/"), file_name)
        if key not in self._found:
            self._found[key] = self._search(*key)
        return self._found[key]

    def _search(self, folder: str, file_name: str) -> list[str]:
        named = self._by_name[file_name]
        in_folder = [path for path in named if folder and f"/{path}".endswith(f"/{folder}/{file_name}")]
        if len(in_folder) == 1:
            return in_folder
        # javac lets a file lie outside its package's folder, and `b/C.java` also ends `a/b/C.java`.
        return [path for path in in_folder or named if self._declared_folder(path) == folder] or in_folder

    def _declared_folder(self, path: str) -> str:
        if path not in self._declared:
            declaration = _PACKAGE_DECLARATION.search(text_of(self.root, path))
            self._declared[path] = declaration[1].replace(".", "/") if declaration else ""
        return self._declared[path]
