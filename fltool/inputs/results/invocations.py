"""Gives each test a name that no other has, the same from a report as from a recording."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from fltool.project.layout import Layout, Resolver


def in_module(test: str, module: str) -> str:
    """For a name that several modules have."""
    return f"{test}[in {module or '.'}]"


def repeated(test: str, count: int) -> str:
    """For the `count`th of several tests in one module that share a name, such as two scenarios."""
    return test if count == 1 else f"{test}[#{count}]"


def in_several_modules(tests: Iterable[tuple[str, str]]) -> set[str]:
    """`tests` are pairs of a name and a module."""
    modules = Counter(test for test, _ in set(tests))
    return {test for test, count in modules.items() if count > 1}


def module_of_report(report: Path, owner: str, layout: Layout, resolver: Resolver) -> str:
    """The module whose build output holds the report. For a report that was moved, that of the test's source."""
    module = layout.module_at(report.parent)
    if module and layout.is_built(module):
        return module
    source = resolver.find_class(owner, near=report)
    return layout.module_of(source) if source else ""
