"""What earlier fixes say about each file: naive Bayes on their words, fixes like this issue, and recent change."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from fltool.domain.evidence import Fix
from fltool.features.columns import Columns, Floats, Integers, group_max, group_sum, ratio, spans
from fltool.features.text.bm25 import rarity
from fltool.features.text.similarity.arrays import best_rows, find, merge_counts, of_best
from fltool.features.text.similarity.lexicon import SLOT_MASK, Lexicon
from fltool.features.text.similarity.neighbours import among_namesakes
from fltool.features.text.similarity.places import Places, Terms, sum_of_group
from fltool.features.text.similarity.query import Query
from fltool.project.java.terms import packed_terms

SMOOTHING = 0.1
NEAREST_FIXES = 30
HALF_LIVES_IN_FIXES = (1, 5, 40, 300)
HALF_LIVES_IN_DAYS = (1, 10, 100)
DAY = 86400
_COUNTING_MASK = SLOT_MASK >> 2
_CITES_BUG = re.compile(r"\d{4}|#\d|[A-Z]-\d|[Ff]ix|[Bb]ug")
_TELL_NAMESAKES_APART = ("recent_40", "recent_300", "folder_words", "folder_today", "like_sum")

HISTORY_COLUMNS = (
    *("earlier", "earlier_words", "fixes", "fix_share", "fixes_since", "days_since", "history_size"),
    *(f"recent_{half_life}" for half_life in HALF_LIVES_IN_FIXES),
    *("like_best", "like_sum", "like_title", "like_recent", "like_nearest", "changed_with_leaders"),
    *("folder_recent", "folder_like", "namesake_recent", "namesake_like", "folder_words"),
    *(f"days_{half_life}" for half_life in HALF_LIVES_IN_DAYS),
    *("like_gist", "like_tags", "like_mean", "like_alone", "is_new", "cites_bug", "namesake_words", "folder_today"),
    *(f"{name}_of_namesakes" for name in _TELL_NAMESAKES_APART),
)


@lru_cache(maxsize=1 << 15)
def _title_and_nouns(text: str, lexicon: Lexicon) -> bytes:
    title, _, body = text.encode(errors="replace").partition(b"\n")
    if not body:
        return packed_terms(title)
    terms = np.frombuffer(packed_terms(body), "<u4")
    return packed_terms(title) + terms[lexicon.is_noun[lexicon.rows(terms)]].tobytes()


@lru_cache(maxsize=1 << 16)
def _tail(path: str) -> str:
    return "/".join(path.rsplit("/", 2)[-2:])


def _changes(history: Sequence[Fix], places: Places) -> tuple[Integers, Integers, Floats]:
    """Each change of a file that still exists: the fix, the file, and its share of the fix."""
    paths = list(chain.from_iterable(fix.paths for fix in history))
    rows = {path: row for row, path in enumerate(places.paths)}
    if gone := set(paths).difference(rows):
        # Source roots and modules move, while a file keeps its name and its folder's.
        by_tail: dict[str, int] = {}
        for row, tail in enumerate(map(_tail, places.paths)):
            by_tail[tail] = -1 if tail in by_tail else row
        rows |= {path: by_tail.get(_tail(path), -1) for path in gone}
    file = np.fromiter(map(rows.__getitem__, paths), np.intp, len(paths))
    fix = np.repeat(np.arange(len(history)), [len(fix.paths) for fix in history])
    fix, file = fix[file >= 0], file[file >= 0]
    return fix, file, 1 / np.bincount(fix)[fix]


class _Texts:
    """The fixes as TF-IDF vectors of length 1, kept only on the query's terms."""

    def __init__(self, history: Sequence[Fix], query: Query, lexicon: Lexicon) -> None:
        self.size = len(history)
        texts = Terms.unpack([_title_and_nouns(fix.text, lexicon) for fix in history])
        keys, counts = merge_counts(texts.text << 32 | texts.term, np.ones(len(texts.term), np.intp))
        fix, term = keys >> 32, keys.astype(np.uint32)
        # Counting by hash slot saves a second sort. Terms that share a slot are few, and only look more common.
        slots = term & _COUNTING_MASK
        holders = np.bincount(slots, minlength=_COUNTING_MASK + 1)
        weight = (1 + np.log(counts)) * rarity(np.minimum(holders.take(slots), self.size), self.size)
        weight /= np.sqrt(group_sum(fix, weight**2, self.size))[fix]
        self.vocabulary = int(np.count_nonzero(holders))
        self.mass = group_sum(fix, weight, self.size)
        self.rarity = rarity(np.minimum(holders[query.terms & _COUNTING_MASK], self.size), self.size)
        at, self.term = find(query.terms, term)
        self.fix, self.weight = fix[at], weight[at]
        self.is_known = np.bincount(self.term, minlength=len(query.terms)) > 0

    def vector(self, weights: Floats) -> Floats:
        weights = weights * self.rarity * self.is_known
        return ratio(weights, float(np.linalg.norm(weights)))

    def cosine(self, weights: Floats) -> Floats:
        return group_sum(self.fix, self.weight * self.vector(weights)[self.term], self.size)


