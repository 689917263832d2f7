"""The places in a suspect where an edit can be switched on and off, and the edits there."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from tree_sitter import Node

from fltool.domain.edits import BLUNT_KINDS
from fltool.project.java.omissions import STATEMENT_LISTS, code_in
from fltool.project.java.parser import STATEMENT_KINDS
from fltool.project.java.slips import field_of, text_of

LOOPS = ("while_statement", "do_statement", "for_statement", "enhanced_for_statement")
METHODS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
JUMPS = ("return_statement", "throw_statement", "break_statement", "continue_statement", "yield_statement")
LONGEST_SITE = 1000

_NOT_RUN = ("modifiers", "assert_statement", "formal_parameters", "explicit_constructor_invocation")
_DEFINE_A_VARIABLE = ("assignment_expression", "record_pattern", "type_pattern")


class Form(Enum):
    GAP = auto()
    """The empty place before a statement."""
    STATEMENT = auto()
    DECLARATION = auto()
    CONDITION = auto()
    LOOP_START = auto()
    """The first value of a `for` loop's counter."""


class EditKind(StrEnum):
    """From the edit that a person would likeliest have written, to the least likely."""

    BOUNDARY = "boundary"
    OFF_BY_ONE = "off-by-one"
    NEGATION = "negation"
    OPERATOR = "operator"
    NULL_CHECK = "null-check"
    SWAPPED_ARGUMENTS = "swapped-arguments"
    METHOD = "method"
    VARIABLE = "variable"
    CONSTANT = "constant"
    DROP_CONDITION = "drop-condition"
    GUARDED_THROW = "guarded-throw"
    ADD_CONDITION = "add-condition"
    GUARD = "guard"
    ADD_CALL = "add-call"
    ADD_STATEMENT = "add-statement"
    DROP_CALL = "drop-call"
    SKIP = "skip"
    FORCE = "force"
    VALUE = "value"
    FLIP = "flip"
    EXIT = "exit"
    THROW = "throw"

    @property
    def is_fine(self) -> bool:
        return self.value not in BLUNT_KINDS


@dataclass(frozen=True, eq=False)
class Site:
    """`suspect` is the place of its method in the order of suspects, from 0."""

    path: str
    source: bytes
    node: Node
    form: Form
    suspect: int

    @property
    def start(self) -> int:
        return self.node.start_byte

    @property
    def end(self) -> int:
        return self.start if self.form is Form.GAP else self.node.end_byte

    @property
    def line(self) -> int:
        return self.node.start_point[0] + 1

    @property
    def switched(self) -> Node:
        """The part of which there are several versions."""
        declarator = self.node.child_by_field_name("declarator") if self.form is Form.DECLARATION else None
        return (declarator and declarator.child_by_field_name("value")) or self.node


class Rewrite(NamedTuple):
    """An edit as a person would write it: `text` replaces the bytes from `start` to `end`."""

    start: int
    end: int
    text: bytes
    summary: str


@dataclass(frozen=True, eq=False)
class Variant:
    """`code` runs in place of the site's switched part. Without a `rewrite`, it cannot be shown as source."""

    site: Site
    kind: EditKind
    code: bytes
    rewrite: Rewrite | None = None
    lines_below_site: int = 0

    @property
    def line(self) -> int:
        return self.site.line + self.lines_below_site


def rewritten(site: Site, kind: EditKind, start: int, end: int, text: bytes) -> Variant:
    """The variant in which `text` replaces these bytes of the switched part."""
    source, switched = site.source, site.switched
    code = source[switched.start_byte : start] + text + source[end : switched.end_byte]
    rewrite = Rewrite(start, end, text, f"with {quoted(text)} in place of {quoted(source[start:end])}")
    return Variant(site, kind, code, rewrite, source.count(b"\n", site.start, start))


def quoted(code: bytes, longest: int = 60) -> str:
    text = " ".join(code.decode(errors="replace").replace("`", "'").split())
    return f"`{text if len(text) <= longest else text[: longest - 3] + '...'}`"


