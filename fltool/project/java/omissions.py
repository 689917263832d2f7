"""Edits that take whole lines out, as if a statement, a branch or a guard had been forgotten."""

from collections.abc import Iterator

from tree_sitter import Node

from fltool.project.java.edits import Edit, Kind

STATEMENT_LISTS = ("block", "constructor_body", "switch_block_statement_group")
_LOOPS = ("while_statement", "do_statement")


def omissions(node: Node, source: bytes) -> Iterator[Edit]:
    if node.type == "if_statement":
        yield from _without_branch(node, source)
    elif node.type in ("expression_statement", "break_statement", "continue_statement") and not _drives_loop(node):
        yield from _removed(node, source, Kind.MISSING_STATEMENT)
    elif node.type in ("switch_block_statement_group", "switch_rule") and _owns_lines(node, source):
        yield Edit(Kind.MISSING_BRANCH, line_start(source, node.start_byte), _line_end(source, node.end_byte), b"")


def code_in(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra]


def _without_branch(node: Node, source: bytes) -> Iterator[Edit]:
    body, other = node.child_by_field_name("consequence"), node.child_by_field_name("alternative")
    if body is None:
        return
    if other is None:
        yield from _removed(node, source, Kind.MISSING_BRANCH)
        yield from _unwrapped(node, body, source)
    elif other.type == "if_statement":
        yield Edit(Kind.MISSING_BRANCH, node.start_byte, other.start_byte, b"")
    else:
        yield Edit(Kind.MISSING_BRANCH, body.end_byte, other.end_byte, b"")
        yield from _unwrapped(node, body, source)
        yield from _unwrapped(node, other, source)


def _removed(node: Node, source: bytes, kind: Kind) -> Iterator[Edit]:
    """The statement goes with its comments, and never leaves an empty block."""
    parent = node.parent
    if parent and parent.type in STATEMENT_LISTS and _owns_lines(node, source):
        statements = [child for child in code_in(parent) if child.type != "switch_label"]
        first = node
        while (above := first.prev_sibling) and above.is_extra and _owns_lines(above, source):
            first = above
        start, end = line_start(source, first.start_byte), _line_end(source, node.end_byte)
        above_is_open = source[line_start(source, start - 1) : start].strip()[-1:] in (b"", b"{")
        if above_is_open and not source[end : _line_end(source, end)].strip():
            end = _line_end(source, end)
        if len(statements) > 1:
            yield Edit(kind, start, end, b"")


def _unwrapped(node: Node, block: Node, source: bytes) -> Iterator[Edit]:
    """The block's statements take the place of the `if`, at its indentation."""
    inner = code_in(block) if block.type == "block" else []
    if not inner or inner[-1].type == "throw_statement" or not node.parent or node.parent.type not in STATEMENT_LISTS:
        return
    # Code after a jump would be unreachable.
    if inner[-1].type in ("return_statement", "break_statement", "continue_statement") and node.next_named_sibling:
        return
    if _owns_lines(node, source) and _owns_lines(inner[0], source) and _owns_lines(inner[-1], source):
        start, inner_start = line_start(source, node.start_byte), line_start(source, inner[0].start_byte)
        outer, indent = source[start : node.start_byte], source[inner_start : inner[0].start_byte]
        lines = source[inner_start : _line_end(source, inner[-1].end_byte)].splitlines(keepends=True)
        text = b"".join(outer + line.removeprefix(indent) if line.strip() else line for line in lines)
        yield Edit(Kind.MISSING_GUARD, start, _line_end(source, node.end_byte), text)


def _drives_loop(node: Node) -> bool:
    """Without the last statement of a `while`, the loop would mostly hang, which costs a JVM and gives no case."""
    block = node.parent
    return bool(block and block.parent and block.parent.type in _LOOPS and code_in(block)[-1] == node)


def _owns_lines(node: Node, source: bytes) -> bool:
    before = source[line_start(source, node.start_byte) : node.start_byte]
    after = source[node.end_byte : _line_end(source, node.end_byte)].strip()
    return not before.strip() and (not after or after.startswith(b"//"))


def line_start(source: bytes, at: int) -> int:
    return source.rfind(b"\n", 0, at) + 1


def _line_end(source: bytes, at: int) -> int:
    return source.find(b"\n", at) + 1 or len(source)
