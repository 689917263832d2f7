"""A folder of fixed bug reports, and the revisions and histories of their projects' clones."""

import json
import lzma
import math
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol

import numpy as np

from fltool.domain.evidence import Fix, Issue
from fltool.errors import lab as messages
from fltool.project.git import git_command, run_git
from fltool.project.history import LOG, LONGEST_TEXT, MOST_COMMITS, parse_log
from fltool.project.layout import Role, role_of

TRAINING_SHARE = 0.8
_COMMIT = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")


@dataclass(frozen=True)
class Report:
    """`commit` is the revision before the fix. Times are seconds since 1970."""

    id: str
    project: str
    repo: str
    commit: str
    fix_commit: str
    reported_at: int
    fixed_at: int
    issue: Issue
    fixed_files: tuple[str, ...]


def read_reports(folder: Path) -> dict[str, list[Report]]:
    """Each project's reports, oldest first, from the folder's `.jsonl` and `.jsonl.xz` files."""
    projects: dict[str, list[Report]] = {}
    for path in sorted([*folder.glob("*.jsonl"), *folder.glob("*.jsonl.xz")]):
        try:
            content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        except (OSError, lzma.LZMAError) as error:
            raise messages.REPORTS_UNREADABLE.error(path, reason=error) from error
        for number, line in enumerate(content.splitlines(), 1):
            if line.strip():
                report = _report(line, f"{path}:{number}")
                projects.setdefault(report.project, []).append(report)
    if not projects:
        raise messages.NO_REPORTS.error(folder)
    return {name: sorted(reports, key=lambda report: report.reported_at) for name, reports in projects.items()}


def _report(line: bytes, where: str) -> Report:
    try:
        fields = json.loads(line)
        texts = [fields[name] for name in ("id", "project", "repo", "commit", "fix_commit", "title")]
        body, paths = fields.get("body") or "", fields["fixed_files"]
        if not (isinstance(paths, list) and all(isinstance(text, str) for text in [*texts, body, *paths])):
            raise ValueError("a field has the wrong type")
        name, project, repo, commit, fix_commit, title = texts
        if not (_COMMIT.fullmatch(commit) and _COMMIT.fullmatch(fix_commit)):
            raise ValueError("a commit is not a full hash")
        times = _seconds(fields["reported_at"]), _seconds(fields["fixed_at"])
    except KeyError as error:
        raise messages.REPORT_LACKS_FIELD.error(where, field=error) from error
    except (ValueError, TypeError, RecursionError) as error:
        raise messages.NOT_A_REPORT.error(where, reason=error) from error
    return Report(name, project, repo, commit, fix_commit, *times, Issue(title, body), tuple(dict.fromkeys(paths)))


def _seconds(text: str) -> int:
    time = datetime.fromisoformat(text)
    return int(time.replace(tzinfo=time.tzinfo or UTC).timestamp())


def split_by_time(reports: Sequence[Report]) -> tuple[list[Report], list[Report]]:
    """The newest fifth is for testing. Of the rest, training gets those fixed before the first of these was filed."""
    cut = int(len(reports) * TRAINING_SHARE)
    return [report for report in reports[:cut] if report.fixed_at < reports[cut].reported_at], list(reports[cut:])


class BlobReader(Protocol):
    def __call__(self, blob: str) -> bytes: ...