def _word_log_odds(texts: _Texts, asked: Floats, fix: Integers, file: Integers, files: int) -> Floats:
    """One-vs-rest multinomial naive Bayes, without the prior. Only a file's own terms differ from the default."""
    terms, smoothed = len(asked), SMOOTHING * max(texts.vocabulary, 1)
    everywhere = group_sum(texts.term, texts.weight, terms)
    # Join each fix's terms with its files. Both tables are sorted by fix.
    sizes = np.bincount(fix, minlength=texts.size)
    first_change = (sizes.cumsum() - sizes)[texts.fix]
    repeats = sizes[texts.fix] * (asked[texts.term] > 0)
    entry = np.repeat(np.arange(len(repeats)), repeats)
    change = spans(first_change, first_change + repeats)
    pairs, pair = np.unique(file[change] * terms + texts.term[entry], return_inverse=True)
    inside = group_sum(pair, texts.weight[entry], len(pairs))
    row, term = np.divmod(pairs, max(terms, 1))
    outside = np.maximum(everywhere[term] - inside, 0)
    gain = np.log1p(inside / SMOOTHING) + np.log((everywhere[term] + SMOOTHING) / (outside + SMOOTHING))
    mass = group_sum(file, texts.mass[fix], files)
    sizes_differ = np.log((np.maximum(texts.mass.sum() - mass, 0) + smoothed) / (mass + smoothed))
    default = asked.sum() * sizes_differ - asked @ np.log1p(everywhere / SMOOTHING)
    return np.asarray(default + group_sum(row, asked[term] * gain, files))


def history_columns(history: Sequence[Fix], places: Places, query: Query, lexicon: Lexicon, lead: Floats) -> Columns:
    """`lead` says how well each file's text matches. With no history, every column is 0."""
    files = len(places.paths)
    fix, file, part = _changes(history, places)
    if not len(fix):
        return {name: np.zeros(files) for name in HISTORY_COLUMNS}
    texts = _Texts(history, query, lexicon)
    title_and_nouns = query.in_all * np.maximum(query.in_title > 0, query.is_noun)
    fixes = np.bincount(file, minlength=files)
    asked = texts.vector(title_and_nouns)
    words = _word_log_odds(texts, asked, fix, file, files)

    def words_of(groups: Integers) -> Floats:
        changes = np.divmod(merge_counts(fix * files + groups[file], np.ones_like(fix))[0], files)
        return np.asarray(np.logaddexp(0, _word_log_odds(texts, asked, *changes, files)[groups]))

    log_odds = words + np.log((fixes + 1e-9) / np.maximum(len(history) - fixes, 1))

    like, like_title = texts.cosine(query.in_prose), texts.cosine(query.in_title)
    nearest = np.zeros(len(history))
    rows = best_rows(like + like_title, NEAREST_FIXES)
    nearest[rows] = ((like + like_title)[rows] > 0) / np.arange(2, len(rows) + 2)
    times = np.array([earlier.time for earlier in history], np.float64)
    days = (times.max() - times) / DAY
    leading = of_best(lead)[file] ** 6 / np.maximum(fixes[file], 1)
    with_others = (group_sum(fix, leading, len(history))[fix] - leading).clip(0)

    def spread(by_fix: Floats) -> Floats:
        return group_sum(file, by_fix[fix] * np.sqrt(part), files)

    age = np.arange(len(history))
    recent = {f"recent_{half_life}": spread(0.5 ** (age / half_life)) for half_life in HALF_LIVES_IN_FIXES}
    recent |= {f"days_{half_life}": spread(0.5 ** (days / half_life)) for half_life in HALF_LIVES_IN_DAYS}
    like_sum, like_gist = spread(like**2), texts.cosine(query.in_gist)
    cites_bug = np.array([bool(_CITES_BUG.search(earlier.text)) for earlier in history])
    columns = {
        "earlier": (fixes > 0) / (1 + np.exp(-log_odds.clip(-50, 50))),
        "earlier_words": (fixes > 0) * np.logaddexp(0, words),
        "fixes": np.log1p(fixes),
        "fix_share": np.log1p(group_sum(file, part, files)),
        "fixes_since": group_max(file, 1 / np.log2(2 + age)[fix], files),
        "days_since": group_max(file, 1 / np.log2(2 + days)[fix], files),
        "history_size": np.full(files, np.log1p(len(history))),
        **{name: np.log1p(values) for name, values in recent.items()},
        "like_best": group_max(file, (like + like_title)[fix] / 2, files),
        "like_sum": np.log1p(like_sum),
        "like_title": np.log1p(spread(like_title**3)),
        "like_recent": np.log1p(spread((like + like_title) ** 2 * 0.5 ** (age / 100))),
        "like_nearest": spread(nearest),
        "changed_with_leaders": np.log1p(group_sum(file, with_others * np.sqrt(part), files)),
        "folder_recent": np.log1p(sum_of_group(places.folder, recent["recent_300"])),
        "folder_like": np.log1p(sum_of_group(places.folder, like_sum)),
        "namesake_recent": np.log1p(sum_of_group(places.namesake, recent["recent_300"])),
        "namesake_like": np.log1p(sum_of_group(places.namesake, like_sum)),
        "folder_words": words_of(places.folder),
        "namesake_words": words_of(places.namesake),
        "folder_today": np.log1p(sum_of_group(places.folder, recent["recent_5"])),
        "like_gist": np.log1p(spread(like_gist**3)),
        "like_tags": np.log1p(spread(texts.cosine(query.in_tags) * 0.5 ** (age / 500))),
        "like_mean": spread(like + like_title) / (spread(np.ones(len(history))) + 2),
        "like_alone": group_max(file, like_gist[fix] * part, files),
        "is_new": (fixes > 0) / np.log2(2 + group_max(file, age[fix], files)),
        "cites_bug": np.log1p(spread(cites_bug * 0.5 ** (age / 300))),
    }
    columns |= among_namesakes(places, columns, *_TELL_NAMESAKES_APART)
    return {name: columns[name] for name in HISTORY_COLUMNS}
