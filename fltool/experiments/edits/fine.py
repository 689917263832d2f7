"""The edits that a person might write at a site: another operator, constant, variable or method, or a call left out."""

import re
from collections.abc import Iterator
from itertools import product

from tree_sitter import Node

from fltool.experiments.edits.blunt import FRACTIONS, WHOLE_NUMBERS
from fltool.experiments.edits.lookalikes import lookalikes_of
from fltool.experiments.edits.sites import (
    LONGEST_SITE,
    METHODS,
    EditKind,
    Form,
    Site,
    Variant,
    descendants,
    enclosing,
    rewritten,
)
from fltool.project.java.edits import Kind
from fltool.project.java.omissions import code_in
from fltool.project.java.slips import Siblings, field_of, slips, text_of, variables_at

# A slip that takes code out is named after the fault that it would make.
_KINDS_OF_REMOVALS = {
    Kind.MISSING_CALL: EditKind.DROP_CALL,
    Kind.MISSING_CONDITION: EditKind.DROP_CONDITION,
    Kind.MISSING_GUARD: EditKind.DROP_CONDITION,
}
_NEED_BRACKETS = ("binary_expression", "ternary_expression", "instanceof_expression", "assignment_expression")
_NO_VALUES = ("super", "lambda_expression", "method_reference")
_MORE_OPERATORS = {b"==": (b"<=", b">="), b"!=": (b">", b"<"), b"-=": (b"=",), b"+=": (b"-=",), b"/": (b"%",)}
_IN_PLACE_OF_ASSIGNING = {b"boolean": (b"|=", b"&="), b"String": (b"+=",), b"": (b"+=", b"|=")}
_IN_PLACE_OF_ASSIGNING |= dict.fromkeys((*WHOLE_NUMBERS, *FRACTIONS), (b"+=", b"-=", b"|="))
_GIVES_A_NUMBER = re.compile(rb".*(?:[lL]ength|[sS]ize|[cC]ount|[iI]ndex\w*|[pP]osition)(?:\([^()]*\))?", re.DOTALL)
_TAKE_OPERANDS = ("argument_list", "binary_expression", "ternary_expression", "dimensions_expr")
_NAMES_AND_CALLS = ("identifier", "method_invocation", "field_access")
_MOST_TERMS = 3
_MOST_AT_A_SITE = 60


def fine_variants(site: Site, siblings: Siblings) -> list[Variant]:
    """The likeliest first. Some will not compile."""
    switched = site.switched
    if site.form is Form.GAP or len(text_of(switched)) > LONGEST_SITE:
        return []
    edits = [*_of_the_whole(site)]
    # The body of a loop has sites of its own.
    head = switched.child_by_field_name("value") if switched.type == "enhanced_for_statement" else None
    for node in descendants(head or switched):
        if not _is_assigned(node):
            edits += ((_kind_of(slip.kind), slip.start, slip.end, slip.text) for slip in slips(node, siblings))
            edits += ((kind, part.start_byte, part.end_byte, text) for kind, part, text in _beyond_slips(node, site))
    variants = {variant.code: variant for variant in (rewritten(site, *edit) for edit in reversed(edits))}
    variants.pop(text_of(switched), None)
    return sorted(variants.values(), key=lambda variant: list(EditKind).index(variant.kind))[:_MOST_AT_A_SITE]


def _as_operand(node: Node) -> bytes:
    return b"(%b)" % text_of(node) if node.type in _NEED_BRACKETS else text_of(node)


def _kind_of(kind: Kind) -> EditKind:
    return _KINDS_OF_REMOVALS.get(kind) or EditKind(kind.value)


def _is_assigned(node: Node) -> bool:
    """With another variable there, the compiler would complain far from the edit."""
    parent = node.parent
    return bool(parent and parent.type == "assignment_expression" and parent.child_by_field_name("left") == node)


