"""Finds the commonest reason why JaCoCo is set up and writes nothing: a literal `argLine` replaces its agent."""

import re

from fltool.errors import reading as messages
from fltool.inputs.notes import Notes, some_of
from fltool.project.build_files import plugin_settings, poms_above
from fltool.project.layout import Layout

_DATA_FILES = ("*.exec", "*/*.exec")
_ARG_LINE = re.compile(r"<argLine>(.*?)</argLine>", re.DOTALL)
_PROPERTY_NAME = re.compile(r"<propertyName>\s*+([^<\s]++)")


def note_dropped_jacoco(layout: Layout, notes: Notes) -> None:
    """Names each pom with such an `argLine`, unless the modules below it have JaCoCo's data all the same."""
    root = layout.sources.root
    culprits: dict[str, str] = {}
    for module in set(map(layout.module_of, layout.sources.test)):
        poms = poms_above(root, module)
        jacoco = "".join(found for pom in poms.values() for found in plugin_settings(pom, "jacoco-maven-plugin"))
        if "prepare-agent" not in jacoco or any(any((root / module / "target").glob(data)) for data in _DATA_FILES):
            continue
        properties = _PROPERTY_NAME.findall(jacoco) or ["argLine"]
        # The nearest pom that sets it overrides those above.
        for path, pom in poms.items():
            if lines := _ARG_LINE.findall("".join(plugin_settings(pom, "maven-surefire-plugin"))):
                keeps_agent = [f"{{{name}}}" for name in properties] + ["jacoco"]
                if not any(sign in line for line in lines for sign in keeps_agent):
                    culprits[path] = properties[0]
                break
    if culprits:
        notes.say(messages.ARG_LINE_DROPS_JACOCO, some_of(culprits), property=min(culprits.values()))
