"""Decides, word by word, what of a text may be shown."""

import re
from collections.abc import Callable

from fltool.domain.secrets import MASK
from fltool.reports.elision.ordinary import is_ordinary
from fltool.reports.elision.repository import EDGES, SEPARATORS, RepositoryWords

ALWAYS_SMALL = 3
SMALL_IN_COMPANY = 5
"""In digits. A PIN has four, so a number that long shows only where it is compared with another."""

SYMBOLS = r"!@#$%^&*~|?\\"
CHUNK = re.compile(rf"""(?<!\S)(?=[^\s{SYMBOLS}]*+[{SYMBOLS}])\S+|[^\s"<>`]+""")
"""What is shown or elided as one, since a password may hold punctuation between harmless parts. Quotes and angle
brackets end a chunk, as in JSON and XML, except among the symbols that passwords are full of."""
SYMBOL = re.compile(rf"(?!\*\*)(?<!\*)[{SYMBOLS}]")
WORD = re.compile(rf"[^\s{re.escape(SEPARATORS)}]+")
NUMBER = re.compile(r"(?<![\w.])\d++(?:\.\d++)?(?!\w)")
COMPARISON = re.compile(r"expect|actual|\b(?:but|than|equal|index|length|size|range|between)\b|[<>=]=", re.IGNORECASE)
QUANTITY = re.compile(r"\d{1,5}(?:[mnµ]?s|[mhdLfFD]|[kKMG]i?B|px|st|nd|rd|th)|\d{1,3}-\d{1,3}")
KNOWN_FORM = re.compile(
    r"(?<![\w.])(?:"
    # A library's class or member, and an exception's simple name.
    r"\[*L?(?:java|javax|jakarta|jdk|sun|kotlin|groovy|scala|junit|org|com|io|net)(?:[./][a-z][a-z0-9_]{0,30}){1,12}"
    r"(?:[./$](?:[A-Z]{1,5}[a-z]{1,20}\d?){1,12}[A-Z]{0,5}){1,4}(?:\.[a-z]{1,20}(?:[A-Z]{1,5}[a-z]{1,20}){0,8}(?=\())?"
    r"|(?:[A-Z]{1,5}[a-z]{0,20}+){1,8}?(?:Exception|Error)|\w{1,80}\.(?:java|kt|groovy|scala|feature):\[?\d{1,5}"
    r"|jvm-[0-9a-f]{1,16}\.flrec"  # The recorder names its files by a clock.
    r"|\d{4}-[01]\d-[0-3]\d(?:T[\d:]{5,8}(?:\.\d{1,9})?(?:Z|[+-][\d:]{5})?)?"
    r"|(?:localhost|127\.0\.0\.1):\d{1,5}|(?:line|port|column) \d{1,5}|\d{1,5} (?:ms|milliseconds|seconds|bytes)"
    r"|\d{1,5}\.\d{1,17}(?:E-?\d{1,3})?(?!\.\d)|2147483647|2147483648|9223372036854775807|9223372036854775808"
    r")(?![\w])"
)
CUT_WORD = re.compile(r"(?<=\.\.\.)[A-Za-z]{2,4}\b|\b[A-Za-z]{2,4}(?=\.\.\.)")
SPLIT_WORD = re.compile(r"(?<!\w)[^\W\d]++(?:[\[\]]{1,2}+[^\W\d]++){1,2}")
"""JUnit 4 cuts the ends off compared strings, and brackets the part that differs, in the middle of words."""
SPELLED_OUT = re.compile(
    # Printed arrays of characters or of their codes, and numbers in groups, as on a card or in a host's address.
    r"(?<![\w.])(?:(?=(?:\S, ){0,40}[A-Za-z],)(?:\S, ){5,}+\S|(?:-?(?:3[2-9]|[4-9]\d|1\d\d), ){5,}+-?\d+"
    r"|(?:\d{4} ){2,}+\d+|(?:[0-9a-fA-F]{2}[ :]){5,}+[0-9a-fA-F]{2}"
    r"|(?!127\.|0\.)\d{1,3}(?:\.\d{1,3}){3})(?!\w)"
)
LABELLED = re.compile(
    r"""(?i)((?:passw(?:or)?d|passcode|passphrase|pwd|secret|(?<![a-z])(?:pin|otp)|api[ _-]?key)"""
    r"""(?:["']? ?[=:] ?["'<]?| ['<"](?=\w)| (?=\d)))(?!null\b)"""
    r"""((?<=["'<])[^"'>\n]+|(?<=phrase: )[^,;\n]+|(?<=phrase=)[^,;\n]+|[^\s"'<>]*[^\s"'<>,;.)\]}])"""
)
OPENING = re.compile(r""".*[=(\[{<"'`:/]|""")
CLOSING = ")]}>\"'`,.;:"

