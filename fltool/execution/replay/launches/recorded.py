"""The launch that the recorder saw, and wrote beside its recording."""

import shlex
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from fltool.execution.replay.launch import Launch, java_in, paths_in, split_module_path

_OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")


def read_launch(path: Path, module: str) -> Launch:
    """The file is a row of triples `kind NUL name NUL value NUL`."""
    words = path.read_bytes().decode(errors="replace").split("\0")
    by_kind = defaultdict(list)
    for kind, name, value in zip(words[0::3], words[1::3], words[2::3], strict=False):
        by_kind[kind].append((name, value))
    properties, environment = dict(by_kind["property"]), dict(by_kind["env"])
    folder = Path(dict(by_kind["folder"]).get("", ""))
    # The JVM will read these variables again, and an agent must not be attached twice.
    from_variables = {word for name in _OPTION_VARIABLES for word in shlex.split(environment.get(name, ""))}
    given = (option for _, option in by_kind["option"] if option not in from_variables)
    options, module_path = split_module_path(given, folder)
    loaded = [_path_of(url) for _, url in by_kind["loader"] if url.startswith("file:")]
    class_path = paths_in(properties.get("java.class.path", ""), folder)
    if loaded and "surefire.test.class.path" in properties:
        # With forkCount=0, the JVM is Maven's own.
        class_path, loaded = paths_in(properties["surefire.test.class.path"], folder), []
        folder = Path(properties.get("basedir", folder))
    java = java_in(dict(by_kind["java"]).get("home", ""))
    return Launch(java, options, (*class_path, *loaded), module_path, folder, environment, module, properties, True)


def _path_of(url: str) -> Path:
    from urllib.request import url2pathname

    return Path(url2pathname(urlsplit(url).path))
