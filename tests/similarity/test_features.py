import random
import re
from collections import Counter

import numpy as np
import pytest

from fltool.domain.evidence import Fix, Issue
from fltool.features.text.similarity import TextFeatures, text_features
from fltool.features.text.similarity.arrays import find, merge_counts, weighted_sums
from fltool.features.text.similarity.history import SMOOTHING
from fltool.features.text.similarity.words import LENGTH_STEEPNESS
from fltool.project.java.tables import Field
from fltool.project.java.terms import terms
from tests.similarity.shop import CART, DOCUMENT, INVOICE, MAIL, PATHS, SMS, SOURCES, project_of


@pytest.fixture
def features(shop, lexicon):
    def compute(title, body="", history=(), project=shop, comments=True):
        return text_features(project, Issue(title, body), history, lexicon, comments=comments)

    return compute


def assert_same(first, second):
    for name, values in first.arrays().items():
        np.testing.assert_array_equal(values, second.arrays()[name])


def idf(holders, documents):
    return np.log(1 + (documents - holders + 0.5) / (holders + 0.5))


def bag(postings):
    counts = Counter()
    for term, count in zip(postings["term"].tolist(), postings["count"].tolist(), strict=True):
        counts[term] += count
    return counts


def test_surface_is_rvsm_of_the_best_of_file_and_methods(shop, lexicon, features):
    title = "total price of items is rounded, and the price of tax too"
    files = [file.postings[file.postings["field"] != Field.NAME] for file in shop.files[: shop.main_files]]
    bags = [bag(postings) for postings in files]
    query = {
        term: (1 + np.log(count)) * idf(sum(term in b for b in bags), 5) * lexicon.noun_weights(np.array([term]))[0]
        for term, count in Counter(terms(title).tolist()).items()
    }

    def cosine(counts):
        weights = {term: 1 + np.log(count) for term, count in counts.items()}
        norms = np.linalg.norm(list(weights.values())) * np.linalg.norm(list(query.values()))
        return sum(weight * query.get(term, 0) for term, weight in weights.items()) / norms

    lengths = np.array([counts.total() for counts in bags])
    boosts = 1 / (1 + np.exp(-LENGTH_STEEPNESS * (lengths - lengths.min()) / np.ptp(lengths)))
    expected = []
    for postings in files:
        code = postings[(postings["field"] == Field.CODE) & (postings["method"] >= 0)]
        parts = [postings, *(code[code["method"] == method] for method in set(code["method"]))]
        expected.append(max(cosine(bag(part)) for part in parts))
    np.testing.assert_allclose(features(title).files["surface"], expected * boosts, rtol=1e-5)


def test_semantic_is_the_cosine_of_mean_vectors(shop, lexicon, features):
    postings = shop.files[MAIL].postings
    code = postings[(postings["method"] == 0) & (postings["field"] == Field.CODE)]
    rows, words = lexicon.rows(code["term"]), terms("http proxy host")
    source = ((1 + np.log(code["count"])) * lexicon.rarity[rows]) @ lexicon.vectors[rows]
    query = lexicon.noun_weights(words) @ lexicon.vectors[lexicon.rows(words)]
    found = features("http proxy host")
    expected = source @ query / np.linalg.norm(source) / np.linalg.norm(query)
    assert found.methods["semantic"][shop.first_method[MAIL]] == pytest.approx(expected, rel=1e-4)
    assert not found.files["surface"].any()
    assert found.files["semantic"].argmax() == MAIL


def test_the_lexicon_weighs_nouns_above_other_words(lexicon):
    noun, verb = lexicon.noun_weights(terms("editor happens"))
    assert noun > verb


def test_a_token_of_the_title_counts_for_more_than_one_of_the_body(features):
    tokens = features("invoice", "cart").files["tokens"]
    assert tokens[INVOICE] > tokens[CART] > tokens[MAIL] == 0


@pytest.mark.parametrize("separator", ["\n\t", "\r\n\t", " "])
def test_stack_is_one_over_the_rank_among_the_projects_files(shop, features, separator):
    frames = [
        "java.util.ArrayList.get(ArrayList.java:4)",
        "shop.mail.Sender.lambda$retryDelivery$0(Sender.java:4)",
        "shop.mail.Sender.connect(Sender.java:300)",
        "shop.Cart.<init>(Unknown Source)",
    ]
    found = features("Crash", separator.join(f"at {frame}" for frame in frames))
    assert found.files["stack"].tolist() == [0.5, 0, 0, 1, 0]
    on_stack = {shop.names[row]: round(1 / rank) for row, rank in enumerate(found.methods["stack"]) if rank}
    assert on_stack == {"retryDelivery": 1, "connect": 2, "Cart": 3}
    assert not found.files["named"].any()


