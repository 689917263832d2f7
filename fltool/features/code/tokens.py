"""The code of a few methods as one array of tokens. Comments count as white space."""

import re
from enum import IntEnum
from functools import cached_property
from itertools import chain

import numpy as np

from fltool.features.code.codebase import Codebase
from fltool.features.columns import Floats, Integers, Mask, Numbers, group_max, group_sum, marks
from fltool.features.text.search import TermWeights
from fltool.project.java.terms import packed_terms

TOKEN = re.compile(
    r'\w++|\n|//[^\n]*+|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*+"?|\'(?:\\.|[^\'\\\n])*+\'?'
    r"|[-+*/%&|^<>=!]=|&&|\|\||\+\+|--|<<|->|\S",
    re.DOTALL,
)


class Sort(IntEnum):
    OTHER = 0
    SPACE = 1
    NAME = 2
    CONSTANT = 3
    NUMBER = 4
    STRING = 5
    CHARACTER = 6


_BY_START = {"\n": Sort.SPACE, '"': Sort.STRING, "'": Sort.CHARACTER} | dict.fromkeys("0123456789", Sort.NUMBER)


def _sort_of(word: str) -> Sort:
    if word.isidentifier():
        return Sort.CONSTANT if word.isupper() and len(word) > 1 else Sort.NAME
    return Sort.SPACE if word.startswith(("//", "/*")) else _BY_START.get(word[0], Sort.OTHER)


class Tokens:
    """Each token has a row of `words`, a `sort`, a line `slot`, and as `owner` a position in the given methods."""

    def __init__(self, codebase: Codebase, methods: Integers) -> None:
        project, self.size = codebase.project, len(methods)
        files, table = project.method_file[methods], project.methods[methods]
        places = zip(files.tolist(), table["start_line"].tolist(), table["end_line"].tolist(), strict=True)
        found = [TOKEN.findall(codebase.text(*place)) for place in places]
        self.words = list(dict.fromkeys(chain.from_iterable(found)))
        self._row_of = {word: row for row, word in enumerate(self.words)}
        sizes = np.array([len(tokens) for tokens in found])
        word = np.fromiter(map(self._row_of.__getitem__, chain.from_iterable(found)), np.intp, sizes.sum())
        owner = np.repeat(np.arange(self.size), sizes)
        breaks_in_word = np.array([text.count("\n") for text in self.words], np.intp)
        breaks_before = np.cumsum(np.pad(breaks_in_word[word], (1, 0)))
        first_token = np.cumsum(sizes) - sizes
        line = table["start_line"][owner] + breaks_before[:-1] - breaks_before[first_token][owner]
        slot = project.line_slots(files[owner], line)
        sort = np.array(list(map(_sort_of, self.words)), np.int8)[word]
        # The lines of a method inside another belong to the inner one.
        kept = (sort != Sort.SPACE) & (project.slot_method[slot] == methods[owner])
        self.word, self.sort, self.slot, self.owner = word[kept], sort[kept], slot[kept], owner[kept]

    def one_of(self, words: str) -> Mask:
        """Marks the tokens that are among these words, which spaces separate."""
        rows = [self._row_of[word] for word in words.split() if word in self._row_of]
        marked: Mask = marks(rows, len(self.words))[self.word]
        return marked

    def by_method(self, values: Numbers) -> Floats:
        """The sum of the tokens' values in each method."""
        return group_sum(self.owner, values, self.size)

    @cached_property
    def _terms(self) -> tuple[Integers, Integers]:
        """The search terms of all words, and the word of each."""
        has_terms = marks(self.word[self.sort >= Sort.NAME], len(self.words)).tolist()
        packed = [packed_terms(text.encode()) if has else b"" for text, has in zip(self.words, has_terms, strict=True)]
        holders = np.repeat(np.arange(len(packed)), [len(terms) // 4 for terms in packed])
        return np.frombuffer(b"".join(packed), "<u4"), holders

    def matches(self, query: TermWeights) -> Floats:
        """For each token, the weight of its best term in the query."""
        terms, holders = self._terms
        weights = np.array([query.get(term, 0.0) for term in terms.tolist()])
        best: Floats = group_max(holders, weights, len(self.words))[self.word]
        return best
