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
_ARCHITECTURE_VIOLATION = re.compile(
    r"^(?:Method|Constructor|Static Initializer) <([\w$.]+)\.([\w$<>]++)\(.* in \(([\w$]++\.\w++):([0-9]{1,9})\)$",
    re.MULTILINE,
)
_BEAN_METHOD = re.compile(
    r"Error creating bean with name '(\w++)' defined in (?:class path resource \[([\w/$]++)\.class|([\w$.]++):)"
)
_MOST_MENTIONS = 20
_SEARCHED_CHARACTERS = 20_000
_LINE_BREAK = re.compile(r"\r\n?|\n")


@dataclass
class _Section:
    """One throwable while its lines are being read."""

    indent: int
    enclosing: _Section | None = None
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


def as_written(frame: Frame) -> str:
    """As people read it: `Cart.total(Cart.java:41)`."""
    place = f"{frame.file}:{frame.line}" if frame.line else frame.file
    return f"{frame.owner.rpartition('.')[2]}.{frame.method}({place})"


def _mentioned(message: str) -> tuple[Frame, ...]:
    """The places that Mockito, AssertJ, ArchUnit, Reactor and Spring write into their messages."""
    message = message[:_SEARCHED_CHARACTERS]
    frames = [frame for frame in find_frames(message) if frame.line] if "(" in message else []
    if " in (" in message:
        frames += [
            Frame(owner, method, file, int(line))
            for owner, method, file, line in _ARCHITECTURE_VIOLATION.findall(message)
        ]
    if bean := _BEAN_METHOD.match(message):
        frames.append(Frame((bean[2] or bean[3]).replace("/", "."), bean[1], "", 0))
    return tuple(dict.fromkeys(frames))[:_MOST_MENTIONS]


def _sections(lines: list[str], room: int) -> list[_Section]:
    """`room` bounds the frames put back for `... 12 more`, or a short text could fill the memory."""
    current = _Section(indent=0)
    sections = [current]
    # The JVM indents its frames. AssertJ's soft assertions write `at` lines into their message, and do not.
    is_indented = any(line.startswith("\tat ") for line in lines)
    for line in lines:
        content = line.strip()
        is_in_message = is_indented and line.startswith("at ") and not current.frames
        if content.startswith("at ") and not is_in_message and (frame := _frame_on_line(content)):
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
        kind, message = header[1], text[header.end() :].strip()
    else:
        kind, message = "", text
    return Thrown(kind, message, tuple(section.frames), _mentioned(message), section.suppressed)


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
