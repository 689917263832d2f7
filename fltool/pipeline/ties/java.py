"""Ties for changed Java: methods, and the fields, constants, annotations and declarations between them."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from fltool.domain.change import FileChange, Hunk
from fltool.pipeline.failing_code import FailingCode, SourceFiles, stem_of
from fltool.pipeline.ties.strength import Strength, Tie

# One constant may be made from another, which the failing code reads in its place.
MOST_ALIASES = 20
MOST_DECLARATIONS_OF_A_HUNK = 50
SHORTEST_TELLING_NAME = 4

_TOKEN = re.compile(r'"(?:\\.|[^"\\\n])*+"|\'(?:\\.|[^\'\\\n])*+\'|//[^\n]*+|/\*.*?(?:\*/|\Z)|\w++|\S', re.DOTALL)
_INSIDE_A_COMMENT = re.compile(r"\s*+(?:\*/|\*$|\* (?!.*[;)]\s*+$))")
_ANNOTATION = re.compile(r"@(?!Override|SuppressWarnings|Deprecated|SafeVarargs|interface)[\w.]++(?:\([^()]*+\))?")
_PLAIN_ADDITION = re.compile(r"\s*+(?:[{};\s]*+|(?:import|package)\s.*|[\w\s<>,.?\[\]]++;\s*+)")
_FIELD_NAME = re.compile(r"([\w$]++)\s*+(?:\[\s*+\]\s*+)*+(?:=(?!=)|;)")
_ENUM_CONSTANT = re.compile(r"^\s*+([A-Z][A-Z0-9_]*+)\s*+(?:[(,;]|$)", re.MULTILINE)
_BARE_FIELD = re.compile(r"\s*+[\w<>,.?\[\]]++\s[\w\s<>,.?\[\]]++;\s*+")
_TEXT = re.compile(r'"([^"\\\n]{4,}+)"')
_CONSTANT = re.compile(r"\b(?:static\s++final|final\s++static)\b")


def changes_code(hunk: Hunk) -> bool:
    """False where only comments or layout changed."""
    return _tokens(hunk.old) != _tokens(hunk.new)


def java_tie(part: FileChange, code: FailingCode, files: SourceFiles) -> Tie | None:
    hunks = list(filter(changes_code, part.hunks))
    if part.hunks and not hunks:
        return None
    if not (part.path and hunks):
        return _by_class(part.name, code, otherwise=Strength.POSSIBLE if part.old_path else Strength.UNLIKELY)
    is_test = part.path in files.tests
    if is_test and part.path not in code.files:
        # A framework may find a test's configuration by its annotations alone.
        is_found_by_scanning = "@Test" not in files.text(part.path) and any(map(_changes_annotations, hunks))
        return Tie(Strength.POSSIBLE) if is_found_by_scanning else None
    ties = (tie for hunk in hunks for tie in _hunk_ties(part.path, hunk, is_test, code, files))
    return max(ties, default=None)


def _hunk_ties(path: str, hunk: Hunk, is_test: bool, code: FailingCode, files: SourceFiles) -> Iterator[Tie]:
    methods = {line: files.method_at(path, line) for line in hunk.lines}
    if not hunk.new and methods[hunk.lines[0]] != files.method_at(path, hunk.new_start):
        methods = {hunk.lines[0]: None}  # What was deleted lay between two members.
    touched = {method for method in methods.values() if method}
    lines = files.lines(path)
    if is_test:
        other_tests = {one for one in touched if _is_a_test(lines, one)}
        if touched and other_tests == touched:
            return
        if touched:
            yield Tie(Strength.ITS_FILE_IS_USED, f"the failing test uses `{stem_of(path)}`")
    else:
        yield from filter(None, (_method_tie(path, method, code) for method in touched))
    if _changes_annotations(hunk):
        yield _annotation_tie(path, hunk, code, files)
    outside = [line for line, method in methods.items() if not method and line <= len(lines)]
    if not hunk.old:
        outside = [line for line in outside if not _PLAIN_ADDITION.fullmatch(_code_of(lines[line - 1]))]
    elif all(_is_import(line) for line in (*hunk.old, *hunk.new)) and not _swaps_an_import(hunk):
        return
    if not hunk.new and outside:
        yield _by_class(path, code, otherwise=Strength.UNLIKELY)
        return
    with_code = (line for line in outside if _code_of(lines[line - 1]))
    for declaration in {_declaration_at(lines, line) for line in islice(with_code, MOST_DECLARATIONS_OF_A_HUNK)}:
        yield _declaration_tie(path, declaration, hunk, code, files)


def _method_tie(path: str, method: range, code: FailingCode) -> Tie | None:
    if not code.stack_lines.get(path, set()).isdisjoint(method):
        return Tie(Strength.METHOD_ON_THE_STACK)
    if not code.may_have_run(path, method):
        return None
    return Tie(Strength.METHOD_REACHED if path in code.files else Strength.METHOD_MAY_HAVE_RUN)


def _annotation_tie(path: str, hunk: Hunk, code: FailingCode, files: SourceFiles) -> Tie:
    """An annotation belongs to what follows it."""
    by_class = _by_class(path, code, otherwise=Strength.POSSIBLE)
    method = files.method_at(path, hunk.new_start + max(len(hunk.new) - 1, 0))
    is_on_old_code = bool(hunk.old) or len(hunk.new) == 1
    is_near = path in code.files and (code.is_exact or _is_named_where_it_failed(path, code))
    if is_on_old_code and is_near and (not method or code.may_have_run(path, method)):
        return max(by_class, Tie(Strength.READ, "an annotation of the failing code is among the changes"))
    return by_class


def _declaration_tie(path: str, declaration: str, hunk: Hunk, code: FailingCode, files: SourceFiles) -> Tie:
    names = _declared_names(declaration)
    if names and (value := code.shows_a_value_of(hunk, _TEXT)):
        return Tie(Strength.NAMED_IN_THE_FAILURE, f"the failure has its value `{value}`")
    if _BARE_FIELD.fullmatch(declaration.rpartition("\n")[2]) and not any("=" in line for line in hunk.old):
        # It has no value to be wrong. A new or renamed field takes effect in methods, but a new type may not.
        is_retyped = any(name in _tokens(hunk.old) for name in names)
        return _by_class(path, code, otherwise=Strength.UNLIKELY) if is_retyped else Tie(Strength.UNLIKELY)
    for name in names:
        if len(name) >= SHORTEST_TELLING_NAME and code.names(name) and _is_used(path, code):
            return Tie(Strength.NAMED_IN_THE_FAILURE, f"the failure names `{name}`")
        if _is_read(path, name, code, files):
            return Tie(Strength.READ, f"the failing code reads `{name}`")
    # Generated code and reflection may read any other field unseen.
    if names and _CONSTANT.search(declaration):
        return Tie(Strength.UNLIKELY)
    return _by_class(path, code, otherwise=Strength.UNLIKELY)


def _by_class(path: str, code: FailingCode, otherwise: Strength) -> Tie:
    name = stem_of(path)
    if code.names(name) and path not in code.test_files:
        return Tie(Strength.NAMED_IN_THE_FAILURE, f"the failure names `{name}`")
    return Tie(Strength.ITS_FILE_IS_USED, f"the failing code uses `{name}`") if _is_used(path, code) else Tie(otherwise)


def _is_named_where_it_failed(path: str, code: FailingCode) -> bool:
    return not code.files_with(stem_of(path)).isdisjoint({*code.test_files, *code.stack_lines})


def _is_used(path: str, code: FailingCode) -> bool:
    return path in code.files or bool(code.files_with(stem_of(path)))


def _is_read(path: str, name: str, code: FailingCode, files: SourceFiles) -> bool:
    """The compiler copies a constant into its readers, so no coverage shows that it was read. Their source does."""
    fields = [(path, name)]
    for home, field in fields:
        word = re.compile(rf"(?<![\w$]){re.escape(field)}(?![\w$])")
        for reader in {home} | (code.files_with(field) & code.files_with(stem_of(home))):
            lines = files.lines(reader)
            for number in (at for at, line in enumerate(lines, 1) if field in line and word.search(_code_of(line))):
                method = files.method_at(reader, number)
                if method or not reader.endswith(".java") or lines[number - 1].lstrip().startswith("@"):
                    if reader in code.files and (not method or code.may_have_run(reader, method)):
                        return True
                elif len(fields) < MOST_ALIASES:
                    aliases = [(reader, alias) for alias in _declared_names(_declaration_at(lines, number))]
                    fields += [alias for alias in aliases if alias not in fields]
    return False


def _declaration_at(lines: list[str], number: int) -> str:
    """From the start of the member that holds the line, up to that line."""
    start = number - 1
    while start and not _ends_a_member(_code_of(lines[start - 1])):
        start -= 1
    return "\n".join(lines[start:number])


def _ends_a_member(code: str) -> bool:
    return code.endswith((";", "}")) or (code.endswith("{") and "=" not in code) or not code


def _declared_names(declaration: str) -> list[str]:
    code = _ANNOTATION.sub("", declaration)
    if _is_import(code):
        return []
    if constants := _ENUM_CONSTANT.findall(code.rpartition("\n")[2]) if "=" not in code else []:
        return constants
    return _FIELD_NAME.findall(code)[:1]


def _changes_annotations(hunk: Hunk) -> bool:
    before, after = (
        _ANNOTATION.findall(" ".join(_tokens(side)).replace("@ ", "@").replace(" (", "("))
        for side in (hunk.old, hunk.new)
    )
    return before != after


def _is_a_test(lines: list[str], method: range) -> bool:
    header = "\n".join(lines[max(method.start - 3, 0) : method.start + 2])
    return bool(re.search(r"@[\w.]*Test\w*\b|\bvoid\s++test", header))


def _is_import(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("import ")


def _swaps_an_import(hunk: Hunk) -> bool:
    """An import that only comes or goes has its effect in the lines that use it."""
    before, after = ({line.strip() for line in side if line.strip()} for side in (hunk.old, hunk.new))
    return bool({line.rpartition(".")[2] for line in before - after} & {line.rpartition(".")[2] for line in after})


def _code_of(line: str) -> str:
    return " ".join(_tokens([line]))


def _tokens(lines: Iterable[str]) -> list[str]:
    lines = list(lines)
    opens_a_comment = any("/*" in line for line in lines)
    text = "\n".join(line.rstrip() for line in lines if opens_a_comment or not _INSIDE_A_COMMENT.match(line.rstrip()))
    return [token for token in _TOKEN.findall(text) if not token.startswith(("//", "/*"))]
