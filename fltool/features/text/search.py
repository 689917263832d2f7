"""BM25 over the production methods and files. Comments are left out: they describe intent, not what runs."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np

from fltool.features.columns import Columns, Floats, Integers, Mask, Numbers, group_sum, ratio, spans
from fltool.features.text.bm25 import rarity, saturated
from fltool.project.java.project import Project
from fltool.project.java.tables import Field
from fltool.project.java.terms import terms

LENGTH_WEIGHT = 0.6
TESTING_TERMS = frozenset(terms("test tests testing should assert expected actual junit bug issue").tolist())

type TermWeights = Mapping[int, float]


def query_of(texts: Iterable[str]) -> dict[int, float]:
    """A term weighs as much as the number of texts that hold it."""
    return dict(Counter(term for text in texts for term in set(terms(text).tolist()) - TESTING_TERMS))


class Index:
    """How often each of `size` documents holds each term, sorted by term."""

    def __init__(self, documents: Integers, terms: Integers, counts: Numbers, size: int) -> None:
        keys, inverse = np.unique(terms.astype(np.int64) << 32 | documents, return_inverse=True)
        counts = np.bincount(inverse, counts, len(keys))
        self.size, self.terms, self.documents = size, keys >> 32, keys & 0xFFFFFFFF
        self.lengths = group_sum(self.documents, counts, size)
        self.weights = saturated(counts, self.documents, self.lengths, LENGTH_WEIGHT)

    def _look_up(self, query: TermWeights) -> tuple[Integers, Integers, Floats]:
        """Where each term's postings start and end, and its rarity."""
        wanted = np.array(list(query), dtype=np.int64)
        starts, ends = self.terms.searchsorted(wanted), self.terms.searchsorted(wanted, side="right")
        return starts, ends, rarity(ends - starts, self.size)

    def by_rarity(self, query: TermWeights) -> TermWeights:
        """Each term's rarity as a share of the greatest possible."""
        return dict(zip(query, (self._look_up(query)[2] / np.log(self.size + 2)).tolist(), strict=True))

    def _matches(self, query: TermWeights) -> tuple[Integers, Floats, Floats]:
        """The matching postings, and for each its term's weight in the query and its rarity."""
        query = dict(sorted(query.items()))
        starts, ends, rarities = self._look_up(query)
        weights = np.array(list(query.values()), dtype=np.float64)
        return spans(starts, ends), np.repeat(weights, ends - starts), np.repeat(rarities, ends - starts)

    def bm25(self, query: TermWeights) -> Floats:
        """A score for each document, which is 0 if it holds no term of the query."""
        rows, weight, rarities = self._matches(query)
        return group_sum(self.documents[rows], weight * rarities * self.weights[rows], self.size)

    def share_matched(self, query: TermWeights) -> Floats:
        """How much of each document the query accounts for."""
        rows, _, _ = self._matches(query)
        return ratio(np.bincount(self.documents[rows], minlength=self.size), self.lengths)


class Search:
    """An index each of the methods' bodies and names, and of the files' code and names."""

    def __init__(self, project: Project) -> None:
        files = project.file_of("postings")
        postings = project.postings[files < project.main_files]
        files = files[: len(postings)]
        in_method = postings["method"] >= 0
        code, name = postings["field"] == Field.CODE, postings["field"] == Field.NAME
        self.method_file = project.method_file[: project.main_methods]

        def index(documents: Integers, kept: Mask, size: int) -> Index:
            return Index(documents[kept], postings["term"][kept], postings["count"][kept], size)

        self.bodies = index(postings["method"], code & in_method, project.main_methods)
        self.names = index(postings["method"], name & in_method, project.main_methods)
        self.files = index(files, code, project.main_files)
        stems = [terms(project.stem(file)) for file in range(project.main_files)]
        owners = np.repeat(np.arange(len(stems)), [len(stem) for stem in stems])
        self.file_names = Index(owners, np.concatenate([*stems, terms("")]), np.ones(len(owners)), len(stems))

    def columns(self, query: TermWeights) -> Columns:
        """For each production method. Scores are shares of the best one, so they compare across projects."""
        scores = {
            "body": self.bodies.bm25(query),
            "name": self.names.bm25(query),
            "file": self.files.bm25(query)[self.method_file],
            "class": self.file_names.bm25(query)[self.method_file],
        }
        shares = {name: ratio(score, score.max(initial=0)) for name, score in scores.items()}
        return {**shares, "name_share": self.names.share_matched(query)}
