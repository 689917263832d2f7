"""Earlier commits from git: what each said, and which Java files it changed."""

from collections.abc import Iterator
from pathlib import Path

from fltool.domain.evidence import Fix
from fltool.errors import project as messages
from fltool.project.git import git

MOST_COMMITS = 5000
# A commit that changes more is a move, a merge of imports or a new licence header, and says nothing about one file.
MOST_FILES = 50
LONGEST_TEXT = 1000

# Every option that a user's configuration could change is spelled out. With no protocol allowed, a partial clone
# cannot start to download what it lacks.
LOG = (
    *("-c", "protocol.allow=never", "-c", "log.showSignature=false", "-c", "log.showRoot=true", "log"),
    *("--no-merges", "--no-renames", "--no-color", "--no-notes", "--relative", "--name-only", "-z", "--encoding=UTF-8"),
    "--format=%x00%x00%H %ct %B",
)


def read_history(root: Path, revision: str = "HEAD") -> tuple[tuple[Fix, ...], tuple[str, ...]]:
    """The commits up to `revision`, newest first and with paths relative to `root`, and notes for the user."""
    shallow = git(root, "rev-parse", "--is-shallow-repository")
    if shallow is None:
        return (), (messages.NO_HISTORY.text(),)
    if shallow.strip() == "true":
        return (), (messages.SHALLOW_HISTORY.text(),)
    log = git(root, *LOG, f"--max-count={MOST_COMMITS}", "--end-of-options", revision, "--")
    if log is None:
        return (), (messages.UNREADABLE_HISTORY.text(),)
    return tuple(fix for _, fix in parse_log(log) if fix), ()


def parse_log(log: str) -> Iterator[tuple[str, Fix | None]]:
    """Each commit in the output of `LOG`, with None for one that tells nothing about Java files."""
    # No message or path holds a NUL or is empty, so only the start of a commit has two in a row.
    for entry in filter(None, log.split("\0\0")):
        head, _, names = entry.lstrip("\0").partition("\0")
        commit, time, message = head.split(" ", 2)
        paths = tuple(path for path in names.removeprefix("\n").split("\0") if path.endswith(".java"))
        tells = 0 < len(paths) <= MOST_FILES
        yield commit, Fix(message.strip()[:LONGEST_TEXT], paths, int(time or 0)) if tells else None
