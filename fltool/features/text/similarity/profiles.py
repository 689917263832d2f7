"""What no issue changes about a file and its methods: their lengths, their norms and their mean word vectors.

None of it depends on other files, so a caller that ranks many revisions pays only for the files that changed.
"""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from fltool.features.columns import Floats, Integers, group_sum
from fltool.features.text.similarity.arrays import merge_counts, run_starts, weighted_sums
from fltool.features.text.similarity.lexicon import Lexicon, unit
from fltool.project.java.tables import COLUMNS, Field, ParsedFile, Table

# Small enough for the processor's cache, and for a file's number to fit beside a term in one key.
BATCH = 256
# The columns of a profile.
LENGTH, NORM, COMMENT_LENGTH, VECTOR = 0, 1, 2, slice(3, None)


class Profiles(NamedTuple):
    files: Floats
    methods: Floats


class _Computed(NamedTuple):
    lexicon: Lexicon
    comments: bool
    profiles: Profiles


_known: WeakKeyDictionary[ParsedFile, _Computed] = WeakKeyDictionary()


def joined_postings(files: Sequence[ParsedFile]) -> tuple[Table, Integers]:
    """All postings, with methods still numbered within their file, and where each file's postings start."""
    tables = [file.postings for file in files]
    return np.frombuffer(b"".join(tables), COLUMNS["postings"]), np.cumsum([0, *map(len, tables)])


def profiles(files: Sequence[ParsedFile], lexicon: Lexicon, comments: bool) -> Profiles:
    """A row for each file, and one for each of their methods, in order."""
    found = {
        file: known.profiles
        for file in files
        if (known := _known.get(file)) and known.lexicon is lexicon and known.comments == comments
    }
    missing = [file for file in files if file not in found]
    for start in range(0, len(missing), BATCH):
        batch = missing[start : start + BATCH]
        for file, profile in zip(batch, _compute(batch, lexicon, comments), strict=True):
            found[file] = profile
            _known[file] = _Computed(lexicon, comments, profile)
    none = np.zeros((0, VECTOR.start + lexicon.vectors.shape[1]), np.float32)
    ordered = [found[file] for file in files]
    return Profiles(
        files=np.concatenate([none, *(profile.files for profile in ordered)]),
        methods=np.concatenate([none, *(profile.methods for profile in ordered)]),
    )


def _compute(files: Sequence[ParsedFile], lexicon: Lexicon, comments: bool) -> list[Profiles]:
    postings, first_posting = joined_postings(files)
    first_method = np.cumsum([0, *(len(file.methods) for file in files)])
    file_count, method_count = len(files), int(first_method[-1])
    field = postings["field"]
    kept = np.flatnonzero(field != Field.NAME if comments else field == Field.CODE)
    file = np.repeat(np.arange(file_count), np.diff(first_posting))[kept]
    term, count, method = postings["term"][kept], postings["count"][kept], postings["method"][kept]
    is_comment = field[kept] == Field.COMMENT
    # A method is its code alone. Comments and the code outside methods go to one spare row.
    method = np.where(is_comment | (method < 0), method_count, method + first_method[file])
    weight = 1 + np.log(count, dtype=np.float32)

    rows = lexicon.rows(term)
    starts = run_starts(method * file_count + file)
    passages = weighted_sums(lexicon.vectors, rows, weight * lexicon.rarity.take(rows), starts)
    width = VECTOR.start + passages.shape[1]

    of_methods = np.zeros((method_count + 1, width), np.float32)
    of_methods[:, LENGTH] = group_sum(method, count, method_count + 1)
    of_methods[:, NORM] = np.sqrt(group_sum(method, weight**2, method_count + 1))
    of_methods[method[starts], VECTOR] = unit(passages)

    of_files = np.zeros((file_count, width), np.float32)
    keys, totals = merge_counts(file << 32 | term, count)
    of_files[:, COMMENT_LENGTH] = group_sum(file, count * is_comment, file_count)
    of_files[:, LENGTH] = group_sum(file, count * ~is_comment, file_count)
    of_files[:, NORM] = np.sqrt(group_sum(keys >> 32, (1 + np.log(totals)) ** 2, file_count))
    first_passages = run_starts(file[starts])
    whole = weighted_sums(passages, np.arange(len(starts)), np.ones(len(starts), np.float32), first_passages)
    of_files[file[starts[first_passages]], VECTOR] = unit(whole)

    bounds = first_method.tolist()
    return [Profiles(of_files[at : at + 1], of_methods[bounds[at] : bounds[at + 1]]) for at in range(file_count)]
