"""Labelled issues, cut down to the candidate lists that the networks learn from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fltool.features.columns import Floats, Integers
from fltool.features.text.similarity import PAPER_FEATURES, Lexicon, TextFeatures
from fltool.features.text.similarity.arrays import best_rows
from fltool.features.text.similarity.inputs import first_guess, input_matrix, paper_method_columns, shortlist
from fltool.lab.cases.bug_reports import Report, split_by_time
from fltool.lab.evaluation.reports_replay import replay
from fltool.rankers.similarity import TextConfig

NEGATIVES = 300
RANDOM_NEGATIVES = 20
MOST_METHODS = 128
REPORTS_PER_PROJECT = 1500

_FILE_SCORES = """surface semantic tokens cosine cosine_title semantic_file semantic_title holds_title holds_prose
code_title code_prose comment_title comment_prose method_names_title method_names_prose class_names_title
class_names_prose name_title name_prose name_semantic code_phrases best_method_cosine best_method_semantic_title
best_method_code_title best_method_code_prose best_method_name_title best_method_name_prose close_methods overall lead
methods_named earlier earlier_words like_best like_sum like_title like_recent like_nearest changed_with_leaders
recent_5 recent_40 recent_300 fix_share namesake_like folder_words code_gist comment_gist name_gist best_method_gist
calls_leaders called_by_leaders like_gist like_tags like_mean like_alone namesake_words days_1 days_10 days_100
cites_bug"""
_FILE_SIGNS = """folder_title folder_prose name_in_title name_in_prose name_phrases named named_in_title
named_in_any_case named_order named_compound named_with_package inner_class_named parent_named child_named method_named
method_named_in_title method_named_with_class line_on_stack stack stack_frames stack_depth used_by_leaders folder_best
folder_mean namesakes namesake_best length comment_length methods fixes fixes_since days_since folder_recent folder_like
namesake_recent code_rarest folder_tags name_tags users uses named_and_little_used recent_1 is_new folder_today"""
_FILE_SHARES = """lead_in_folder lead_of_namesakes length_of_namesakes folder_prose_of_namesakes recent_40_of_namesakes
recent_300_of_namesakes folder_words_of_namesakes folder_today_of_namesakes like_sum_of_namesakes"""
_METHOD_SCORES = """cosine surface semantic semantic_title tokens length name_phrases code_title code_prose name_title
name_prose named named_in_title named_with_class stack lines"""
_METHOD_SIGNS = "line_on_stack is_public is_private is_static is_constructor"


def _inputs(columns: str, *scales: str) -> list[str]:
    return [f"{column}{scale}" for column in columns.split() for scale in scales]


CONFIG = TextConfig(
    paper_inputs=[f"{name}/best" for name in PAPER_FEATURES],
    file_inputs=[
        *_inputs(_FILE_SCORES, "", "/best", "/rank"),
        *_inputs(_FILE_SIGNS, "", "/best"),
        *_FILE_SHARES.split(),
        *("issue_length", "history_size", "folder_size"),
    ],
    method_inputs=[*_inputs(_METHOD_SCORES, "", "/file"), *_METHOD_SIGNS.split()],
    shortlist_weights={
        "lead": 1.0,
        "length/best": 0.8,
        "semantic_title/best": 0.35,
        "comment_prose/best": 0.2,
        "used_by_leaders/best": 0.15,
        "folder_mean/best": 0.15,
        "fixes_since": 0.3,
        "recent_300/best": 0.25,
        "like_nearest/best": 0.15,
        "folder_words/best": 0.2,
        "folder_recent/best": 0.15,
    },
    shortlist_size=128,
)


class Candidates(NamedTuple):
    """One list to rank. `stands_for` is how many candidates a row counts as, which is above 1 for a sampled row."""

    inputs: Floats
    faulty: Floats
    stands_for: Floats


def _candidates(inputs: Floats, rows: Integers, faulty: Integers, stands_for: Floats | None = None) -> list[Candidates]:
    """No list, if none of the rows is faulty."""
    is_faulty = np.isin(rows, faulty).astype(np.float32)
    weights = np.ones(len(rows)) if stands_for is None else stands_for
    return [Candidates(inputs.astype(np.float16), is_faulty, weights)] if is_faulty.any() else []


def _paper_candidates(columns: Mapping[str, Floats], faulty: Integers) -> list[Candidates]:
    """The paper's negatives, and a few of the rest: without those, only faulty rows would have low similarity."""
    head = np.union1d(best_rows(columns["surface"], NEGATIVES), faulty)
    rest = np.setdiff1d(np.arange(len(columns["surface"])), head, assume_unique=True)
    sample = rest[:: max(len(rest) // RANDOM_NEGATIVES, 1)][:RANDOM_NEGATIVES]
    rows = np.concatenate([head, sample])
    stands_for = np.where(np.arange(len(rows)) < len(head), 1, len(rest) / max(len(sample), 1))
    return _candidates(input_matrix(columns, CONFIG.paper_inputs)[rows], rows, faulty, stands_for)


def _file_candidates(features: TextFeatures, faulty: Integers) -> list[Candidates]:
    rows, columns = shortlist(features, first_guess(features, CONFIG.shortlist_weights), CONFIG.shortlist_size)
    return _candidates(input_matrix(columns, CONFIG.file_inputs), rows, faulty)


def _method_candidates(features: TextFeatures, faulty: Integers) -> Iterator[Candidates]:
    """The methods of each faulty file."""
    for file in np.unique(features.method_file[faulty]):
        rows = np.flatnonzero(features.method_file == file)
        columns = {name: values[rows] for name, values in features.methods.items()}
        inputs = input_matrix(columns, CONFIG.method_inputs, np.zeros_like(rows))
        kept = best_rows(columns["code_prose"] + np.isin(rows, faulty), MOST_METHODS)
        yield from _candidates(inputs[kept], rows[kept], faulty)


class Example:
    """Each network's lists, as choices: an epoch takes one list of each choice, so a report comes with its commits,
    its earlier reports or no history at random."""

    def __init__(self, histories: Sequence[TextFeatures], faulty_files: Iterable[int]) -> None:
        faulty = np.fromiter(faulty_files, np.intp)
        self.paper = [[found for features in histories for found in _paper_candidates(features.files, faulty)]]
        self.files = [[found for features in histories for found in _file_candidates(features, faulty)]]
        self.methods: list[list[Candidates]] = []


class BuildExample(Example):
    """A failed build's issue, with the rows of its faulty files and methods. Make it once, and use it in every fold."""

    def __init__(self, features: TextFeatures, faulty_files: Iterable[int], faulty_methods: Iterable[int]) -> None:
        has_history = features.files["history_size"].any()
        super().__init__([features, features.without_history()] if has_history else [features], faulty_files)
        faulty = np.fromiter(faulty_methods, np.intp)
        self.paper.append(_paper_candidates(paper_method_columns(features), faulty))
        self.methods = [[found] for found in _method_candidates(features, faulty)]


def report_examples(
    projects: Mapping[str, Sequence[Report]], clones: str, lexicon: Lexicon, keep: Path | None = None
) -> Iterator[Example]:
    """The newest of each project's training reports. `keep` is a folder for their features, as in `replay`."""
    for reports in projects.values():
        for replayed in replay(split_by_time(reports)[0][-REPORTS_PER_PROJECT:], reports, clones, lexicon, keep):
            yield Example(list(replayed.features.values()), replayed.fixed.tolist())