class Clone:
    """The clone that `pattern`, such as `clones/{owner}/{name}`, gives for a repository. It may be bare."""

    def __init__(self, pattern: str, repo: str) -> None:
        owner, _, name = repo.partition("/")
        self.folder = Path(pattern.replace("{owner}", owner).replace("{name}", name))
        self.repo = repo

    def git(self, *arguments: str, lines: Sequence[str] = ()) -> str:
        """What git prints when it is given the `lines`. A clone that cannot answer is an error."""
        try:
            done = run_git(self.folder, *arguments, given="".join(f"{line}\n" for line in lines).encode())
        except OSError as error:
            raise messages.GIT_MISSING.error("git", reason=error) from error
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise messages.CLONE_UNREADABLE.error(self.folder, reason=reason, repo=self.repo)
        return done.stdout.decode(errors="replace")

    def trees(self, commits: Sequence[str]) -> Iterator[dict[str, str]]:
        """The blob of each production file at each commit. One dictionary is updated in place from diffs."""
        listing = (entry.split("\t", 1) for entry in self.git("ls-tree", "-rz", commits[0]).split("\0")[:-1])
        tree = {path: about.split()[2] for about, path in listing if role_of(path) is Role.MAIN}
        pairs = [f"{commit} {before}" for before, commit in zip([commits[0], *commits], commits, strict=False)]
        diffs = self.git("diff-tree", "--stdin", "--always", "--no-renames", "-r", "-z", lines=pairs)
        # Each commit's hash comes before its diff, so the next hash, or the empty end, completes a tree.
        fields = iter(diffs.split("\0")[1:])
        for field in fields:
            if not field.startswith(":"):
                yield tree
            elif role_of(path := next(fields)) is Role.MAIN:
                *_, blob, status = field.split()
                if status == "D":
                    del tree[path]
                else:
                    tree[path] = blob

    @contextmanager
    def blobs(self) -> Iterator[BlobReader]:
        """A function that reads blobs through one git process, which ends with the block."""
        command = git_command(self.folder, "cat-file", "--batch")
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

            def read(blob: str) -> bytes:
                assert process.stdin and process.stdout
                process.stdin.write(f"{blob}\n".encode())
                process.stdin.flush()
                header = process.stdout.readline().split()
                if len(header) != 3:
                    raise messages.BLOB_MISSING.error(self.folder, blob=blob, repo=self.repo)
                return process.stdout.read(int(header[2]) + 1)[:-1]

            yield read


class Past:
    """What was known at the revisions that `ranked` names: only their ancestors count."""

    def __init__(self, clone: Clone, ranked: Sequence[Report], reports: Sequence[Report]) -> None:
        tips = [report.commit for report in ranked]
        graph = [
            line.split()
            for line in clone.git("rev-list", "--parents", "--date-order", "--stdin", lines=tips).splitlines()
        ]
        self.position = {commit: at for at, (commit, *_) in enumerate(graph)}
        # A commit's ancestors as the bits of one number, with the oldest commit in the lowest bit.
        self._ancestors: dict[str, int] = {}
        for bit, (commit, *parents) in enumerate(reversed(graph)):
            self._ancestors[commit] = 1 << bit
            for parent in parents:
                self._ancestors[commit] |= self._ancestors[parent]
        self._ancestors = {tip: self._ancestors[tip] for tip in tips}
        commits = dict(parse_log(clone.git(*LOG, "--stdin", lines=tips)))
        self._is_plain = np.array([commit in commits for commit in self.position])
        self._commits = [commits.get(commit) for commit in self.position]
        fixed = [report for report in reports if report.fix_commit in self.position]
        fixed.sort(key=lambda report: self.position[report.fix_commit])
        self._report_positions = np.array([self.position[report.fix_commit] for report in fixed], np.intp)
        self._reports = [
            Fix(f"{report.issue.title}\n{report.issue.body}"[:LONGEST_TEXT], report.fixed_files, report.fixed_at)
            for report in fixed
        ]

    def _is_ancestor(self, report: Report) -> np.typing.NDArray[np.bool_]:
        count = len(self.position)
        packed = self._ancestors[report.commit].to_bytes(math.ceil(count / 8), "big")
        return np.unpackbits(np.frombuffer(packed, np.uint8))[-count:].view(bool)

    def commits(self, report: Report) -> list[Fix]:
        """As `read_history` gives them, less any that cites this bug: an earlier attempt gives the answer away."""
        cites = re.compile(rf"(?<!\d){re.escape(number := report.id.rpartition('-')[2])}(?!\d)")
        rows = np.flatnonzero(self._is_ancestor(report) & self._is_plain)[:MOST_COMMITS]
        fixes = filter(None, map(self._commits.__getitem__, rows.tolist()))
        return [fix for fix in fixes if number not in fix.text or not cites.search(fix.text)]

    def reports(self, report: Report) -> list[Fix]:
        """The reports whose fixes its revision holds, newest first."""
        rows = np.flatnonzero(self._is_ancestor(report)[self._report_positions])
        return [self._reports[row] for row in rows.tolist()]
