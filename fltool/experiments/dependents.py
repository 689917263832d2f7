"""Which Java files must be compiled again once some declarations have changed."""

import re
from collections.abc import Iterable
from functools import cached_property

from fltool.domain.evidence import Sources
from fltool.experiments.pieces import IDENTIFIER, Piece
from fltool.project.layout import text_of

# The compiler copies such a constant into the code that uses it, and into the constants that are made of it.
_CONSTANT = re.compile(
    r"(?:\bfinal\s+(?:static\s+)?\w+\s+(\w+)|\b(?:String|int|long|double|float|char|boolean|byte|short)\s+([A-Z_0-9]+))"
    r"\s*=([^;{}]{1,2000});"
)


class Dependents:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._mentions: dict[str, frozenset[str]] = {}

    def of(self, pieces: Iterable[Piece]) -> frozenset[str]:
        """The files that name what the pieces declare. They may be more than need it."""
        declaring = [piece for piece in pieces if piece.declares]
        pending = {name for piece in declaring for name in piece.reaches}
        for piece in declaring:
            pending |= _constants_made_of(piece.declares, "".join(piece.file.lines))
        files: set[str] = set()
        seen: set[str] = set()
        while pending:
            seen.add(name := pending.pop())
            files |= self._mentioning(name)
            for path in self._mentioning(name):
                pending |= _constants_made_of({name}, self._texts[path]) - seen
        return frozenset(files)

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {path: text_of(self._sources.root, path) for path in (*self._sources.main, *self._sources.test)}

    def _mentioning(self, name: str) -> frozenset[str]:
        if name not in self._mentions:
            word = re.compile(rf"\b{re.escape(name)}\b")
            self._mentions[name] = frozenset(
                path for path, text in self._texts.items() if name in text and word.search(text)
            )
        return self._mentions[name]


def _constants_made_of(names: Iterable[str], text: str) -> set[str]:
    """Calls make no constant, and a name in lower case is taken for a local variable."""
    made = {
        found[1] or found[2]: set(IDENTIFIER.findall(found[3]))
        for found in _CONSTANT.finditer(text)
        if not re.search(r"\w\(", found[3]) and (found[2] or "static" in text[found.start() - 20 : found.end(1)])
    }
    constants: set[str] = set()
    while more := {name for name, parts in made.items() if not parts.isdisjoint({*names, *constants})} - constants:
        constants |= more
    return constants
