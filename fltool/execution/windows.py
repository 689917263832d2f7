"""Starts Maven and Gradle on Windows, where they are batch files and cmd.exe reads their arguments again."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from fltool.errors import recording as messages

_BATCH = (".bat", ".cmd")
_RUNNABLE = (".com", ".exe", *_BATCH)


def windows_command(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> list[str] | str:
    """What `Popen` must be given so that the program gets exactly these arguments."""
    program = _find(command[0], folder, environment.get("PATH", ""))
    if not program.lower().endswith(_BATCH):
        return [program, *command[1:]]
    if any("\n" in word or "\r" in word for word in command):
        raise messages.LINE_BREAK_FOR_BATCH_FILE.error(program)
    line = " ".join(map(_quoted, [program, *command[1:]]))
    return f'"{environment.get("COMSPEC", "cmd.exe")}" /d /e:on /v:off /s /c "{line}"'


def _find(program: str, folder: Path, path: str) -> str:
    """`gradlew` and `mvn` lie beside their batch files, and `shutil.which` may prefer these Unix scripts."""
    names = [program] if program.lower().endswith(_RUNNABLE) else [program + suffix for suffix in _RUNNABLE]
    places = [] if re.search(r"[/\\]", program) else [Path(entry.strip('"')) for entry in path.split(os.pathsep)]
    candidates = ((folder / place / name).absolute() for place in (Path(), *places) for name in names)
    return str(next(filter(Path.is_file, candidates), program))


def _quoted(word: str) -> str:
    """Quotes last through every `%*` of a batch file, where a caret would be used up by the first."""
    if re.fullmatch(r"[\w./:+@-]+", word):
        return word
    # Backslashes are doubled before a quote, and so is the quote.
    word = re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", word)
    # Nothing escapes a percent sign here, so an empty part of %cd% is put after it to break up any %NAME%.
    return '"' + word.replace("%", "%%cd:~,%") + '"'
