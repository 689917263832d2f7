"""Opens input as text, and turns the system's refusals into fltool's errors."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from fltool.errors import reading as messages

_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w.-]+)""")
# Surefire spells ESC as `&#27;` or `&amp#27;`, and XmlStream as DEL.
_CONTROL = re.compile(r"(?:[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|&(?:amp)?#(?:[12]?[0-9]|3[01]);)(\[[0-9;]*+m)?")


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """UTF-8, unless the file states otherwise with a byte order mark or an XML declaration."""
    try:
        with path.open("rb") as raw, io.TextIOWrapper(raw, _stated_encoding(raw.peek(200)), errors="replace") as text:
            yield text
    except OSError as error:
        raise messages.UNREADABLE.error(path, reason=error.strerror) from error


def printable(trace: str) -> str:
    """Colour codes vanish, and other control characters become spaces."""
    if "&" in trace or not trace.replace("\n", "").replace("\t", "").isprintable():
        trace = _CONTROL.sub(lambda control: "" if control[1] else " ", trace)
    return trace.strip()


def _stated_encoding(head: bytes) -> str:
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    declared = _XML_ENCODING.match(head)
    name = declared[1].decode() if declared else "utf-8-sig"
    try:
        # The declaration was legible as ASCII, so one that names UTF-16, say, is left from before a conversion.
        return name if b"<?xml".decode(name, errors="replace") == "<?xml" else "utf-8-sig"
    except LookupError, UnicodeError:
        return "utf-8-sig"
