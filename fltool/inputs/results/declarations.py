"""What the tests' source says about the names in result files, which may be display names or an abstract class's."""

import re
from collections import defaultdict
from functools import cache, cached_property
from typing import NamedTuple

from fltool.domain.evidence import Failure
from fltool.inputs.results.naming import is_class_name, method_of
from fltool.project.layout import Layout, Resolver, text_of

_MOST_SUPERCLASSES = 8
_METHOD_AND_ROW = re.compile(r"((?!\d)[\w$]++)(?:\([^()]*+\))?(?:[\[{].*)?", re.DOTALL)
_DISPLAY_NAME = re.compile(
    r'@(?:[\w.]*\.)?DisplayName\(\s*+"((?:[^"\\\n]|\\.)*+)"\s*+\).{0,500}?(?<![\w.])(void|class)\s++([\w$]++)',
    re.DOTALL,
)
_TOKEN = re.compile(
    r'""".*?"""|"(?:\\.|[^"\\\n])*+"|\'(?:\\.|[^\'\\\n])*+\'|//[^\n]*+|/\*.*?(?:\*/|\Z)|'
    r"(?<![\w.])(class|void)\s++([\w$]++)|([{}])",
    re.DOTALL,
)
_HAS_ROWS = re.compile(r"@(?:[\w.]*\.)?(?:ParameterizedTest|RepeatedTest|TestFactory|TestTemplate)\b")
_LIFECYCLE = re.compile(r"(?:invoke|intercept)(?:Before|After)|RunBefores")
_RETRY_SETTING = re.compile(r"test-?retry|\bmaxRetries\b", re.IGNORECASE)
_GRADLE_SCRIPTS = (
    *(f"{folder}build.gradle{ending}" for folder in ("", "buildSrc/", "build-logic/") for ending in ("", ".kts")),
    "gradle/libs.versions.toml",
)


class _Outline(NamedTuple):
    """One source file. Classes are binary names without the package, such as `CartTest$Empty`."""

    text: str
    methods: dict[str, set[str]]
    shown_classes: dict[str, str]
    shown_methods: dict[str, str]


