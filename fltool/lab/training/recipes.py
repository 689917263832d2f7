"""The choices that make up a default ranker: the shipped ones, and those of a simpler ranker that it has to beat."""

from dataclasses import dataclass

from fltool.domain.evidence import Level
from fltool.lab.evaluation.levels import BUILD_LEVELS

type TreeSettings = tuple[tuple[str, float], ...]
RANDOMISED_TREES: TreeSettings = (
    ("num_iterations", 250),
    ("learning_rate", 0.065),
    ("lambdarank_truncation_level", 15),
    ("num_leaves", 16),
    ("min_data_in_leaf", 30),
    ("lambda_l2", 10),
    ("feature_fraction", 0.12),
    ("extra_trees", True),
    ("max_bin", 31),
)
PLAIN_TREES: TreeSettings = (
    ("num_iterations", 200),
    ("learning_rate", 0.05),
    ("num_leaves", 8),
    ("feature_fraction", 0.3),
    ("max_bin", 63),
)


@dataclass(frozen=True)
class Recipe:
    """`columns` are those to read, or empty for all, and `hidden` are prefixes of columns to leave out.

    `by_rank` is as in `views`. Each group of levels in `tree_sets` gets trees of its own, and any other level is
    served by the first. Without `blended`, the trees alone rank the methods, and nothing is calibrated.
    """

    columns: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    by_rank: bool = False
    trees: TreeSettings = RANDOMISED_TREES
    # Trees that must also do without passing tests make poor use of them, most of all in large projects.
    tree_sets: tuple[tuple[Level, ...], ...] = (
        (Level.RECORDED, Level.PER_TEST),
        (Level.RERUN, Level.MERGED, Level.RESULTS),
    )
    blended: bool = True


SHIPPED = Recipe()

_FIRST_TRY_COLUMNS = {
    "spectrum.": "best sum whole narrowing best_lines each_mean failing_only_lines fewest_passed passing_tests "
    "passing_share class_best class_share unlike_1 unlike_1_sum unlike_5 unlike_5_sum unlike_30 unlike_30_sum",
    "run.": "failing_share failing_tests lines share file_lines",
    "merged.": "lines share",
    "steps.": "entered_at last_new_at lines_since_new statements_since steps_since in_failing new_in_failing "
    "in_last_step in_set_up",
    "calls.": "failing before distance_before walk_before walk_failing fan_in fan_out",
    "stack.": "on top depth from_test file assertion walk",
    "message.": "literal body name",
    "test.": "title.body title.name title.class code.body code.name class.class class.file subject name_within "
    "same_package",
    "issue.": "title.body title.name title.class text.body text.name text.file named class_named on_stack",
    "shape.": "statements calls branches loops depth arity public constructor",
    "": "candidates failures",
}


def first_try(level: Level) -> Recipe:
    """A baseline: small trees for one level alone, over 80 features and their ranks, with no network's score."""
    assert level in BUILD_LEVELS
    columns = tuple(prefix + name for prefix, names in _FIRST_TRY_COLUMNS.items() for name in names.split())
    return Recipe(columns, by_rank=True, trees=PLAIN_TREES, tree_sets=((level,),), blended=False)
