"""Ranking."""

from fltool.errors import Problem, Remark

_EXPORTED = "Give --models a folder that `fltool export` wrote"

# Model folders
UNKNOWN_INPUT = Problem("it reads {name}, which this fltool lacks", "Upgrade fltool")
WORD_VECTORS_UNREADABLE = Problem(
    "the word vectors cannot be read ({reason})", "Write the models again with `fltool export`"
)
MODEL_UNREADABLE = Problem("cannot read the model: {reason}", _EXPORTED)
NOT_A_CONFIG = Problem("this is not a model's config ({reason!r})", _EXPORTED)
MODEL_TOO_NEW = Problem("a newer fltool made this model", "Upgrade fltool")
CONFIG_INCOMPLETE = Problem("the config lacks a part ({reason!r})", _EXPORTED)
NOT_A_MODEL_FOLDER = Problem("this is not a folder of models", _EXPORTED)
FORMULA_ON_GPU = Problem("{ranker} is a formula and runs on the CPU", "Leave --device out")
OTHER_INPUTS = Problem("it does not take the inputs that {config} lists", _EXPORTED)
FORMAT_TOO_NEW = Problem("the model has format {version}, which is too new", "Upgrade fltool")
NOT_A_SIMILARITY_CONFIG = Problem("this is not the config of a similarity model ({reason!r})", _EXPORTED)

# Source and text
SOURCE_UNREADABLE = Problem("is not ranked ({reason})", "Look there too if no suspect fits")
SYNTAX_ERROR = Problem("has a syntax error, so some code was skipped", "Fix it and build again")
NO_WORD_IN_COMMON = Remark(
    "The issue has no word in common with the code.",
    "Add a class name, a stack trace or the exact error text to the issue",
)