@pytest.mark.parametrize("seed", range(5))
def test_earlier_is_one_vs_rest_multinomial_naive_bayes(features, seed):
    chance = random.Random(seed)
    words = ["editor", "window", "button", "dialog", "menu", "font"]
    texts = [chance.choices(words, k=chance.randint(1, 5)) for _ in range(12)]
    changed = [chance.sample(PATHS[:4], chance.randint(1, 2)) for _ in texts]
    counts = np.array([[text.count(word) for word in words] for text in [*texts, ["editor", "menu", "menu"]]])
    holders = (counts[:-1] > 0).sum(axis=0)
    vectors = (np.where(counts, 1 + np.log(np.maximum(counts, 1)), 0) * idf(holders, 12))[:, holders > 0]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)

    def joint(members):
        mass = vectors[:-1][members].sum(axis=0) + SMOOTHING
        return members.mean() * np.prod((mass / mass.sum()) ** vectors[-1])

    classes = [np.array([path in paths for paths in changed]) for path in PATHS]
    expected = [joint(members) / (joint(members) + joint(~members)) for members in classes]
    history = [Fix(" ".join(text), tuple(paths), 0) for text, paths in zip(texts, changed, strict=True)]
    np.testing.assert_allclose(features("editor menu menu", history=history).files["earlier"], expected, rtol=1e-5)


def test_history_follows_a_moved_source_root_but_not_a_namesake(features):
    history = [Fix("Fix", ("old/shop/sms/Sender.java", "old/fax/Sender.java", "test/shop/CartTest.java"), 0)]
    assert np.flatnonzero(features("Fix", history=history).files["fixes"]).tolist() == [SMS]


def test_hiding_history_equals_having_none(features):
    with_history = features("wrong tax", history=[Fix("Round tax", (PATHS[INVOICE],), 5), Fix("Hi", (PATHS[0],), 0)])
    assert with_history.files["like_best"].argmax() == INVOICE
    assert_same(with_history.without_history(), features("wrong tax"))


def test_without_comments_no_column_depends_on_one(features):
    bare = project_of({path: re.sub(r"/\*\*.*?\*/", "", text) for path, text in SOURCES.items()})
    title = "The trolley ignores a voucher in the total"
    assert features(title).files["comment_title"][CART] > 0
    assert_same(features(title, comments=False), features(title, project=bare, comments=False))
    assert not features("voucher").methods["surface"].any()


def test_exact_names(shop, features):
    found = features("Invoice#roundTax is off by one", "Not `connect()`.")
    assert np.flatnonzero(found.files["named_in_title"]).tolist() == [INVOICE]
    assert np.flatnonzero(found.files["child_named"]).tolist() == [DOCUMENT]
    assert [shop.names[row] for row in np.flatnonzero(found.methods["named_with_class"])] == ["roundTax"]
    assert {shop.names[row] for row in np.flatnonzero(found.methods["named"])} == {"roundTax", "connect"}
    assert features("retry delivery").files["code_phrases"].argmax() == MAIL


def test_features_survive_savez(features, tmp_path):
    found = features("total price")
    np.savez(tmp_path / "case.npz", other=np.zeros(1), **found.arrays())
    with np.load(tmp_path / "case.npz") as arrays:
        assert_same(TextFeatures.from_arrays(arrays), found)


@pytest.mark.parametrize("seed", range(10))
def test_array_helpers_equal_plain_loops(seed):
    chance = np.random.default_rng(seed)
    size = int(chance.integers(1, 3000))
    # Few distinct low bits, so that the filter in `find` collides.
    keys = (chance.integers(0, 9, size) << 16 | chance.integers(0, 4, size)).astype(np.uint32)
    wanted = np.unique(keys[:5])
    at, which = find(wanted, keys)
    assert at.tolist() == np.flatnonzero(np.isin(keys, wanted)).tolist()
    assert wanted[which].tolist() == keys[at].tolist()
    assert dict(zip(*merge_counts(keys, np.full(size, 2)), strict=True)) == Counter(keys.tolist() * 2)
    vectors, weights = chance.random((9, 4), np.float32), chance.random(size, np.float32)
    starts = np.union1d([0], chance.integers(0, size, 40))
    expected = np.add.reduceat(vectors[keys >> 16] * weights[:, None], starts)
    np.testing.assert_allclose(weighted_sums(vectors, keys >> 16, weights, starts), expected, rtol=1e-4)
