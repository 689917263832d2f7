"""Writes plain text into GitHub's Markdown so that it stays text.

GitHub finds mentions, issue numbers, commits, addresses, emoji and maths after it has parsed the Markdown, so a
backslash does not stop them. Only code does, and so a word that could be any of these is set as code.
"""

import re
from collections.abc import Iterable

from fltool.reports.safety import shorten
from fltool.reports.wording import one_line

LONGEST_PROSE = 1000

QUOTED_OR_WORD = re.compile(r"(?<!\S)`(?! )([^`]+)(?<! )`([.,;:!?)]*)(?!\S)|\S+")
ACTIVE = re.compile(r"[@$`]|#\d|[a-z]-\d|://|www\.|:[\w+-]+:|\b[0-9a-f]{7,}\b", re.IGNORECASE)
MARKUP = re.compile(r"[\\*_\[\]<>&~|#!]|^[-+=:]|(?<=\d)[.)](?= |$)")
BACKTICKS = re.compile(r"`+")


class Markdown(str):
    """Text that is already Markdown, which a template writes as it is."""


def prose(value: object) -> Markdown:
    """One line of text. A phrase that stands in backticks is shown as code."""
    if isinstance(value, Markdown):
        return value
    return Markdown(QUOTED_OR_WORD.sub(_word, shorten(one_line(str(value)), LONGEST_PROSE)))


def _word(match: re.Match[str]) -> str:
    if match[1]:
        return code(match[1]) + _escaped(match[2])
    word = match[0].rstrip(".,;")
    return code(word) + match[0][len(word) :] if ACTIVE.search(word) else _escaped(match[0])


def _escaped(word: str) -> str:
    return MARKUP.sub(r"\\\g<0>", word)


def code(value: object) -> Markdown:
    text = shorten(one_line(str(value)), LONGEST_PROSE)
    if not text:
        return Markdown()
    ticks = "`" * (_longest_ticks(text) + 1)
    padding = " " if len(ticks) > 1 else ""
    return Markdown(f"{ticks}{padding}{text}{padding}{ticks}")


def cell(value: object) -> Markdown:
    """A table takes one backslash off each pipe before anything else is parsed, even in code."""
    return Markdown(prose(value).replace("|", "\\|"))


def block(lines: str | Iterable[str], language: str = "text") -> Markdown:
    text = lines if isinstance(lines, str) else "\n".join(lines)
    fence = "`" * max(_longest_ticks(text) + 1, 3)
    return Markdown(f"{fence}{language}\n{text}\n{fence}")


def linked(label: object, address: str) -> Markdown:
    return Markdown(f"[{prose(label)}]({address})") if address else prose(label)


def _longest_ticks(text: str) -> int:
    return max(map(len, BACKTICKS.findall(text)), default=0)