def places_in(tree: Node, lines: range) -> Iterator[tuple[Node, Form]]:
    """The sites that start on these lines, in source order."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if node.start_point[0] + 1 in lines and not node.has_error:
            yield from _places_of(node)
        pending += (
            child
            for child in reversed(node.named_children)
            if child.start_point[0] + 1 < lines.stop and child.end_point[0] + 1 >= lines.start
            if child.type not in _NOT_RUN and (node.type != "switch_label" or child.type == "guard")
        )


def descendants(node: Node) -> Iterator[Node]:
    """The node and its parts, without the blocks of lambdas and anonymous classes, which have their own sites."""
    pending = [node]
    while pending:
        yield (part := pending.pop())
        pending += (child for child in reversed(part.named_children) if child.type not in ("block", "class_body"))


def enclosing(node: Node, types: tuple[str, ...]) -> Node | None:
    """The nearest such node around it, within the same method or lambda."""
    outer = node.parent
    while outer and outer.type not in types:
        outer = None if outer.type in (*METHODS, "lambda_expression", "class_body") else outer.parent
    return outer


def _places_of(node: Node) -> Iterator[tuple[Node, Form]]:
    parent = node.parent.type if node.parent else ""
    if node.type in STATEMENT_KINDS and parent in STATEMENT_LISTS:
        yield node, Form.GAP
    if node.type in JUMPS or (node.type == "expression_statement" and not _is_value_of_a_case(node)):
        yield node, Form.STATEMENT
    elif node.type == "enhanced_for_statement" and parent in STATEMENT_LISTS:
        if len(text_of(node)) <= LONGEST_SITE:
            yield node, Form.STATEMENT
    elif node.type == "local_variable_declaration" and (value := _only_value(node)):
        if parent in STATEMENT_LISTS:
            yield node, Form.DECLARATION
        elif parent == "for_statement" and field_of(node, "type") == b"int":
            yield value, Form.LOOP_START
    elif node.type in ("if_statement", "ternary_expression", *LOOPS):
        yield from ((part, Form.CONDITION) for part in _switchable_parts(node.child_by_field_name("condition")))
    elif node.type == "guard":
        yield from ((part, Form.CONDITION) for part in _switchable_parts(code_in(node)[0]))


def _is_value_of_a_case(statement: Node) -> bool:
    """After an arrow in a switch expression, a value only looks like a statement."""
    if not (statement.parent and statement.parent.type == "switch_rule"):
        return False
    switch = enclosing(statement, ("switch_expression",))
    return not (switch and switch.parent and switch.parent.type in STATEMENT_LISTS)


def _only_value(declaration: Node) -> Node | None:
    """None unless the declaration can be parted from its value. A `final` literal may be needed as a constant."""
    declarators = declaration.children_by_field_name("declarator")
    value = declarators[0].child_by_field_name("value") if len(declarators) == 1 else None
    if not value or value.type == "array_initializer" or field_of(declaration, "type") == b"val":
        return None
    if field_of(declarators[0], "name") == b"_":
        return None
    return None if value.type.endswith("_literal") and text_of(declaration).startswith(b"final") else value


def _switchable_parts(condition: Node | None) -> Iterator[Node]:
    """The whole, unless the compiler draws conclusions from it, such as that a pattern's variable has a value."""
    if not condition or condition.type in ("true", "false"):
        return
    if condition.type == "parenthesized_expression":
        yield from _switchable_parts(code_in(condition)[0])
    elif not any(map(_defines_a_variable, descendants(condition))):
        yield condition
    elif field_of(condition, "operator") in (b"&&", b"||"):
        for operand in code_in(condition):
            yield from _switchable_parts(operand)


def _defines_a_variable(node: Node) -> bool:
    return node.type in _DEFINE_A_VARIABLE or (node.type == "instanceof_expression" and bool(field_of(node, "name")))
