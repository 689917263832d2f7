"""The default ranker's inputs: the features, with the two published models' scores among them."""

from collections.abc import Sequence

import numpy as np

from fltool.features.build import BuildFeatures
from fltool.features.columns import Columns, Floats, Integers, Sheet, group_sum, worst_rank
from fltool.features.text.similarity import TextFeatures
from fltool.rankers.scores import log_softmax, rounded
from fltool.rankers.similarity import TextRanker

ABSENT = -99.0
# A hundredth of the best value counts as none.
FLOOR = 0.01


def text_columns(ranker: TextRanker, features: TextFeatures) -> Columns:
    """Each production method's chance, and its file's, by the similarity networks."""
    columns = {}
    for name, scores in (("paper", ranker.paper(features)), ("default", ranker.default(features))):
        columns[f"issue.similarity.{name}"] = np.exp(rounded(scores.methods))
        columns[f"issue.similarity.{name}_file"] = np.exp(rounded(scores.files))[features.method_file]
    return columns


def with_model_scores(features: BuildFeatures, grace: Floats, text: Columns | None) -> Sheet:
    """The shortlist's columns, with GRACE's scores of the methods in the graph, and the `text_columns` if any."""
    size, grace = len(features.candidates), rounded(grace)
    chance = group_sum(features.in_graph, np.exp(log_softmax(grace)) if len(grace) else grace, size)
    listed = slice(len(features.shortlist))
    columns = {"grace.chance": chance[listed], "grace.rank": worst_rank(chance)[listed]}
    return features.methods.extended(
        columns | {name: column[features.shortlist] for name, column in (text or {}).items()}
    )


def views(sheet: Sheet, names: Sequence[str], *, by_rank: bool = False) -> Floats:
    """Each column twice on a log scale: as it is, and as its share of the best row's, which suits any project.

    With `by_rank`, its rank among the rows takes the place of its share.
    """
    values = sheet.select(names)
    absent, values = np.isnan(values), np.nan_to_num(values)
    if by_rank:
        relative = np.log(np.apply_along_axis(worst_rank, 0, values))
    else:
        best = values.max(axis=0, initial=0)
        relative = np.log(np.maximum(values, 0) / np.where(best > 0, best, 1) + FLOOR) * (best > 0)
    both = np.concatenate([np.copysign(np.log1p(np.abs(values)), values), relative], axis=1)
    return np.where(np.tile(absent, 2), ABSENT, both).astype(np.float32)


def call_matrix(calls: Integers, size: int) -> Floats:
    """Callers by callees."""
    matrix = np.zeros((size, size), dtype=np.float32)
    callers, callees = calls.T
    matrix[callers, callees] = 1
    return matrix
