"""Streams an XML file through callbacks, in constant memory. No DTD or entity is ever loaded."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from pyexpat import ErrorString, ExpatError, ParserCreate
from typing import TextIO

from fltool.domain import limits
from fltool.errors import FltoolError
from fltool.errors import reading as messages
from fltool.inputs.text_files import open_text

type Attributes = dict[str, str]

# Test output holds characters that XML forbids, and report writers pass them on. They reach callbacks as this one.
FORBIDDEN = "\x7f"

_CHUNK_CHARACTERS = 1 << 20
_LONGEST_REFERENCE = 12
_CONTROLS = bytes(code for code in range(32) if code not in b"\t\n\r")
_WITHOUT_CONTROLS = bytes.maketrans(_CONTROLS, FORBIDDEN.encode() * len(_CONTROLS))
_REFERENCE = re.compile(r"&#(?:x([0-9a-fA-F]{1,6})|([0-9]{1,7}));")


class XmlStream:
    """Text is dropped inside the parser, at no cost in memory, unless a callback asks for it with `collect_text`.

    Empty elements named `ignored` are cut out before parsing, which costs far less than a callback for each.
    """

    def __init__(self, path: Path, ignored: str = "") -> None:
        self._ignored = re.compile(rf"<{ignored} [^<>\n]*+(?<=/)>".encode()) if ignored else None
        self.path = path
        self._parser = ParserCreate("utf-8")
        self._parser.buffer_text = True
        self._parser.StartDoctypeDeclHandler = self._check_doctype
        self._text: list[str] = []
        self._room = 0
        self._collected = 0

    def read(self, starts: Mapping[str, Callable[[Attributes], None]], ends: Mapping[str, Callable[[], None]]) -> None:
        """A callback may raise KeyError or ValueError for an attribute that is missing or makes no sense."""
        depth = 0

        def start(name: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            if depth > limits.XML_DEPTH:
                raise limits.over_limit(self.path, "levels of nesting", limits.XML_DEPTH)
            if name in starts:
                starts[name](attributes)

        def end(name: str) -> None:
            nonlocal depth
            depth -= 1
            if name in ends:
                ends[name]()

        self._parser.StartElementHandler = start
        self._parser.EndElementHandler = end
        try:
            self._feed()
        except ExpatError as error:
            raise self._damaged(ErrorString(error.code)) from error
        except KeyError as error:
            raise self._damaged(f"no {error} attribute") from error
        except (ValueError, OverflowError) as error:
            raise self._damaged("an attribute has an impossible value") from error
        finally:
            # The callbacks hold what was read, in a cycle that would keep it until the next collection.
            self._parser.StartElementHandler = self._parser.EndElementHandler = None

    def on_comment(self, callback: Callable[[str], None]) -> None:
        self._parser.CommentHandler = callback

    def collect_text(self) -> None:
        self._text, self._room = [], limits.TRACE_CHARACTERS
        self._parser.CharacterDataHandler = self._keep

    def take_text(self) -> str:
        """The text since `collect_text`, cut at the limit for a stack trace."""
        self._parser.CharacterDataHandler = None
        text, self._text = "".join(self._text), []
        return self.retain(text)

    def retain(self, text: str) -> str:
        """Counts text that stays in memory."""
        self._collected += len(text)
        if self._collected > limits.TRACE_CHARACTERS_IN_A_REPORT:
            raise limits.over_limit(self.path, "characters of stack traces", limits.TRACE_CHARACTERS_IN_A_REPORT)
        return text

    def _keep(self, text: str) -> None:
        if self._room > 0:
            self._text.append(text[: self._room])
            self._room -= len(text)

    def _feed(self) -> None:
        with open_text(self.path) as text:
            limits.check_size(self.path, limits.STREAMED_FILE_BYTES)
            fed = 0
            for chunk in _chunks(text):
                data = self._ignored.sub(b"", _legal(chunk)) if self._ignored else _legal(chunk)
                self._parser.Parse(data, False)
                fed += len(data)
                # The index stays at the start of a tag or comment until its end arrives. Windows counts in 32 bits.
                if (fed - max(self._parser.CurrentByteIndex, 0)) % 2**31 > limits.XML_TAG_BYTES:
                    raise limits.over_limit(self.path, "bytes in one tag or comment", limits.XML_TAG_BYTES)
            self._parser.Parse(b"", True)

    def _check_doctype(self, _name: str, _system: str | None, _public: str | None, has_declarations: bool) -> None:
        if has_declarations:
            raise messages.OWN_DTD.error(self.path)

    def _damaged(self, reason: str) -> FltoolError:
        return messages.DAMAGED_XML.error(self.path, line=self._parser.CurrentLineNumber, reason=reason)


def _chunks(text: TextIO) -> Iterator[str]:
    """No chunk ends inside a character reference."""
    held = text.read(_CHUNK_CHARACTERS).lstrip()
    while more := text.read(_CHUNK_CHARACTERS):
        cut = held.rfind("&", -_LONGEST_REFERENCE)
        if cut >= 0:
            held, more = held[:cut], held[cut:] + more
        yield held
        held = more
    yield held


def _legal(chunk: str) -> bytes:
    if "&" in chunk:
        chunk = _REFERENCE.sub(_legal_reference, chunk)
    chunk = chunk.replace("\ufffe", FORBIDDEN).replace("\uffff", FORBIDDEN)
    return chunk.encode(errors="replace").translate(_WITHOUT_CONTROLS)


def _legal_reference(reference: re.Match[str]) -> str:
    code = int(reference[1], 16) if reference[1] else int(reference[2])
    is_legal = code in (9, 10, 13) or 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0x10000 <= code < 0x110000
    return reference[0] if is_legal else FORBIDDEN
