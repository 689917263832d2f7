"""Makes other people's text safe to show: no named secrets, no terminal escapes, no commands to the CI runner."""

import os
import re
from collections.abc import Callable
from dataclasses import is_dataclass, replace
from enum import Enum
from functools import cache
from typing import Any

from fltool.domain.cause import Cause
from fltool.domain.ranking import Ranking
from fltool.domain.secrets import FRAGMENT, SHORT, Secrets
from fltool.errors import reports as messages

LONGEST_TEXT = 4000
LONGEST_SEARCH = 100_000
"""Text is cut only after masking, since half a secret is no longer recognised. This bounds the cost of that."""

NAME_FIELDS = frozenset({"path", "owner", "name", "folder", "type", "frames"})
TEST_FIELDS = frozenset({"test", "tests"})
LINE_FIELDS = frozenset({"source", "diff"})
UNTOUCHED_FIELDS = frozenset({"commit", "source_url", "line_scores", "root", "patch"})
"""A patch is whole or withheld. The others are made by fltool, from addresses and numbers."""

CLASS_AND_METHOD = re.compile(r"(?:[\w.$/-]*::(?:[\w$]+(?=[(\[]))?)?")
QUOTED = re.compile(r"`[^`\n]+`")
FILE_HEADER = re.compile(r"^(?:diff --git |--- a/|\+\+\+ b/|rename (?:from|to) ).*", re.MULTILINE)
COLOUR = re.compile(r"\x1b\[[0-9;]{0,40}m")
INVISIBLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
COMMAND_AT_LINE_START = re.compile(r"^([^\S\n]*):(?=:)", re.MULTILINE)
COMMAND_ANYWHERE = re.compile(r"##(?=[a-z]{0,8}\[)")


def visible(text: str) -> str:
    """Drops colours, and spells out the characters that move the cursor or reorder text."""
    text = COLOUR.sub("", text).replace("\r\n", "\n")
    return INVISIBLE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def without_commands(text: str) -> str:
    """GitHub obeys `::name::` at the start of a line and `##[name]` anywhere; Azure and TeamCity are alike."""
    return COMMAND_ANYWHERE.sub("## ", COMMAND_AT_LINE_START.sub(r"\1: ", text))


def safe_for_log(text: str) -> str:
    """For anything printed that is not a report: errors, warnings and tracebacks."""
    return without_commands(Secrets(os.environ).mask(visible(text), keep_words_under=SHORT))


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def safe_ranking(ranking: Ranking) -> Ranking:
    """Fit for a terminal or a log, with the secrets of this process's environment masked."""

    def displayable(text: str, field: str) -> str:
        if field in LINE_FIELDS:
            return "\n".join(shorten(line, LONGEST_TEXT) for line in visible(text).split("\n"))
        return shorten(visible(text), LONGEST_TEXT)

    masked = without_secrets(ranking, Secrets(os.environ))
    safe = rewritten(masked, displayable)
    # Like a patch, an edit's diff keeps its bytes for `git apply`. Whatever shows it must make it `visible`.
    edits = (replace(edit, diff=exact.diff) for edit, exact in zip(safe.edits, masked.edits, strict=True))
    return replace(safe, edits=tuple(edits))


def without_secrets(ranking: Ranking, secrets: Secrets) -> Ranking:
    """Masks the secrets in every field. A patch that holds one is withheld, and its cause says so."""

    def masked(text: str, field: str) -> str:
        text = COLOUR.sub("", text)
        if field in NAME_FIELDS:
            return secrets.mask(text, keep_words_under=FRAGMENT)
        if field in LINE_FIELDS:
            return secrets.mask(text, keep_words_under=SHORT)
        if field == "message":
            return secrets.mask(text[:LONGEST_SEARCH])
        if field in TEST_FIELDS:
            name = CLASS_AND_METHOD.findall(text)[0]
            return masked(name, "name") + secrets.mask(text[len(name) :])
        text = secrets.mask(text[:LONGEST_SEARCH], keep_words_under=SHORT)
        return QUOTED.sub(lambda quoted: quoted[0] if "/" in quoted[0] else secrets.mask(quoted[0]), text)

    def checked(cause: Cause) -> Cause:
        headers, lines = "\n".join(FILE_HEADER.findall(cause.patch)), FILE_HEADER.sub("", cause.patch)
        if masked(headers, "path") == headers and secrets.mask(lines, keep_words_under=SHORT) == lines:
            return cause
        return replace(cause, patch="", caveats=(*cause.caveats, messages.PATCH_WITHHELD.text()))

    return rewritten(replace(ranking, causes=tuple(map(checked, ranking.causes))), masked)


def rewritten(ranking: Ranking, rewrite: Callable[[str, str], str]) -> Ranking:
    """Passes every string to `rewrite` with the name of its field, so that no new field can be forgotten."""
    rewrite = cache(rewrite)

    def visit(value: Any, field: str) -> Any:
        if field in UNTOUCHED_FIELDS or isinstance(value, Enum) or not value:
            return value
        if isinstance(value, str):
            return rewrite(value, field)
        if field == "source":
            # As one text, because a private key spans lines.
            lines = (line.rstrip("\r\n")[:LONGEST_SEARCH].replace("\n", " ") for line in value)
            return tuple(rewrite("\n".join(lines), field).split("\n"))
        if isinstance(value, tuple | list):
            return tuple(visit(item, field) for item in value)
        if is_dataclass(value) and not isinstance(value, type):
            return type(value)(**{name: visit(item, name) for name, item in vars(value).items()})
        return value

    result: Ranking = visit(ranking, "")
    return result
