"""Ties for changed build files, resources, and code in other languages."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePosixPath

from fltool.domain.change import FileChange, Hunk
from fltool.pipeline.failing_code import FailingCode, SourceFiles, stem_of
from fltool.pipeline.ties.java import changes_code
from fltool.pipeline.ties.strength import Strength, Tie
from fltool.project.diff import is_build_file
from fltool.project.layout import OTHER_LANGUAGES, Role, role_in_any_language

MOST_KEYS = 50
SHORTEST_KEY = 3
SHORTEST_WORD_IN_PROSE = 7
LINES_OF_A_DEPENDENCY = 8

_ON_THE_CLASS_PATH = re.compile(r"(?:^|/)(?:resources[\w-]*|src/(?!it/)[^/]+/[^/]+|config|conf)/")
_DOCUMENT = re.compile(r"\.(?:md|adoc|rst|png|svg|jpg|gif)$|^\.|^docs?/|/src/site/|^src/site/")
_HAVE_COMMENTS = (".properties", ".yml", ".yaml", ".toml", "pom.xml", ".gradle", ".kts")
_COMMENT = re.compile(r"\s*+(?:#|//|<!--.*-->\s*+$|$)")
_SETTING = re.compile(r"""\s*+(?:- )?["']?([\w.-]++)["']?\s*+[=:]\s*+["']?([^"'\r\n]*+)""")
_XML_NAME = re.compile(r"""\b(?:name|id|key|property|column)=["']([\w.-]++)""")
_PLAIN_TAG = re.compile(r"</?\w++>")
_PAIR_OF_WORDS = re.compile(r"\b(?=([a-z0-9]++-[a-z0-9]++))")
_VALUE = re.compile(r"\w{4,}+")
_COORDINATE = re.compile(r"<(?:groupId|artifactId)>([^<]++)")
# Words of build files that many libraries have in their packages, and that therefore name none.
_COMMON_WORDS = frozenset(
    {"java", "javax", "apache", "google", "github", "core", "util", "utils", "lang", "common", "commons", "base"}
    | {"test", "version", "plugin", "maven", "gradle", "internal", "runtime", "support", "platform", "name", "source"}
)


def other_tie(part: FileChange, code: FailingCode, files: SourceFiles) -> Tie | None:
    path = part.name
    if PurePosixPath(path).suffix in OTHER_LANGUAGES:
        return _other_language_tie(part, code) if not part.hunks or any(map(changes_code, part.hunks)) else None
    hunks = [hunk for hunk in part.hunks if _settings(hunk.old) != _settings(hunk.new)]
    if part.hunks and not hunks and path.endswith(_HAVE_COMMENTS):
        return None
    if is_build_file(path):
        return _build_file_tie(path, hunks, code, files)
    return _resource_tie(path, hunks, code, files)


def _other_language_tie(part: FileChange, code: FailingCode) -> Tie | None:
    path, name = part.name, stem_of(part.name)
    if path in code.test_files:
        return Tie(Strength.UNLIKELY)
    if path in code.stack_lines:
        return Tie(Strength.NAMED_IN_THE_FAILURE, f"`{name}` is on the failing stack")
    # Kotlin puts a file's own functions into a class named after it.
    if path in code.files or code.files_with(f"{name}Kt"):
        return Tie(Strength.READ, f"the failing code uses `{name}`")
    return Tie(Strength.POSSIBLE) if role_in_any_language(path) is Role.MAIN else None


def _build_file_tie(path: str, hunks: list[Hunk], code: FailingCode, files: SourceFiles) -> Tie:
    own = {folder for source in code.files for folder in source.split("/")}
    words = {word for hunk in hunks for word in _library_words(hunk, files.lines(path))} - own - _COMMON_WORDS
    if named := words & code.libraries:
        return Tie(Strength.NAMED_IN_THE_FAILURE, f"the failure comes from `{min(named)}`")
    if spoken := {word for word in words if len(word) >= SHORTEST_WORD_IN_PROSE} & _words(code.messages):
        return Tie(Strength.NAMED_IN_THE_FAILURE, f"the failure names `{min(spoken)}`")
    if used := words & code.imported:
        return Tie(Strength.READ, f"the failing code uses `{min(used)}`")
    return Tie(Strength.POSSIBLE)


def _library_words(hunk: Hunk, lines: list[str]) -> set[str]:
    """A changed `<version>` has its library's name on the lines around it."""
    first, last = hunk.lines[0] - 1, hunk.lines[-1]
    above = reversed(lines[max(first - LINES_OF_A_DEPENDENCY, 0) : first])
    below = lines[last : last + LINES_OF_A_DEPENDENCY]
    changed = "".join((*hunk.old, *hunk.new))
    block = [line for side in (above, below) for line in takewhile(_is_inside_a_dependency, side)]
    around = _COORDINATE.findall("".join(block)) if "<artifactId>" not in changed else []
    text = " ".join((_PLAIN_TAG.sub(" ", changed), *around))
    return _words(text) | set(_PAIR_OF_WORDS.findall(text))


def _is_inside_a_dependency(line: str) -> bool:
    return not re.search(r"</?(?:dependency|plugin|parent|properties|dependencies|configuration)>", line)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z][a-z0-9]{3,}", text.lower()))


