"""The JSON result, written from the value types and read back into them as untrusted data."""

import json
import math
import re
import sys
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin

from fltool.domain.cause import Cause, CauseKind
from fltool.domain.ranking import Ranking, Status, Suspect
from fltool.errors import reports as messages
from fltool.reports.safety import COMMAND_ANYWHERE

SCHEMA = 1
LARGEST_RESULT = 64 * 2**20
LARGEST_COUNT = 2**31

OPTIONAL_TEXT = frozenset({"owner", "ranker", "type", "message"})
"""Fields that the types require and the published contract does not."""

LOCAL_FIELDS = frozenset({"root"})
"""Fields that mean something only on the machine that ranked, and are neither written nor read."""

NEVER_PROVEN = (CauseKind.ENVIRONMENT, CauseKind.UNKNOWN)
COMMIT = re.compile(r"(?:[0-9a-f]{7,64})?")
NOT_A_BYTE = re.compile(r"[\ud800-\udc7f\udd00-\udfff]")


def to_json(ranking: Ranking) -> str:
    """One line for each suspect, file or failure: easy to grep, and written by the fast encoder."""
    encode = json.JSONEncoder(allow_nan=False).encode
    members = []
    for name, value in {"schema": SCHEMA, **_plain(ranking)}.items():
        if value and isinstance(value, list):
            items = ",\n".join(f"    {encode(item)}" for item in value)
            members.append(f'  "{name}": [\n{items}\n  ]')
        else:
            members.append(f'  "{name}": {encode(value)}')
    # Spelled as an escape, a command to the CI runner is inert in a log, and a patch still reads back whole.
    return COMMAND_ANYWHERE.sub(r"#\\u0023", "{\n" + ",\n".join(members) + "\n}")


def _plain(value: Any) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, float):
        # DStar is infinite for a line that only failing tests run, and JSON has no such number.
        return value if math.isfinite(value) else math.copysign(sys.float_info.max, value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if is_dataclass(value):
        members = {name: _plain(item) for name, item in vars(value).items() if name not in LOCAL_FIELDS}
        # A patch is there only if it was compiled and tested.
        return {name: item for name, item in members.items() if name != "patch" or item}
    return _plain(value.item())  # a numpy scalar


class _FieldError(Exception):
    """Names the field that is wrong. It never quotes the value, which may be hostile."""


def read_result(path: Path) -> Ranking:
    """Unknown keys are ignored, so that a result can grow without a new schema number."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_RESULT + 1)
    except OSError as error:
        raise messages.UNREADABLE_RESULT.error(path, reason=error.strerror) from error
    if len(content) > LARGEST_RESULT:
        raise messages.RESULT_TOO_LARGE.error(path, megabytes=LARGEST_RESULT // 2**20)
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise messages.RESULT_NOT_JSON.error(path, reason=error) from error
    schema = document.get("schema") if isinstance(document, dict) else None
    if type(schema) is not int or schema < 1:
        raise messages.RESULT_WITHOUT_SCHEMA.error(path)
    if schema > SCHEMA:
        raise messages.RESULT_TOO_NEW.error(path, schema=SCHEMA)
    try:
        ranking: Ranking = _read(Ranking, document, "result")
        _check(ranking)
    except _FieldError as error:
        field, expected = error.args
        raise messages.WRONG_FIELD.error(path, field=field, expected=expected) from error
    return ranking


def _require(holds: object, where: str, expected: str) -> None:
    if not holds:
        raise _FieldError(where, expected)


def _read(kind: Any, value: Any, where: str) -> Any:
    if kind is str:
        _require(type(value) is str, where, "a string")
        return value
    if kind is bool:
        _require(type(value) is bool, where, "true or false")
        return value
    if kind is int:
        _require(type(value) is int and 0 <= value < LARGEST_COUNT, where, "a count or a line number")
        return value
    if kind is float:
        _require(type(value) in (int, float) and abs(value) <= sys.float_info.max, where, "a finite number")
        return float(value)
    if get_origin(kind) is tuple:
        _require(type(value) is list, where, "a list")
        kinds = get_args(kind)
        if kinds[-1] is Ellipsis:
            kinds = kinds[:1] * len(value)
        _require(len(kinds) == len(value), where, f"a list of {len(kinds)} items")
        return tuple(_read(kinds[index], item, f"{where}[{index}]") for index, item in enumerate(value))
    if issubclass(kind, StrEnum):
        _require(value in list(kind), where, f"one of {', '.join(kind)}")
        return kind(value)
    _require(type(value) is dict, where, "an object")
    members = {}
    for name, member_kind, required in _members(kind):
        if name in value:
            members[name] = _read(member_kind, value[name], f"{where}.{name}")
        elif required:
            _require(name in OPTIONAL_TEXT, f"{where}.{name}", "present")
            members[name] = ""
    return kind(**members)


@cache
def _members(kind: type) -> list[tuple[str, Any, bool]]:
    stored = (field for field in fields(kind) if field.name not in LOCAL_FIELDS)
    return [(field.name, field.type, field.default is MISSING) for field in stored]


def _check(ranking: Ranking) -> None:
    _require(COMMIT.fullmatch(ranking.commit), "result.commit", "a commit hash")
    _check_path(f"{ranking.folder}file", "result.folder")
    _require(ranking.folder[-1:] in ("", "/"), "result.folder", "empty or end in a slash")
    if ranking.status is Status.RANKED:
        has_an_answer = ranking.suspects or ranking.files or ranking.causes
        _require(has_an_answer, "result.suspects", "filled when the status is ranked")
    for index, file in enumerate(ranking.files):
        _check_path(file.path, f"result.files[{index}].path")
    _check_suspects(ranking.suspects, "result.suspects")
    for index, group in enumerate(ranking.groups):
        _check_suspects(group.suspects, f"result.groups[{index}].suspects")
    for index, cause in enumerate(ranking.causes):
        _check_cause(cause, f"result.causes[{index}]")
    for index, edit in enumerate(ranking.edits):
        _check_path(edit.path, f"result.edits[{index}].path")
        _require(edit.line, f"result.edits[{index}].line", "a line number")
        _require(edit.tests, f"result.edits[{index}].tests", "filled")


def _check_cause(cause: Cause, where: str) -> None:
    _require(not (cause.proven and cause.kind in NEVER_PROVEN), f"{where}.proven", "false for this kind")
    _require(COMMIT.fullmatch(cause.commit), f"{where}.commit", "a commit hash")
    _require(not NOT_A_BYTE.search(cause.patch), f"{where}.patch", "text, with other bytes as U+DC80 to U+DCFF")
    for index, place in enumerate(cause.places):
        _check_path(place.path, f"{where}.places[{index}].path")
        _require(place.start_line <= place.end_line, f"{where}.places[{index}].start_line", "at most end_line")


def _check_suspects(suspects: tuple[Suspect, ...], where: str) -> None:
    for index, suspect in enumerate(suspects):
        _check_path(suspect.path, f"{where}[{index}].path")
        _require(1 <= suspect.start_line <= suspect.end_line, f"{where}[{index}].start_line", "from 1 to end_line")
        _require(0 <= suspect.confidence <= 1, f"{where}[{index}].confidence", "from 0 to 1")


def _check_path(path: str, where: str) -> None:
    _require({"", ".", ".."}.isdisjoint(re.split(r"[/\\]", path)), where, "a path inside the project")