class Declarations:
    """A source is read only when a name calls for it."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.resolver = Resolver(layout.sources)
        self._outline_of = cache(self._read)
        self.owner = cache(self._owner)
        self.methods_with_rows = cache(self._methods_with_rows)
        self.names_one_test = cache(self._names_one_test)

    def _owner(self, reported: str, runner: str, method: str) -> str:
        """The class that ran a test. `runner` is the class that its file is about.

        Surefire may report a display name, a class without its package, or the superclass of a `@Nested` test.
        """
        if not is_class_name(runner) or runner.endswith(".xml"):
            return reported
        outermost, _, nested = reported.partition("$")
        if is_class_name(reported) and ("." in reported or self.resolver.find_class(reported)):
            is_inherited = nested and outermost.rpartition(".")[2] in self._superclasses(runner)
            return f"{runner.partition('$')[0]}${nested}" if is_inherited else reported
        if "." not in runner and not self.resolver.find_class(runner):
            return reported
        return self._class_shown_as(reported, runner, method)

    def _class_shown_as(self, shown: str, runner: str, method: str) -> str:
        top = runner.partition("$")[0]
        outlines = [self._outline_of(owner) for owner in self._with_superclasses(top)]
        declaring = [
            (outline, name) for outline in outlines for name, methods in outline.methods.items() if method in methods
        ]

        def fit(outline: _Outline, name: str) -> int:
            """The display name of a nested class may follow those of the classes around it."""
            simple = name.rpartition("$")[2]
            own = outline.shown_classes.get(simple, simple)
            return len(own) if shown.endswith(own) else 0

        _, best = max(declaring, key=lambda found: fit(*found), default=(None, ""))
        nested = best.partition("$")[2]
        return f"{top}${nested}" if nested else top if best else runner

    def with_method(self, failure: Failure) -> str:
        """Gradle reports display names. `CTest::adds up` becomes `CTest::adds[adds up]` where the method is known."""
        owner, _, shown = failure.test.partition("::")
        frames = failure.chain[0].frames if failure.chain else ()
        if not shown or any(frame.method == method_of(shown) for frame in frames):
            return failure.test
        if method := self._outline_of(owner).shown_methods.get(shown):
            return f"{owner}::{method}[{shown}]"
        own = [frame for frame in frames if frame.owner == owner]
        if not own or _METHOD_AND_ROW.fullmatch(shown) or not own[-1].method.isidentifier():
            return failure.test
        row = shown if shown.startswith("[") else f"[{shown}]"
        return failure.test if _LIFECYCLE.search(failure.stack_trace) else f"{owner}::{own[-1].method}{row}"

    def _names_one_test(self, test: str, label: str) -> bool:
        """False for rows, scenarios and dynamic tests, and for a nested test that several subclasses inherit."""
        owner, _, shown = test.partition("::")
        outline = self._outline_of(owner)
        top = re.escape(owner.rpartition(".")[2].partition("$")[0])
        if not is_class_name(owner) or re.search(rf"\babstract\s++class\s++{top}\b", outline.text):
            return False
        if not shown or label.endswith("()") or outline.shown_methods.get(shown):
            return True
        written = _METHOD_AND_ROW.fullmatch(shown)
        is_declared = not outline.text or bool(self._superclasses(owner)) or (written and written[1] in outline.text)
        return bool(written and is_declared)

    def _methods_with_rows(self, owner: str) -> int:
        """At most how many of the class's methods are parameterized. 0 also means unknown."""
        return sum(len(_HAS_ROWS.findall(self._outline_of(name).text)) for name in self._with_superclasses(owner))

    @cached_property
    def gradle_retries(self) -> bool:
        root = self.layout.sources.root
        scripts = (f"{module}/{name}".lstrip("/") for module in self.layout.modules for name in _GRADLE_SCRIPTS)
        return any(_RETRY_SETTING.search(text_of(root, script)) for script in scripts)

    def _with_superclasses(self, owner: str) -> list[str]:
        return [owner, *self._superclasses(owner)]

    def _superclasses(self, owner: str) -> list[str]:
        """The simple names of what the outermost class extends and implements, as far as the sources go."""
        found: list[str] = []
        pending = [owner]
        while pending and len(found) < _MOST_SUPERCLASSES:
            name = pending.pop()
            simple = re.escape(name.rpartition(".")[2].partition("$")[0])
            header = re.search(rf"\b(?:class|interface)\s++{simple}\b([^{{]*+)", self._outline_of(name).text)
            parents = re.findall(r"\b[A-Z][\w$]*+", re.sub(r"<[^<>]*+>", "", header[1])) if header else []
            pending += [parent for parent in parents if parent not in found]
            found += parents
        return list(dict.fromkeys(found))

    def _read(self, owner: str) -> _Outline:
        path = self.resolver.find_loosely(owner)
        text = text_of(self.resolver.root, path) if path else ""
        shown_classes: dict[str, str] = {}
        shown_methods: dict[str, str] = {}
        for literal, kind, name in _DISPLAY_NAME.findall(text):
            shown = re.sub(r"\\(.)", r"\1", literal)
            if kind == "class":
                shown_classes[name] = shown
            else:
                # A name that two methods have stands for neither.
                shown_methods[shown] = "" if shown in shown_methods else name
        return _Outline(text, _methods_by_class(text), shown_classes, shown_methods)


def _methods_by_class(source: str) -> dict[str, set[str]]:
    """Only `void` methods. Counting braces spares a green build the Java parser."""
    methods = defaultdict(set)
    open_braces: list[str] = []
    declared = ""
    for keyword, name, brace in _TOKEN.findall(source):
        if keyword == "class":
            declared = name
        elif keyword:
            methods["$".join(filter(None, open_braces))].add(name)
        elif brace == "{":
            open_braces.append(declared)
            declared = ""
        elif brace and open_braces:
            open_braces.pop()
    return methods
