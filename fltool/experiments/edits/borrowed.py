"""Code from elsewhere in a site's file. What a method lacks, a method beside it often has."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node, Query, QueryCursor

from fltool.experiments.edits.sites import METHODS, Site, enclosing
from fltool.project.java.omissions import STATEMENT_LISTS, code_in
from fltool.project.java.parser import JAVA
from fltool.project.java.slips import field_of, text_of, variables_at

_PIECES = Query(
    JAVA,
    """[(expression_statement) (if_statement !alternative)] @statement
    (_ condition: (_) @condition)
    (method_invocation object: (identifier)) @call
    (string_literal) @text""",
)
_VARIABLE = re.compile(rb"(?<![\w.$])[a-z_]\w*+(?!\s*\()")
_LITERAL_OR_COMMENT = re.compile(rb"\"(?:\\.|[^\"\\])*+\"|'(?:\\.|[^'\\])*+'|//.*")
_KEYWORD = re.compile(
    rb"if|else|new|null|true|false|this|super|return|throw|break|continue|instanceof|int|long|char|byte|short|double|float"
)
_ASSIGNED = re.compile(rb"(\w+) = ")
_FINAL = re.compile(rb"\bfinal\s[^=;(){}]*?(\w+)\s*[;=]")
_WORD = re.compile(rb"\w+")
_LONGEST_PIECE = 240


class Piece(NamedTuple):
    """`needs` are the variables that it uses, and `beside` the words of the statements before and after it."""

    text: bytes
    needs: frozenset[bytes]
    words: frozenset[bytes]
    beside: frozenset[bytes]
    start: int


class Stock(NamedTuple):
    """What one file has to lend."""

    statements: list[Piece]
    conditions: list[Piece]
    calls: list[Node]
    texts: list[bytes]
    finals: frozenset[bytes]


def stock_at(site: Site) -> Stock:
    root = site.node
    while root.parent:
        root = root.parent
    return _stock_of(root)


def conditions_for(site: Site) -> list[bytes]:
    """Those that are most about what the site uses come first, and then the nearest."""
    here, in_scope = words_of(site.node), variables_at(site.node).keys()
    usable = [piece for piece in stock_at(site).conditions if in_scope >= piece.needs]
    usable.sort(key=lambda piece: (-_likeness(piece.words, here), abs(piece.start - site.start)))
    return list(dict.fromkeys(piece.text for piece in usable if piece.text not in text_of(site.switched)))


def statements_for(site: Site, neighbours: list[Node]) -> list[tuple[float, bytes]]:
    """With how well each fits between these neighbours: it stands among like code, or is about the same things."""
    in_scope, around = variables_at(site.node).keys(), frozenset().union(*map(words_of, neighbours))
    in_method = words_of(enclosing(site.node, METHODS) or site.node)
    own = {text_of(neighbour) for neighbour in neighbours}
    fixed = stock_at(site).finals
    fits: dict[bytes, float] = {}
    for piece in stock_at(site).statements:
        if in_scope >= piece.needs and piece.text not in own and fixed.isdisjoint(_ASSIGNED.findall(piece.text)):
            fit = 2 * _likeness(piece.beside, around) + _likeness(piece.words, around)
            fit += len(piece.words & in_method) / len(piece.words) / 2
            fits[piece.text] = max(fit, fits.get(piece.text, 0.0))
    return sorted(((fit, text) for text, fit in fits.items()), reverse=True)


def words_of(node: Node) -> frozenset[bytes]:
    return frozenset(_WORD.findall(text_of(node)))


def _likeness(one: frozenset[bytes], other: frozenset[bytes]) -> float:
    return len(one & other) / max(len(one | other), 1)


@lru_cache(maxsize=64)
def _stock_of(root: Node) -> Stock:
    found = {
        name: sorted((node for node in nodes if len(text_of(node)) <= _LONGEST_PIECE), key=lambda node: node.start_byte)
        for name, nodes in QueryCursor(_PIECES).captures(root).items()
    }
    statements = [node for node in found.get("statement", ()) if node.parent and node.parent.type in STATEMENT_LISTS]
    parts = [part for condition in found.get("condition", ()) for part in _simple_conditions(condition)]
    return Stock(
        [piece for node in statements if (piece := _piece(node, _neighbours(node))).words],
        [_piece(part, []) for part in parts if b"\n" not in text_of(part)],
        found.get("call", []),
        list(dict.fromkeys(map(text_of, found.get("text", ())))),
        frozenset(_FINAL.findall(text_of(root))),
    )


def _piece(node: Node, neighbours: list[Node]) -> Piece:
    names = _VARIABLE.findall(_LITERAL_OR_COMMENT.sub(b"", text_of(node)))
    needs = frozenset(name for name in names if not _KEYWORD.fullmatch(name))
    beside = frozenset().union(*map(words_of, neighbours))
    return Piece(text_of(node), needs, words_of(node), beside, node.start_byte)


def _neighbours(statement: Node) -> list[Node]:
    return [each for each in (statement.prev_named_sibling, statement.next_named_sibling) if each]


def _simple_conditions(node: Node) -> Iterator[Node]:
    """Without those that give a variable a value."""
    if node.type == "parenthesized_expression" or field_of(node, "operator") in (b"&&", b"||", b"!"):
        for part in code_in(node):
            yield from _simple_conditions(part)
    elif node.type not in ("true", "false") and not re.search(rb" = |\+\+|--|instanceof \S+ \w", text_of(node)):
        owner = node.parent and node.parent.parent
        if not (owner and owner.type == "switch_expression"):
            yield node
