"""Takes out of the production code what no path gives away: committed generated code, and tests that lie among it."""

import re
from dataclasses import replace

from fltool.domain.evidence import Results, Sources
from fltool.project.layout import Layout, Resolver, as_tests

_HEAD_BYTES = 8192
_END_OF_HEADER = re.compile(rb"[\r\n](?:package|import|public|final|class)\s")
_GENERATOR = re.compile(rb"generated (?:from \S++ )?by:? ?(?:antlr|jflex|javacc|jjtree|the protocol buffer)")
_WARNING = re.compile(rb"do not (?:edit|modify)|will be (?:lost|overwritten)")
# Without arguments, it is the annotation that people put on their own code to hide it from JaCoCo.
_ANNOTATION = re.compile(rb"[\r\n]@(?:[\w.]*\.)?generated\(")
_NAMES_A_TEST = re.compile(r"Test|(?:IT|ITCase|Spec|Should)$")
_SOURCE_SET = re.compile(r"(?:.*/)?src/(?!main/)[^/]+/java/")


def narrowed(layout: Layout, results: Results | None) -> Layout:
    sources = layout.sources
    tests = _tests_among_production_code(sources, results) if results else set()
    generated = {path for path in sources.main if _says_generated(f"{sources.root}/{path}")}
    written = replace(sources, main=tuple(path for path in sources.main if path not in generated))
    narrower = as_tests(written, tests | _beside_tests(tests, layout))
    return replace(layout, sources=narrower, generated=tuple(sorted(generated)))


def _tests_among_production_code(sources: Sources, results: Results) -> set[str]:
    names = (*results.passed, *(failure.test for failure in (*results.failures, *results.flaky)))
    resolver = Resolver(sources)
    known = set(sources.test)
    found = set()
    for owner in {name.partition("::")[0] for name in names}:
        package, _, simple = owner.rpartition(".")
        paths = resolver.candidates(package, f"{simple}.java")
        if _NAMES_A_TEST.search(simple) and known.isdisjoint(paths):
            found.update(paths)
    return found


def _beside_tests(tests: set[str], layout: Layout) -> set[str]:
    """A source set such as `src/smoke/java` that holds tests holds their helpers, if the module has other code."""
    helpers = set()
    for source_set in {found[0] for path in tests if (found := _SOURCE_SET.match(path))}:
        above = source_set.rpartition("src/")[0]
        inside = {path for path in layout.sources.main if path.startswith(source_set)}
        if any(path.startswith(above) and path not in inside for path in layout.sources.main):
            helpers |= inside
    return helpers


def _says_generated(path: str) -> bool:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123  (for every source file, and twice as fast)
            head = b"\n" + file.read(_HEAD_BYTES).lower()
    except OSError:
        return False
    if b"generat" not in head:
        return False
    header = _END_OF_HEADER.split(head, maxsplit=1)[0]
    return bool(
        _ANNOTATION.search(head) or _GENERATOR.search(header) or (b"generat" in header and _WARNING.search(header))
    )
