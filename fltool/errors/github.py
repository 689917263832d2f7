"""GitHub and the Action."""

from fltool.errors import Problem, Remark

_CHECK_API = "Check GITHUB_API_URL"
_CORRECT_INPUT = "Correct it in the workflow"
_SEE_NEXT = "See the row for the message that follows"

# The API
TOKEN_REJECTED = Problem("GitHub rejected the token", "Set GITHUB_TOKEN or GH_TOKEN to a valid token")
FORBIDDEN = Problem("the token may not do this", "Check its permissions")
NOT_FOUND = Problem(
    "not found, or hidden from this token", "Check the name, and set GITHUB_TOKEN for a private repository"
)
GONE = Problem("it was deleted, or the repository has issues turned off", "Check the number")
SERVER_FAILED = Problem("GitHub failed", "Try again later")
REFUSED = Problem("GitHub refused", "Check the request")
QUERY_REFUSED = Problem("the query was refused", "Check the token's permissions")
RATE_LIMITED = Problem("GitHub's rate limit holds for another {seconds:.0f} s", "Try again later")
RATE_LIMITED_WITHOUT_TOKEN = RATE_LIMITED._replace(remedy="Set GITHUB_TOKEN for a higher limit")
MALFORMED_TOKEN = Problem("has characters that no token has", "Set it again")
MALFORMED_API_URL = Problem("is not a web address", "Write it as https://HOST/api/v3")
TOO_MANY_PAGES = Problem("has more than {most} pages", "Open a new pull request")
SENT_ELSEWHERE = Problem("the request was sent on to another host", _CHECK_API)
NO_ANSWER = Problem("no answer from GitHub ({reason})", "Check the network and GITHUB_API_URL")
REDIRECT_LOOP = Problem("redirects in a circle", _CHECK_API)
NOT_THE_API = Problem("the answer is not the API's", _CHECK_API)

# Issues
NOT_A_REFERENCE = Problem("is not a GitHub issue", "Give a number, owner/name#42, its address, or a file")
ISSUE_ON_ANOTHER_HOST = Problem(
    "is not on {server}", "Set GITHUB_API_URL for a GitHub Enterprise host, or save the issue as a file"
)
NO_REMOTE = Problem(
    "no git remote of {root} is on {server}", "Set GITHUB_REPOSITORY to owner/name, or give the issue's address"
)
NOT_AN_ISSUE = Problem("the answer is not an issue", _CHECK_API)

# Comments
NO_PULL_REQUEST = Problem("no pull request is known", "Give --pull-request NUMBER")
NO_REPOSITORY = Problem("no repository is known", "Set GITHUB_REPOSITORY to owner/name")
NO_STORED_RESULT = Problem("holds no JSON result", "Download the artifacts into it with merge-multiple: true")
TOO_MANY_RESULTS = Problem("holds more than {most} results", "Rank the shards together in one job")
MAY_NOT_COMMENT = Remark(
    "The token may not comment, so the result is only in the job summary. "
    "Grant `pull-requests: write`, or for forks post from a workflow_run job.",
    "See [action.md](action.md)",
)
COMMIT_UNCHECKED = Remark("The result has no links, as its commit could not be checked. {error}", _SEE_NEXT)

# The runner
UNREADABLE_EVENT = Problem("the workflow's event cannot be read", "Check GITHUB_EVENT_PATH")
UNWRITABLE_RUNNER_FILE = Problem("cannot be written ({reason})", "Check the runner's files")
INPUT_NOT_A_NUMBER = Problem("it is not a number", _CORRECT_INPUT)
INPUT_NOT_A_CHOICE = Problem("it is none of {choices}", _CORRECT_INPUT)
EDITS_NOT_TRIED = Remark(
    "No edit is tried, since `budget` is 0.", "Give the step a larger `budget`, or leave out `try-edits`"
)
SUMMARY_FULL = Remark("The job summary is full, so this result is not in it.", "Write less to the summary in that step")
OUR_FAULT = Remark(
    "fltool failed, through no fault of the build. Please report the traceback in the log.", "Report it as a bug"
)
RECORDER_DID_NOT_START = Remark(
    "The recorder could not start, so the build runs without it.", "Look for the cause earlier in the step's log"
)
NO_PYTHON = Remark(
    "There is no report, as the runner has no Python 3.14 with pip.", "Install one before the fltool step"
)
NOT_INSTALLED = Remark(
    "There is no report, as the dependencies could not be installed. pip's message is in the log.",
    "Give the runner access to PyPI or to a mirror of it",
)

# The result on GitHub
LINE_OF_THE_MERGE = Remark(
    "This is line {line} of {path} in the merge with the base branch.", "Follow the link in the job summary"
)
GREEN_DESPITE_FAILURES = Remark(
    "The build passed although tests failed, so the result is only in the job summary.",
    "If the build step has `continue-on-error`, give its `outcome` as `build-status`",
)
BASE_NOT_FETCHED = Remark(
    "git could not fetch the base, so binary files and earlier commits cannot be tried.",
    "Grant `contents: read`, or check out with `fetch-depth: 0`",
)
DIFF_CUT_OFF = Remark(
    "The API shows only {most} files of the change, so it is not undone.", "Check out with `fetch-depth: 0`"
)
