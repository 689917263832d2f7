"""What a step can tell the runner without a token: summary, annotations, warnings and outputs."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from fltool.domain.ranking import STRONG_LEAD, Ranking, Status
from fltool.errors import github as messages
from fltool.reports import wording
from fltool.reports.safety import safe_for_log, safe_ranking, shorten, without_commands

ANNOTATED_SUSPECTS = 3
WORTH_ANNOTATING = 0.1
"""After the first suspect, the confidence below which a note in the diff is only noise."""

LONGEST_ANNOTATION = 4000
LARGEST_SUMMARY = 2**20
"""GitHub drops a step's whole summary if it is larger."""

MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
PROPERTY_ESCAPES = {**MESSAGE_ESCAPES, **str.maketrans({":": "%3A", ",": "%2C"})}


def in_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true" or bool(os.environ.get("GITHUB_STEP_SUMMARY"))


def say(text: str) -> None:
    print(safe_for_log(f"fltool: {text}"), file=sys.stderr)


def warn(text: str) -> None:
    if in_actions():
        _command("warning", text, title="fltool")
    else:
        say(f"warning: {text}")


def annotate(ranking: Ranking) -> None:
    """Never as an error: the failed test is the error, and a suspect is a lead."""
    if not in_actions() or ranking.status is not Status.RANKED:
        return
    ranking = safe_ranking(ranking)
    for rank, suspect in enumerate(ranking.suspects[:ANNOTATED_SUSPECTS], 1):
        if rank == 1 or not 0 < suspect.confidence < WORTH_ANNOTATING:
            _command(
                "warning" if suspect.confidence >= STRONG_LEAD else "notice",
                wording.finding(suspect, rank),
                file=ranking.folder + suspect.path,
                line=str(wording.best_line(suspect)),
                title="fltool",
            )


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


def _command(name: str, message: str, **properties: str) -> None:
    listed = ",".join(
        f"{key}={without_commands(value).translate(PROPERTY_ESCAPES)}" for key, value in properties.items()
    )
    text = shorten(safe_for_log(message), LONGEST_ANNOTATION).translate(MESSAGE_ESCAPES)
    sys.stdout.flush()
    sys.stdout.buffer.write(f"::{name} {listed}::{text}\n".encode())
    sys.stdout.buffer.flush()
