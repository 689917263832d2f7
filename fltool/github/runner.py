"""What a step can tell the runner without a token: summary, annotations, warnings and outputs."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from fltool.errors import github as messages
from fltool.reports.safety import safe_for_log, shorten, without_commands

LONGEST_ANNOTATION = 4000
LARGEST_SUMMARY = 2**20
"""GitHub drops a step's whole summary if it is larger."""

MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
PROPERTY_ESCAPES = {**MESSAGE_ESCAPES, **str.maketrans({":": "%3A", ",": "%2C"})}


def in_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true" or bool(os.environ.get("GITHUB_STEP_SUMMARY"))


def job_identity() -> str:
    """Tells this job from every other, as no variable does for a reusable workflow that is called twice."""
    if not (folder := os.environ.get("RUNNER_TEMP")):
        return ""
    # The runner empties that folder for each job.
    path = Path(folder, "fltool-job")
    if not path.exists():
        _append(path, os.urandom(8).hex().encode())
    return path.read_text(encoding="ascii")


def say(text: str) -> None:
    print(safe_for_log(f"fltool: {text}"), file=sys.stderr)


def warn(text: str) -> None:
    if in_actions():
        command("warning", text, title="fltool")
    else:
        say(f"warning: {text}")


def add_summary(markdown: str) -> None:
    if chosen := os.environ.get("GITHUB_STEP_SUMMARY"):
        path, content = Path(chosen), f"\n{markdown}\n".encode()
        if (path.stat().st_size if path.exists() else 0) + len(content) <= LARGEST_SUMMARY:
            _append(path, content)
        else:
            warn(messages.SUMMARY_FULL.text())


def set_outputs(outputs: Mapping[str, object]) -> None:
    """Each value is kept to one line, so that none can start another output."""
    if chosen := os.environ.get("GITHUB_OUTPUT"):
        lines = (f"{name}={' '.join(str(value).splitlines())}\n" for name, value in outputs.items())
        _append(Path(chosen), "".join(lines).encode())


def _append(path: Path, content: bytes) -> None:
    try:
        with path.open("ab") as file:
            file.write(content)
    except OSError as error:
        raise messages.UNWRITABLE_RUNNER_FILE.error(path, reason=error.strerror) from error


def command(name: str, message: str, **properties: str) -> None:
    """Prints a workflow command, such as an annotation. No text in it can start another."""
    listed = ",".join(
        f"{key}={without_commands(value).translate(PROPERTY_ESCAPES)}" for key, value in properties.items()
    )
    text = shorten(safe_for_log(message), LONGEST_ANNOTATION).translate(MESSAGE_ESCAPES)
    sys.stdout.flush()
    sys.stdout.buffer.write(f"::{name} {listed}::{text}\n".encode())
    sys.stdout.buffer.flush()
