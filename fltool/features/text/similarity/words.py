"""The words that an issue shares with files and methods: rVSM, skip-gram similarity, token matching and BM25."""

from typing import NamedTuple

import numpy as np

from fltool.features.columns import Columns, Floats, Integers, group_max, group_sum, ratio
from fltool.features.text.bm25 import rarity, saturated
from fltool.features.text.similarity.arrays import find, merge_counts, of_best
from fltool.features.text.similarity.lexicon import Lexicon
from fltool.features.text.similarity.places import Places, Terms
from fltool.features.text.similarity.profiles import COMMENT_LENGTH, LENGTH, NORM, VECTOR, joined_postings, profiles
from fltool.features.text.similarity.query import Query
from fltool.project.java.project import Project
from fltool.project.java.tables import Field

# rVSM's lambda: how quickly a longer file earns its full weight.
LENGTH_STEEPNESS = 12
BM25_LENGTH_WEIGHT = 0.75


class Matches(NamedTuple):
    """A sparse matrix: how often each of `size` documents holds each of the query's terms."""

    row: Integers
    term: Integers
    counts: Integers
    size: int

    def merged(self, terms: int) -> Matches:
        """With one entry for each document and term."""
        keys, counts = merge_counts(self.row * terms + self.term, self.counts)
        return Matches(*np.divmod(keys, max(terms, 1)), counts, self.size)

    def rarity(self, terms: int) -> Floats:
        return rarity(np.bincount(self.term, minlength=terms), self.size)

    def total(self, weights: Floats, strengths: Floats | float = 1.0) -> Floats:
        """For each document, the sum of its terms' `weights`, each times the strength of that match."""
        return group_sum(self.row, weights.take(self.term) * strengths, self.size)

    def cosine(self, weights: Floats, norms: Floats) -> Floats:
        """SMART's lnc.ltc: only the query carries the IDF, so that a document's norm needs no other document."""
        return ratio(self.total(weights, 1 + np.log(self.counts)), norms * np.linalg.norm(weights))

    def saturated(self, lengths: Floats) -> Floats:
        return saturated(self.counts, self.row, lengths, BM25_LENGTH_WEIGHT)


