"""Edits that put another name or text in place of one that is easily mixed up with it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches

from tree_sitter import Node

from fltool.experiments.edits.borrowed import stock_at
from fltool.experiments.edits.sites import METHODS, EditKind, Site, enclosing
from fltool.project.java.slips import ONE_WAY_MIX_UPS, Siblings, field_of, text_of, variables_at

_LIBRARY_METHODS = {written: meant for meant, written in ONE_WAY_MIX_UPS.items()}
_NOT_A_VALUE = ("name", "field", "left", "parameters")
_MOST_NAMES = 6
_MOST_TEXTS = 2
_MOST_CALLED_BESIDE = 2


class Lookalikes(Siblings):
    """Whichever of two names was written for the other, each is among the other's."""

    def of(self, name: bytes) -> list[bytes]:
        others = sorted(self._of.get(name, set()) - {name})
        return sorted(others, key=lambda other: -_likeness(name, other))[:_MOST_NAMES]


def lookalikes_of(node: Node, site: Site) -> Iterator[tuple[EditKind, Node, bytes]]:
    if node.type == "identifier":
        yield from ((EditKind.VARIABLE, node, other) for other in _other_variables(node))
    elif node.type == "method_invocation" and (name := node.child_by_field_name("name")):
        yield from ((EditKind.METHOD, name, other) for other in _other_methods(node, site))
    elif node.type == "string_literal":
        others = [text.decode("latin-1") for text in stock_at(site).texts if text != text_of(node)]
        close = get_close_matches(text_of(node).decode("latin-1"), others, _MOST_TEXTS, cutoff=0.8)
        yield from ((EditKind.CONSTANT, node, text.encode("latin-1")) for text in close)


def _other_variables(node: Node) -> list[bytes]:
    """One that its method declares and never uses comes first, and then those with a like name."""
    name, parent = text_of(node), node.parent
    is_compared = parent is not None and parent.type == "binary_expression"
    if not parent or (not is_compared and any(parent.child_by_field_name(part) == node for part in _NOT_A_VALUE)):
        return []
    types = variables_at(node)
    if name not in types or name.isupper():
        return []
    words = re.findall(rb"\w+", text_of(enclosing(node, METHODS) or parent))
    others = [other for other in types if types[other] == types[name] and other != name and not other.isupper()]
    return sorted(others, key=lambda other: (words.count(other) != 1, -_likeness(name, other)))[:_MOST_NAMES]


def _other_methods(call: Node, site: Site) -> list[bytes]:
    """Those that the file calls on the same variable, with as many arguments."""
    called, target = field_of(call, "name"), field_of(call, "object")
    alike = (each for each in stock_at(site).calls if field_of(each, "object") == target)
    names = dict.fromkeys(field_of(each, "name") for each in alike if _arity(each) == _arity(call))
    others = sorted((name for name in names if name != called), key=lambda name: -_likeness(called, name))
    return [*([_LIBRARY_METHODS[called]] if called in _LIBRARY_METHODS else []), *others[:_MOST_CALLED_BESIDE]]


def _arity(call: Node) -> int:
    arguments = call.child_by_field_name("arguments")
    return arguments.named_child_count if arguments else 0


def _likeness(one: bytes, other: bytes) -> float:
    return SequenceMatcher(None, one, other).quick_ratio()
