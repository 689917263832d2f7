"""Reports."""

from fltool.errors import Problem, Remark

_GIVE_A_RESULT = "Give a file written by `fltool localize --format json`"
_SEE_THE_MANUAL = "See docs/cli.md for what a template can use"

NO_SUCH_FORMAT = Problem("there is no format {format!r}", "Choose one of {formats}")
FORMAT_WITHOUT_TEMPLATE = Problem("the {format} format has no template", "Use --format markdown or html")
UNREADABLE_TEMPLATE = Problem("cannot be read ({reason})", "Check the path of --template")
TEMPLATE_NOT_UTF8 = Problem("is not UTF-8 text", "Save the template as UTF-8")
TEMPLATE_FAILED = Problem("the template fails: {reason}", _SEE_THE_MANUAL)
COMMENT_TOO_LONG = Problem(
    "is longer than the {limit:,} bytes that fit in a comment",
    "Print less, or test `sections` as the shipped template does",
)

UNREADABLE_RESULT = Problem("cannot be read ({reason})", _GIVE_A_RESULT)
RESULT_TOO_LARGE = Problem("is larger than {megabytes} MB", "Write it with a smaller --top")
RESULT_NOT_JSON = Problem("is not valid JSON ({reason})", _GIVE_A_RESULT)
RESULT_WITHOUT_SCHEMA = Problem("is not an fltool result: it has no schema number", _GIVE_A_RESULT)
RESULT_TOO_NEW = Problem("has a newer schema than {schema}, which this release reads", "Upgrade fltool")
WRONG_FIELD = Problem("{field} should be {expected}", _GIVE_A_RESULT)

PATCH_WITHHELD = Remark(
    "The patch is withheld, because it holds what may be a secret.", "Undo the lines by hand, as the diff shows them"
)
