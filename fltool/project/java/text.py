"""The text of a source file, read from inside the root only."""

import errno
import io
from pathlib import Path

LARGEST_SOURCE = 8 << 20


def read_source(root: Path, path: str) -> bytes:
    """`root` has its links resolved. Raises OSError, with the cause in `strerror`."""
    file = root / path
    if file.is_symlink() and not file.resolve().is_relative_to(root):
        raise OSError(errno.EPERM, "it links to a file outside the root")
    if file.stat().st_size > LARGEST_SOURCE:
        raise OSError(errno.EFBIG, f"it is larger than {LARGEST_SOURCE >> 20} MiB")
    content = file.read_bytes()
    if b"\0" in content[:64]:
        raise OSError(errno.EILSEQ, "it is binary or UTF-16, where UTF-8 is expected")
    return content


def decode_source(content: bytes) -> str:
    """Every line break becomes `\\n`, and a byte that is not UTF-8 becomes U+FFFD."""
    return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig", errors="replace").read()


def source_lines(content: bytes) -> list[str]:
    return decode_source(content).split("\n")
