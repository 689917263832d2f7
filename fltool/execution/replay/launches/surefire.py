"""The launch of a plain Maven build, from Surefire's or Failsafe's reports and the poms."""

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse

from fltool.errors import replay as messages
from fltool.execution.process import callers_environment
from fltool.execution.replay.launch import Launch, java_in, paths_in, split_module_path
from fltool.execution.replay.launches.asking import CLASS_PATHS, BuildTool, extra_properties
from fltool.execution.replay.launches.poms import (
    FAILSAFE,
    SUREFIRE,
    deciding_profiles,
    fork_settings,
    has_executions_of_its_own,
    lineage,
    with_jdk_profiles_decided,
)
from fltool.execution.replay.modules import module_name
from fltool.execution.replay.selection import profile_options

# The JVM reads these as it starts. They may have come from an option or from the environment.
_READ_AT_START = re.compile(
    r"user\.(?:language|country|variant|script)(?:\.\w+)?|user\.(?:timezone|home)|file\.encoding|line\.separator|"
    r"java\.(?:io\.tmpdir|library\.path|locale\.providers|security\.manager)"
)
_DEFINITION = re.compile(r"(?<!\S)-D ?([^\s=]+)")
_JVMS_OWN = re.compile(r"java\.(?:vm|vendor|runtime|version|specification|class|home)|sun\.(?:boot|java)|os\.")


def reported_properties(report: Path) -> dict[str, str]:
    """Empty if the report has none, as Gradle's have not."""
    try:
        with report.open("rb") as file:
            for _, element in iterparse(file):
                if element.tag in ("properties", "testcase"):
                    return {each.get("name", ""): each.get("value", "") for each in element.iter("property")}
    except OSError, ParseError, ValueError, LookupError:
        pass
    return {}


def surefire_launch(report: Path, properties: Mapping[str, str], module: str, tool: BuildTool) -> Launch:
    """`properties` are those of the JVM's first report, which the tests had the least chance to change."""
    plugin = FAILSAFE if "failsafe" in report.parent.name else SUREFIRE
    if "surefire.test.class.path" not in properties:
        return _launch_by_asking(report, properties, module, plugin, tool)
    reported_java = properties["java.home"]
    properties = _on_this_machine(properties, tool.root, module) | extra_properties()
    folder = Path(properties.get("user.dir") or tool.root / module)
    base = Path(properties.get("basedir", folder))
    class_path = paths_in(properties["surefire.test.class.path"], folder)
    module_path = paths_in(properties.get("jdk.module.path", ""), folder)
    poms, may_lack_options = _poms(base, plugin, properties, tool)
    settings = fork_settings(poms, plugin, _given(base, properties), (*class_path, *module_path))
    at_start = [
        f"-D{name}={value}"
        for name, value in properties.items()
        if value and _READ_AT_START.fullmatch(name) and name not in settings.late_properties
    ]
    options, _ = split_module_path([*at_start, *settings.options], folder)
    if module_path:
        options += _module_options(module_path, base / "target/test-classes")
        class_path = tuple(entry for entry in class_path if entry not in (*module_path, base / "target/test-classes"))
    return Launch(
        java_in(properties["java.home"]),
        options,
        class_path,
        module_path,
        folder,
        {**callers_environment(), **settings.environment},
        module,
        {name: value for name, value in properties.items() if not _JVMS_OWN.match(name)} | {**settings.junit_settings},
        may_lack_options=may_lack_options or properties["java.home"] != reported_java,
    )


def with_what_surefire_hides(seen: Launch) -> Launch:
    """It enables assertions and configures JUnit by calls, so the recorder sees no option for either."""
    properties = seen.properties
    if "surefire.test.class.path" not in properties:
        return seen
    poms = lineage(Path(properties.get("basedir", seen.folder), "pom.xml"), Path(properties.get("localRepository", "")))
    settings = fork_settings(poms or (), SUREFIRE, properties, ())
    assertions = ("-ea",) if settings.enables_assertions else ()
    return replace(seen, options=(*seen.options, *assertions), properties={**properties, **settings.junit_settings})


