"""An issue as a query: its terms, its exact words and its stack frames."""

import re
from dataclasses import dataclass

import numpy as np

from fltool.domain.evidence import Frame, Issue
from fltool.features.columns import Floats, Integers
from fltool.features.text.similarity.lexicon import Lexicon, unit
from fltool.inputs.results.stack_trace import find_frames
from fltool.project.java.terms import STOP_WORDS, name_id, terms

# Twice what GitHub allows. The rest of a longer text, such as a pasted log, is not read.
LONGEST_BODY = 1 << 17
LONGEST_TITLE = 1000
MOST_TERMS = 400
MOST_PHRASE_WORDS = 120

_PLAIN_WORD = re.compile(r"[a-z]+")
_TAG = re.compile(r"\[[^\[\]]*+\]")
_FRAME = re.compile(r"(?<![\w$./<>])[\w$./<>]++ ?\((?:[\w$]++\.java(?::\s?\d++)?|Unknown Source|Native Method)\)")


@dataclass(frozen=True, eq=False)
class Query:
    """`prose` is the body without its stack frames. The `in_` arrays weigh each of the sorted `terms`.

    A title's tags are its parts in square brackets, and its gist is the rest.
    """

    title: str
    prose: str
    frames: tuple[Frame, ...]
    terms: Integers
    in_title: Floats
    in_tags: Floats
    in_gist: Floats
    in_prose: Floats
    in_body: Floats
    in_all: Floats
    in_phrases: Floats
    is_noun: Floats
    vector: Floats
    title_vector: Floats


def _phrases(text: str) -> Integers:
    """Neighbouring words run together, as a compound name is indexed: "quick fix" finds `quickFix`."""
    words = [word for word in _PLAIN_WORD.findall(text.lower()) if word not in STOP_WORDS][:MOST_PHRASE_WORDS]
    joined = ("".join(words[at : at + size]) for size in (2, 3) for at in range(len(words) - size + 1))
    return np.array([name_id(phrase) for phrase in joined], np.uint32)


def read_query(issue: Issue, lexicon: Lexicon) -> Query:
    """Reads only the start of a very long issue, so that its cost is bounded."""
    title, body = issue.title[:LONGEST_TITLE], issue.body[:LONGEST_BODY]
    prose = _FRAME.sub(" ", body)
    title_terms, prose_terms, body_terms = terms(title), terms(prose), terms(body)
    distinct = dict.fromkeys(np.concatenate([title_terms, prose_terms, body_terms]).tolist())
    phrases = [_phrases(title), _phrases(f"{title} {prose}")]
    kept = np.union1d(np.array(list(distinct)[:MOST_TERMS], np.uint32), np.concatenate(phrases))
    rows, noun_weights = lexicon.rows(kept), lexicon.noun_weights(kept)

    def weights(*parts: Integers) -> Floats:
        found = np.sort(np.concatenate(parts))
        counts = found.searchsorted(kept, "right") - found.searchsorted(kept)
        return np.where(counts > 0, 1 + np.log(np.maximum(counts, 1)), 0) * noun_weights

    in_title, in_all = weights(title_terms), weights(title_terms, body_terms)
    return Query(
        title=title,
        prose=prose,
        frames=find_frames(f"{title}\n{body}"),
        terms=kept,
        in_title=in_title,
        in_tags=weights(terms(" ".join(_TAG.findall(title)))),
        in_gist=weights(terms(_TAG.sub(" ", title))),
        in_prose=weights(title_terms, prose_terms),
        in_body=weights(body_terms),
        in_all=in_all,
        in_phrases=weights(*phrases),
        is_noun=lexicon.is_noun[rows].astype(np.float64),
        vector=unit(in_all @ lexicon.vectors[rows]).astype(np.float32),
        title_vector=unit((in_title * lexicon.rarity[rows]) @ lexicon.vectors[rows]).astype(np.float32),
    )
