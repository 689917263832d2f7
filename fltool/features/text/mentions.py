"""The names that an issue's text mentions: as words, as code, and as members of a class."""

import re
from collections import Counter
from typing import NamedTuple


class Spelling(NamedTuple):
    """What counts as a word, as a word written as code, and as a class with its member."""

    word: re.Pattern[str]
    as_code: re.Pattern[str]
    member: re.Pattern[str]


# Each model was trained on one of these, so that changing either needs a new training.
JAVA_IDENTIFIERS = Spelling(
    word=re.compile(r"[A-Za-z_$][\w$]*+"),
    # Called, after a dot, in backticks, or in camel case.
    as_code=re.compile(r"(?<![\w$])(?:[A-Za-z_$][\w$]*+(?=\()|(?<=\w[.#])\w++|(?<=`)\w++(?=`)|[a-z]++[A-Z]\w*+)"),
    member=re.compile(r"(?<![\w$])([A-Z][\w$]*+)(?:\.|#|::)(?=([\w$]++))"),
)
"""For the default ranker. `Cart$Line` is one word."""

PLAIN_WORDS = Spelling(
    word=re.compile(r"\w+"),
    # Called, or after a dot or `::`.
    as_code=re.compile(r"\b\w++(?= ?\()|(?<=\w[.#])\w++|(?<=::)\w++"),
    member=re.compile(r"\b(?=(\w++)(?:\.|#|::)(\w++))"),
)
"""For the similarity networks. `Cart$Line` is two words, and a package may own a class as a class owns a method."""


class Mentions:
    """`text` is the whole issue, title included. `words` are in the order in which they first appear there.

    A plain word such as `add` is a weak sign of a method unless it is also among those written `as_code`.
    `members` are pairs such as `("Cart", "add")`.
    """

    def __init__(self, title: str, text: str, spelling: Spelling) -> None:
        self.in_title: set[str] = set(spelling.word.findall(title))
        self.words: Counter[str] = Counter(spelling.word.findall(text))
        self.as_code: Counter[str] = Counter(spelling.as_code.findall(text))
        self.members: set[tuple[str, str]] = set(spelling.member.findall(text))
