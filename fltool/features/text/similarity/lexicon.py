"""What training learned about words: a skip-gram vector for each term, how rare it is, and whether it is a noun."""

import io
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from fltool.errors import ranking as messages
from fltool.features.columns import Floats, Integers
from fltool.storage import write_atomically

FILE_NAME = "lexicon.npz"
# A term is looked up by the low bits of its hash. Training keeps one term for each slot.
SLOT_MASK = (1 << 20) - 1
NOUN_WEIGHT = 1.5


def unit(vectors: Floats, out: Floats | None = None) -> Floats:
    """Each vector at length 1. One of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return np.asarray(np.divide(vectors, np.maximum(lengths, 1e-9)[..., None], out=out))


class Lexicon:
    """Row 0 stands for every unknown term. It has no vector, and is a noun because such terms are mostly names."""

    def __init__(self, terms: Integers, vectors: NDArray[np.int8], rarity: Floats, is_noun: NDArray[np.bool_]) -> None:
        self._stored: dict[str, Any] = {"terms": terms, "vectors": vectors, "rarity": rarity, "is_noun": is_noun}
        self.terms = np.insert(terms, 0, 0)
        widened = np.zeros((len(vectors) + 1, vectors.shape[1]), np.float32)
        widened[1:] = vectors
        self.vectors = unit(widened, out=widened)
        self.rarity = np.insert(rarity, 0, 0).astype(np.float32)
        self.is_noun = np.insert(is_noun, 0, True)
        self._slots = np.zeros(SLOT_MASK + 1, np.uint16)
        self._slots[terms & SLOT_MASK] = np.arange(1, len(terms) + 1)

    @classmethod
    def load(cls, folder: Path) -> Self:
        """From a model folder. A file that is missing or damaged is an error."""
        try:
            with np.load(folder / FILE_NAME) as arrays:
                return cls(arrays["terms"], arrays["vectors"], arrays["rarity"], arrays["is_noun"])
        except (OSError, ValueError, KeyError, EOFError, BadZipFile) as error:
            raise messages.WORD_VECTORS_UNREADABLE.error(folder / FILE_NAME, reason=error) from error

    def save(self, folder: Path) -> None:
        content = io.BytesIO()
        np.savez(content, **self._stored)
        write_atomically(folder / FILE_NAME, content.getvalue())

    def rows(self, terms: Integers) -> Integers:
        """The row of each term, or 0 for an unknown one."""
        rows = self._slots.take(terms & SLOT_MASK)
        return np.asarray(rows * (self.terms.take(rows) == terms))

    def noun_weights(self, terms: Integers) -> Floats:
        """How much each term counts in a query: nouns more than the rest."""
        return np.where(self.is_noun[self.rows(terms)], NOUN_WEIGHT, 1.0)
