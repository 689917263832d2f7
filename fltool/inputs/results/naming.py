"""One spelling for a test, `a.b.CTest::method[row]`, whichever tool named it."""

import re
from functools import lru_cache
from urllib.parse import unquote

from fltool.domain.evidence import Failure
from fltool.project.layout import Resolver, text_of

_METHOD_AND_ROW = re.compile(r"((?!\d)[\w$]++)(?:\([^()]*+\))?(?:[\[{].*)?", re.DOTALL)
_ROW_START = re.compile(r"[(\[{]")
_DISPLAY_NAME = re.compile(r'@DisplayName\(\s*+"((?:[^"\\\n]|\\.)*+)"\s*+\).{0,500}?\bvoid\s++([\w$]++)', re.DOTALL)
_ID_SEGMENT = re.compile(r"\[([\w-]++):([^\[\]]*+(?:\[[^\[\]]*+\][^\[\]]*+)*+)\]")
_PACKAGE_PREFIX = re.compile(r"(?<![\w$])[\w$]++\.")
_LIFECYCLE = re.compile(r"(?:invoke|intercept)(?:Before|After)|RunBefores")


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


def method_shown_as(failure: Failure, resolver: Resolver) -> tuple[str, bool]:
    """Gradle reports display names, so `CTest::adds up` becomes `CTest::adds[adds up]` where the method is known.

    The flag says that no other test of the class has the reported name, which `[1] true` cannot promise.
    """
    owner, _, shown = failure.test.partition("::")
    frames = failure.chain[0].frames if failure.chain else ()
    own = [frame for frame in frames if frame.owner == owner]
    written = _METHOD_AND_ROW.fullmatch(shown)
    if not shown or any(frame.method == method_of(shown) for frame in frames):
        return failure.test, True
    source = _source_of(owner, resolver)
    if method := _display_names(source).get(shown):
        return f"{owner}::{method}[{shown}]", True
    if written:
        return failure.test, not own or not source or written[1] in _declared_methods(source)
    if own and "$" not in own[-1].method and not _LIFECYCLE.search(failure.stack_trace):
        row = shown if shown.startswith("[") else f"[{shown}]"
        return f"{owner}::{own[-1].method}{row}", False
    return failure.test, False


@lru_cache(maxsize=4)
def _source_of(owner: str, resolver: Resolver) -> str:
    path = resolver.find_class(owner)
    return text_of(resolver.root, path) if path else ""


@lru_cache(maxsize=4)
def _display_names(source: str) -> dict[str, str]:
    """Only names that one method has."""
    methods: dict[str, str] = {}
    for literal, method in _DISPLAY_NAME.findall(source):
        shown = re.sub(r"\\(.)", r"\1", literal)
        methods[shown] = "" if shown in methods else method
    return methods


@lru_cache(maxsize=4)
def _declared_methods(source: str) -> frozenset[str]:
    return frozenset(re.findall(r"\bvoid\s++([\w$]++)", source))