def _resource_tie(path: str, hunks: list[Hunk], code: FailingCode, files: SourceFiles) -> Tie | None:
    file_name, is_resource = PurePosixPath(path).name, bool(_ON_THE_CLASS_PATH.search(path))
    is_document = bool(_DOCUMENT.search(path)) and "resources" not in path
    settings = {} if is_document else dict(pair for hunk in hunks for pair in _keys(path, hunk, files.lines(path)))
    keys = [key for key in settings if len(key) >= SHORTEST_KEY][:MOST_KEYS]
    in_frames = any(file_name in failure.stack_trace for failure in code.failures)
    if in_frames and not is_document:
        return Tie(Strength.NAMED_IN_THE_FAILURE, f"the failure names `{file_name}`")
    for key in keys if is_resource else ():
        # A plain word may stand in a message by chance.
        if code.names(key) and ("." in key or re.search(rf"['\"{{]{re.escape(key)}['\"}}]", code.messages)):
            return Tie(Strength.NAMED_IN_THE_FAILURE, f"the failure names `{key}`")
    for hunk in hunks if is_resource and not is_document else ():
        if value := code.shows_a_value_of(hunk, _VALUE):
            return Tie(Strength.NAMED_IN_THE_FAILURE, f"the failure has its value `{value}`")
    is_opened = not code.quoted.isdisjoint((file_name, stem_of(path)))
    for key in keys if is_resource or is_opened else ():
        if key in code.quoted:
            return Tie(Strength.READ, f"the failing code reads `{key}`")
        if len(settings[key]) > 1 and is_resource and f'"{settings[key]}"' in code.messages:
            return Tie(Strength.READ, f"the failure has the new value of `{key}`")
    if is_opened and not is_document:
        return Tie(Strength.ITS_FILE_IS_USED if keys else Strength.READ, f"the failing code opens `{file_name}`")
    return Tie(Strength.POSSIBLE) if is_resource and not is_document else None


def _keys(path: str, hunk: Hunk, lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each changed key with its new value. A YAML key comes with those above it, as `shop.vat`, and alone."""
    for number, line in (*((hunk.new_start, line) for line in hunk.old), *enumerate(hunk.new, hunk.new_start)):
        yield from ((name, "") for name in _XML_NAME.findall(line))
        if setting := _SETTING.match(line):
            if path.endswith((".yml", ".yaml")):
                yield ".".join([*_keys_above(lines[: number - 1], line), setting[1]]), setting[2].strip()
            yield setting[1], setting[2].strip()


def _keys_above(earlier: list[str], line: str) -> list[str]:
    keys: list[str] = []
    indent = len(line) - len(line.lstrip())
    for above in reversed(earlier):
        if not indent:
            break
        if (own := len(above) - len(above.lstrip())) < indent and (setting := _SETTING.match(above)):
            keys.insert(0, setting[1])
            indent = own
    return keys


def _settings(lines: tuple[str, ...]) -> list[str]:
    return [line.rstrip() for line in lines if not _COMMENT.match(line)]
