"""What the paths of the production files say: their names, their folders, and which files share either."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fltool.features.columns import group_max, group_sum
from fltool.features.text.similarity.lexicon import Floats, Integers
from fltool.project.java.terms import name_id, packed_terms, word_parts


class Terms(NamedTuple):
    """The terms of many short texts, each with the number of its text."""

    text: Integers
    term: Integers

    @classmethod
    def unpack(cls, packed: Sequence[bytes]) -> "Terms":
        sizes = np.fromiter(map(len, packed), np.intp, len(packed)) // 4
        return cls(np.repeat(np.arange(len(packed)), sizes), np.frombuffer(b"".join(packed), "<u4"))


@lru_cache(maxsize=1 << 16)
def _describe(path: str) -> tuple[str, bytes, bytes, int, int, int]:
    folder, _, name = path.removesuffix(".java").rpartition("/")
    parts = word_parts(name)
    name_terms = packed_terms(" ".join(parts).encode())
    return name, name_terms, _folder_terms(folder), name_id(name), name_id(folder), name_id("".join(parts))


@lru_cache(maxsize=1 << 14)
def _folder_terms(folder: str) -> bytes:
    return np.unique(np.frombuffer(packed_terms(folder.encode(errors="replace")), "<u4")).tobytes()


class Places:
    """Namesakes are files of one name, such as a class with a version for each platform."""

    def __init__(self, paths: Sequence[str]) -> None:
        described = list(map(_describe, paths))
        names, name_terms, folder_terms, name_ids, folder_ids, whole_terms = (
            zip(*described, strict=True) if paths else [()] * 6
        )
        self.paths = paths
        self.names: Sequence[str] = names
        self.name_terms = Terms.unpack(name_terms)
        self.folder_terms = Terms.unpack(folder_terms)
        self.name_ids = np.array(name_ids, np.uint32)
        self.whole_terms = np.array(whole_terms, np.uint32)
        self.namesake = np.unique(self.name_ids, return_inverse=True)[1]
        self.folder = np.unique(np.array(folder_ids, np.uint32), return_inverse=True)[1]


def sum_of_group(groups: Integers, values: Floats) -> Floats:
    return group_sum(groups, values, len(groups))[groups]


def best_of_group(groups: Integers, values: Floats) -> Floats:
    return group_max(groups, values, len(groups))[groups]


def size_of_group(groups: Integers) -> Floats:
    return sum_of_group(groups, np.ones(len(groups)))
