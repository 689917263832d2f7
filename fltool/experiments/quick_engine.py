"""Trials without the build tool: a warm javac compiles what differs, and replay runs the tests on it."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from fltool.execution.compiler import Compiler, Diagnostic
from fltool.execution.replay.engine import Replay
from fltool.execution.replay.launch import Launch
from fltool.execution.scratch import Scratch
from fltool.experiments.class_path import ClassPath, Overlay, Slot
from fltool.experiments.dependents import Dependents
from fltool.experiments.javac_settings import javac_options, lombok_settings
from fltool.experiments.journal import Journal
from fltool.experiments.pieces import ChangedFile, Files, Pieces
from fltool.experiments.trials import Trial, UnlikeTheBuildError
from fltool.project.layout import Layout
from fltool.project.patches import content_at

_NOT_PLAIN_CLASSES = ("module-info.java", "package-info.java")


class QuickEngine:
    """For the tests of one launch. It can undo Java, and resources that the build copies unchanged."""

    builder = "javac"

    def __init__(
        self, layout: Layout, launch: Launch, replay: Replay, compiler: Compiler, scratch: Scratch, journal: Journal
    ) -> None:
        self._root = layout.sources.root
        self._replay, self._compiler, self._scratch, self._journal = replay, compiler, scratch, journal
        self._class_path = ClassPath(layout, launch.entries, scratch.folder)
        self._dependents = Dependents(layout.sources)
        self._compiled: dict[frozenset[tuple[str, bytes | None]], Overlay] = {}
        self._compiles_as_built: set[str] = set()

    def can_undo(self, file: ChangedFile) -> bool:
        sides = (file.change.old_path, file.before), (file.change.path, file.today)
        return all(self._slot(path, content or b"") for path, content in sides if path)

    def attempt(self, files: Files, pieces: Pieces, tests: Sequence[str], deadline: float) -> Trial:
        with self._journal.run("quick", files) as ended:
            dependents = {path: content_at(self._root, path) for path in self._dependents.of(pieces)}
            to_build = {path: text for path, text in dependents.items() if self._slot(path, text or b"")} | dict(files)
            # The JVM starts while javac works. It reads no class of the project before it is told to run.
            for slot in self._slots(to_build).values():
                self._class_path.copy_of(slot.entry)
            self._replay.prepare(tests, self._class_path.swaps)
            if errors := self._install(to_build, deadline):
                self._check_as_built(errors, deadline)
                return Trial(errors=errors)
            run = self._replay.run(tests, swaps=self._class_path.swaps, deadline=deadline)
            self._replay.prepare(tests, self._class_path.swaps)
            outcomes = {test: attempt.outcome for test, attempt in run.attempts.items()}
            ended(outcomes)
        return Trial(outcomes)

    def _install(self, files: Files, deadline: float) -> tuple[Diagnostic, ...]:
        key = frozenset(files.items())
        if key not in self._compiled:
            slots = self._slots(files)
            sources = {path: content for path in slots if path.endswith(".java") and (content := files[path])}
            overlay = self._without_classes(files, slots)
            self._class_path.install(overlay)
            if sources:
                output = self._scratch.new_folder()
                built = [content for path in sources if (content := self._class_path.as_built(slots[path]))]
                options = javac_options(built, sources.values())
                given = sources | lombok_settings(self._root, sources)
                if errors := self._compiler.compile(given, self._class_path.entries, options, output, deadline):
                    return errors
                overlay = overlay | self._classes_in(output, [slots[path] for path in sources])
                shutil.rmtree(output)
            self._compiled[key] = overlay
        self._class_path.install(self._compiled[key])
        return ()

    def _check_as_built(self, errors: Sequence[Diagnostic], deadline: float) -> None:
        """Errors may come from what only the build gives its compiler, such as an annotation processor."""
        if not all(error.path for error in errors):
            raise UnlikeTheBuildError
        unchecked = {error.path for error in errors} - self._compiles_as_built
        self._compiles_as_built |= unchecked
        as_built = {path: content for path in unchecked if (content := content_at(self._root, path))}
        if as_built and self._install(as_built, deadline):
            raise UnlikeTheBuildError

    def _without_classes(self, files: Files, slots: Mapping[str, Slot]) -> dict[Slot, bytes | None]:
        """The resources as they are to be, and none of the classes that the Java files gave in the build."""
        overlay: dict[Slot, bytes | None] = {}
        for path, content in files.items():
            if path in slots and not path.endswith(".java"):
                overlay[slots[path]] = content
            elif path in slots and (today := content_at(self._root, path)) and (built := self._slot(path, today)):
                overlay |= dict.fromkeys(self._class_path.classes_of(built))
        return overlay

    def _classes_in(self, output: Path, compiled: Sequence[Slot]) -> dict[Slot, bytes | None]:
        """A class goes where its source's belongs. Any other, as a processor's, goes where the build put it."""
        by_class = {slot.name.removesuffix(".class"): slot.entry for slot in compiled}
        by_package = {PurePosixPath(slot.name).parent: slot.entry for slot in compiled}
        classes: dict[Slot, bytes | None] = {}
        for file in output.rglob("*.class"):
            name = file.relative_to(output).as_posix()
            own = by_class.get(name.removesuffix(".class").partition("$")[0]) or self._class_path.holder_of(name)
            entry = own or by_package.get(PurePosixPath(name).parent, compiled[0].entry)
            classes[Slot(entry, name)] = file.read_bytes()
        return classes

    def _slots(self, files: Files) -> dict[str, Slot]:
        slots = {
            path: self._slot(path, content or content_at(self._root, path) or b"") for path, content in files.items()
        }
        return {path: slot for path, slot in slots.items() if slot}

    def _slot(self, path: str, content: bytes) -> Slot | None:
        if not path.endswith(".java"):
            return self._class_path.slot_of_resource(path)
        return None if path.endswith(_NOT_PLAIN_CLASSES) else self._class_path.slot_of_source(path, content)
