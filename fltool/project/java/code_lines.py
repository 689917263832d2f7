"""Two versions of a Java file compared by their code alone: without comments, layout or imports."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from fltool.project.java.text import decode_source

IMPORT = re.compile(r"\bimport[ \t][\w \t.*$]++;")
_LITERAL_OR_COMMENT = re.compile(
    r'(?P<literal>"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\')|//[^\n]*|/\*.*?(?:\*/|\Z)',
    re.DOTALL,
)
_LITERAL_OR_LAYOUT = re.compile(rf"{_LITERAL_OR_COMMENT.pattern}|{IMPORT.pattern}|[ \t\f]+", re.DOTALL)


def _literal_or_line_breaks(found: re.Match[str]) -> str:
    return found["literal"] or "\n" * found[0].count("\n")


def without_comments(text: str) -> str:
    """Every line keeps its number."""
    return _LITERAL_OR_COMMENT.sub(_literal_or_line_breaks, text)


def code_lines(content: bytes) -> dict[int, str]:
    """By line number, for the lines that hold code."""
    text = decode_source(content)
    code = _LITERAL_OR_LAYOUT.sub(_literal_or_line_breaks, text)
    return {number: line for number, line in enumerate(code.split("\n"), start=1) if line}


def differences(old: list[str], new: list[str]) -> Iterator[tuple[slice, slice]]:
    """Each part of `old` that differs, with its replacement. The matcher is slow, so it sees only the middle."""
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if old[at] != new[at]), shorter)
    tail = next((at for at in range(shorter - head) if old[-1 - at] != new[-1 - at]), shorter - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        # Wrapping a statement differently changes no code.
        if tag != "equal" and "".join(old[start:end]) != "".join(new[new_start:new_end]):
            yield slice(head + start, head + end), slice(head + new_start, head + new_end)
