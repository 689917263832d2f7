"""The settings of a Surefire fork that its reports leave out, read from the poms."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, parse

SUREFIRE, FAILSAFE = "maven-surefire-plugin", "maven-failsafe-plugin"

_UNREPORTED = ("argLine", "environmentVariables", "enableAssertions")
_SETTINGS = (*_UNREPORTED, "systemPropertyVariables", "workingDirectory", "properties")
_SETTING_OF_JUNIT = re.compile(r"^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(.*?)\s*$", re.MULTILINE)
_VERSION_RANGE = re.compile(r"([\[(])([0-9.]*),([0-9.]*)([\])])")
_REFERENCE = re.compile(r"[$@]\{([^{}]+)\}")
_DEEPEST = 20


@dataclass(frozen=True)
class ForkSettings:
    """`late_properties` are those that Surefire sets once the JVM has started.

    `junit_settings` are handed to the JUnit Platform directly, so neither a report nor the recorder shows them.
    """

    options: tuple[str, ...]
    enables_assertions: bool
    environment: Mapping[str, str]
    late_properties: Mapping[str, str]
    junit_settings: Mapping[str, str]
    folder: str


def read_pom(path: Path) -> Element | None:
    try:
        project = parse(path).getroot()
    except OSError, ParseError, ValueError, LookupError:
        return None
    for element in project.iter():
        element.tag = element.tag.rpartition("}")[2]
    return project


def lineage(pom: Path, repository: Path) -> list[Element] | None:
    """A pom after its parents, or None if one of them cannot be read."""
    projects: list[Element] = []
    project = read_pom(pom)
    while project is not None and len(projects) < _DEEPEST:
        projects.insert(0, project)
        if (parent := project.find("parent")) is None:
            return projects
        group, artifact, version = (_text(parent, name) for name in ("groupId", "artifactId", "version"))
        pom = pom.parent / parent.findtext("relativePath", "..").strip()
        pom = pom / "pom.xml" if pom.is_dir() else pom
        project = read_pom(pom)
        if (
            project is None
            or _text(project, "artifactId") != artifact
            or _text(project, "parent/artifactId") == artifact
        ):
            pom = repository.joinpath(*group.split("."), artifact, version, f"{artifact}-{version}.pom")
            project = read_pom(pom)
    return None


def with_jdk_profiles_decided(projects: Sequence[Element], java_version: str) -> list[Element]:
    """A profile that only a range of JDKs activates is taken out of its pom, and if active follows it in the list."""
    version = _version(java_version)
    layers = []
    for project in projects:
        layers.append(project)
        for profiles in project.findall("profiles"):
            for profile in list(profiles):
                conditions = profile.findall("activation/*")
                found = _VERSION_RANGE.fullmatch(_text(profile, "activation/jdk").replace(" ", ""))
                if found and len(conditions) == 1:
                    profiles.remove(profile)
                    layers += [profile] if _is_in_range(version, *found.groups()) else []
    return layers


def _is_in_range(version: tuple[int, ...], opening: str, lowest: str, highest: str, closing: str) -> bool:
    is_above = not lowest or version > _version(lowest) or (opening == "[" and version == _version(lowest))
    is_below = not highest or version < _version(highest) or (closing == "]" and version == _version(highest))
    return is_above and is_below


def _version(text: str) -> tuple[int, ...]:
    """Maven compares three numbers."""
    return (*map(int, re.findall(r"[0-9]+", text)), 0, 0, 0)[:3]


def deciding_profiles(projects: Sequence[Element], plugin: str) -> list[Element]:
    """The profiles that would change the fork's options or environment."""
    profiles = [profile for project in projects for profile in project.findall("profiles/profile")]
    properties = _properties(projects)
    settings = _settings(projects, plugin)
    texts = ["${argLine}", *("".join(settings[name].itertext()) for name in _UNREPORTED if name in settings)]
    used: set[str] = set()
    while texts:
        names = set(_REFERENCE.findall(texts.pop())) - used
        texts += (properties.get(name, "") for name in names)
        used |= names
    return [
        profile
        for profile in profiles
        if _settings([profile], plugin).keys() & _UNREPORTED or _properties([profile]).keys() & used
    ]


