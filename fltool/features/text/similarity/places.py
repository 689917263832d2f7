"""What the paths of the production files say: their names, their folders, and which files share either."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fltool.features.columns import Floats, Integers, group_max, group_sum
from fltool.project.java.terms import name_id, packed_terms, word_parts


class Terms(NamedTuple):
    """The terms of many short texts, each with the number of its text."""

    text: Integers
    term: Integers

    @classmethod
    def unpack(cls, packed: Sequence[bytes]) -> Terms:
        sizes = np.fromiter(map(len, packed), np.intp, len(packed)) // 4
        return cls(np.repeat(np.arange(len(packed)), sizes), np.frombuffer(b"".join(packed), "<u4"))


class _Path(NamedTuple):
    """`whole_term` is the file's name as one search term, such as `shoppingcart`."""

    name: str
    name_id: int
    name_terms: bytes
    whole_term: int
    folder_id: int
    folder_terms: bytes


@lru_cache(maxsize=1 << 16)
def _describe(path: str) -> _Path:
    folder, _, name = path.removesuffix(".java").rpartition("/")
    parts = word_parts(name)
    return _Path(
        name=name,
        name_id=name_id(name),
        name_terms=packed_terms(" ".join(parts).encode()),
        whole_term=name_id("".join(parts)),
        folder_id=name_id(folder),
        folder_terms=_folder_terms(folder),
    )


@lru_cache(maxsize=1 << 14)
def _folder_terms(folder: str) -> bytes:
    return np.unique(np.frombuffer(packed_terms(folder.encode(errors="replace")), "<u4")).tobytes()


class Places:
    """Each array has a row for each path. Files in one folder share their number in `folder`.

    Namesakes are files of one name, such as a class with a version for each platform. They share a `namesake` number.
    """

    def __init__(self, paths: Sequence[str]) -> None:
        files = list(map(_describe, paths))
        self.paths = paths
        self.names = [file.name for file in files]
        self.name_terms = Terms.unpack([file.name_terms for file in files])
        self.folder_terms = Terms.unpack([file.folder_terms for file in files])
        self.name_ids = np.array([file.name_id for file in files], np.uint32)
        self.whole_terms = np.array([file.whole_term for file in files], np.uint32)
        _, self.namesake = np.unique(self.name_ids, return_inverse=True)
        _, self.folder = np.unique(np.array([file.folder_id for file in files], np.uint32), return_inverse=True)


def sum_of_group(groups: Integers, values: Floats) -> Floats:
    """For each row, the sum over all rows of its group."""
    return group_sum(groups, values, len(groups))[groups]


def best_of_group(groups: Integers, values: Floats) -> Floats:
    """For each row, the highest value in its group."""
    return group_max(groups, values, len(groups))[groups]


def size_of_group(groups: Integers) -> Floats:
    return sum_of_group(groups, np.ones(len(groups)))
