"""Training and evaluation."""

from fltool.errors import Problem, Remark

_TRAINED = "Give a checkpoint that `fltool train` wrote"
_REPORT_FORMAT = "See the format of reports in docs/training.md"
_CASE_FORMAT = "See docs/training.md for the case format"
_RECORD_IT = "Record the failing build with `fltool run -- COMMAND`"
_CLONE_IT = "Clone all of {repo} there, or change --clones"

# Options of `train` and `evaluate`
LIBRARIES_MISSING = Problem(
    "this needs {libraries}", "Install fltool with its train extra, as in `pip install '.[train]'`"
)
WORD_LIBRARIES_MISSING = Problem(
    "new word vectors need {libraries}", "Run `./dev gensim`, and then `pip install --find-links dist '.[train,words]'`"
)
SOURCES_MISSING = Problem("it is missing", "Give the folder with each case's source tree")
REPORTS_NEED_CLONES = Problem("their source comes from git", "Say where the clones are with --clones")
REPORTS_TEACH_NOTHING = Problem("they train the text model, which --reuse keeps as it is", "Leave one of the two out")
BASELINE_NEEDS_TRAINING = Problem("this baseline is not shipped", "Give --cross-validate or --train-on")
NO_EPOCHS = Problem("GRACE needs at least one", "Give a number above 0")
NO_STORED_CHANGE = Problem("none of these cases stores a change", "Make cases with `fltool keep --base REF`")
HISTORY_NEEDS_CLONES = Problem("it comes from git", "Say where the clones are with --clones")
ISSUE_LEVEL_NEEDS_TEXT = Problem("it ranks from the issue alone", "Use the default or similarity ranker")
FOLDER_NEEDS_CLONES = Problem("a folder is read as bug reports", "Give --clones, or an index.jsonl")
WOULD_OVERWRITE_START = Problem("it would overwrite the checkpoint to start from", "Choose another file")
TAGGERS_NEED_FULL_TRAINING = Problem("new word vectors need a full training", "Give --reports and --clones, alone")

# Keeping a build as a case
FIX_CHANGES_NOTHING = Problem(
    "its production code is the same as the working tree's", "Check out the revision that failed, and name its fix"
)
NOTHING_TO_LABEL_BY = Problem(
    "nothing says where the fault is", "Name the fix with --fix, or a revision whose tests pass with --base"
)
NO_PROVEN_CHANGE = Problem(
    "no part of the change was proven to be the cause ({found})",
    "Name the fix with --fix, or see `fltool localize --rerun` with the same --base and a larger --budget",
)
NO_FAILED_TEST = Problem("no report or recording here has a failed test", _RECORD_IT)
NEEDS_PER_TEST_COVERAGE = Problem("a case needs per-test coverage, and this build has level {level}", _RECORD_IT)
FAILURES_NOT_COVERED = Problem("none of the failed tests has coverage", _RECORD_IT)
ISSUE_MAY_BE_PRIVATE = Problem(
    "this issue may be private, and a case holds its text",
    "If all who can read the cases may see it, save it as a file and give that",
)
UNKNOWN_FIX = Problem("git does not know this revision here", "Give --root a git working tree, and fetch the fix first")
FIXED_FILE_UNREADABLE = Problem("git cannot read this file from the fix", "Fetch the whole commit first")
MANY_COMMITS_TO_FIX = Remark(
    "{count} commits lie between HEAD and the fix, and all that they changed counts as faulty.",
    "Check out the commit just before the fix",
)
NO_FAULTY_METHOD = Remark(
    "The fix changes no method that existed, so every ranker misses this case.",
    "Keep the case: it counts as a miss, and teaches nothing",
)
CAUSE_IN_NO_METHOD = Remark(
    "The cause lies in no production method, so every ranker misses this case.",
    "Keep the case: it counts as a miss, and keeps the confidence honest",
)
FAILURES_NOT_LABELLED = Remark(
    "The labels may be incomplete, as no change was proven to break {tests}.", "Name the fix with --fix"
)
FAILURES_LEFT_OUT = Remark("Left out, as they have no coverage: {tests}.", _RECORD_IT)

