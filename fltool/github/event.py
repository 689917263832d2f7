"""The workflow run that we are part of, as the runner describes it. Outside Actions, everything is empty."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fltool.errors import github as messages

SHA = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")


def dig(document: Any, path: str) -> Any:
    """The value at a dotted path of GitHub's JSON, in which any part may be null or absent."""
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def sha_at(document: Any, path: str) -> str:
    value = str(dig(document, path))
    return value if SHA.fullmatch(value) and value.strip("0") else ""


@dataclass(frozen=True)
class Event:
    """Under `workflow_run`, the properties describe the run that made the result, not the one that posts it."""

    name: str
    payload: Any

    @property
    def is_relayed(self) -> bool:
        return self.name == "workflow_run"

    @property
    def pull_request(self) -> int:
        return _number(dig(self.payload, "pull_request.number"))

    @property
    def head(self) -> str:
        return sha_at(self.payload, "workflow_run.head_sha" if self.is_relayed else "pull_request.head.sha")

    @property
    def relays_a_green_run(self) -> bool:
        return self.is_relayed and dig(self.payload, "workflow_run.conclusion") == "success"

    @property
    def order(self) -> tuple[int, int]:
        """Run ids grow with time, and a run that is started again keeps its id."""
        if self.is_relayed:
            return _number(dig(self.payload, "workflow_run.id")), _number(dig(self.payload, "workflow_run.run_attempt"))
        return _number(os.environ.get("GITHUB_RUN_ID")), _number(os.environ.get("GITHUB_RUN_ATTEMPT"))

    def default_key(self) -> str:
        """Each job has a comment of its own, or a green job would resolve a red one's."""
        if self.is_relayed:
            return str(dig(self.payload, "workflow_run.name") or "")
        return " / ".join(filter(None, map(os.environ.get, ("GITHUB_WORKFLOW", "GITHUB_JOB"))))


def current_event() -> Event:
    name, path = os.environ.get("GITHUB_EVENT_NAME", ""), os.environ.get("GITHUB_EVENT_PATH")
    if not path:
        return Event(name, {})
    try:
        return Event(name, json.loads(Path(path).read_bytes()))
    except (OSError, ValueError) as error:
        raise messages.UNREADABLE_EVENT.error(path) from error


def _number(value: object) -> int:
    return int(str(value)) if str(value).isdecimal() else 0
