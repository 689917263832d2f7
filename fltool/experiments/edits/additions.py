"""Edits that put in a statement which may have been forgotten."""

from collections.abc import Iterator, Sequence

from tree_sitter import Node

from fltool.experiments.edits.borrowed import statements_for
from fltool.experiments.edits.guards import indentation, line_break
from fltool.experiments.edits.sites import METHODS, EditKind, Form, Rewrite, Site, Variant, enclosing, quoted
from fltool.project.java.omissions import STATEMENT_LISTS, code_in
from fltool.project.java.slips import field_of, text_of, variables_at

_SURE_FIT = 9.0
_DELAY_OF_A_REPEAT = 0.6


def added_variants(sites: Sequence[Site]) -> list[Variant]:
    """For the sites of one suspect, the likeliest first. Some will not compile."""
    fitting = sorted((each for site in sites for each in _additions_at(site)), key=lambda each: -each[0])
    weights: dict[bytes, float] = {}
    turns = {}
    for fit, statement, variant in fitting:
        # A statement that is of no use in its best place seldom is in the next.
        weights[statement] = weights.get(statement, 1.0) * _DELAY_OF_A_REPEAT
        turns[variant] = -fit * weights[statement]
    return sorted(turns, key=turns.__getitem__)


def _additions_at(site: Site) -> Iterator[tuple[float, bytes, Variant]]:
    """Before each statement, and after the last of a block."""
    node = site.node
    if not node.parent or node.parent.type not in STATEMENT_LISTS:
        return
    new_line = line_break(site) + indentation(site.source, site.start)
    if site.form is Form.GAP:
        for fit, statement in statements_for(site, [node, *filter(None, [node.prev_named_sibling])]):
            rewrite = Rewrite(site.start, site.start, statement + new_line, _summary(statement))
            yield fit, statement, Variant(site, EditKind.ADD_STATEMENT, statement, rewrite)
    elif node.type in ("expression_statement", "enhanced_for_statement") and code_in(node.parent)[-1] == node:
        for fit, statement in (*((_SURE_FIT, each) for each in _kept_parameters(node)), *statements_for(site, [node])):
            rewrite = Rewrite(site.end, site.end, new_line + statement, _summary(statement))
            yield fit, statement, Variant(site, EditKind.ADD_STATEMENT, b"%b %b" % (text_of(node), statement), rewrite)


def _kept_parameters(statement: Node) -> Iterator[bytes]:
    """Assignments to fields of the parameters that a method never uses."""
    method = enclosing(statement, METHODS)
    if method and (parameters := method.child_by_field_name("parameters")):
        fields, body = variables_at(method), field_of(method, "body")
        for name in (field_of(parameter, "name") for parameter in code_in(parameters)):
            if name in fields and name not in body:
                yield b"this.%b = %b;" % (name, name)


def _summary(statement: bytes) -> str:
    return f"with {quoted(statement, longest=100)} added"
