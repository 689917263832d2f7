"""What javac needs to compile a few files as the build did."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePosixPath

from fltool.project.patches import content_at

_CLASS_VERSION_OF_JAVA_0 = 44


def javac_options(built: Sequence[bytes], sources: Iterable[bytes]) -> list[str]:
    """The `built` class files show which language level the build used, and whether it kept the names of parameters."""
    options = ["-g", "-nowarn", "-Xlint:none", "-Xmaxerrs", "500"]
    if version := max((int.from_bytes(content[6:8]) for content in built), default=0):
        level = version - _CLASS_VERSION_OF_JAVA_0
        name = str(level) if level > 8 else f"1.{level}"
        options += ["-source", name, "-target", name]
    if any(content[4:6] == b"\xff\xff" for content in built):
        options.append("--enable-preview")
    if any(b"MethodParameters" in content for content in built):
        options.append("-parameters")
    if any(content.decode(errors="ignore").encode() != content for content in sources):
        options += ["-encoding", "ISO-8859-1"]
    return options


def lombok_settings(root: Path, sources: Iterable[str]) -> dict[str, bytes]:
    """Lombok looks for them in the folders above each source."""
    paths = {str(folder / "lombok.config") for path in sources for folder in PurePosixPath(path).parents}
    return {path: content for path in paths if (content := content_at(root, path))}