def has_executions_of_its_own(projects: Sequence[Element], plugin: str) -> bool:
    """Whether the plugin runs with different options at different times. A report does not say which it had."""
    executions = (each for declared in _declarations(projects, plugin) for each in declared.iter("execution"))
    names = {
        _text(execution, "id")
        for execution in executions
        if any(setting.tag in _UNREPORTED for setting in execution.findall("configuration/*"))
    }
    return bool(names - {"default-test"}) if plugin == SUREFIRE else len(names) > 1


def fork_settings(
    projects: Sequence[Element], plugin: str, given: Mapping[str, str], class_path: Sequence[Path]
) -> ForkSettings:
    """`given` are the properties of the build, which win over those of the poms. Profiles are not looked at."""
    properties = {**_properties(projects), **given}
    settings = _settings(projects, plugin)

    def filled(text: str, depth: int = 0) -> str:
        """A property that no pom has was set by a plugin, most often to attach JaCoCo, which is not wanted."""

        def value(reference: re.Match[str]) -> str:
            known = properties.get(reference[1]) or _jar_named(reference[1], class_path)
            return filled(known, depth + 1) if depth < _DEEPEST else ""

        return _REFERENCE.sub(value, text)

    def setting(name: str) -> str:
        """One that the pom leaves out is taken from the property of the same name."""
        written = (settings[name].text or "").strip() if name in settings else ""
        return filled(written or f"${{{name}}}")

    def variables(name: str) -> dict[str, str]:
        return {each.tag: filled((each.text or "").strip()) for each in settings.get(name, ())}

    words = shlex.shlex(setting("argLine"), posix=True)
    words.whitespace_split, words.escape, words.commenters = True, "", ""
    options = [word for word in words if not re.fullmatch(r"-javaagent:(=.*)?", word)]
    assertions = [] if setting("enableAssertions") == "false" else ["-ea"]
    return ForkSettings(
        (*options, *assertions),
        bool(assertions),
        variables("environmentVariables"),
        variables("systemPropertyVariables"),
        dict(_SETTING_OF_JUNIT.findall(variables("properties").get("configurationParameters", ""))),
        setting("workingDirectory"),
    )


def _settings(projects: Sequence[Element], plugin: str) -> dict[str, Element]:
    """As Maven merges them: a later value wins, and lists of variables add up."""
    settings: dict[str, Element] = {}
    for configuration in _configurations(projects, plugin):
        for setting in configuration:
            if setting.tag in _SETTINGS:
                merged = Element(setting.tag)
                merged.text = setting.text
                merged.extend([*settings.get(setting.tag, ()), *setting])
                settings[setting.tag] = merged
    return settings


def _declarations(projects: Sequence[Element], plugin: str) -> list[Element]:
    places = ("build/pluginManagement/plugins/plugin", "build/plugins/plugin")
    declared = (each for place in places for project in projects for each in project.findall(place))
    return [each for each in declared if _text(each, "artifactId") == plugin]


def _configurations(projects: Sequence[Element], plugin: str) -> Iterator[Element]:
    plugins = _declarations(projects, plugin)
    for each in plugins:
        yield from each.findall("configuration")
    for execution in (execution for each in plugins for execution in each.findall("executions/execution")):
        if plugin != SUREFIRE or _text(execution, "id") == "default-test":
            yield from execution.findall("configuration")


def _properties(projects: Sequence[Element]) -> dict[str, str]:
    return {each.tag: (each.text or "").strip() for project in projects for each in project.findall("properties/*")}


def _jar_named(name: str, class_path: Sequence[Path]) -> str:
    """`dependency:properties` sets `group:artifact:jar`, with which Mockito is attached as an agent."""
    _, _, artifact = name.removesuffix(":jar").partition(":")
    return next((f'"{jar}"' for jar in class_path if artifact and jar.parent.parent.name == artifact), "")


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()
