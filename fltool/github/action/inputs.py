"""The Action's inputs, which action.yml hands over as environment variables."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from fltool.errors import github as messages
from fltool.github import runner


@dataclass(frozen=True)
class Inputs:
    """`matrix` has the job's matrix values, as in "17, ubuntu-latest". `state` is the steps' private folder."""

    run: str
    root: Path
    coverage: tuple[str, ...]
    results: tuple[str, ...]
    issue: str
    base: str
    build_passed: bool
    rerun: bool
    try_edits: bool
    budget: float
    ranker: str
    top: int
    device: str
    models: Path | None
    template: Path | None
    comment: bool
    key: str
    matrix: str
    post: Path | None
    state: Path | None


def read_inputs() -> Inputs:
    build_passed = _text("build_status", "success") == "success"
    budget = float(_number("budget", "120", r"[0-9]{1,9}(\.[0-9]+)?"))
    try_edits = _choice("try-edits", "false", "true") == "true"
    if try_edits and not budget:
        runner.warn(messages.EDITS_NOT_TRIED.text())
    if build_passed:
        budget = 0  # A green build does not wait for a proof.
    return Inputs(
        run=_text("run"),
        root=Path(_text("root", ".")),
        coverage=_lines("coverage"),
        results=_lines("results"),
        issue=_text("issue"),
        base=_text("base"),
        build_passed=build_passed,
        rerun=_choice("rerun", "false", "true") == "true",
        try_edits=try_edits and budget > 0,
        budget=budget,
        ranker=_text("ranker", "default"),
        top=int(_number("top", "10", r"[0-9]{1,9}")),
        device=_choice("device", "cpu", "cuda", "auto"),
        models=_path("models"),
        template=_path("template"),
        comment=_choice("comment", "true", "false") == "true",
        key=_text("label"),
        matrix=", ".join(_leaves(json.loads(os.environ.get("FLTOOL_MATRIX") or "null"))),
        post=_path("post"),
        state=_path("state"),
    )


def _text(name: str, default: str = "") -> str:
    return os.environ.get(f"FLTOOL_INPUT_{name.upper().replace('-', '_')}", "").strip() or default


def _lines(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, _text(name).splitlines())))


def _path(name: str) -> Path | None:
    return Path(_text(name)) if _text(name) else None


def _number(name: str, default: str, form: str) -> str:
    value = _text(name, default)
    if not re.fullmatch(form, value):
        raise messages.INPUT_NOT_A_NUMBER.error(f"input {name}")
    return value


def _choice(name: str, default: str, *others: str) -> str:
    value = _text(name, default).lower()
    if value not in (default, *others):
        raise messages.INPUT_NOT_A_CHOICE.error(f"input {name}", choices=", ".join((default, *others)))
    return value


def _leaves(value: object) -> list[str]:
    if isinstance(value, dict | list):
        return [leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in _leaves(item)]
    return [] if value is None else [str(value)]
