"""The ways by which the recorder gets into a build's test JVMs, and into no other.

Maven's own JVM gets the agent, which enters the JVMs that Surefire forks. mvnd gets a property for Surefire, and
Gradle an init script. A `java` command gets the agent if it can reach a test framework. A script may call any of them,
so it is offered every way.
"""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from fltool.execution.tools import Tool
from fltool.storage import cache_folder, write_atomically

EVERY_JVM = "FLTOOL_EVERY_JVM"
"""A variable that does what --every-jvm does, for the Action."""

_INIT_SCRIPT = Path(__file__).with_name("record.gradle")
_OPTIONS_OF_ANY_JVM = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
# Surefire and Failsafe add these to the command line of each fork, whatever the pom's argLine.
_FORK_OPTIONS = ("-Dmaven.surefire.debug=", "-Dmaven.failsafe.debug=")
_SECONDS_TO_ASK = 60


class Entry:
    """Changes `environment` in place. `agent` is the JVM option, and `run` the folder of the run."""

    def __init__(self, agent: str, jars: Path, run: Path, environment: dict[str, str], folder: Path) -> None:
        self._agent = agent
        self._jars = jars
        self._run = run
        self._environment = environment
        self._folder = folder

    def enter(self, command: Sequence[str], tool: Tool | None, every_jvm: bool) -> list[str]:
        """The command to run in place of the user's."""
        (self._run / "agent.txt").write_text(self._agent, encoding="utf-8")
        program, *arguments = command
        name = Path(program).stem.lower()
        if tool is Tool.GRADLE:
            end = list(command).index("--") if "--" in command else len(command)
            return [*command[:end], "--init-script", str(_INIT_SCRIPT), *command[end:]]
        if every_jvm:
            (self._run / "every-jvm").touch()
            self._append("JAVA_TOOL_OPTIONS", f'"{self._agent}"')
        elif name == "java":
            if self._admits(program, "tests", [*arguments, self._environment.get("CLASSPATH", "")]):
                return [program, self._agent, *arguments]
        elif name == "mvnd":
            if self._forks_admit(arguments):
                return [program, *(f'{option}"{self._agent}"' for option in _FORK_OPTIONS), *arguments]
        else:
            self._offer_to_maven()
            if tool is None:
                self._offer_to_gradle()
                self._offer_programs()
        return list(command)

    def _offer_to_maven(self) -> None:
        settings = [self._environment.get("MAVEN_OPTS", "")]
        settings += [f"@{folder / '.mvn/jvm.config'}" for folder in (self._folder.resolve() / "pom.xml").parents]
        if not self._admits(self._mavens_java(), "build", settings):
            return
        if " " in self._agent:
            self._append("MAVEN_OPTS", f'"{self._agent}"')
        else:
            # Scripts replace MAVEN_OPTS, or hand it to a container that lacks the agent. They leave this one alone.
            self._append("MAVEN_OPTS" if self._has_old_wrapper() else "MAVEN_DEBUG_OPTS", self._agent)

    def _has_old_wrapper(self) -> bool:
        """Before release 3, the wrapper starts Maven by itself, and knows only MAVEN_OPTS."""
        wrapper = self._folder / "mvnw"
        script = wrapper.read_bytes() if wrapper.is_file() else b""
        return b"MavenWrapperMain" in script and b"MAVEN_DEBUG_OPTS" not in script

    def _forks_admit(self, arguments: Sequence[str]) -> bool:
        """mvnd's daemon is out of reach, so the options of its forks can be judged only from the poms."""
        poms = [f"@{pom.absolute()}" for depth in range(3) for pom in self._folder.glob("*/" * depth + "pom.xml")]
        return self._admits(self._mavens_java(), "build", [*arguments, *poms])

    def _mavens_java(self) -> str:
        home = self._environment.get("JAVA_HOME")
        return str(Path(home, "bin", "java")) if home else "java"

    def _offer_to_gradle(self) -> None:
        (self._run / "init-script.txt").write_text(str(_INIT_SCRIPT), encoding="utf-8")
        self._append("GRADLE_OPTS", f'"-Xbootclasspath/a:{self._jars / "fltool-gradle.jar"}"')

    def _offer_programs(self) -> None:
        """Puts a `java` and an `mvnd` of our own first on the PATH. Outside a run they only call the real ones."""
        path = self._environment.get("PATH")
        java, mvnd, bash = (shutil.which(name, path=path) for name in ("java", "mvnd", "bash"))
        if os.name == "nt" or not path or not java:
            return
        # Unlike dash, bash passes on variables with any name. With -p it reads no start-up file.
        head = f"#!{bash} -p\n" if bash else "#!/bin/sh\n"
        scripts = {"java": head + self._java_script(str(Path(java).absolute()))}
        if mvnd and self._forks_admit(()):
            scripts["mvnd"] = head + _mvnd_script(str(Path(mvnd).absolute()))
        home = Path(java).resolve().parent.parent
        name = f"fltool-programs-{crc32(os.fsencode(f'{home}{scripts}')):08x}"
        # The cache comes first, because `configure` and its like remember where they found `java`.
        for parent in (cache_folder().absolute(), self._run):
            with suppress(OSError):
                _write_programs(parent / name, scripts, home)
                if os.access(parent / name / "bin/java", os.X_OK):
                    self._environment["PATH"] = f"{parent / name / 'bin'}{os.pathsep}{path}"
                    return

    def _java_script(self, java: str) -> str:
        asked = shlex.join(self._question(java, "tests"))
        inherited = " ".join(f'"${name}"' for name in (*_OPTIONS_OF_ANY_JVM, "CLASSPATH"))
        return (
            'if [ -f "$FLTOOL_RUN/agent.txt" ] && (\n'
            f'  set -- "$@" {inherited}\n'
            f"  unset {' '.join(_OPTIONS_OF_ANY_JVM)}\n"
            f'  exec {asked} "$@"\n'
            ") </dev/null >/dev/null 2>&1; then\n"
            '  set -- "$(cat "$FLTOOL_RUN/agent.txt")" "$@"\n'
            "fi\n"
            f'exec {shlex.quote(java)} "$@"\n'
        )

    def _admits(self, java: str, role: str, words: Sequence[str]) -> bool:
        """Asks that `java` itself. One that cannot even answer is left alone."""
        environment = dict(self._environment)
        inherited = [environment.pop(name, "") for name in _OPTIONS_OF_ANY_JVM]
        command = [*self._question(java, role), *words, *inherited]
        nowhere = subprocess.DEVNULL
        with suppress(OSError, subprocess.TimeoutExpired):
            return not subprocess.call(
                command,
                cwd=self._folder,
                env=environment,
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
                timeout=_SECONDS_TO_ASK,
            )
        return False

    def _question(self, java: str, role: str) -> list[str]:
        quick = ["-Xmx64m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
        return [java, *quick, "-cp", str(self._jars / "fltool-recorder.jar"), "fltool.recorder.entry.Admission", role]

    def _append(self, name: str, option: str) -> None:
        self._environment[name] = f"{before} {option}" if (before := self._environment.get(name)) else option


def _mvnd_script(mvnd: str) -> str:
    options = " ".join(f'"{option}$(cat "$FLTOOL_RUN/agent.txt")"' for option in _FORK_OPTIONS)
    return f'[ ! -f "$FLTOOL_RUN/agent.txt" ] || set -- {options} "$@"\nexec {shlex.quote(mvnd)} "$@"\n'


def _write_programs(folder: Path, scripts: dict[str, str], home: Path) -> None:
    """Links to the rest of the JDK lie around the scripts, since builds look for it from the path of `java`."""
    if (folder / "complete").exists():
        return
    (folder / "bin").mkdir(parents=True, exist_ok=True)
    if (home / "release").exists() or (home / "lib/rt.jar").exists():
        for entry in (*home.iterdir(), *(home / "bin").iterdir()):
            if entry.name not in scripts:
                with suppress(FileExistsError):
                    (folder / entry.relative_to(home)).symlink_to(entry)
    for name, script in scripts.items():
        write_atomically(folder / "bin" / name, os.fsencode(script))
        (folder / "bin" / name).chmod(0o755)
    (folder / "complete").touch()