ELIDED_WORD = "\0"
"""Stands for a plain word until its neighbours have been looked at: it may be part of a passphrase."""
BETWEEN_ELIDED = re.compile(r"\0(?:(?: [A-Za-z]+){0,2} \0)+")
PHRASE = re.compile(r"""(?<=[<"'\[])[A-Za-z\0]++(?: [A-Za-z\0]++){1,11}(?=[>"'\]])""")
COMPARED_PHRASE = re.compile(r"(?<=<)[A-Za-z]++(?: [A-Za-z]++){2,11}(?=>)")

QUOTED = re.compile(r"(`[^`]+`)")
PROPERTY_VALUE = re.compile(r"""(-[DP](?!(?:it\.)?test=)[\w.-]{1,200}=)("[^"]*"|'[^']*'|[^\s'"]+)""")
NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
REVISION = re.compile(r"[0-9a-f]{7,12}|[0-9a-f]{40}")
SHORTEST_NAME_PART = 2.5
"""On average. Random text changes between cases and digits more often than a name does."""
CLASS_NAME = re.compile(r"(?=\S*(?:\.|Test|Spec|IT))\S+")
METHOD_NAME = re.compile(r"test[A-Z_\d]\w*|[a-z]+(?:[A-Z]{1,4}[a-z]+)+")
IDENTIFIER = re.compile(r"[\w$]+(?=[(\[]|$)")


