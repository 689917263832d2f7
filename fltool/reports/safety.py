"""Makes other people's text safe to show: no secrets, no terminal escapes, no commands to the CI runner."""

import os
import re
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from typing import Any

from fltool.domain.ranking import Ranking
from fltool.reports.secrets import Secrets

LONGEST_TEXT = 4000
LONGEST_SEARCH = 100_000
"""Text is cut only after masking, since half a secret is no longer recognised. This bounds the cost of that."""

NAME_FIELDS = frozenset({"path", "owner", "name", "folder"})
OWN_FIELDS = frozenset({"commit", "source_url", "line_scores"})
"""Made by fltool from the repository's address and from numbers."""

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
    return without_commands(Secrets(os.environ).mask(visible(text)))


def shorten(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def safe_ranking(ranking: Ranking) -> Ranking:
    """Cleans every string, whatever its field, so that a new field or format is safe without further thought."""
    secrets = Secrets(os.environ)

    @cache
    def clean_text(text: str, is_name: bool) -> str:
        return shorten(secrets.mask(visible(text[:LONGEST_SEARCH]), keep_words=is_name), LONGEST_TEXT)

    def clean(value: Any, field: str) -> Any:
        if field in OWN_FIELDS or isinstance(value, Enum):
            return value
        if isinstance(value, str):
            return clean_text(value, field in NAME_FIELDS)
        if field == "source" and value:
            # As one text, because a private key spans lines.
            lines = "\n".join(visible(line.rstrip("\r\n")[:LONGEST_SEARCH]).replace("\n", " ") for line in value)
            return tuple(shorten(line, LONGEST_TEXT) for line in secrets.mask(lines).split("\n"))
        if isinstance(value, tuple | list):
            return tuple(clean(item, field) for item in value)
        if is_dataclass(value) and not isinstance(value, type):
            return type(value)(**{name: clean(item, name) for name, item in vars(value).items()})
        return value

    cleaned: Ranking = clean(ranking, "")
    return cleaned
