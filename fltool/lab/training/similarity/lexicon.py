"""Skip-gram vectors and the noun lexicon, learned from reports and source that predate the test period."""

import json
import pickle
import random
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from fltool.errors import lab as messages
from fltool.features.text.similarity.lexicon import SLOT_MASK, Lexicon, unit
from fltool.lab.cases.bug_reports import Clone, Report, split_by_time
from fltool.project.java.terms import name_id, packed_terms, stems

WIDTH = 64
MOST_TERMS = 20_000
# Generated tables and bindings repeat themselves, so only the start of a file is read.
LONGEST_SOURCE = 20_000
TAGGED_WORDS = 250_000
_HEADER = re.compile(rb"\A.*^(?:import|package) [^\n]*", re.DOTALL | re.MULTILINE)
_TOKEN = re.compile(r"[A-Za-z]+(?:'[a-z]+)?|[.,:;?!]")


class _PlainData(pickle.Unpickler):
    """The old tagger is a pickle of dictionaries and one set. Nothing else may be built from it."""

    def find_class(self, module: str, name: str) -> Any:
        if name == "set" and module in ("builtins", "__builtin__"):
            return set
        raise pickle.UnpicklingError(f"it asks for {module}.{name}")


def load_tagger(taggers: Path) -> Any:
    """nltk's averaged perceptron from a `taggers` folder of nltk_data, in today's JSON form or the old pickled one."""
    from nltk.tag.perceptron import PerceptronTagger

    tagger, name = PerceptronTagger(load=False), "averaged_perceptron_tagger"
    try:
        if (folder := taggers / f"{name}_eng").is_dir():
            parts = (folder / f"{name}_eng.{part}.json" for part in ("weights", "tagdict", "classes"))
            weights, tagdict, classes = (json.loads(part.read_bytes()) for part in parts)
        else:
            with (taggers / name / f"{name}.pickle").open("rb") as file:
                weights, tagdict, classes = _PlainData(file).load()
    except (OSError, ValueError, EOFError, pickle.UnpicklingError) as error:
        raise messages.TAGGER_UNREADABLE.error(taggers, name=name, reason=error) from error
    tagger.model.weights, tagger.tagdict = weights, tagdict
    tagger.classes = tagger.model.classes = set(classes)
    return tagger


def other_than_nouns(texts: Iterable[str], tagger: Any) -> set[int]:
    """The terms that the tagger mostly takes for something other than a noun."""
    votes: Counter[int] = Counter()
    tagged = 0
    for text in texts:
        words = _TOKEN.findall(text)[:80]
        for word, tag in tagger.tag(words):
            if len(found := stems(word)) == 1:
                votes[name_id(found[0])] += 1 if tag.startswith("NN") else -1
        if (tagged := tagged + len(words)) > TAGGED_WORDS:
            break
    return {term for term, balance in votes.items() if balance < 0}


def fit_lexicon(prose: Sequence[str], sources: Sequence[bytes], tagger: Any, *, seed: int = 0) -> Lexicon:
    from gensim.models import Word2Vec

    shuffle = random.Random(seed)
    texts = [*(text.encode(errors="replace") for text in prose), *sources]
    documents = [np.frombuffer(packed_terms(text), "<u4").tolist() for text in texts]
    holders = Counter(term for document in documents for term in set(document))
    by_slot: dict[int, int] = {}
    for term, count in holders.most_common(MOST_TERMS):
        if count > 1:
            by_slot.setdefault(term & SLOT_MASK, term)
    words = {term: str(term) for term in by_slot.values()}
    sentences = [[words[term] for term in document if term in words] for document in documents]
    shuffle.shuffle(sentences)
    # One worker, because gensim is only repeatable with one.
    model = Word2Vec(sentences, sg=1, vector_size=WIDTH, min_count=1, sample=1e-4, epochs=3, workers=1, seed=seed)
    vectors = unit(model.wv[list(words.values())])
    # All skip-gram vectors lean one way, which would make any two long texts look alike.
    vectors = vectors - np.average(vectors, axis=0, weights=[holders[term] for term in words])
    others = other_than_nouns(shuffle.sample(prose, len(prose)), tagger)
    return Lexicon(
        terms=np.array(list(words), np.uint32),
        vectors=np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8),
        rarity=np.log([len(documents) / holders[term] for term in words]).astype(np.float16),
        is_noun=np.array([term not in others for term in words]),
    )


def train_lexicon(projects: Mapping[str, Sequence[Report]], clones: str, taggers: Path, *, seed: int = 0) -> Lexicon:
    """From each project's training reports, and its production source as it was before the last of their fixes."""
    tagger = load_tagger(taggers)
    prose, sources = [], []
    for reports in projects.values():
        if older := split_by_time(reports)[0]:
            prose += [f"{report.issue.title}. {report.issue.body[:2000]}" for report in older]
            last = max(older, key=lambda report: report.fixed_at)
            clone = Clone(clones, last.repo)
            tree = next(clone.trees([last.commit]))
            with clone.blobs() as read:
                sources += [_HEADER.sub(b"", read(blob)[:LONGEST_SOURCE]) for blob in tree.values()]
    return fit_lexicon(prose, sources, tagger, seed=seed)
