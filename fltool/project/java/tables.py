"""A parsed file as flat tables, which are quick to cache and to join. Names in them are `name_id`s."""

import json
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

type Table = NDArray[Any]


class Kind(IntEnum):
    """The syntax nodes of GRACE's graph: a method's root and javalang's statement kinds."""

    METHOD = 0
    ASSERT = 1
    BLOCK = 2
    BREAK = 3
    CONTINUE = 4
    DECLARATION = 5
    DO = 6
    EXPRESSION = 7
    FOR = 8
    IF = 9
    RETURN = 10
    SWITCH = 11
    SYNCHRONIZED = 12
    THROW = 13
    TRY = 14
    WHILE = 15


class Trait(IntFlag):
    PUBLIC = 1
    PRIVATE = 2
    STATIC = 4
    CONSTRUCTOR = 8
    INITIALIZER = 16
    VARARGS = 32
    TEST = 64


class Field(IntEnum):
    """Where a term stands. `CODE` includes names and literals; `NAME` is the method's or class's own name again."""

    CODE = 0
    COMMENT = 1
    NAME = 2


class Receiver(IntEnum):
    """What a call's `receiver` column holds."""

    THIS = 0
    TYPE = 1
    RESULT = 2
    UNKNOWN = 3


def _columns(signed: str, ids: str = "") -> np.dtype[Any]:
    return np.dtype([(name, "<i4") for name in signed.split()] + [(name, "<u4") for name in ids.split()])


# `method`, `type` and `parent` are row numbers, or -1 for none. Methods and statements are in source order.
COLUMNS = {
    "methods": _columns("type start_line end_line arity traits", "name returns"),
    "statements": _columns("method parent kind start_line end_line"),
    "calls": _columns("method line arity form", "name receiver"),
    "postings": _columns("method field count", "term"),
}
ANY_ARITY = -1


class Type(NamedTuple):
    """A class, interface, enum or record. An anonymous class has no name; `outer` is a row number or -1."""

    name: str
    outer: int
    supertypes: list[str]


class Literal(NamedTuple):
    method: int
    line: int
    text: str


@dataclass(frozen=True, eq=False)
class ParsedFile:
    """`methods` are those with a body. A method's postings include its Javadoc, and leave out methods inside it."""

    package: str
    line_count: int
    types: list[Type]
    names: list[str]
    literals: list[Literal]
    methods: Table
    statements: Table
    calls: Table
    postings: Table
    is_broken: bool = False

    def encode(self) -> bytes:
        """For the cache: a line of JSON, and then the tables' bytes."""
        tables = [getattr(self, name) for name in COLUMNS]
        sizes = [len(table) for table in tables]
        head = [self.package, self.line_count, self.types, self.names, self.literals, sizes, self.is_broken]
        return b"".join([json.dumps(head).encode(), b"\n", *(table.tobytes() for table in tables)])

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """The tables are read-only views of `data`."""
        offset = data.index(b"\n") + 1
        package, line_count, types, names, literals, sizes, is_broken = json.loads(data[:offset])
        tables = []
        for columns, size in zip(COLUMNS.values(), sizes, strict=True):
            tables.append(np.frombuffer(data, columns, size, offset))
            offset += size * columns.itemsize
        types, literals = [Type(*row) for row in types], [Literal(*row) for row in literals]
        methods, statements, calls, postings = tables
        return cls(package, line_count, types, names, literals, methods, statements, calls, postings, is_broken)