class _Comparison:
    def __init__(self, project: Project, places: Places, query: Query, lexicon: Lexicon, comments: bool) -> None:
        self.project, self.places, self.query, self.lexicon = project, places, query, lexicon
        self.file_count, self.term_count = project.main_files, len(query.terms)
        self.method_file = project.method_file[: project.main_methods]
        sources = project.files[: self.file_count]
        self.profiles = profiles(sources, lexicon, comments)

        postings, first_posting = joined_postings(sources)
        at, term = find(query.terms, postings["term"])
        found = postings.take(at)
        file = np.repeat(np.arange(self.file_count), np.diff(at.searchsorted(first_posting)))
        method, in_method = found["method"] + project.first_method[file], found["method"] >= 0
        is_code, is_name = found["field"] == Field.CODE, found["field"] == Field.NAME
        is_comment = (found["field"] == Field.COMMENT) & comments

        def matches(owner: Integers, size: int, chosen: Integers) -> Matches:
            return Matches(owner.take(chosen), term.take(chosen), found["count"][chosen], size)

        self.method_code, self.method_name = (
            matches(method, project.main_methods, np.flatnonzero(chosen & in_method)) for chosen in (is_code, is_name)
        )
        self.code, self.comment, self.text, self.class_names, self.method_names = (
            matches(file, self.file_count, np.flatnonzero(chosen)).merged(self.term_count)
            for chosen in (is_code, is_comment, is_code | is_comment, is_name & ~in_method, is_name & in_method)
        )
        self.file_name, self.folder = self._short_texts(places.name_terms), self._short_texts(places.folder_terms)
        self.rarity = self.text.rarity(self.term_count)

    def _short_texts(self, texts: Terms) -> Matches:
        at, term = find(self.query.terms, texts.term)
        return Matches(texts.text[at], term, np.ones(len(at), np.intp), self.file_count).merged(self.term_count)

    def _by_part(self, name: str, matches: Matches, rarities: Floats, strengths: Floats | float = 1.0) -> Columns:
        """The share of the title's weight, and of the prose's, that each document matches."""
        parts = {"title": self.query.in_title * rarities, "prose": self.query.in_prose * rarities}
        return {
            f"{name}_{part}": ratio(matches.total(weights, strengths), float(weights.sum()))
            for part, weights in parts.items()
        }

    def _shared_tokens(self, matches: Matches) -> Floats:
        return np.log1p(matches.total(2.0 * (self.query.in_title > 0) + (self.query.in_body > 0)))

    def _best_method(self, values: Floats) -> Floats:
        return group_max(self.method_file, values, self.file_count)

    def of_methods(self) -> Columns:
        query, code, profile = self.query, self.method_code, self.profiles.methods
        lengths, rarities = profile[:, LENGTH].copy(), code.rarity(self.term_count)
        cosine = code.cosine(query.in_all * self.rarity, profile[:, NORM])
        semantic, semantic_title = (profile[:, VECTOR] @ np.stack([query.vector, query.title_vector], axis=1)).T
        return {
            "cosine": cosine,
            "surface": cosine * _length_weight(lengths),
            "semantic": np.maximum(semantic, 0),
            "semantic_title": np.maximum(semantic_title, 0),
            "tokens": self._shared_tokens(self.method_name) + self._shared_tokens(self.file_name)[self.method_file],
            "length": np.log1p(lengths),
            "name_phrases": np.log1p(self.method_name.total(query.in_phrases * rarities)),
            **self._by_part("code", code, rarities, code.saturated(lengths)),
            **self._by_part("name", self.method_name, self.method_name.rarity(self.term_count)),
        }

    def of_files(self, methods: Columns) -> Columns:
        query, profile = self.query, self.profiles.files
        lengths, comment_lengths = profile[:, LENGTH], profile[:, COMMENT_LENGTH]
        cosine = self.text.cosine(query.in_all * self.rarity, profile[:, NORM])
        semantic = np.maximum(profile[:, VECTOR] @ query.vector, 0)
        names = (self.file_name, self.class_names, self.method_names)
        phrases = query.in_phrases * self.rarity
        columns = {
            "surface": np.maximum(cosine, self._best_method(methods["cosine"]))
            * _length_weight(lengths + comment_lengths),
            "semantic": np.maximum(semantic, self._best_method(methods["semantic"])),
            "tokens": sum(map(self._shared_tokens, names), self._shared_tokens(self.comment) / 2),
            "cosine": cosine,
            "cosine_title": self.text.cosine(query.in_title * self.rarity, profile[:, NORM]),
            "semantic_file": semantic,
            "semantic_title": np.maximum(profile[:, VECTOR] @ query.title_vector, 0),
            "length": np.log1p(lengths),
            "comment_length": np.log1p(comment_lengths),
            "methods": np.log1p(np.diff(self.project.first_method[: self.file_count + 1])),
            **self._by_part("holds", self.text, self.rarity),
            **self._by_part("code", self.code, self.rarity, self.code.saturated(lengths)),
            **self._by_part("comment", self.comment, self.rarity, self.comment.saturated(comment_lengths)),
            **self._by_part("method_names", self.method_names, self.method_names.rarity(self.term_count)),
            **self._by_part("class_names", self.class_names, self.class_names.rarity(self.term_count)),
            **self._by_part("folder", self.folder, self.folder.rarity(self.term_count)),
            **self._file_name(),
            **self._by_gist(lengths, comment_lengths),
            "code_phrases": np.log1p(self.code.total(phrases, self.code.saturated(lengths))),
            "name_phrases": np.log1p(
                sum((matches.total(phrases) for matches in names[1:]), self.folder.total(phrases))
            ),
        }
        for name in ("cosine", "semantic_title", "code_title", "code_prose", "name_title", "name_prose"):
            columns[f"best_method_{name}"] = self._best_method(methods[name])
        columns["close_methods"] = np.log1p(
            group_sum(self.method_file, of_best(methods["code_prose"]) ** 4, self.file_count)
        )
        parts = ("cosine", "code_title", "code_prose", "best_method_code_prose", "name_title")
        columns["overall"] = np.mean([of_best(columns[name]) for name in parts], axis=0)
        return columns

    def _by_gist(self, lengths: Floats, comment_lengths: Floats) -> Columns:
        """A tag names a component, so it suits folders, and the rest of the title says what is wrong there."""
        gist, tags = self.query.in_gist * self.rarity, self.query.in_tags
        whole = float(gist.sum())
        method_gist = self.query.in_gist * self.method_code.rarity(self.term_count)
        in_method = ratio(self.method_code.total(method_gist), float(method_gist.sum()))
        return {
            "code_gist": ratio(self.code.total(gist, self.code.saturated(lengths)), whole),
            "comment_gist": ratio(self.comment.total(gist, self.comment.saturated(comment_lengths)), whole),
            "name_gist": ratio(self.file_name.total(gist), whole),
            "best_method_gist": self._best_method(in_method),
            "code_rarest": group_max(
                self.code.row, (self.rarity * (self.query.in_prose > 0))[self.code.term], self.file_count
            ),
            "folder_tags": ratio(self.folder.total(tags), float(tags.sum())),
            "name_tags": ratio(self.file_name.total(tags), float(tags.sum())),
        }

    def _file_name(self) -> Columns:
        """How much of the issue the file's name explains, and how much of that name the issue spells out."""
        file, term = self.places.name_terms
        _, kind, holders = np.unique(term, return_inverse=True, return_counts=True)
        whole = group_sum(file, rarity(holders, self.file_count)[kind], self.file_count)
        rarities = self.file_name.rarity(self.term_count)
        rows = self.lexicon.rows(term)
        nearness = np.maximum(self.lexicon.vectors[rows] @ self.query.title_vector, 0)
        return {
            **self._by_part("name", self.file_name, rarities),
            "name_in_title": ratio(self.file_name.total(rarities * (self.query.in_title > 0)), whole),
            "name_in_prose": ratio(self.file_name.total(rarities * (self.query.in_prose > 0)), whole),
            "name_semantic": ratio(
                group_sum(file, nearness * rarity(holders, self.file_count)[kind], self.file_count), whole
            ),
        }


def _length_weight(lengths: Floats) -> Floats:
    spread = of_best(lengths - lengths.min()) if len(lengths) else lengths
    return np.asarray(1 / (1 + np.exp(-LENGTH_STEEPNESS * spread)))


def word_columns(
    project: Project, places: Places, query: Query, lexicon: Lexicon, comments: bool
) -> tuple[Columns, Columns]:
    """The columns of the files, and those of the methods."""
    comparison = _Comparison(project, places, query, lexicon, comments)
    methods = comparison.of_methods()
    return comparison.of_files(methods), methods
