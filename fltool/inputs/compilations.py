"""What Maven's and Gradle's compilers leave behind: when they last ran, and whether they failed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fltool.inputs.text_files import open_text
from fltool.project.layout import Layout

_MAVEN_STATUS = "target/maven-status/maven-compiler-plugin"
_MAVEN_OUTPUT = {"compile": "target/classes", "testCompile": "target/test-classes"}
_WITHOUT_A_CLASS = ("package-info", "module-info")


class Compilation(NamedTuple):
    """`status` is the file or folder that tells of it."""

    module: str
    status: Path
    time: float
    failed: bool


def compilations(layout: Layout) -> list[Compilation]:
    """Maven's last of each kind, and those of Gradle that failed. Gradle may rightly skip the tests after one."""
    found: list[Compilation] = []
    for module in layout.modules:
        with suppress(OSError):
            found += _by_maven(module, layout.sources.root / module)
            found += _failed_in_gradle(module, layout.sources.root / module)
    return found


def _by_maven(module: str, folder: Path) -> Iterator[Compilation]:
    for goal, output in _MAVEN_OUTPUT.items():
        for created in (folder / _MAVEN_STATUS / goal).glob("*/createdFiles.lst"):
            status = created.stat()
            failed = not status.st_size and _lacks_classes(created.with_name("inputFiles.lst"), folder / output)
            yield Compilation(module, created.parent, status.st_mtime, failed)


def _lacks_classes(inputs: Path, output: Path) -> bool:
    """Maven also lists no new file where an IDE has already written them all."""
    if not inputs.is_file():
        return False
    with open_text(inputs) as lines:
        wanted = {line.strip().replace("\\", "/").rpartition("/")[2].removesuffix(".java") for line in lines}
    wanted -= {"", *_WITHOUT_A_CLASS}
    return bool(wanted) and wanted.isdisjoint(path.stem for path in output.rglob("*.class"))


def _failed_in_gradle(module: str, folder: Path) -> Iterator[Compilation]:
    """Gradle saves its analysis as the last step of a compilation that succeeded."""
    for task in (folder / "build/tmp").glob("compile*Java"):
        analysis, transaction = task / "previous-compilation-data.bin", task / "compileTransaction"
        name = task.name.removeprefix("compile").removesuffix("Java") or "Main"
        classes = folder / "build/classes/java" / (name[0].lower() + name[1:])
        began = (transaction if transaction.exists() else task).stat().st_mtime
        if analysis.exists():
            failed = transaction.exists() and began > analysis.stat().st_mtime
        else:
            failed = classes.is_dir() and not any(classes.rglob("*.class"))
        if failed:
            yield Compilation(module, task, began, failed=True)
