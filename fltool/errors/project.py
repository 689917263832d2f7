"""The project and its change."""

from fltool.errors import Problem, Remark

CANNOT_WRITE = Problem("cannot write here: {reason}", "Choose a file in a writable folder")
NOT_A_REPOSITORY = Problem("this is not a git working tree, or git is not installed", "Leave out --base")
UNKNOWN_REVISION = Problem("git does not know this revision", "Fetch it first, as in `git fetch origin main`")
CANNOT_COMPARE = Problem("git cannot compare with it", "Run `git diff` with it to see why")
DIFF_TOO_LONG = Problem("the diff has more than {limit:,} characters", "Name a nearer revision")
NO_HISTORY = Remark("Earlier fixes were not used, because git found no repository here.", "Run fltool in a clone")
SHALLOW_HISTORY = Remark(
    "Earlier fixes were not used, because this is a shallow clone. Check out with `fetch-depth: 0`.",
    "Or run `git fetch --unshallow`",
)
UNREADABLE_HISTORY = Remark(
    "Earlier fixes were not used, because git could not list the commits of this clone.", "Run `git log` to see why"
)
ISSUE_NOT_USED = Remark("The issue was not used: {problem}. {remedy}.", "Follow the remedy that it gives")
CHANGE_NOT_USED = Remark("The change under test was not used: {problem}. {remedy}.", "Follow the remedy that it gives")
NO_ISSUE = Problem("there is no issue", "Give one with --issue")
EDITS_NEED_TIME = Problem("a budget of 0 leaves no time to try edits", "Give a larger --budget, or do without edits")
EDITS_NEED_TESTS = Problem("edits are tried on failing tests, and --issue-only reads none", "Leave out one of the two")
NO_SUCH_CHOICE = Problem("there is no such choice as {value!r}", "Choose one of {choices}")
