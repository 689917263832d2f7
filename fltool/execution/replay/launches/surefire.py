"""The launch of a plain Maven build, from Surefire's or Failsafe's reports and the poms."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from fltool.errors import replay as messages
from fltool.execution.process import callers_environment
from fltool.execution.replay.launch import Launch, java_in, paths_in, split_module_path
from fltool.execution.replay.launches.asking import BuildTool
from fltool.execution.replay.launches.poms import deciding_profiles, fork_settings, lineage
from fltool.execution.replay.modules import module_name

# The JVM reads these as it starts. They may have come from an option or from the environment.
_READ_AT_START = re.compile(
    r"user\.(?:language|country|variant|script)(?:\.\w+)?|user\.(?:timezone|home)|file\.encoding|line\.separator|"
    r"java\.(?:io\.tmpdir|library\.path|locale\.providers|security\.manager)"
)
_MAKES_THE_JVMS_OWN = re.compile(
    r"java\.(?:vm|vendor|runtime|version|specification|class|home)|sun\.(?:boot|java)|os\."
)


def reported_properties(report: Path) -> dict[str, str]:
    """Empty if the report has none, as Gradle's have not."""
    try:
        with report.open("rb") as file:
            for _, element in iterparse(file):
                if element.tag in ("properties", "testcase"):
                    return {each.get("name", ""): each.get("value", "") for each in element.iter("property")}
    except (OSError, ParseError, ValueError, LookupError):
        pass
    return {}


def surefire_launch(report: Path, properties: Mapping[str, str], module: str, tool: BuildTool) -> Launch:
    """`properties` are those of the JVM's first report, which the tests had the least chance to change."""
    if "surefire.test.class.path" not in properties:
        raise messages.NO_CLASS_PATH.error(report.name)
    folder = Path(properties.get("user.dir") or tool.root / module)
    base = Path(properties.get("basedir", folder))
    class_path = paths_in(properties["surefire.test.class.path"], folder)
    module_path = paths_in(properties.get("jdk.module.path", ""), folder)
    plugin = "maven-failsafe-plugin" if "failsafe" in report.parent.name else "maven-surefire-plugin"
    repository = Path(properties.get("localRepository", ""))
    environment = callers_environment()
    given = {
        **{f"env.{name}": value for name, value in environment.items()},
        **dict.fromkeys(("basedir", "project.basedir"), str(base)),
        "project.build.directory": str(base / "target"),
        "project.build.outputDirectory": str(base / "target/classes"),
        "project.build.testOutputDirectory": str(base / "target/test-classes"),
        "settings.localRepository": str(repository),
        **properties,
    }
    poms = _poms(base, repository, plugin, properties, tool)
    settings = fork_settings(poms, plugin, given, (*class_path, *module_path))
    at_start = [
        f"-D{name}={value}"
        for name, value in properties.items()
        if value and _READ_AT_START.fullmatch(name) and name not in settings.late_properties
    ]
    options, _ = split_module_path([*settings.options, *at_start], folder)
    if module_path:
        options += _module_options(module_path, base / "target/test-classes")
        class_path = tuple(entry for entry in class_path if entry not in (*module_path, base / "target/test-classes"))
    later = {name: value for name, value in properties.items() if not _MAKES_THE_JVMS_OWN.match(name)}
    java = java_in(properties.get("java.home", ""))
    return Launch(java, options, class_path, module_path, folder, environment | {**settings.environment}, module, later)


def _poms(base: Path, repository: Path, plugin: str, properties: Mapping[str, str], tool: BuildTool) -> list[Element]:
    """Only Maven knows which profiles are active, and asking it takes seconds. So it is asked only if that matters."""
    poms = lineage(base / "pom.xml", repository)
    if poms is not None:
        profiles = deciding_profiles(poms, plugin)
        if not any(profile.find("activation/*") is not None or tool.names_profiles for profile in profiles):
            return poms
    switches = (name.text or "" for pom in poms or () for name in pom.findall(".//activation/property/name"))
    defined = {name: properties[name] for switch in switches if (name := switch.strip("! ")) in properties}
    return [tool.effective_pom(base, defined)]


def _module_options(module_path: Sequence[Path], test_classes: Path) -> tuple[str, ...]:
    """What Surefire adds for a module, which the JVM does not show among its properties."""
    packages = {".".join(file.parent.relative_to(test_classes).parts) for file in test_classes.rglob("*.class")}
    options = ["--add-modules=ALL-MODULE-PATH"]
    name = module_name(test_classes)
    if not name:
        name = next(filter(None, map(module_name, module_path)), "")
        options += [f"--patch-module={name}={test_classes}", f"--add-reads={name}=ALL-UNNAMED"]
    return (*options, *(f"--add-opens={name}/{package}=ALL-UNNAMED" for package in sorted(packages - {""})))
