"""Makes the copy of a recording that stays in the project, where artifact uploads and linters will meet it."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from fltool.domain.secrets import FRAGMENT, Secrets, secrets_in_command, secrets_in_settings
from fltool.inputs.recording.format import Recording, as_text, parse_recording
from fltool.storage import write_atomically


def keep_copy(path: Path, folder: Path, command: Sequence[str]) -> None:
    """Masks what the command, the environment and the test JVM's own launch name as secret."""
    secrets = Secrets(os.environ, command, _secrets_in_launches(path))
    write_atomically(folder / path.name, as_text(path, _masked_texts(parse_recording(path), secrets)))
    written = path.stat()
    os.utime(folder / path.name, ns=(written.st_atime_ns, written.st_mtime_ns))


def _masked_texts(recording: Recording, secrets: Secrets) -> dict[str, str]:
    """For each text that holds a secret, what takes its place. A password such as "test" spares names and frames."""

    def name(text: str) -> str:
        return secrets.mask(text, keep_words_under=FRAGMENT)

    def label(text: str) -> str:
        # What follows a method's name is the data of a row.
        method, *row = re.split(r"(?=[\[ ])", text, maxsplit=1)
        return name(method) + "".join(map(secrets.mask, row))

    def trace(text: str) -> str:
        lines = name(text).splitlines(keepends=True)
        return "".join(line if line.lstrip("\t").startswith("at ") else secrets.mask(line) for line in lines)

    masked = {text: trace(text) for text in {*(scope.stack_trace for scope in recording.scopes), *recording.notes}}
    names = {text for scope in recording.scopes for text in (scope.id, scope.name, scope.display_name)}
    # Names are many and seldom hold a secret, so they are first tried all at once.
    if secrets.mask(together := "\n".join(names)) != together:
        for scope in recording.scopes:
            masked[scope.id] = name(scope.id) if scope.id.startswith("[engine:") else label(scope.id)
            masked[scope.name] = label(scope.name)
        for scope in recording.scopes:
            if scope.display_name.removesuffix("()") not in (scope.name, scope.class_name.rpartition(".")[2]):
                masked[scope.display_name] = secrets.mask(scope.display_name)
    return {text: new for text, new in masked.items() if new != text}


def _secrets_in_launches(recording: Path) -> Iterator[str]:
    for launch in recording.parent.glob(f"{recording.stem}.*launch"):
        words = launch.read_bytes().decode(errors="replace").split("\0")
        for kind, name, value in zip(words[::3], words[1::3], words[2::3], strict=False):
            yield from secrets_in_command([value]) if kind == "option" else secrets_in_settings([(name, value)])
