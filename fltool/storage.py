"""Where fltool's own files live, and how they are written."""

import os
from functools import cache
from pathlib import Path
from zlib import crc32

from fltool.errors import project as messages

PACKAGE = Path(__file__).parent


def shipped(folder: str) -> Path:
    """A data folder such as `models`: inside the package in a wheel, beside it in a checkout."""
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def cache_folder() -> Path:
    if chosen := os.environ.get("FLTOOL_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path("~/.cache").expanduser()) / "fltool"


def write_atomically(path: Path, content: bytes) -> None:
    """A reader sees the old file or the new one, never a part, even while two runs write at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.urandom(6).hex()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_output(path: Path, content: bytes) -> None:
    """Writes where the user asked. A device or a pipe, such as `/dev/stdout`, is written to and never replaced."""
    try:
        if path.exists() and (not path.is_file() or path.is_relative_to("/dev")):
            path.write_bytes(content)
        else:
            write_atomically(path.resolve(), content)
    except OSError as error:
        raise messages.CANNOT_WRITE.error(path, reason=error.strerror) from error


@cache
def code_digest(*packages: str) -> str:
    """Changes with the code of these packages, so that nothing cached outlives the code that computed it."""
    files = (path for package in packages for path in sorted((PACKAGE / package).rglob("*.py")))
    return f"{crc32(b''.join(path.read_bytes() for path in files)):08x}"
