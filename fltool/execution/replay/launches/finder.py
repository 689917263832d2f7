"""Finds the JVM in which each test ran, and its launch, from the best source there is."""

import glob
import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from pathlib import Path

from fltool.domain.evidence import Invocation
from fltool.errors import replay as messages
from fltool.execution.replay.launch import Launch
from fltool.execution.replay.launches import recorded
from fltool.execution.replay.launches.asking import BuildTool
from fltool.execution.replay.launches.gradle import gradle_launch
from fltool.execution.replay.launches.implied_jars import with_implied_jars
from fltool.execution.replay.launches.surefire import reported_properties, surefire_launch, with_what_surefire_hides
from fltool.execution.replay.places import entry_class, source_of, with_their_reports
from fltool.execution.tools import Tool, tools_in
from fltool.project.layout import text_of

_SETS_A_PROPERTY = re.compile(r'setProperty\(\s*"([^"]+)"')


class LaunchFinder:
    def __init__(
        self, root: Path, invocations: Sequence[Invocation], private_folder: Path | None, tool: BuildTool
    ) -> None:
        self._root = root
        self._private_folder = private_folder
        self._tool = tool
        self._launches: dict[Hashable, Launch] = {}
        self._properties = cache(reported_properties)
        self._jvm_of = cache(self._jvm_that_wrote)
        self._by_folder: dict[tuple[Path, str], list[Invocation]] = defaultdict(list)
        for invocation in invocations:
            self._by_folder[invocation.source.parent, invocation.module].append(invocation)

    def launch_of(self, invocation: Invocation) -> Launch:
        jvm = self._jvm_of(invocation.source), invocation.module
        if jvm not in self._launches:
            launch = self._find(invocation)
            compiled = [
                entry for entry in (*launch.class_path, *launch.module_path) if entry.is_relative_to(self._root)
            ]
            any_compiled = next(
                (entry for entry in compiled if entry.exists()), compiled[0] if compiled else self._root
            )
            for path in (launch.java, launch.folder, any_compiled):
                if not path.exists():
                    raise messages.BUILD_IS_GONE.error("--rerun", path="/".join(path.parts[-2:]))
            self._launches[jvm] = launch
        return self._launches[jvm]

    def before(self, invocation: Invocation) -> list[Invocation]:
        """Gradle's reports do not tell forks apart, so all tests of one task count as having shared a JVM."""
        neighbours = self._by_folder[invocation.source.parent, invocation.module]
        jvm = self._jvm_of(invocation.source)
        return [each for each in neighbours[: neighbours.index(invocation)] if self._jvm_of(each.source) == jvm]

    def _jvm_that_wrote(self, source: Path) -> Hashable:
        """The command of a Surefire fork names temporary files of its own."""
        if source.suffix != ".xml":
            return source
        return source.parent, reported_properties(source).get("sun.java.command")

    def _find(self, invocation: Invocation) -> Launch:
        [reported] = with_their_reports([invocation], self._root)
        report, module = reported.source, reported.module
        if self._private_folder:
            # With forkCount=0, one JVM has a launch for each module.
            files = sorted(self._private_folder.glob(f"{glob.escape(invocation.source.stem)}.*launch"))
            if seen := [recorded.read_launch(file, module) for file in files]:
                own = (launch for launch in seen if launch.folder == self._root / module)
                return with_implied_jars(with_what_surefire_hides(next(own, seen[0])))
        if report.suffix != ".xml":
            raise messages.NO_LAUNCH.error(invocation.test)
        tools = tools_in(self._root)
        is_mavens = Tool.MAVEN in tools and report.parent.name in ("surefire-reports", "failsafe-reports")
        if is_mavens or "surefire.test.class.path" in self._properties(report):
            properties = self._properties_at_start(invocation, report)
            return with_implied_jars(surefire_launch(report, properties, module, self._tool))
        if Tool.GRADLE in tools:
            return gradle_launch(report.parent, module, self._tool)
        raise messages.NO_LAUNCH.error(invocation.test)

    def _properties_at_start(self, invocation: Invocation, report: Path) -> dict[str, str]:
        """A report lists the properties as its tests left them. The JVM's first one is nearest to the start."""
        first = invocation
        if report == invocation.source:
            neighbours = self._by_folder[report.parent, invocation.module]
            first = next(each for each in neighbours if self._jvm_of(each.source) == self._jvm_of(report))
            report = first.source
        code = source_of(entry_class(first, self._root), self._root / first.module)
        pom = text_of(self._root / invocation.module, "pom.xml")
        left_by_tests = {name for name in _SETS_A_PROPERTY.findall(code) if name not in pom}
        return {name: value for name, value in self._properties(report).items() if name not in left_by_tests}