# Bug reports and clones
REPORTS_UNREADABLE = Problem("this cannot be read ({reason})", _REPORT_FORMAT)
NO_REPORTS = Problem("there are no reports in .jsonl or .jsonl.xz files here", _REPORT_FORMAT)
REPORT_LACKS_FIELD = Problem("this report has no {field}", _REPORT_FORMAT)
NOT_A_REPORT = Problem("this is not a report ({reason})", _REPORT_FORMAT)
GIT_MISSING = Problem("it cannot be run ({reason})", "Install git")
CLONE_UNREADABLE = Problem("git cannot read this clone ({reason})", _CLONE_IT)
BLOB_MISSING = Problem("this clone lacks the blob {blob}", _CLONE_IT)
NOT_A_TEXT_RANKER = Problem("it cannot rank from text alone", "Choose default or similarity")

# Stored cases
INDEX_UNREADABLE = Problem("cannot read the index: {reason}", _CASE_FORMAT)
CASE_TOO_NEW = Problem("a newer fltool wrote this case", "Upgrade fltool")
NOT_A_CASE = Problem("this is not a case ({reason!r})", _CASE_FORMAT)
EMPTY_INDEX = Problem("the index has no cases", _CASE_FORMAT)
EVIDENCE_UNREADABLE = Problem("cannot read the case's evidence ({reason})", _CASE_FORMAT)
NO_TREE = Problem("the case has no source tree", "Give --sources a folder with each case's tree")
CASES_INSIDE_PROJECT = Problem(
    "the cases' sources would mix with the project's",
    "Choose a folder outside the project, or a hidden one such as .fltool/cases",
)
BAD_CASE_ID = Problem("this cannot name a case", "Use letters, digits, dots and hyphens")
CASE_EXISTS = Problem("it has a case {name} already", "Choose another --id")
CANNOT_WRITE_CASE = Problem("cannot write a case here: {reason}", "Choose a writable --output")

# Training and export
CHECKPOINT_UNREADABLE = Problem("cannot read the checkpoint ({reason})", _TRAINED)
CHECKPOINT_TOO_NEW = Problem("a newer fltool wrote this checkpoint", "Upgrade fltool")
WEIGHTS_MISSING = Problem("the checkpoint's {part} weights are missing or misshapen", _TRAINED)
EMPTY_SPLIT = Problem("the split leaves one side with no case", "Give cases of several projects or sets")
TRAINING_UNFINISHED = Problem("its training did not finish", "Run the same `fltool train` again to resume")
TOO_FEW_TO_HOLD_OUT = Problem("it has fewer than {fewest} cases, so none can be held out", "Add cases")
NO_DEFAULT_RANKER = Problem("the checkpoint has no whole default ranker", _TRAINED)
TOO_FEW_FAULTS = Problem("too few have a faulty method that a failing test ran", "Add labelled cases")
EXPORT_DIFFERS = Problem(
    "the exported model's scores differ from the trained model's",
    "Check that the checkpoint's values are finite, or try other versions of torch and onnxscript",
)
OTHER_SIMILARITY_INPUTS = Problem("its similarity model has other inputs", "Train it anew with --reports")
NO_SIMILARITY_MODEL = Problem("it has no similarity model", "Train on cases that have an issue")
TAGGER_UNREADABLE = Problem(
    "nltk's {name} cannot be read from here ({reason})", "Name the `taggers` folder of nltk_data"
)
NO_GPU = Problem("torch finds no GPU", "Install a CUDA build of torch, or use --device cpu")
NO_USABLE_CASE = Problem("no case has a failing test and a faulty method", "See docs/training.md")
NO_WORD_VECTORS = Problem("the checkpoint has no word vectors", _TRAINED)
