"""Java stack traces, as the JVM prints them and as people paste them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from fltool.domain import limits
from fltool.domain.evidence import Failure, Frame, Thrown

# Possessive repeats and the look-behind keep every pattern linear on text that is not a trace.
_CALL_IN_PROSE = re.compile(r"(?<![\w$./@<>+-])([\w$./@<>+-]++) ?\(([^()\n]{0,300}+)\)")
_BREAK_IN_FLAT_TRACE = re.compile(r"(?<=\s)(?=at [^\s(]++\(|Caused by: |Suppressed: |\.\.\. \d+ more)")
_LOCATION = re.compile(r"([^:]+\.[A-Za-z]+|SourceFile|Unknown Source)(?::\s*(-?[0-9]{1,9}))?|Native Method|<generated>")
_HIDDEN_CLASS_ADDRESS = re.compile(r"/(?:0x[0-9a-f]++|[0-9]++)(?=\.)")
_OMITTED = re.compile(r"\.\.\. ([0-9]{1,9}) (?:more|common frames omitted)")
_HEADER = re.compile(r'(?:Exception in thread "[^"]*+" )?([\w$.]++)(?::|$)')
_LINE_BREAK = re.compile(r"\r\n?|\n")


@dataclass
class _Section:
    """One throwable while its lines are being read."""

    indent: int
    enclosing: "_Section | None" = None
    suppressed: bool = False
    text: list[str] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)


def parse_failure(test: str, text: str) -> Failure:
    """The chain holds what was thrown, then its causes, then whatever they suppressed. Any text gives a result."""
    lines = _LINE_BREAK.split(text.strip())
    if len(lines) == 1:
        lines = _BREAK_IN_FLAT_TRACE.split(lines[0])
    sections = sorted(_sections(lines, room=len(text)), key=lambda section: section.suppressed)
    return Failure(test, text, tuple(_thrown(section) for section in sections if any(section.text) or section.frames))


def find_frames(text: str) -> tuple[Frame, ...]:
    """The frames anywhere in prose, in order, also when they are run together on one line."""
    frames = []
    for call, location in _CALL_IN_PROSE.findall(text):
        # `list.add(item.name)` in a code sample has the shape of a frame, but no line and no source file.
        is_location = ":" in location or location.endswith((".java", "Unknown Source", "Native Method", "<generated>"))
        if is_location and (frame := _frame(call, location)):
            frames.append(frame)
    return tuple(frames)


def _sections(lines: list[str], room: int) -> list[_Section]:
    """`room` bounds the frames put back for `... 12 more`, or a short text could fill the memory."""
    current = _Section(indent=0)
    sections = [current]
    for line in lines:
        content = line.strip()
        if content.startswith("at ") and (frame := _frame_on_line(content)):
            current.frames.append(frame)
        elif content.startswith(("Caused by: ", "Suppressed: ")):
            if len(sections) == limits.THROWABLES_IN_A_TRACE:
                break
            current = _open_section(current, content, indent=len(line) - len(line.lstrip()))
            sections.append(current)
        elif omitted := _OMITTED.match(content):
            if current.enclosing and (count := int(omitted[1])) > 0 and room > 0:
                borrowed = current.enclosing.frames[-count:]
                current.frames += borrowed
                room -= len(borrowed)
        elif not current.frames:
            current.text.append(line)
    return sections


def _open_section(previous: _Section, content: str, indent: int) -> _Section:
    """A cause is printed level with the throwable that it explains, and a suppressed one a step further in."""
    caption, _, header = content.partition(": ")
    suppressed = caption == "Suppressed"
    enclosing = previous
    while enclosing.enclosing and enclosing.suppressed and enclosing.indent + suppressed > indent:
        enclosing = enclosing.enclosing
    return _Section(indent, enclosing, suppressed or enclosing.suppressed, [header])


def _thrown(section: _Section) -> Thrown:
    text = "\n".join(section.text).strip()
    header = _HEADER.match(text.partition("\n")[0].rstrip())
    if header and ("." in header[1] or header[1].endswith(("Exception", "Error"))):
        return Thrown(header[1], text[header.end() :].strip(), tuple(section.frames))
    return Thrown("", text, tuple(section.frames))


@lru_cache(maxsize=8192)
def _frame_on_line(content: str) -> Frame | None:
    """Kotlin and Spock put spaces and brackets in method names, and loggers add the jar after the location."""
    call, _, rest = content.removeprefix("at ").rpartition("(")
    location, closed, _ = rest.partition(")")
    return _frame(call.strip(), location) if closed else None


def _frame(call: str, location: str) -> Frame | None:
    place = _LOCATION.fullmatch(location.strip())
    first_word, space, rest = call.partition(" ")
    qualified = _HIDDEN_CLASS_ADDRESS.sub("", first_word).rpartition("/")[2]
    owner, _, method = qualified.rpartition(".")
    if not (owner and method and (place or not location)):
        return None
    file, line = place.groups("") if place else ("", "")
    return Frame(owner, method + space + rest, file if "." in file else "", max(int(line or 0), 0))
