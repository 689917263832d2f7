"""Edits within an expression: a wrong operator, constant, variable or method. Some will not compile."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node, Query, QueryCursor

from fltool.project.java.edits import Edit, Kind
from fltool.project.java.omissions import code_in
from fltool.project.java.parser import JAVA


def _both_ways(pairs: str) -> dict[bytes, bytes]:
    split = [pair.partition(b",")[::2] for pair in pairs.encode().split()]
    return dict(split) | {other: one for one, other in split}


_OPERATORS = {
    Kind.BOUNDARY: _both_ways("<,<= >,>="),
    Kind.NEGATION: _both_ways("==,!= <,> <=,>="),
    Kind.OPERATOR: _both_ways("&&,|| +,- *,/ &,| >>,>>> +=,-=") | {b"%": b"/", b"|=": b"=", b"+=": b"=", b"&=": b"="},
}
ONE_WAY_MIX_UPS = {b"contains": b"startsWith", b"subtract": b"add", b"round": b"floor"}
_LIBRARY_SIBLINGS = ONE_WAY_MIX_UPS | _both_ways(
    "indexOf,lastIndexOf startsWith,endsWith min,max floor,ceil equals,equalsIgnoreCase toLowerCase,toUpperCase "
    "addFirst,addLast getFirst,getLast removeFirst,removeLast peek,pop put,putIfAbsent anyMatch,allMatch "
    "isBefore,isAfter plus,minus plusDays,minusDays intValue,longValue floatValue,doubleValue matches,find "
    "isLetter,isLetterOrDigit isWhitespace,isSpaceChar replaceAll,replaceFirst multiply,divide getName,getSimpleName"
)
_CONVERSIONS = re.compile(
    rb"(?:trim|strip|toLower|toUpper|abs|negate|clone|copy|normal|escape|unescape|replace|min|max|with|sorted|filter"
    rb"|distinct|substring|unmodifiable|quote|round|setScale|append|resolve|check|require|unwrap|reverse|truncate).*"
)
_TAKES_INDEX = (b"substring", b"charAt", b"subSequence", b"subList", b"indexOf", b"setLength", b"copyOfRange")
_SIZE = re.compile(rb".*\.(?:length|length\(\)|size\(\))")
_WORD = re.compile(rb"[A-Z]?[a-z]{3,}")
_USES = {
    *("argument_list", "binary_expression", "return_statement", "array_access", "ternary_expression"),
    *("unary_expression", "parenthesized_expression", "cast_expression", "update_expression", "assignment_expression"),
}
_BODIES = Query(JAVA, "[(class_body) (interface_body) (enum_body) (enum_body_declarations)] @body")
_DECLARATIONS = ("local_variable_declaration", "field_declaration", "constant_declaration", "formal_parameter")


def text_of(node: Node | None) -> bytes:
    return (node.text or b"") if node else b""


def field_of(node: Node, name: str) -> bytes:
    return text_of(node.child_by_field_name(name))


def _replace(kind: Kind, node: Node, text: bytes) -> Edit:
    return Edit(kind, node.start_byte, node.end_byte, text)


class Siblings:
    """Across the project, the names that could stand for one another: like methods of a class, and its constants."""

    def __init__(self) -> None:
        self._of: dict[bytes, set[bytes]] = defaultdict(set)

    def learn_file(self, tree: Node) -> None:
        for body in QueryCursor(_BODIES).captures(tree).get("body", []):
            self._learn(body)

    def _learn(self, body: Node) -> None:
        groups: dict[tuple[bytes, ...], list[bytes]] = defaultdict(list)
        for member in body.named_children:
            if member.type == "method_declaration" and (parameters := member.child_by_field_name("parameters")):
                types = (field_of(parameter, "type") for parameter in code_in(parameters))
                groups[b"()", field_of(member, "type"), *types].append(field_of(member, "name"))
            elif member.type == "enum_constant":
                groups[()].append(field_of(member, "name"))
            else:
                for name, declared in _declared(member):
                    if name.isupper():
                        groups[(declared,)].append(name)
        for names in groups.values():
            # Neighbours in the file are the likeliest to be mixed up.
            for at, name in enumerate(names):
                self._of[name].update(names[max(at - 2, 0) : at + 3])

    def of(self, name: bytes) -> list[bytes]:
        others = sorted(self._of.get(name, set()) - {name})
        words = set(_WORD.findall(name))
        return [other for other in others if words.intersection(_WORD.findall(other))] or others


def slips(node: Node, siblings: Siblings) -> Iterator[Edit]:
    match node.type:
        case "binary_expression" | "assignment_expression":
            yield from _operators(node)
        case "unary_expression" if field_of(node, "operator") in (b"!", b"-"):
            yield _replace(Kind.NEGATION, node, field_of(node, "operand"))
        case "ternary_expression":
            for branch in ("consequence", "alternative"):
                yield _replace(Kind.MISSING_GUARD, node, field_of(node, branch))
        case "method_invocation":
            yield from _calls(node, siblings)
        case "argument_list":
            yield from _swaps(node)
        case "identifier":
            yield from _names(node, siblings)
        case _:
            yield from (_replace(Kind.CONSTANT, node, text) for text in _other_constants(node))
    if _is_index(node):
        yield from (_replace(Kind.OFF_BY_ONE, node, text_of(node) + step) for step in (b" + 1", b" - 1"))


def _operators(node: Node) -> Iterator[Edit]:
    operator, left, right = node.child_by_field_name("operator"), field_of(node, "left"), field_of(node, "right")
    if operator is None:
        return
    sign = text_of(operator)
    if sign == b"+" and b'"' in text_of(node):
        yield _replace(Kind.MISSING_CALL, node, left)
        return
    for kind, others in _OPERATORS.items():
        if sign in others:
            yield _replace(kind, operator, others[sign])
    if sign in (b"&&", b"||"):
        yield from (_replace(Kind.MISSING_CONDITION, node, kept) for kept in (left, right))
    elif sign in (b"+", b"-"):
        yield _replace(Kind.OFF_BY_ONE if right == b"1" else Kind.OPERATOR, node, left)
    elif sign in (b"<=", b">=") or (sign == b"==" and right.isdigit()):
        yield _replace(Kind.BOUNDARY, operator, b">=" if sign == b"==" else b"==")


def _calls(node: Node, siblings: Siblings) -> Iterator[Edit]:
    name, target, arguments = (node.child_by_field_name(part) for part in ("name", "object", "arguments"))
    if name is None or arguments is None or node.parent is None:
        return
    called = text_of(name)
    for other in [_LIBRARY_SIBLINGS[called]] if called in _LIBRARY_SIBLINGS else siblings.of(called):
        yield _replace(Kind.METHOD, name, other)
    if _CONVERSIONS.fullmatch(called):
        is_static = target is None or text_of(target)[:1].isupper()
        kept = next(iter(code_in(arguments)), None) if is_static else target
        if kept and (node.parent.type != "expression_statement" or kept.type == "method_invocation"):
            yield _replace(Kind.MISSING_CALL, node, text_of(kept))
    if (statement := node.parent.parent) and statement.child_by_field_name("condition") == node.parent:
        yield _replace(Kind.NEGATION, node, b"!" + text_of(node))


def _swaps(node: Node) -> Iterator[Edit]:
    arguments = code_in(node)
    types = variables_at(node) if len(arguments) > 1 else {}
    for one, other in pairwise(arguments):
        if text_of(one) in types and types[text_of(one)] == types.get(text_of(other)):
            between = text_of(node)[one.end_byte - node.start_byte : other.start_byte - node.start_byte]
            yield Edit(Kind.SWAPPED_ARGUMENTS, one.start_byte, other.end_byte, text_of(other) + between + text_of(one))


def _names(node: Node, siblings: Siblings) -> Iterator[Edit]:
    name, parent = text_of(node), node.parent
    if parent is None:
        return
    is_value = parent.type in _USES or node in (parent.child_by_field_name(part) for part in ("object", "value"))
    if name.isupper() and (is_value or parent.type == "field_access"):
        yield from (_replace(Kind.CONSTANT, node, other) for other in siblings.of(name))
    elif is_value and name in (types := variables_at(node)):
        # `a = a` and `a < a` are no one's mistake.
        beside = {text_of(child).removeprefix(b"this.") for child in parent.named_children}
        others = [other for other in types if types[other] == types[name] and not other.isupper()]
        yield from (_replace(Kind.VARIABLE, node, other) for other in others[:4] if other not in beside)


def _other_constants(node: Node) -> list[bytes]:
    text = text_of(node) if node.child_count < 4 else b""
    if node.type in ("true", "false"):
        return [b"false" if text == b"true" else b"true"]
    if node.type == "decimal_integer_literal" and text.isdigit():
        return [b"%d" % abs(int(text) + step) for step in (1, -1)]
    if node.type == "string_literal" and len(text) > 3 and b"\\" not in text and text.isascii() and text[1:2] != b'"':
        return [text[:-2] + b'"']
    if node.type == "character_literal":
        return [other] if (other := _both_ways(r"'\n','\r' '.',':' '/','\\' '-','_' '0','1'").get(text)) else []
    return []


def _is_index(node: Node) -> bool:
    parent = node.parent
    if parent is None or node.type not in ("identifier", "method_invocation", "field_access"):
        return False
    if parent.type == "argument_list" and parent.parent and field_of(parent.parent, "name") in _TAKES_INDEX:
        return True
    is_compared = parent.type == "binary_expression" and field_of(parent, "operator") in (b"<", b">", b"<=", b">=")
    return node == parent.child_by_field_name("index") or (is_compared and bool(_SIZE.fullmatch(text_of(node))))


def variables_at(node: Node) -> dict[bytes, bytes]:
    """The variables in scope and their types, nearest first."""
    found: dict[bytes, bytes] = {}
    scope = node.parent
    while scope:
        parameters = scope.child_by_field_name("parameters")
        for member in reversed([*(parameters.named_children if parameters else ()), *scope.named_children]):
            if member.type != "local_variable_declaration" or member.end_byte <= node.start_byte:
                for name, declared in _declared(member):
                    found.setdefault(name, declared)
        if scope.type == "enhanced_for_statement":
            found.setdefault(field_of(scope, "name"), field_of(scope, "type"))
        scope = scope.parent
    return found


def _declared(node: Node) -> list[tuple[bytes, bytes]]:
    if node.type not in _DECLARATIONS:
        return []
    return [
        (field_of(each, "name"), field_of(node, "type")) for each in node.children_by_field_name("declarator") or [node]
    ]
