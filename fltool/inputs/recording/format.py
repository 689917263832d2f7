"""The bytes of a recording, as docs/recording-format.md defines them. It loads no third-party library."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from fltool.domain import limits
from fltool.errors import FltoolError

MAGIC = b"FLTOOLREC"
VERSION = 1
SUFFIX = ".flrec"
MOST_LINES = 1 << 20
RECORD_BYTES = 32 * limits.MB
UNPACKED_BYTES = 2000 * limits.MB
MOST_RECORDS = 5_000_000

_HEAD = struct.Struct(">cI")
_NUMBER = struct.Struct(">I")
_CHUNK = 1 << 20
_SIGNS_OF_DAMAGE = (zlib.error, struct.error, ValueError, IndexError)


class Outcome(IntEnum):
    PASSED = 0
    FAILED = 1
    SKIPPED = 2
    RETRIED = 3
    DIED = 4


class LoadedClass(NamedTuple):
    """`lines` has the line number of each id from `first_id` on. Every `bytes` here holds big-endian numbers."""

    first_id: int
    name: str
    file_name: str
    location: str
    lines: bytes


class SetUp(NamedTuple):
    """Lines that ran for the sake of a class. `after` is the number of the last scope that had started by then."""

    is_initializer: bool
    class_name: str
    lines: bytes
    after: int


@dataclass(slots=True, eq=False)
class Scope:
    """One attempt at a test or a container of tests. `outcome` is None if it never ended.

    `round` is the number of its outermost container. A build tool retries failed tests in a later round.
    `parent` is the number of the container around it, or 0. `seconds` is None if the recording does not say.
    """

    number: int
    round: int
    is_test: bool
    id: str
    class_name: str
    name: str
    module: str
    parent: int = 0
    seconds: float | None = None
    outcome: Outcome | None = None
    overlapped: bool = False
    stack_trace: str = ""
    lines: bytes = b""
    steps: tuple[bytes, ...] = (b"", b"", b"")

    @property
    def failed(self) -> bool:
        return self.outcome in (Outcome.FAILED, Outcome.RETRIED, Outcome.DIED)


@dataclass(eq=False)
class Recording:
    """What one JVM wrote. `task` is its Gradle task, if any."""

    path: Path
    started: int = 0
    run: str = ""
    task: str = ""
    classes: list[LoadedClass] = field(default_factory=list)
    set_ups: list[SetUp] = field(default_factory=list)
    scopes: list[Scope] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def unfinished(self) -> list[Scope]:
        """The scopes in which the JVM died, outermost first."""
        return [scope for scope in self.scopes if scope.outcome in (None, Outcome.DIED)]


def is_recording(head: bytes) -> bool:
    return head.startswith(MAGIC)


def damaged(path: Path) -> FltoolError:
    return FltoolError(path, "this recording is damaged", "Copy it again as a binary file, or repeat `fltool run`")


def parse_recording(path: Path) -> Recording:
    """A file that stops short gives everything before the cut."""
    try:
        with path.open("rb") as file:
            _check_version(path, file.read(len(MAGIC) + 1))
            return _assemble(path, _records(path, file))
    except OSError as error:
        raise FltoolError(path, f"it cannot be read: {error.strerror}", "Check the path and its permissions") from error
    except _SIGNS_OF_DAMAGE as error:
        raise damaged(path) from error


def start_time(path: Path) -> float:
    """When the JVM started, in seconds since 1970, from the first record alone. 0 if the file does not say."""
    try:
        with path.open("rb") as file:
            _check_version(path, file.read(len(MAGIC) + 1))
            return _assemble(path, islice(_records(path, file), 1)).started / 1000
    except (FltoolError, OSError, *_SIGNS_OF_DAMAGE):
        return 0.0


def _check_version(path: Path, head: bytes) -> None:
    if not is_recording(head):
        raise FltoolError(path, "this is not a recording", f"Give the {SUFFIX} files that `fltool run` wrote")
    if head[len(MAGIC)] > VERSION:
        raise FltoolError(path, f"it has format {head[-1]}, and this fltool reads up to {VERSION}", "Upgrade fltool")


class _Fields:
    """The fields of one record. Any that are left unread come from a later release."""

    __slots__ = ("_at", "_payload")

    def __init__(self, payload: bytes) -> None:
        self._payload = payload
        self._at = 0

    def number(self) -> int:
        value: int = _NUMBER.unpack_from(self._payload, self._at)[0]
        self._at += _NUMBER.size
        return value

    def numbers(self, size: int = _NUMBER.size) -> bytes:
        length = self.number() * size
        start, self._at = self._at, self._at + length
        if self._at > len(self._payload):
            raise ValueError("a field is longer than its record")
        return self._payload[start : self._at]

    def has_more(self) -> bool:
        return self._at < len(self._payload)

    def text(self) -> str:
        return self.numbers(1).decode(errors="replace")


def _records(path: Path, file: BinaryIO) -> Iterator[tuple[bytes, _Fields]]:
    stream = zlib.decompressobj()
    pending = b""
    unpacked = count = 0
    while more := stream.decompress(stream.unconsumed_tail or file.read(_CHUNK), _CHUNK):
        if (unpacked := unpacked + len(more)) > UNPACKED_BYTES:
            raise limits.over_limit(path, "bytes once unpacked", UNPACKED_BYTES)
        pending += more
        at = 0
        while at + _HEAD.size <= len(pending):
            tag, length = _HEAD.unpack_from(pending, at)
            if length > RECORD_BYTES or not tag.isalpha():
                raise damaged(path)
            end = at + _HEAD.size + length
            if end > len(pending):
                break
            if (count := count + 1) > MOST_RECORDS:
                raise limits.over_limit(path, "records", MOST_RECORDS)
            yield tag, _Fields(pending[at + _HEAD.size : end])
            at = end
        pending = pending[at:]


def _assemble(path: Path, records: Iterator[tuple[bytes, _Fields]]) -> Recording:
    recording = Recording(path)
    scopes = recording.scopes
    for tag, fields in records:
        if tag == b"S":
            number, parent = fields.number(), fields.number()
            if number != len(scopes) + 1:
                raise damaged(path)
            is_test = bool(fields.number())
            scope = Scope(number, number, is_test, fields.text(), fields.text(), fields.text(), fields.text())
            if parent:
                scope.parent = parent
                scope.round, scope.module = scopes[parent - 1].round, scopes[parent - 1].module
            scopes.append(scope)
        elif tag == b"E":
            scope = scopes[fields.number() - 1]
            scope.outcome, scope.overlapped = Outcome(fields.number()), bool(fields.number())
            scope.stack_trace, scope.lines = fields.text(), fields.numbers()
            steps = (fields.numbers(), fields.numbers(), fields.numbers())
            if scope.failed:
                scope.steps = steps
            if fields.has_more():
                scope.seconds = fields.number() / 1000
        elif tag == b"U":
            recording.set_ups.append(SetUp(bool(fields.number()), fields.text(), fields.numbers(), len(scopes)))
        elif tag == b"C":
            loaded = LoadedClass(fields.number(), fields.text(), fields.text(), fields.text(), fields.numbers())
            recording.classes.append(loaded)
        elif tag == b"N":
            recording.notes.append(fields.text())
        elif tag == b"H":
            recording.started = fields.number() << 32 | fields.number()
            recording.run, recording.task = fields.text(), fields.text()
    return recording