class Elider:
    """Give it the failures first: what it elides from them, it then also elides from sentences that quote them."""

    def __init__(self, repository: RepositoryWords) -> None:
        self._repository = repository
        self._elided: set[str] = set()

    def free_text(self, text: str) -> str:
        """Keeps ordinary words, small numbers, names from libraries, and words that stand in the repository."""
        text = SPELLED_OUT.sub(lambda found: self._hide(found[0]), text.replace(ELIDED_WORD, " "))
        text = LABELLED.sub(lambda found: found[1] + self._hide(found[2]), text)
        text = COMPARED_PHRASE.sub(self._compared_phrase, text)
        compares_numbers = COMPARISON.search(text) and len(NUMBER.findall(text)) > 1
        digits = SMALL_IN_COMPANY if compares_numbers else ALWAYS_SMALL
        text = self._by_chunk(text, lambda word: self.is_harmless(word, digits))
        text = PHRASE.sub(lambda phrase: MASK if ELIDED_WORD in phrase[0] else phrase[0], text)
        return BETWEEN_ELIDED.sub(MASK, text).replace(ELIDED_WORD, MASK)

    def test_name(self, test: str) -> str:
        """A class's and a method's name are code. A display name or a row's arguments are free text."""
        owner, separator, label = test.rpartition("::") if test.count("::") < 2 else test.partition("::")
        method = IDENTIFIER.match(label)
        # A bare word may be a dynamic test's name. It is taken on trust only where the class cannot be looked up.
        is_trusted = method and (method.end() < len(label) or METHOD_NAME.fullmatch(label) or self._is_elsewhere(owner))
        name = method[0] if method and is_trusted and _is_name(method[0]) else ""
        shown_owner = self.sentence(owner) if CLASS_NAME.fullmatch(owner) else self.free_text(owner)
        return shown_owner + separator + name + self.free_text(label[len(name) :])

    def sentence(self, text: str) -> str:
        """For fltool's own sentences, which name files, revisions and artifacts, and quote others between backticks."""
        text = PROPERTY_VALUE.sub(lambda option: option[1] + self.free_text(option[2]), text)
        parts = QUOTED.split(text)
        return "".join(self.free_text(part) if _is_quotation(part) else self._own_words(part) for part in parts)

    def is_harmless(self, word: str, digits: int = ALWAYS_SMALL) -> bool:
        if len(word) < 2 or (word.isdecimal() and len(word) <= digits) or QUANTITY.fullmatch(word):
            return True
        return is_ordinary(word) or word in self._repository

    def _is_elsewhere(self, owner: str) -> bool:
        return re.split(r"[./]", owner)[-1].partition("$")[0] not in self._repository

    def _own_words(self, text: str) -> str:
        def may_stay(word: str) -> bool:
            if word.lower() in self._elided:
                return False
            return _is_name(word) or bool(REVISION.fullmatch(word)) or self.is_harmless(word, SMALL_IN_COMPANY)

        text = SPELLED_OUT.sub(lambda found: MASK if found[0] in self._elided else found[0], text)
        return self._by_chunk(text, may_stay).replace(ELIDED_WORD, MASK)

    def _compared_phrase(self, phrase: re.Match[str]) -> str:
        """Several words as the value in an assertion may be a passphrase, however ordinary each is."""
        is_known = all(word in self._repository for word in phrase[0].split())
        return phrase[0] if is_known else self._hide(phrase[0])

    def _hide(self, text: str) -> str:
        self._elided.add(text)
        self._elided.update(word.lower() for word in WORD.findall(text) if len(word) > 2 and not is_ordinary(word))
        return MASK

    @staticmethod
    def _blank_if_whole(split: str, may_stay: Callable[[str], bool]) -> str:
        return ":" * len(split) if may_stay(split.replace("[", "").replace("]", "")) else split

    def _by_chunk(self, text: str, may_stay: Callable[[str], bool]) -> str:
        # Known forms are blanked in a copy of the same length, so that positions hold for both.
        in_doubt = text
        for form in (KNOWN_FORM, CUT_WORD):
            in_doubt = form.sub(lambda found: ":" * len(found[0]), in_doubt)
        in_doubt = SPLIT_WORD.sub(lambda found: self._blank_if_whole(found[0], may_stay), in_doubt)

        def shown(chunk: re.Match[str]) -> str:
            words = list(WORD.finditer(in_doubt, *chunk.span()))
            unknown = [word for word in words if not may_stay(word[0].strip(EDGES))]
            if not unknown and not _is_mostly_symbols(chunk[0]):
                return chunk[0]
            # Beside an unknown word, a single character is more likely a part of it than a word.
            scraps = [word for word in words if len(word[0].strip(EDGES)) < 2 and not word[0].isdecimal()]
            first = min((word.start() for word in unknown + scraps), default=chunk.start())
            self._elided.update(word[0].strip(EDGES).lower() for word in unknown)
            opening: str = OPENING.findall(text[chunk.start() : first])[0]
            rest = chunk[0][len(opening) :]
            hidden = rest.rstrip(CLOSING)
            return opening + (ELIDED_WORD if hidden.isalpha() else MASK) + rest[len(hidden) :]

        return CHUNK.sub(shown, text)


def _is_mostly_symbols(chunk: str) -> bool:
    """A generated password can fall apart into single letters, each of which looks harmless."""
    return len(set(SYMBOL.findall(chunk))) > 1 and not re.search(r"\w{3}", chunk)


def _is_quotation(part: str) -> bool:
    """Between backticks, and not one word that is a path, a coordinate, an option or a revision."""
    inside = part[1:-1]
    is_reference = " " not in inside and (re.search(r"[/:.-]", inside) or REVISION.fullmatch(inside))
    return bool(QUOTED.fullmatch(part)) and not is_reference and not inside.startswith(("-", "fltool ", "mvn ", "git "))


def _is_name(word: str) -> bool:
    parts = NAME_PART.findall(word)
    has_long_number = any(part.isdecimal() and len(part) > SMALL_IN_COMPANY for part in parts)
    is_plain = re.fullmatch(r"[A-Za-z0-9_+*$-]+", word) and not has_long_number
    is_syllables = word.isalpha() and all(len(part) > 1 for part in parts)
    return bool(is_plain) and (len(parts) <= 2 or is_syllables or len(word) / len(parts) >= SHORTEST_NAME_PART)
