"""One spelling for a test, `a.b.CTest::method[row]`, whichever tool named it."""

import re
from urllib.parse import unquote

_ROW_START = re.compile(r"[(\[{]")
_CLASS_NAME = re.compile(r"(?:[\w$]++\.)*+[\w$]++")
_ID_SEGMENT = re.compile(r"\[([\w-]++):([^\[\]]*+(?:\[[^\[\]]*+\][^\[\]]*+)*+)\]")
_PACKAGE_PREFIX = re.compile(r"(?<![\w$])[\w$]++\.")


def qualified(owner: str, name: str) -> str:
    """JUnit 5 writes `method()` where others write `method`, and Surefire may add `(suffix)` to a class."""
    method, bracket, rest = name.partition("(")
    if rest.startswith(")") or rest == f"{owner})":
        bracket, rest = "", rest.partition(")")[2]
    return f"{owner.partition('(')[0]}::{method}{bracket}{rest}"


def from_unique_id(unique_id: str) -> str:
    """For a JUnit Platform id such as `[engine:junit-jupiter]/[class:a.b.CTest]/[method:adds()]`."""
    owner = name = ""
    for kind, encoded in _ID_SEGMENT.findall(unique_id):
        value = unquote(encoded)
        if kind in ("class", "runner"):
            owner, name = value, ""
        elif kind == "nested-class":
            owner += f"${value}"
        elif value.startswith("#"):
            name += f"[{value[1:]}]"
        elif kind == "test":
            name = value.removesuffix(f"({owner})")
        elif kind != "engine":
            name = _PACKAGE_PREFIX.sub("", value)
    return qualified(owner, name)


def method_of(test: str) -> str:
    """`a.CTest::adds(int)[2]` is a row of `a.CTest::adds`."""
    return _ROW_START.split(test, maxsplit=1)[0]


def is_class_name(text: str) -> bool:
    """False for most display names, and for a Cucumber feature."""
    return bool(_CLASS_NAME.fullmatch(text))
