"""The parts of JUnit that a build tool adds by itself, and does not list."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from fltool.errors import replay as messages
from fltool.execution.replay.launch import Launch

_LAUNCHER = "junit-platform-launcher"
# The second of each pair comes in the version of the first.
_IMPLIED = (
    ("junit-jupiter-api", "junit-jupiter-engine"),
    ("junit-platform-commons", "junit-platform-engine"),
    ("junit-platform-commons", _LAUNCHER),
)
_JUNIT_JAR = re.compile(r"(junit-[a-z-]+)-([0-9].*)\.jar")


def with_implied_jars(launch: Launch, spare_launchers: Sequence[Path] = ()) -> Launch:
    """They are taken from the repository that the listed jars lie in, where the build has put them."""
    entries = (*launch.module_path, *launch.class_path)
    present = {found[1]: (jar, found[2]) for jar in reversed(entries) if (found := _JUNIT_JAR.fullmatch(jar.name))}
    added: list[Path] = []
    for listed, implied in _IMPLIED:
        if listed in present and implied not in present and "junit-platform-console-standalone" not in present:
            candidates = _beside(*present[listed], implied)
            if implied == _LAUNCHER:
                candidates += spare_launchers or _beside(present[listed][0], "1.[0-3].?", implied)
                if not candidates and "junit-platform-engine" in present:
                    raise messages.NO_LAUNCHER.error("--rerun")
            added += candidates[:1]
    return replace(launch, class_path=(*launch.class_path, *added))


def _beside(jar: Path, version: str, artifact: str) -> list[Path]:
    """Newest first. Surefire 2 brings an early launcher, which also runs later engines.

    A jar lies in GROUP/ARTIFACT/VERSION, and under Gradle in one more folder below that.
    """
    name = f"{artifact}-{version}.jar"
    in_maven = jar.parent.parent.parent.glob(f"{artifact}/{version}/{name}")
    in_gradle = jar.parent.parent.parent.parent.glob(f"{artifact}/{version}/*/{name}")
    return sorted((*in_maven, *in_gradle), reverse=True)
