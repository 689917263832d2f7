"""All that an issue's text says about each production file and method, as named columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from fltool.domain.evidence import Fix, Issue
from fltool.features.columns import Columns, Floats, Integers
from fltool.features.text.similarity.history import HISTORY_COLUMNS, history_columns
from fltool.features.text.similarity.lexicon import Lexicon
from fltool.features.text.similarity.names import name_columns
from fltool.features.text.similarity.neighbours import neighbour_columns
from fltool.features.text.similarity.places import Places
from fltool.features.text.similarity.query import read_query
from fltool.features.text.similarity.words import word_columns
from fltool.project.java.project import Project
from fltool.project.java.tables import Trait

PAPER_FEATURES = ("surface", "semantic", "tokens", "stack", "earlier")


@dataclass(frozen=True, eq=False)
class TextFeatures:
    """Float32 columns, none below 0, with a row for each production file or method. `method_file` joins the two."""

    files: Mapping[str, Floats]
    methods: Mapping[str, Floats]
    method_file: Integers

    def arrays(self) -> dict[str, NDArray[Any]]:
        """For `np.savez`. Every key starts with `text.`, so other arrays can share the file."""
        return {
            "text.file_columns": np.array(list(self.files), str),
            "text.files": np.array(list(self.files.values()), np.float32),
            "text.method_columns": np.array(list(self.methods), str),
            "text.methods": np.array(list(self.methods.values()), np.float32),
            "text.method_file": self.method_file,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        """Reads back what `arrays` gave."""
        files = dict(zip(arrays["text.file_columns"].tolist(), arrays["text.files"], strict=True))
        methods = dict(zip(arrays["text.method_columns"].tolist(), arrays["text.methods"], strict=True))
        return cls(files, methods, arrays["text.method_file"])

    @property
    def has_word_in_common(self) -> bool:
        """Whether the issue shares any word with the code. If not, a ranking from its text would be a blind guess."""
        return bool(self.files["surface"].any() or self.files["tokens"].any())

    def without_history(self) -> Self:
        """The same features as an empty history gives."""
        zeros = np.zeros_like(self.files["surface"])
        return replace(self, files={**self.files, **dict.fromkeys(HISTORY_COLUMNS, zeros)})


class TextComparison:
    """An issue compared with the source, once, to be joined with any history."""

    def __init__(self, project: Project, issue: Issue, lexicon: Lexicon, *, comments: bool) -> None:
        self._lexicon = lexicon
        self._query = query = read_query(issue, lexicon)
        self._places = places = Places(project.paths[: project.main_files])
        self._method_file = project.method_file[: project.main_methods].astype(np.int32)
        files, methods = word_columns(project, places, query, lexicon, comments)
        named_files, named_methods = name_columns(project, places, query)
        files |= named_files
        files["lead"] = files["overall"] + (files["named_in_title"] + files["named_compound"] + files["stack"]) / 4
        files |= neighbour_columns(project, places, files)
        files["issue_length"] = np.full(project.main_files, np.log1p(np.count_nonzero(query.in_all)))
        methods |= named_methods
        table = project.methods[: project.main_methods]
        methods["lines"] = np.log1p(table["end_line"] - table["start_line"])
        for trait in (Trait.PUBLIC, Trait.PRIVATE, Trait.STATIC, Trait.CONSTRUCTOR):
            methods[f"is_{str(trait.name).lower()}"] = np.sign(table["traits"] & trait)
        self._files, self._methods = _float32(files), _float32(methods)

    def features(self, history: Sequence[Fix]) -> TextFeatures:
        """`history` is newest first, and may be empty."""
        earlier = history_columns(history, self._places, self._query, self._lexicon, self._files["lead"])
        return TextFeatures(self._files | _float32(earlier), self._methods, self._method_file)


def _float32(columns: Columns) -> Columns:
    return {name: values.astype(np.float32) for name, values in columns.items()}


def text_features(
    project: Project, issue: Issue, history: Sequence[Fix], lexicon: Lexicon, *, comments: bool
) -> TextFeatures:
    """`comments` lets a file's comments count. A method is always matched by its code alone."""
    return TextComparison(project, issue, lexicon, comments=comments).features(history)
