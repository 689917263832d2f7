"""Edits that add code. Where a blunt edit mended a test, it is tried again under likely conditions."""

import re
from collections.abc import Iterator
from itertools import chain, combinations, zip_longest
from typing import NamedTuple

from tree_sitter import Node

from fltool.experiments.edits.blunt import FRACTIONS, WHOLE_NUMBERS
from fltool.experiments.edits.borrowed import conditions_for
from fltool.experiments.edits.sites import (
    METHODS,
    EditKind,
    Form,
    Rewrite,
    Site,
    Variant,
    descendants,
    enclosing,
    quoted,
)
from fltool.project.java.omissions import STATEMENT_LISTS, line_start
from fltool.project.java.slips import field_of, text_of, variables_at

_HAS_A_SIZE = re.compile(rb"\w*(?:List|Set|Map|Collection|Queue|Deque|Stack)\b.*", re.DOTALL)
_TEXTS = (b"String", b"CharSequence", b"StringBuilder", b"StringBuffer")
_QUESTION = re.compile(rb"(?<![\w.])(?:\w+\.)?(?:is|has|can)[A-Z]\w*\(\w*\)")
_OPERAND = rb"(?:[\w.]|'[^']+'|\([^()]*\)|\[[^]]*\])++"
_ONE_OPERAND = re.compile(_OPERAND)
_COMPARISON = re.compile(rb"(%b) ?([=!<>]=|[<>]) ?(-?%b)" % (_OPERAND, _OPERAND))
_MOST_VARIABLES = 6
_MOST_NUMBERS_COMPARED = 3
_MOST_QUESTIONS = 5
_MOST_GUARDS = 40
_MOST_BORROWED, _MOST_FLAGS = 8, 4


class Guard(NamedTuple):
    """A condition, and its opposite."""

    holds: bytes
    fails: bytes

    @property
    def is_null_check(self) -> bool:
        return self.holds.endswith(b" null")


def guarded_variants(blunt: Variant) -> Iterator[Variant]:
    """In each, the blunt edit takes effect only if a guard holds. Some will not compile."""
    site = blunt.site
    is_in_a_list = site.node.parent is not None and site.node.parent.type in STATEMENT_LISTS
    for guard in _guards_at(site):
        if site.form is Form.CONDITION:
            if blunt.code != b"true":
                yield _joined(site, guard, guard.fails, b"&&")
            if blunt.code != b"false":
                yield _joined(site, guard, guard.holds, b"||")
        elif is_in_a_list and site.form is not Form.DECLARATION:
            yield _only_unless(blunt, guard) if blunt.kind is EditKind.SKIP else _exit_if(blunt, guard)


def _joined(site: Site, guard: Guard, added: bytes, operator: bytes) -> Variant:
    """A null check has to come first."""
    node = site.node
    binds_less = node.type == "ternary_expression" or (operator == b"&&" and field_of(node, "operator") == b"||")
    old = b"(%b)" % text_of(node) if binds_less else text_of(node)
    parts = (added, operator, old) if guard.is_null_check else (old, operator, added)
    addition = parts[:2] if guard.is_null_check else parts[1:]
    is_an_operand = node.parent is not None and field_of(node.parent, "operator") == b"&&"
    text = b"(%b)" % b" ".join(parts) if is_an_operand and operator == b"||" else b" ".join(parts)
    rewrite = Rewrite(site.start, site.end, text, f"with {quoted(b' '.join(addition))} in the condition")
    return Variant(site, EditKind.NULL_CHECK if guard.is_null_check else EditKind.ADD_CONDITION, rewrite.text, rewrite)


def _only_unless(skip: Variant, guard: Guard) -> Variant:
    site, statement = skip.site, text_of(skip.site.node)
    summary = f"with {quoted(statement)} only if {quoted(guard.fails)}"
    rewrite = Rewrite(site.start, site.end, _if_block(site, guard.fails, statement), summary)
    code = b"if (%b) { %b } else { %b }" % (guard.fails, statement, skip.code)
    return Variant(site, EditKind.NULL_CHECK if guard.is_null_check else EditKind.GUARD, code, rewrite)


def _exit_if(leave: Variant, guard: Guard) -> Variant:
    site, line = leave.site, b"if (%b) %b" % (guard.holds, leave.code)
    text = _if_block(site, guard.holds, leave.code) + line_break(site) + indentation(site.source, site.start)
    rewrite = Rewrite(site.start, site.start, text, f"with {quoted(line, longest=100)} added")
    kind = EditKind.NULL_CHECK if guard.is_null_check else EditKind.GUARD
    code = b"%b %b" % (line, site.source[site.start : site.end])
    return Variant(site, EditKind.GUARDED_THROW if leave.kind is EditKind.THROW else kind, code, rewrite)


