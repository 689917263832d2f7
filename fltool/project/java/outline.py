"""A Java file cut into its declarations, by whole lines, so that two revisions can be compared member by member."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser


class Sort(Enum):
    PACKAGE = "package"
    IMPORT = "import"
    TYPE = "type"
    METHOD = "method"
    CONSTRUCTOR = "constructor"
    FIELD = "field"
    INITIALIZER = "initializer"
    ENUM_CONSTANTS = "enum constants"


_TYPES = ("class", "interface", "enum", "record", "annotation_type")
_SORTS = {
    "package_declaration": Sort.PACKAGE,
    "import_declaration": Sort.IMPORT,
    **{f"{name}_declaration": Sort.TYPE for name in _TYPES},
    "method_declaration": Sort.METHOD,
    "annotation_type_element_declaration": Sort.METHOD,
    "constructor_declaration": Sort.CONSTRUCTOR,
    "compact_constructor_declaration": Sort.CONSTRUCTOR,
    "field_declaration": Sort.FIELD,
    "constant_declaration": Sort.FIELD,
    "static_initializer": Sort.INITIALIZER,
    "block": Sort.INITIALIZER,
    "enum_constant": Sort.ENUM_CONSTANTS,
}
# Deeper classes are compared as plain lines of the one around them.
_DEEPEST_CLASS = 20


@dataclass(frozen=True, eq=False)
class Declaration:
    """It has the lines from `start` up to `end`, counted from 0, with the comments before it.

    Its head, which is all but its body, has the lines up to `body`. `head` is that text without white space.
    `names` are those by which other code refers to it, and `parameters` tell overloads apart.
    """

    sort: Sort
    names: tuple[str, ...]
    parameters: str
    head: str
    start: int
    body: int
    end: int
    is_private: bool
    has_body: bool
    members: tuple[Declaration, ...] = ()


def outline(content: bytes) -> tuple[Declaration, ...] | None:
    """The top-level declarations, or None if a syntax error hides them. Those that share a line count as one."""
    tree = _parser().parse(content).root_node
    return None if _has_lost_its_shape(tree) else _declarations(tree, 0, 0)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_java.language()))


def _has_lost_its_shape(tree: Node) -> bool:
    """The grammar rejects some of Java 25, such as a module import or a statement before `super(...)`.

    An error that stays inside one member and involves no brace leaves every declaration where it is.
    """
    waiting = [(tree, False)]
    while waiting:
        node, in_member = waiting.pop()
        if node.is_error or node.is_missing:
            if not in_member or node.type in ("{", "}") or re.search(rb"[{}]", node.text or b""):
                return True
        else:
            in_member = in_member or _SORTS.get(node.type, Sort.TYPE) is not Sort.TYPE
            waiting += [(child, in_member) for child in node.children if child.has_error]
    return False


def _declarations(parent: Node, start: int, depth: int) -> tuple[Declaration, ...]:
    found: list[Declaration] = []
    for node in _children(parent):
        end = node.end_point[0] + 1
        one = _declaration(node, start, end, depth)
        continues_constants = bool(found) and found[-1].sort is one.sort is Sort.ENUM_CONSTANTS
        if found and (node.start_point[0] < start or continues_constants):
            last = found.pop()
            one = replace(
                last,
                names=(*last.names, *one.names),
                head=last.head + one.head,
                body=end,
                end=end,
                is_private=last.is_private and one.is_private,
                members=(),
            )
        if one.end > one.start:
            found.append(one)
        start = max(start, end)
    return tuple(found)


def _children(parent: Node) -> Iterator[Node]:
    for node in parent.named_children:
        if node.type == "enum_body_declarations":
            yield from _children(node)
        elif node.type in _SORTS:
            yield node


def _declaration(node: Node, start: int, end: int, depth: int) -> Declaration:
    sort = _SORTS[node.type]
    body = node.child_by_field_name("body")
    if sort is Sort.ENUM_CONSTANTS and body:
        sort = Sort.TYPE
    if sort is Sort.INITIALIZER:
        body = node
    head = (node.text or b"")[: (body.start_byte if body else node.end_byte) - node.start_byte].decode(errors="replace")
    body_start = min(max(body.start_point[0] + 1, start), end) if body else end
    has_members = sort is Sort.TYPE and body_start < end and depth < _DEEPEST_CLASS
    parameters = node.child_by_field_name("parameters")
    types = (parameter.child_by_field_name("type") for parameter in parameters.named_children) if parameters else ()
    return Declaration(
        sort,
        names=_names(node, sort, head),
        parameters=head if sort is Sort.IMPORT else ",".join(map(_text, types)),
        head="".join(head.split()),
        start=start,
        body=body_start,
        end=end,
        is_private=sort in (Sort.IMPORT, Sort.INITIALIZER) or bool(re.search(r"\bprivate\b", head.partition("=")[0])),
        has_body=body is not None,
        members=_declarations(body, body_start, depth + 1) if body and has_members else (),
    )


def _names(node: Node, sort: Sort, head: str) -> tuple[str, ...]:
    if sort is Sort.IMPORT:
        if re.match(r"import\s+module\s+\w", head):
            return ("*",)
        return (head.rpartition(".")[2].strip("; \t\r\n"),)
    named = node.children_by_field_name("declarator") or [node]
    return tuple(filter(None, (_text(each.child_by_field_name("name")) for each in named)))


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""
