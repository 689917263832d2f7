"""A look at Maven's and Gradle's build files as text. Profiles, properties and plugins are not worked out."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from fltool.project.java.text import decode_source, read_source

_XML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_OWN_FOLDER = re.compile(r"^\$\{?(?:project\.)?(?:basedir|projectDir)\}?/")
_MAVEN_TEST_FOLDER = re.compile(r"<testSourceDirectory>([^<]++)<")
_MAVEN_EXECUTION = re.compile(r"<execution>.*?(?:</execution>|\Z)", re.DOTALL)
_MAVEN_SOURCE = re.compile(r"<source>([^<]++)<")
_GRADLE_TOKEN = re.compile(r"//[^\n]*+|/\*.*?(?:\*/|\Z)|\"[^\"\n]*+\"|'[^'\n]*+'|[{}\n;]|\w++", re.DOTALL)
_GRADLE_TEST_SET = re.compile(r"test(?:[A-Z]\w*|ing)?|\w+Tests?")
_GRADLE_SOURCE_FOLDERS = ("srcDir", "srcDirs", "setSrcDirs")


def text_of(root: Path, path: str) -> str:
    """For a look at names and annotations. A file that cannot be read is empty."""
    try:
        return decode_source(read_source(root.resolve(), path))
    except OSError:
        return ""


def poms_above(root: Path, module: str) -> dict[str, str]:
    """The text of the module's pom and of those in the folders above it, by path and without comments."""
    parts = module.split("/") if module else []
    paths = ("/".join([*parts[:depth], "pom.xml"]) for depth in range(len(parts), -1, -1))
    return {path: _XML_COMMENT.sub("", text) for path in paths if (text := text_of(root, path))}


def plugin_settings(pom: str, artifact: str) -> list[str]:
    """Each `<plugin>` element of that artifact."""
    plugins = (after.partition("</plugin>")[0] for after in pom.split("<plugin>")[1:])
    return [plugin for plugin in plugins if f"<artifactId>{artifact}<" in plugin]


def declared_test_folders(root: Path, module: str) -> set[str]:
    """The folders that the module's build names as test sources, relative to the root."""
    folders = [folder for pom in poms_above(root, module).values() for folder in _maven_test_folders(pom)]
    for script in ("build.gradle", "build.gradle.kts"):
        folders += _gradle_test_folders(text_of(root, posixpath.join(module, script)))
    return {posixpath.normpath(posixpath.join(module, _OWN_FOLDER.sub("", folder.strip()))) for folder in folders}


def _maven_test_folders(pom: str) -> Iterator[str]:
    yield from _MAVEN_TEST_FOLDER.findall(pom)
    if "add-test-source" in pom:
        for execution in _MAVEN_EXECUTION.findall(pom):
            if "add-test-source" in execution:
                yield from _MAVEN_SOURCE.findall(execution)


def _gradle_test_folders(script: str) -> Iterator[str]:
    """The strings after `srcDir`, where the statement or a block around it names a source set for tests."""
    blocks: list[list[str]] = [[]]
    for token in _GRADLE_TOKEN.findall(script) if "rcDir" in script else ():
        statement = blocks[-1]
        if token == "{":
            blocks.append([])
        elif token in ("}", "\n", ";"):
            del blocks[max(len(blocks) - (token == "}"), 1) :]
            blocks[-1].clear()
        elif token[0] in "'\"" and any(word in _GRADLE_SOURCE_FOLDERS for word in statement):
            around = [word for block in blocks for word in block]
            if any(map(_GRADLE_TEST_SET.fullmatch, around)) and "resources" not in around:
                yield token[1:-1]
        else:
            statement.append(token.strip("'\""))