def _beyond_slips(node: Node, site: Site) -> Iterator[tuple[EditKind, Node, bytes]]:
    yield from lookalikes_of(node, site)
    yield from _of_an_operand(node)
    parent, operator = node.parent, node.child_by_field_name("operator")
    if operator and node.type != "unary_expression" and field_of(node, "right") != b"null":
        yield from ((EditKind.OPERATOR, operator, other) for other in _MORE_OPERATORS.get(text_of(operator), ()))
    if node.type == "method_invocation" and parent and parent.type != "expression_statement":
        target, arguments = node.child_by_field_name("object"), node.child_by_field_name("arguments")
        kept = [*([target] if target and not text_of(target)[:1].isupper() else []), *code_in(arguments or node)[:2]]
        yield from ((EditKind.DROP_CALL, node, _as_operand(each)) for each in kept if each.type not in _NO_VALUES)
    if node.type == "binary_expression" and field_of(node, "operator") in (b"*", b"/"):
        left = node.child_by_field_name("left")
        if left and left.type == "identifier" and variables_at(left).get(text_of(left)) == b"int":
            wider = b"(long) " if field_of(node, "operator") == b"*" else b"(double) "
            yield EditKind.OPERATOR, left, wider + text_of(left)


def _of_an_operand(node: Node) -> Iterator[tuple[EditKind, Node, bytes]]:
    """Edits to an argument or an operand, whose type is declared or can be guessed."""
    parent, text = node.parent, text_of(node)
    if not parent or parent.type not in _TAKE_OPERANDS or node.type not in _NAMES_AND_CALLS:
        return
    declared, operator = variables_at(node).get(text, b""), field_of(parent, "operator")
    if declared == b"boolean" or operator in (b"&&", b"||"):
        yield EditKind.NEGATION, node, b"!" + text
    elif declared == b"String" and not operator:
        yield from ((EditKind.ADD_CALL, node, text + call) for call in (b".trim()", b".toLowerCase()"))
    elif (declared in WHOLE_NUMBERS or _GIVES_A_NUMBER.fullmatch(text)) and operator in (b"", b"==", b"!="):
        yield from ((EditKind.OFF_BY_ONE, node, text + step) for step in (b" + 1", b" - 1"))


def _of_the_whole(site: Site) -> Iterator[tuple[EditKind, int, int, bytes]]:
    """Edits to the value that is tested, returned or assigned, where its type is written nearby."""
    value, declared = _value_and_type(site)
    operator = value and value.parent and value.parent.child_by_field_name("operator")
    if operator and text_of(operator) == b"=":
        others = _IN_PLACE_OF_ASSIGNING.get(declared, ())
        yield from ((EditKind.OPERATOR, operator.start_byte, operator.end_byte, other) for other in others)
    if value is None or value.type.endswith("_literal"):
        return
    place = value.start_byte, value.end_byte
    if declared == b"boolean" and value.type not in ("unary_expression", "binary_expression", "true", "false"):
        yield EditKind.NEGATION, *place, b"!" + _as_operand(value)
    if declared in WHOLE_NUMBERS:
        operand = text_of(value) if field_of(value, "operator") in (b"+", b"-", b"*", b"/") else _as_operand(value)
        yield from ((EditKind.OFF_BY_ONE, *place, operand + step) for step in (b" + 1", b" - 1"))
        terms = [name for name, its_type in variables_at(value).items() if its_type == declared and name not in operand]
        for term, sign in product(terms[:_MOST_TERMS], (b" + ", b" - ")):
            yield EditKind.OPERATOR, *place, operand + sign + term
    if declared == b"String":
        for call in (b".trim()", b".toLowerCase()", b".toUpperCase()"):
            yield EditKind.ADD_CALL, *place, _as_operand(value) + call
    if declared in (*WHOLE_NUMBERS, *FRACTIONS):
        yield EditKind.NEGATION, *place, b"-(%b)" % text_of(value)
        yield EditKind.OPERATOR, *place, b"Math.abs(%b)" % text_of(value)
        yield EditKind.VALUE, *place, b"0"


def _value_and_type(site: Site) -> tuple[Node | None, bytes]:
    node = site.node
    if site.form is not Form.STATEMENT:
        declared = {Form.CONDITION: b"boolean", Form.LOOP_START: b"int"}.get(site.form) or field_of(node, "type")
        return site.switched, declared
    inner = next(iter(code_in(node)), None)
    if node.type == "return_statement" and (method := enclosing(node, METHODS)):
        return inner, field_of(method, "type")
    if inner and inner.type == "assignment_expression":
        name = field_of(inner, "left").removeprefix(b"this.")
        return inner.child_by_field_name("right"), variables_at(node).get(name, b"")
    return None, b""
