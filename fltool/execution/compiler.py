"""A warm javac in a JVM of its own."""

import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Self

from fltool.errors import replay as messages
from fltool.execution.jvm import ENDED, JAR, Jvm
from fltool.execution.process import callers_environment
from fltool.execution.scratch import Scratch, explaining_a_full_disk, seconds_until

_JVM_OPTIONS = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss4m")
_WARM_UP = b"""
import java.util.*;
class WarmUp<T extends Comparable<T>> {
    enum Kind { ONE }
    @Override public String toString() {
        List<String> words = new ArrayList<>();
        for (Kind kind : Kind.values()) { switch (kind) { case ONE: words.add("a" + kind); } }
        try { return words.stream().map(word -> word + 1).findAny().get(); } finally { words.clear(); }
    }
}
"""


class Diagnostic(NamedTuple):
    """A compile error. `code` is javac's, such as `compiler.err.cant.resolve`. Without a place, `path` is empty."""

    path: str
    line: int
    code: str
    message: str


class Compiler:
    """Entering it starts the JVM and its warm-up, and waits for neither."""

    def __init__(self, java: Path) -> None:
        self._java = java
        self._scratch = Scratch()
        self._jvm: Jvm | None = None
        self._is_warming_up = False

    def __enter__(self) -> Self:
        try:
            with explaining_a_full_disk():
                self._jvm = self._start()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def compile(
        self,
        sources: Mapping[str, bytes],
        class_path: Sequence[Path],
        options: Sequence[str],
        output: Path,
        deadline: float | None = None,
    ) -> tuple[Diagnostic, ...]:
        """Writes the classes of `sources`, which are keyed by relative path, to `output`, or returns the errors.

        The encoding is UTF-8 unless `options` name another. Annotation processors on the class path run, and
        find any file of `sources` that is not Java in its place.
        Raises `TimeoutError` at the deadline, and `FltoolError` on a JRE.
        """
        with explaining_a_full_disk():
            jvm = self._jvm = self._jvm or self._start()
            output.mkdir(parents=True, exist_ok=True)
            folder = self._scratch.new_folder()
            try:
                paths = _request(jvm, folder, sources, class_path, options, output)
                if self._is_warming_up:
                    self._errors(jvm, deadline)
                    self._is_warming_up = False
                errors = self._errors(jvm, deadline)
            except BaseException:
                self._stop()
                raise
            finally:
                shutil.rmtree(folder, ignore_errors=True)
        return tuple(Diagnostic(paths.get(file, ""), int(line), code, text) for file, line, code, text in errors)

    def close(self) -> None:
        self._stop()
        self._scratch.close()

    def _start(self) -> Jvm:
        command = [str(self._java), *_JVM_OPTIONS, "-cp", str(JAR), "fltool.replay.Compiler"]
        folder = self._scratch.new_folder()
        jvm = Jvm(command, folder, callers_environment(), self._scratch)
        _request(jvm, folder, {"WarmUp.java": _WARM_UP}, (), ("-g",), folder)
        self._is_warming_up = True
        return jvm

    def _stop(self) -> None:
        if self._jvm:
            self._jvm.kill()
            self._jvm = None

    def _errors(self, jvm: Jvm, deadline: float | None) -> list[list[str]]:
        errors = []
        while (answer := jvm.receive(seconds_until(deadline))) != ["done"]:
            if answer is None:
                raise TimeoutError
            # A small runtime image lacks even the compiler's interface.
            if answer == ["no-compiler"] or (answer == [ENDED] and "javax/tools" in jvm.last_output):
                raise messages.ONLY_A_JRE.error(self._java)
            if answer == [ENDED]:
                raise messages.COMPILER_DIED.error(self._java, output=jvm.last_output)
            errors.append(answer[1:])
        return errors


def _request(
    jvm: Jvm,
    folder: Path,
    sources: Mapping[str, bytes],
    class_path: Sequence[Path],
    options: Sequence[str],
    output: Path,
) -> dict[str, str]:
    """Returns the path in `sources` of each file that javac is given."""
    files = {str(folder / "sources" / path): path for path in sources}
    for file, path in files.items():
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Path(file).write_bytes(sources[path])
    generated = folder / "generated"
    generated.mkdir()
    entries = os.pathsep.join(str(entry.absolute()) for entry in class_path or [generated])
    ours = ["-classpath", entries, "-d", output.absolute(), "-s", generated, "-implicit:none"]
    encoding = [] if "-encoding" in options else ["-encoding", "UTF-8"]
    java_files = [file for file in files if file.endswith(".java")]
    jvm.send([("compile", len(java_files), *java_files, *ours, *encoding, *options)])
    return files
