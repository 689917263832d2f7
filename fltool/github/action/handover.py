"""What the build step tells the report step, through their private folder. It imports only the standard library."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_FILE = "build.json"


def save(
    state: Path, *, started: float, command: Sequence[str], recordings: Sequence[Path], private_folder: Path
) -> None:
    """The command can hold secrets, so `state` must be readable by this user alone."""
    facts = {"started": started, "command": command, "recordings": recordings, "private_folder": private_folder}
    (state / _FILE).write_text(json.dumps(facts, default=str), encoding="utf-8")


def load(state: Path | None) -> dict[str, Any]:
    """Fields for a `FinishedBuild`. There are none unless the build step ran the recorder."""
    if not state or not (state / _FILE).exists():
        return {}
    facts = json.loads((state / _FILE).read_bytes())
    return {
        "started": facts["started"],
        "command": tuple(facts["command"]),
        "recordings": tuple(map(Path, facts["recordings"])),
        "private_folder": Path(facts["private_folder"]),
    }
