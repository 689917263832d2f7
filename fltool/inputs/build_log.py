"""The errors of javac, kotlinc, groovyc and scalac, as Maven and Gradle print them."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

_SOURCE = r"(?P<path>\S[^\n]{0,1000}?\.(?:java|kt|groovy|scala))"
_FORMS = [
    re.compile(form)
    for form in (
        rf"\[ERROR\] (?:file://)?{_SOURCE}:(?:\[| ?\(|)(?P<line>\d+)[,:] ?\d*[\])]?:? ?(?:error: )?(?P<message>.*)",
        rf"\s*{_SOURCE}:(?P<line>\d+): error: (?P<message>.*)",
        rf"e: (?:file://)?{_SOURCE}:(?: \()?(?P<line>\d+)[,:] ?\d+\)?:? (?P<message>.*)",
        rf"{_SOURCE}: (?P<line>\d+): (?P<message>.*)",
    )
]
_SYMBOL = re.compile(r"(?:\[ERROR\])?\s*symbol\s*:\s*(.*)")
_COMPILER_FAILED = re.compile(r"COMPILATION ERROR|Compilation (?:failure|failed|error)|task '[^']*compile\w*'")
_LINES_TO_THE_SYMBOL = 3


class CompileError(NamedTuple):
    path: str
    line: int
    message: str


def compile_errors(log: str, root: Path) -> list[CompileError]:
    """In the files under the root, by relative path. Style checkers write in the same form, and do not count."""
    if not _COMPILER_FAILED.search(log):
        return []
    rows = log.splitlines()
    errors: dict[tuple[str, int], CompileError] = {}
    for at, row in enumerate(rows):
        found = next(filter(None, (form.fullmatch(row) for form in _FORMS)), None)
        if not found:
            continue
        file = root / (unquote(found["path"]) if "file://" in row else found["path"])
        if file.is_relative_to(root):
            message = found["message"].strip()
            symbols = (_SYMBOL.fullmatch(other) for other in rows[at + 1 : at + 1 + _LINES_TO_THE_SYMBOL])
            if message.endswith("cannot find symbol") and (symbol := next(filter(None, symbols), None)):
                message += f": {symbol[1].strip()}"
            error = CompileError(file.relative_to(root).as_posix(), int(found["line"]), message)
            errors.setdefault(error[:2], error)
    return list(errors.values())
