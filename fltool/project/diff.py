"""The change under test, from git."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from fltool.domain import limits
from fltool.domain.change import Change, FileChange, Hunk
from fltool.errors import project as messages
from fltool.project.diff_text import parse_diff
from fltool.project.git import commit_named, git, git_bytes
from fltool.project.java.text import read_source
from fltool.project.layout import Role, role_of
from fltool.project.patches import lines_of

# Every option that a user's git configuration could change is stated. A file of more than 8 MB counts as binary.
DIFF = (
    *("-c", "core.quotePath=true", "-c", "diff.suppressBlankEmpty=false", "-c", "diff.autoRefreshIndex=false"),
    *("-c", "core.bigFileThreshold=8m", "diff", "--no-color", "--no-ext-diff", "--no-textconv", "--unified=0"),
    *("--inter-hunk-context=0", "--diff-algorithm=histogram", "--find-renames", "--src-prefix=a/", "--dst-prefix=b/"),
    *("--no-relative", "--submodule=short", "--ignore-submodules=dirty"),
)
# The end of a line means nothing to Java, but it does in a properties file or in test data.
_JAVA_FILES = ("--text", "--ignore-space-at-eol"), (":(top)*.java",)
_OTHER_FILES = (), (":(top)", ":(top,exclude)*.java")
_BUILD_OUTPUT = {"target", "build", "node_modules"}
_BUILD_FILE_ENDINGS = ("pom.xml", ".gradle", ".gradle.kts", "gradle.properties", ".versions.toml", "lombok.config")


def read_change(root: Path, base: str, repository: Path | None = None) -> Change:
    """The working tree, new files included, against its merge base with `base`.

    A shallow clone may lack the merge base. Then `base` itself serves. `repository` is a bare one in which to look
    for both, if the clone has neither.
    """
    folder = git(root, "rev-parse", "--show-prefix")
    if folder is None:
        raise messages.NOT_A_REPOSITORY.error(root)
    history = repository or root
    commit = commit_named(history, base) or commit_named(history, f"origin/{base}")
    if not commit:
        raise messages.UNKNOWN_REVISION.error(f"--base {base}")
    start = (git(history, "merge-base", commit, commit_named(root, "HEAD")) or commit).strip()
    diff = b""
    for options, paths in (_JAVA_FILES, _OTHER_FILES):
        # The whole repository is compared, so that a file moved in from outside the root is a rename and not new.
        part = git_bytes(root, *DIFF, *options, start, "--", *paths, objects_of=repository)
        if part is None:
            raise messages.CANNOT_COMPARE.error(f"--base {base}")
        diff += part
    tracked = parse_change(diff.decode(errors="surrogateescape"), base, folder.removesuffix("\n"))
    files = sorted((*tracked.files, *_untracked(root)), key=lambda file: file.name)
    return replace(tracked, lines=_java_lines(files), files=tuple(files), commit=start, repository=repository)


def parse_change(diff: str, base: str, folder: str = "") -> Change:
    """Reads `git diff` text. Files under `folder` go by their paths within it, and the rest are only named."""
    if len(diff) > limits.DIFF_CHARACTERS:
        raise messages.DIFF_TOO_LONG.error(f"--base {base}", limit=limits.DIFF_CHARACTERS)
    prefix = f"{folder.strip('/')}/" if folder.strip("/") else ""
    files, outside = [], []
    for file in parse_diff(diff):
        outside += [path for path in (file.old_path, file.path) if path and not path.startswith(prefix)]
        if file.name.startswith(prefix):
            # A file that moved in counts as edited where it is.
            old_path = file.old_path if file.old_path.startswith(prefix) or not file.old_path else file.path
            files.append(replace(file, old_path=old_path.removeprefix(prefix), path=file.path.removeprefix(prefix)))
    files.sort(key=lambda file: file.name)
    return Change(base, _java_lines(files), tuple(files), folder=prefix, outside=tuple(sorted(set(outside))))


def files_changed_by(repository: Path, commit: str, folder: str) -> tuple[FileChange, ...]:
    """Against its first parent, by their paths within `folder`."""
    diff = git_bytes(repository, *DIFF, f"{commit}^", commit, "--", ":(top)") or b""
    return parse_change(diff.decode(errors="surrogateescape"), commit, folder).files


def is_build_file(path: str) -> bool:
    return path.endswith(_BUILD_FILE_ENDINGS)


def _java_lines(files: Iterable[FileChange]) -> dict[str, frozenset[int]]:
    return {
        file.path: frozenset(line for hunk in file.hunks for line in hunk.lines)
        for file in files
        if file.path.endswith(".java") and file.hunks
    }


def _untracked(root: Path) -> Iterator[FileChange]:
    """New sources, resources and build files. Whatever else lies around, such as a log, is no part of the change."""
    listing = git(root, "ls-files", "-z", "--others", "--exclude-standard") or ""
    for path in filter(_belongs_to_the_project, listing.split("\0")):
        try:
            lines = lines_of(read_source(root.resolve(), path))
        except OSError:
            yield FileChange("", path, is_binary=True)
        else:
            yield FileChange("", path, (Hunk(1, (), 1, lines),) if lines else ())


def _belongs_to_the_project(path: str) -> bool:
    if path.endswith(".java"):
        return role_of(path) in (Role.MAIN, Role.TEST)
    above, source_folder, _ = f"/{path}".partition("/src/")
    return bool(source_folder or is_build_file(path)) and _BUILD_OUTPUT.isdisjoint(above.split("/"))
