"""Tells Maven or Gradle to run some tests and no others."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from fltool.domain.evidence import Failure
from fltool.inputs.results.naming import method_of
from fltool.project.layout import Layout, Resolver, list_folder

_CLASS_NAME = re.compile(r"[\w$]+(?:\.[\w$]+)*")
_INTEGRATION_TEST = re.compile(r"IT[A-Z].*|.*IT|.*ITCase")
# cmd.exe takes 8,191 characters.
_LONGEST_PATTERN = 3000


class Selector(NamedTuple):
    """One method with all its rows, or the whole class if `method` is empty."""

    owner: str
    method: str = ""

    @classmethod
    def for_name(cls, test: str) -> "Selector":
        owner, _, method = method_of(test).partition("::")
        return cls(owner, method)


def selector_for(failure: Failure, resolver: Resolver) -> Selector | None:
    """A report may have a display name where the method should be. Such a test is found through its class."""
    selector = Selector.for_name(failure.test)
    if not _CLASS_NAME.fullmatch(selector.owner):
        return None
    frames = failure.chain[0].frames if failure.chain else ()
    if any(frame.method == selector.method for frame in frames):
        return selector
    path = resolver.find_class(selector.owner)
    source = (resolver.root / path).read_text(encoding="utf-8", errors="replace") if path else ""
    is_declared = selector.method.isidentifier() and re.search(rf"\b{selector.method}\s*\(", source)
    return selector if is_declared else Selector(selector.owner)


def maven_arguments(selectors: set[Selector], layout: Layout, resolver: Resolver, *, every_module: bool) -> list[str]:
    root = layout.sources.root
    under_failsafe = _classes_reported_in(root / module / "target/failsafe-reports" for module in layout.modules)
    under_surefire = _classes_reported_in(root / module / "target/surefire-reports" for module in layout.modules)

    def is_integration(owner: str) -> bool:
        outermost = owner.partition("$")[0]
        has_the_name = bool(_INTEGRATION_TEST.fullmatch(outermost.rpartition(".")[2]))
        return outermost in under_failsafe or (has_the_name and outermost not in under_surefire)

    integration = {selector for selector in selectors if is_integration(selector.owner)}
    arguments = [
        "--batch-mode",
        "--fail-at-end",
        "post-integration-test" if integration else "test",
        f"-Dtest={_surefire_pattern(selectors - integration)}",
        f"-Dit.test={_surefire_pattern(integration)}",
        *(f"-D{plugin}.failIfNoSpecifiedTests=false" for plugin in ("surefire", "failsafe", "it")),
        "-DfailIfNoTests=false",
        "-Dmaven.test.failure.ignore=true",
        "-Djacoco.skip=true",
        "-Djunit.jupiter.execution.parallel.enabled=false",
        # For a pom that turns parallel tests on where no option can turn them off.
        "-Djunit.jupiter.execution.parallel.config.strategy=fixed",
        "-Djunit.jupiter.execution.parallel.config.fixed.parallelism=1",
        "-Djunit.jupiter.execution.parallel.config.fixed.max-pool-size=1",
    ]
    # Only where it is needed, as Surefire 2 cannot pass any such setting to TestNG 7.
    poms = (root / module / "pom.xml" for module in layout.modules)
    if any(pom.is_file() and b"<parallel>" in pom.read_bytes() for pom in poms):
        arguments += ["-Dparallel=none", "-DthreadCount=1", "-DperCoreThreadCount=false"]
    modules = set() if every_module else _maven_modules(selectors, resolver)
    return [*arguments, "--projects", ",".join(sorted(modules)), "--also-make"] if modules - {"."} else arguments


def gradle_arguments(selectors: set[Selector], layout: Layout, filter_file: Path) -> list[str]:
    """The init script applies the filter, since `--tests` fails in each project that has no match."""
    patterns = [
        pattern
        for owner, method in sorted(selectors)
        for pattern in ([f"{owner}.{method}", f"{owner}.{method}[*"] if method else [owner, f"{owner}$*"])
    ]
    filter_file.write_text("\n".join(patterns), encoding="utf-8")
    owners = {selector.owner.partition("$")[0] for selector in selectors}
    tasks = {
        task.name
        for module in layout.modules
        for task in list_folder(layout.sources.root / module / "build/test-results")
        if owners & _classes_reported_in([Path(task)])
    }
    return ["--continue", "--console=plain", f"-Dfltool.rerun={filter_file}", *sorted(tasks or {"test"})]


def _classes_reported_in(folders: Iterable[Path]) -> set[str]:
    names = (entry.name for folder in folders for entry in list_folder(folder))
    return {found[1] for name in names if (found := re.fullmatch(r"TEST-([\w.]+)(?:[$-].*)?\.xml", name))}


def _surefire_pattern(selectors: set[Selector]) -> str:
    """Too many methods give way to their classes, and too many classes to the first of them."""
    methods = defaultdict(list)
    for owner, method in sorted(selectors):
        methods[owner].append(method)
    # JUnit 4 has a row's label in its method's name.
    exact = ",".join(
        f"{owner}#{'+'.join(f'{name}+{name}[*]' for name in names)}" if all(names) else owner
        for owner, names in methods.items()
    )
    if len(exact) <= _LONGEST_PATTERN:
        return exact or "NoTestHasThisName"
    return f"{','.join(methods)},"[:_LONGEST_PATTERN].rpartition(",")[0]


def _maven_modules(selectors: set[Selector], resolver: Resolver) -> set[str]:
    """Empty if the module of any test is unknown."""
    modules = set()
    for owner in {selector.owner.partition("$")[0] for selector in selectors}:
        package, _, name = owner.rpartition(".")
        paths = resolver.candidates(package, f"{name}.java")
        if not paths:
            return set()
        for path in paths:
            folders = (folder for folder in Path(path).parents if (resolver.root / folder / "pom.xml").is_file())
            modules.add(next(folders, Path()).as_posix())
    return modules
