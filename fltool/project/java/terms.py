"""Words as search terms. A term is the CRC-32 of a stem, so files are indexed apart and joined with no vocabulary."""

import re
import threading
from zlib import crc32

import numpy as np
import Stemmer
from numpy.typing import NDArray

WORD = re.compile(rb"[A-Za-z][A-Za-z0-9_]*")
WORD_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")

JAVA_KEYWORDS = """abstract assert boolean break byte case catch char class const continue default do double else enum
extends false final finally float for goto if implements import instanceof int interface long native new null package
private protected public return short static strictfp super switch synchronized this throw throws transient true try
var void volatile while"""
ENGLISH_STOP_WORDS = """about again also am an and any are as at be because been being both but by can could did does
doing don each few from further had has have having he her here him his how in into is it its itself just me more most
my no nor not now of on once only or other our own she should so some such than that the their them then there these
they those through to too until very was we were what when where which who whom why will with would you your"""
STOP_WORDS = frozenset(JAVA_KEYWORDS.split() + ENGLISH_STOP_WORDS.split())

_stemmer = Stemmer.Stemmer("porter", 0)
_stemmer_lock = threading.Lock()


def name_id(name: str) -> int:
    """The number that stands for a name in the tables. It is the same in every run."""
    return crc32(name.encode(errors="replace"))


def word_parts(word: str) -> list[str]:
    """`parseHTTPDate` gives `parse`, `http` and `date`."""
    return [part.lower() for part in WORD_PART.findall(word)]


def stems(word: str) -> list[str]:
    """The stems of a word's parts. A compound also counts whole, because whole names are the rarest matches."""
    if word in STOP_WORDS:
        return []
    parts = word_parts(word)
    # A part of a compound is kept even if it is a keyword: `long` matters in `parseLong`.
    kept = [part for part in parts if len(part) > 1 and part not in _GRAMMAR]
    with _stemmer_lock:
        found: list[str] = _stemmer.stemWords(kept)
    return [*found, "".join(parts)] if len(parts) > 1 else found


class _PackedTerms(dict[bytes, bytes]):
    def __missing__(self, word: bytes) -> bytes:
        packed = self[word] = b"".join(name_id(stem).to_bytes(4, "little") for stem in stems(word.decode()))
        return packed


_GRAMMAR = frozenset(ENGLISH_STOP_WORDS.split())
_packed_terms = _PackedTerms()


def packed_terms(text: bytes) -> bytes:
    """The terms of UTF-8 text in order, four bytes each. No Python code runs for a word that was seen before."""
    return b"".join(map(_packed_terms.__getitem__, WORD.findall(text)))


def terms(text: str) -> NDArray[np.uint32]:
    """The search terms of the text, in order and with repeats."""
    return np.frombuffer(packed_terms(text.encode(errors="replace")), dtype="<u4")
