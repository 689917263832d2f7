"""Columns as the networks read them. An input is named `column` or `column/scale`, and a model lists those it reads."""

from collections.abc import Mapping, Sequence

import numpy as np

from fltool.errors import ranking as messages
from fltool.features.columns import Floats, Integers, group_max, ratio
from fltool.features.text.similarity.arrays import best_rows, of_best
from fltool.features.text.similarity.columns import TextFeatures


def _scaled(columns: Mapping[str, Floats], name: str, files: Integers | None) -> Floats:
    """`best` divides by the highest value, `file` by the highest in the method's file, and `rank` falls with rank."""
    column, _, scale = name.partition("/")
    if column not in columns or scale not in ("", "best", "file", "rank"):
        raise messages.UNKNOWN_INPUT.error("the similarity model", name=name)
    values = columns[column]
    if scale == "best":
        return of_best(values)
    if scale == "file" and files is not None:
        return ratio(values, group_max(files, values, int(files.max(initial=0)) + 1)[files])
    if scale == "rank":
        worst_rank = len(values) - np.sort(values).searchsorted(values)
        return np.asarray((values > 0) / np.sqrt(worst_rank))
    return values


def input_matrix(columns: Mapping[str, Floats], names: Sequence[str], files: Integers | None = None) -> Floats:
    """A column for each name. For methods, `files` has the file of each. An unknown name is an error."""
    return np.array([_scaled(columns, name, files) for name in names], np.float32).T.copy()


def paper_method_columns(features: TextFeatures) -> Mapping[str, Floats]:
    """Earlier fixes are known by file, so a method has its file's."""
    return {**features.methods, "earlier": features.files["earlier"][features.method_file]}


def first_guess(features: TextFeatures, weights: Mapping[str, float]) -> Floats:
    """A plain weighted sum, which only has to put the right files somewhere on the shortlist."""
    return input_matrix(features.files, list(weights)) @ np.array(list(weights.values()), np.float32)


def shortlist(features: TextFeatures, guess: Floats, size: int) -> tuple[Integers, dict[str, Floats]]:
    """The likeliest files, and their columns."""
    rows = best_rows(guess, size)
    return rows, {name: values[rows] for name, values in features.files.items()}
