"""The words that messages of the JDK and of libraries are made of.

The list is small on purpose. A passphrase is made of English words too, and a whole dictionary would let it through.
"""

import re
from functools import cache
from pathlib import Path

PREFIXES = ("", "un", "re")
ENDINGS = (
    *((ending, "") for ending in ("", "s", "es", "ed", "ing", "ings", "ly")),
    *(("ed", "e"), ("ing", "e"), ("ies", "y"), ("ied", "y")),
)
"""Each ending, and what it replaces."""

SHORTEST_STEM = 3
COMPOUND = re.compile(r"[A-Za-z][a-z]+(?:[A-Z][a-z]+)+|[A-Z]+(?:_[A-Z]+)+")
PART = re.compile(r"[A-Za-z][a-z]+|[A-Z]+")
PASSWORD_PARTS = frozenset({"secret", "pass", "password", "passphrase", "my", "me", "it", "pin", "super", "top"})


def is_ordinary(word: str) -> bool:
    """A listed word, in capitals or not, or a name that is made of them, such as `dataSource` or `NOT_FOUND`."""
    if COMPOUND.fullmatch(word):
        parts = [part.lower() for part in PART.findall(word)]
        return PASSWORD_PARTS.isdisjoint(parts) and all(map(_is_listed, parts))
    return (word[1:].islower() or word.isupper() or word.islower()) and _is_listed(word.lower())


def _is_listed(word: str) -> bool:
    words = _words()
    stems = (
        word.removeprefix(prefix).removesuffix(ending) + replaced
        for prefix in PREFIXES
        for ending, replaced in ENDINGS
        if word.endswith(ending)
    )
    return word in words or any(len(stem) >= SHORTEST_STEM and stem in words for stem in stems)


@cache
def _words() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("ordinary_words.txt").read_text(encoding="utf-8").split())
