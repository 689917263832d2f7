"""The name of a Java module, from its `module-info.class`."""

import struct
import zipfile
from pathlib import Path

_UTF8, _MODULE, _LONG, _DOUBLE = 1, 19, 5, 6
_CONSTANT_SIZES = {7: 2, 8: 2, 16: 2, 19: 2, 20: 2, 15: 3, _LONG: 8, _DOUBLE: 8}
_USUAL_CONSTANT_SIZE = 4


def module_name(entry: Path) -> str:
    """Empty for a folder or jar that declares no module."""
    try:
        if entry.is_dir():
            return _declared_name((entry / "module-info.class").read_bytes())
        with zipfile.ZipFile(entry) as jar:
            return _declared_name(jar.read("module-info.class"))
    except OSError, LookupError, zipfile.BadZipFile, struct.error:
        return ""


def _declared_name(data: bytes) -> str:
    """See "The Module Attribute" in the Java Virtual Machine Specification."""

    def short(at: int) -> int:
        return int(struct.unpack_from(">H", data, at)[0])

    texts, modules = {}, {}
    at, index = 10, 1
    while index < short(8):
        tag = data[at]
        if tag == _UTF8:
            texts[index] = data[at + 3 : at + 3 + short(at + 1)].decode(errors="replace")
        elif tag == _MODULE:
            modules[index] = short(at + 1)
        at += 1 + (2 + short(at + 1) if tag == _UTF8 else _CONSTANT_SIZES.get(tag, _USUAL_CONSTANT_SIZE))
        index += 2 if tag in (_LONG, _DOUBLE) else 1
    # Flags, two class numbers, and the counts of interfaces, fields, methods and attributes: two bytes each.
    at += 14
    while texts[short(at)] != "Module":
        at += 6 + struct.unpack_from(">I", data, at + 2)[0]
    return texts[modules[short(at + 6)]]
