"""Which test classes Surefire is sure to run, as far as the poms tell. Any profile may be active."""

import re
from collections.abc import Iterator
from pathlib import Path

from fltool.project.build_files import plugin_settings, poms_above

_DEFAULT_INCLUDES = ("**/Test*", "**/*Test", "**/*Tests", "**/*TestCase")
_CANNOT_TELL = re.compile(r"<(?:includesFile|excludesFile|groups|suiteXmlFile|skip\w*|test|\w+JUnit5Engines?)>")
_SELECTS_BY_PROPERTY = re.compile(r"<(?:skipTests|maven\.test\.skip)>\s*+true|<(?:groups|test|surefire\.\w+cludes\w*)>")
_HOLDS_TESTS = re.compile(r"@(?:[\w.]*\.)?(?:Test|ParameterizedTest|RepeatedTest)\b|\bextends TestCase\b")
_NOT_ALWAYS_RUN = re.compile(
    r"\babstract\s++class\b|\binterface\s|@(?:[\w.]*\.)?(?:Tag|Category|Ignore|Disabled)|\b(?:enabled|groups)\s*+="
)
# Any other annotation, or a superclass, may bring a tag with it.
_MAY_HAVE_A_TAG = re.compile(r"\bextends\s|@(?![\w.]*?(?:Test|DisplayName|Override|Source|(?:Before|After)\w*)\b)")
_NOT_CODE = re.compile(r'"(?:\\.|[^"\\\n])*+"|//[^\n]*+|/\*.*?(?:\*/|\Z)', re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


class SurefireSelection:
    def __init__(self, root: Path, module: str) -> None:
        poms = list(poms_above(root, module).values())
        settings = "".join(found for pom in poms for found in plugin_settings(pom, "maven-surefire-plugin"))
        self._includes = [list(_patterns(block)) for block in _elements("includes", settings)]
        self._excludes = [pattern for block in _elements("excludes", settings) for pattern in _patterns(block)]
        self._excludes_tags = any("<excludedGroups>" in pom for pom in poms)
        written = [*self._excludes, *(pattern for block in self._includes for pattern in block)]
        self._is_known = not (
            _CANNOT_TELL.search(settings)
            or any(map(_SELECTS_BY_PROPERTY.search, poms))
            or any(mark in pattern for pattern in written for mark in ("${", "%regex", "!", "#"))
        )
        if not self._includes or any("<profile>" in pom for pom in poms):
            self._includes.append(list(_DEFAULT_INCLUDES))

    def includes(self, name: str) -> bool:
        """`name` is a class, such as `a.CartTest`."""
        path = name.replace(".", "/")
        is_included = all(any(_matches(pattern, path) for pattern in block) for block in self._includes)
        return self._is_known and is_included and not any(_matches(pattern, path) for pattern in self._excludes)

    def has_tests_to_run(self, source: str) -> bool:
        code = _NOT_CODE.sub("", source)
        is_left_out = _NOT_ALWAYS_RUN.search(code) or (self._excludes_tags and _MAY_HAVE_A_TAG.search(code))
        return bool(_HOLDS_TESTS.search(code)) and not is_left_out


def _elements(name: str, xml: str) -> list[str]:
    return re.findall(rf"<{name}(?:\s[^<>/]*+)?>(.*?)</{name}>", xml, re.DOTALL)


def _patterns(block: str) -> Iterator[str]:
    return filter(None, map(str.strip, re.split(r"<[^<>]*+>|,", block)))


def _matches(pattern: str, path: str) -> bool:
    """Surefire takes Ant patterns and class names, with or without a file ending, and in any package."""
    plain = re.sub(r"\.(?:java|class|\*)$", "", pattern).replace(".", "/")
    pieces = re.split(r"(\*\*/|\*\*|\*|\?)", f"**/{plain.removeprefix('**/')}")
    return bool(re.fullmatch("".join(_WILDCARDS.get(piece) or re.escape(piece) for piece in pieces), path))