def _on_this_machine(properties: Mapping[str, str], root: Path, module: str) -> dict[str, str]:
    """The build may have run in a container, or the project been copied since."""
    base = properties.get("basedir", "")
    places = {base.removesuffix(f"{os.sep}{Path(module)}"): str(root)}
    if not Path(repository := properties.get("localRepository", "")).is_dir():
        places[repository] = str(Path.home() / ".m2" / "repository")
    if not Path(properties["java.home"]).is_dir():
        places[properties["java.home"]] = _todays_java_home()
    old = "|".join(re.escape(place) for place in sorted(places, key=len, reverse=True) if place)
    at_an_old_place = re.compile(rf"(?<![\w./-])(?:{old or '(?!)'})(?![\w.-])")
    return {name: at_an_old_place.sub(lambda found: places[found[0]], value) for name, value in properties.items()}


def _todays_java_home() -> str:
    return os.environ.get("JAVA_HOME") or str(Path(shutil.which("java") or "java").resolve().parent.parent)


def _launch_by_asking(report: Path, of_maven: Mapping[str, str], module: str, plugin: str, tool: BuildTool) -> Launch:
    """For a report with no properties, or those of Maven's own JVM, as early releases of Surefire write them."""
    base = tool.root / module
    words = of_maven.get("sun.java.command", "").split()
    defined = {name: of_maven[name] for name in _DEFINITION.findall(" ".join(words)) if name in of_maven}
    defined |= extra_properties()
    pom = tool.effective_pom(base, [CLASS_PATHS, *profile_options(words), *_definitions(defined)])
    class_path = paths_in(pom.findtext("properties/fltool.class.path", ""), base)
    if not class_path:
        raise messages.NO_CLASS_PATH.error(report.name)
    settings = fork_settings([pom], plugin, _given(base, defined), class_path)
    options, _ = split_module_path(settings.options, base)
    environment = {**callers_environment(), **settings.environment}
    properties = {"basedir": str(base), **settings.late_properties, **defined, **settings.junit_settings}
    java = java_in(of_maven.get("java.home") or _todays_java_home())
    folder = base / settings.folder
    return Launch(java, options, class_path, (), folder, environment, module, properties, may_lack_options=not words)


def _given(base: Path, properties: Mapping[str, str]) -> dict[str, str]:
    """What a pom can refer to without defining it."""
    return {
        **{f"env.{name}": value for name, value in callers_environment().items()},
        **dict.fromkeys(("basedir", "project.basedir"), str(base)),
        "project.build.directory": str(base / "target"),
        "project.build.outputDirectory": str(base / "target/classes"),
        "project.build.testOutputDirectory": str(base / "target/test-classes"),
        "settings.localRepository": properties.get("localRepository", ""),
        **properties,
    }


def _poms(base: Path, plugin: str, properties: Mapping[str, str], tool: BuildTool) -> tuple[list[Element], bool]:
    """The poms to read, and whether the build may have had options that they do not show.

    Only Maven knows which profiles are active, and asking it takes a second. So it is asked only if that matters.
    """
    poms = lineage(base / "pom.xml", Path(properties.get("localRepository", "")))
    if poms and not tool.names_profiles:
        poms = with_jdk_profiles_decided(poms, properties.get("java.version", ""))
    profiles = deciding_profiles(poms or (), plugin)
    on_request = [profile for profile in profiles if profile.find("activation/*") is None]
    is_in_doubt = (bool(on_request) and not tool.names_profiles) or has_executions_of_its_own(poms or (), plugin)
    if poms is not None and (not profiles or (on_request == profiles and not tool.names_profiles)):
        return poms, is_in_doubt
    switches = (name.text or "" for pom in poms or () for name in pom.findall(".//activation/property/name"))
    defined = {name: properties[name] for switch in switches if (name := switch.strip("! ")) in properties}
    return [tool.effective_pom(base, _definitions(defined))], is_in_doubt


def _definitions(properties: Mapping[str, str]) -> list[str]:
    return [f"-D{name}={value}" for name, value in properties.items()]


def _module_options(module_path: Sequence[Path], test_classes: Path) -> tuple[str, ...]:
    """What Surefire adds for a module, which the JVM does not show among its properties."""
    packages = {".".join(file.parent.relative_to(test_classes).parts) for file in test_classes.rglob("*.class")}
    options = ["--add-modules=ALL-MODULE-PATH"]
    name = module_name(test_classes)
    if not name:
        name = next(filter(None, map(module_name, module_path)), "")
        options += [f"--patch-module={name}={test_classes}", f"--add-reads={name}=ALL-UNNAMED"]
    return (*options, *(f"--add-opens={name}/{package}=ALL-UNNAMED" for package in sorted(packages - {""})))