def _if_block(site: Site, condition: bytes, statement: bytes) -> bytes:
    """Laid out as the code around it is."""
    own = indentation(site.source, site.start)
    outer = indentation(site.source, site.node.parent.end_byte - 1) if site.node.parent else b""
    step = own.removeprefix(outer) or b"    "
    body = statement.replace(b"\n", b"\n" + step)
    return line_break(site).join((b"if (%b) {" % condition, own + step + body, own + b"}"))


def indentation(source: bytes, at: int) -> bytes:
    before = source[line_start(source, at) : at]
    return before[: len(before) - len(before.lstrip())]


def line_break(site: Site) -> bytes:
    return b"\r\n" if site.source.endswith(b"\r\n", 0, line_start(site.source, site.start)) else b"\n"


def _guards_at(site: Site) -> list[Guard]:
    """Those that its file has already take turns with new ones."""
    borrowed = [guard for condition in conditions_for(site)[:_MOST_BORROWED] for guard in _either_way(condition)]
    flags = [name for name, declared in variables_at(site.node).items() if declared == b"boolean"]
    borrowed += (guard for name in flags[:_MOST_FLAGS] for guard in _either_way(name))
    in_turn = chain.from_iterable(zip_longest(_new_guards(site.node), borrowed))
    return list({guard.holds: guard for guard in in_turn if guard}.values())


def _new_guards(node: Node) -> list[Guard]:
    """About what the code itself uses first, and then about the nearest other variables that its method uses."""
    method = text_of(enclosing(node, METHODS) or node)
    here, in_method = (set(re.findall(rb"\w+", text)) for text in (text_of(node), method))
    in_scope = variables_at(node)
    names = sorted((name for name in in_scope if name in in_method and not name.isupper()), key=lambda n: n not in here)
    variables = {name: in_scope[name] for name in names[:_MOST_VARIABLES]}
    guards = [_compared(value, b"==", b"null") for value in _dereferenced(node)]
    guards += (guard for name, declared in variables.items() for guard in _about(name, declared))
    guards += _relations(variables)
    for question in list(dict.fromkeys(_QUESTION.findall(method)))[:_MOST_QUESTIONS]:
        guards += _either_way(question)
    return list(dict.fromkeys(guards))[:_MOST_GUARDS]


def _dereferenced(node: Node) -> Iterator[bytes]:
    for part in descendants(node):
        target = part.child_by_field_name("object") or part.child_by_field_name("array")
        if target and text_of(target)[:1].islower() and target.type not in ("this", "super"):
            yield text_of(target)


def _about(name: bytes, declared: bytes) -> Iterator[Guard]:
    if declared == b"boolean":
        yield from _either_way(name)
    elif declared in (*WHOLE_NUMBERS, *FRACTIONS):
        yield from (_compared(name, operator, b"0") for operator in (b"<", b"==", b"<=", b">"))
        if declared in FRACTIONS:
            yield from (_either_way(b"Double.%b(%b)" % (test, name))[0] for test in (b"isNaN", b"isInfinite"))
    elif declared != b"char":
        yield from (_compared(name, operator, b"null") for operator in (b"==", b"!="))
        if declared == b"String" or _HAS_A_SIZE.fullmatch(declared):
            yield from _either_way(name + b".isEmpty()")
        elif size := _size_of(name, declared):
            yield _compared(size, b"==", b"0")


def _relations(variables: dict[bytes, bytes]) -> Iterator[Guard]:
    numbers = [name for name, declared in variables.items() if declared in (*WHOLE_NUMBERS, *FRACTIONS)]
    numbers = numbers[:_MOST_NUMBERS_COMPARED]
    for name, declared in variables.items():
        if size := _size_of(name, declared):
            yield from (_compared(index, b">=", size) for index in numbers if variables[index] == b"int")
    for one, other in combinations(numbers, 2):
        yield from (_compared(one, operator, other) for operator in (b"<", b">", b"=="))


def _size_of(name: bytes, declared: bytes) -> bytes:
    if declared.endswith(b"]"):
        return name + b".length"
    if declared in _TEXTS:
        return name + b".length()"
    return name + b".size()" if _HAS_A_SIZE.fullmatch(declared) else b""


def _compared(left: bytes, operator: bytes, right: bytes) -> Guard:
    opposite = {b"==": b"!=", b"!=": b"==", b"<": b">=", b">=": b"<", b">": b"<=", b"<=": b">"}[operator]
    return Guard(b" ".join((left, operator, right)), b" ".join((left, opposite, right)))


def _either_way(condition: bytes) -> tuple[Guard, Guard]:
    if comparison := _COMPARISON.fullmatch(condition):
        guard = _compared(*comparison.groups())
    else:
        guard = Guard(condition, (b"!%b" if _ONE_OPERAND.fullmatch(condition) else b"!(%b)") % condition)
    return guard, Guard(guard.fails, guard.holds)
