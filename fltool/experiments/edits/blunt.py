"""The few edits that show whether a site matters at all: a branch forced, a statement skipped, a method left early."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from fltool.experiments.edits.expectations import Expectations
from fltool.experiments.edits.sites import (
    JUMPS,
    LOOPS,
    METHODS,
    EditKind,
    Form,
    Rewrite,
    Site,
    Variant,
    enclosing,
    quoted,
    rewritten,
)
from fltool.project.java.edits import Kind
from fltool.project.java.omissions import code_in, omissions
from fltool.project.java.slips import field_of, text_of, variables_at

WHOLE_NUMBERS = (b"int", b"long", b"short", b"byte")
FRACTIONS = (b"double", b"float")

_PLAIN_VALUES = {
    b"boolean": (b"false", b"true"),
    b"Boolean": (b"false", b"true", b"null"),
    b"char": (b"'\\0'",),
    b"double": (b"0", b"Double.NaN"),
    b"float": (b"0", b"Float.NaN"),
    b"String": (b"null", b'""'),
    **dict.fromkeys(WHOLE_NUMBERS, (b"0", b"-1", b"1")),
}
_CALLS_A_CONSTRUCTOR = re.compile(rb"\b(?:this|super)\s*\(")
_MOST_VARIABLES_RETURNED = 2


def blunt_variants(site: Site, expectations: Expectations) -> Iterator[Variant]:
    match site.form:
        case Form.CONDITION:
            yield from _forced(site)
        case Form.GAP:
            yield from _exits(site, expectations)
        case Form.STATEMENT if site.node.type == "return_statement":
            yield from _other_results(site)
        case Form.STATEMENT if site.node.type not in ("throw_statement", "yield_statement"):
            yield Variant(site, EditKind.SKIP, skipping(site.node), _removal(site, site.node))
        case Form.DECLARATION if field_of(site.node, "type") == b"boolean":
            yield from _with_values(site, site.switched, _PLAIN_VALUES[b"boolean"])


def skipping(statement: Node) -> bytes:
    """A variable is assigned its own value, so that if it has none yet, the compiler's error is in this very edit."""
    expression = statement.named_children[0] if statement.named_children else statement
    target = expression.child_by_field_name("left") if expression.type == "assignment_expression" else None
    if not target or not (target.type == "identifier" or field_of(target, "object") == b"this"):
        return b""
    name = value = text_of(target)
    declared = variables_at(statement).get(name.removeprefix(b"this."), b"")
    if declared and (method := enclosing(statement, METHODS)) and method.type == "constructor_declaration":
        # The field may be final. Until it is written, it has the default value.
        value = _PLAIN_VALUES.get(declared, (b"null",))[0]
    return b"%b = %b;" % (name, value)


def _owner_of(condition: Node) -> Node:
    owner = condition.parent
    if owner and owner.type == "parenthesized_expression":
        owner = owner.parent
    assert owner
    return owner


def _forced(site: Site) -> Iterator[Variant]:
    owner = _owner_of(site.node)
    is_a_plain_if = owner.type == "if_statement" and not owner.child_by_field_name("alternative")
    yield Variant(site, EditKind.FORCE, b"false", _removal(site, owner) if is_a_plain_if else None)
    if owner.type not in LOOPS:
        yield Variant(site, EditKind.FORCE, b"true")
    yield Variant(site, EditKind.FLIP, b"!(%b)" % text_of(site.node))


def _removal(site: Site, statement: Node) -> Rewrite | None:
    for edit in omissions(statement, site.source):
        if edit.kind in (Kind.MISSING_STATEMENT, Kind.MISSING_BRANCH) and not edit.text:
            return Rewrite(edit.start, edit.end, b"", f"without {quoted(text_of(statement))}")
    return None


def _exits(site: Site, expectations: Expectations) -> Iterator[Variant]:
    """Everything is tried at the start of a method and where the test's exception came from, and less elsewhere."""
    statement, block = site.node, site.node.parent
    method = enclosing(statement, METHODS)
    if not (method and block):
        return
    statements = [each for each in code_in(block) if each.type != "explicit_constructor_invocation"]
    is_first, is_last = statement == statements[0], statement == statements[-1]
    is_outermost = block.parent == method
    is_entry = is_first and is_outermost
    threw = statement.type != "throw_statement" and expectations.threw_in(site.path, statement)
    if is_entry or threw or statement.type == "return_statement":
        yield from (Variant(site, EditKind.THROW, throw) for throw in expectations.throws(site.source))
    if statement.type in JUMPS:
        return
    if field_of(method, "type") not in (b"", b"void"):
        results = _results(method, statement) if is_entry or threw else []
        yield from (Variant(site, EditKind.EXIT, b"return %b;" % value) for value in results)
    elif _may_return(method, site) and not (is_last and is_outermost and statement.type == "expression_statement"):
        yield Variant(site, EditKind.EXIT, b"return;")
    if (loop := enclosing(statement, LOOPS)) and (threw or (is_first and block.parent == loop)):
        yield Variant(site, EditKind.EXIT, b"continue;")
        # After an endless loop, the compiler would miss a `return`.
        if loop.type == "enhanced_for_statement" or field_of(loop, "condition") not in (b"", b"(true)"):
            yield Variant(site, EditKind.EXIT, b"break;")


def _may_return(method: Node, site: Site) -> bool:
    """Not in a record's compact constructor, nor before `super(...)`. javac would refuse these one at a time."""
    is_in_a_prologue = _CALLS_A_CONSTRUCTOR.search(site.source, site.start, method.end_byte)
    return method.type != "compact_constructor_declaration" and not is_in_a_prologue


def _other_results(site: Site) -> Iterator[Variant]:
    method, values = enclosing(site.node, METHODS), code_in(site.node)
    if method and values:
        yield from _with_values(site, values[0], _results(method, site.node))


def _with_values(site: Site, node: Node, values: tuple[bytes, ...] | list[bytes]) -> Iterator[Variant]:
    for value in values:
        if value != text_of(node):
            yield rewritten(site, EditKind.VALUE, node.start_byte, node.end_byte, value)


def _results(method: Node, place: Node) -> list[bytes]:
    """Plain values of the method's type, and the nearest variables and first constants that have it."""
    declared = field_of(method, "type") + field_of(method, "dimensions")
    results = list(_PLAIN_VALUES.get(declared, (b"null",)))
    if declared != b"boolean":
        alike = [name for name, its_type in variables_at(place).items() if its_type == declared]
        results += [name for name in alike if not name.isupper()][:_MOST_VARIABLES_RETURNED]
        if declared not in _PLAIN_VALUES:
            results += [name for name in reversed(alike) if name.isupper()][:_MOST_VARIABLES_RETURNED]
    owner = method.parent and method.parent.parent
    is_static = b"static" in text_of(method.children[0]).split()
    if owner and field_of(owner, "name") == declared.partition(b"<")[0] and not is_static:
        results.append(b"this")
    return results
