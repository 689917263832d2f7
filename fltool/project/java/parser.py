"""Java source to a `ParsedFile`, in one pass over the nodes that matter. Syntax errors lose only their surroundings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter

import numpy as np
import tree_sitter_java
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from fltool.project.java.repair import without_broken_bodies
from fltool.project.java.syntax import Syntax
from fltool.project.java.tables import COLUMNS, Field, Kind, Literal, ParsedFile, Table, Type
from fltool.project.java.terms import name_id, packed_terms
from fltool.project.java.text import decode_source

STATEMENT_KINDS = {
    "assert_statement": Kind.ASSERT,
    "block": Kind.BLOCK,
    "break_statement": Kind.BREAK,
    "continue_statement": Kind.CONTINUE,
    "do_statement": Kind.DO,
    "enhanced_for_statement": Kind.FOR,
    "explicit_constructor_invocation": Kind.EXPRESSION,
    "expression_statement": Kind.EXPRESSION,
    "for_statement": Kind.FOR,
    "if_statement": Kind.IF,
    "local_variable_declaration": Kind.DECLARATION,
    "return_statement": Kind.RETURN,
    "switch_expression": Kind.SWITCH,
    "synchronized_statement": Kind.SYNCHRONIZED,
    "throw_statement": Kind.THROW,
    "try_statement": Kind.TRY,
    "try_with_resources_statement": Kind.TRY,
    "while_statement": Kind.WHILE,
    "yield_statement": Kind.BREAK,
}
SHORTEST_LITERAL, LONGEST_LITERAL = 4, 200
# Deeper than this, the cost of a query grows with the square of the depth. Only the words are indexed there.
DEEPEST_SYNTAX = 1000


@dataclass(slots=True)
class _Scope:
    """A node that is still open: where it ends, and the rows of the innermost type, method and statement, or -1."""

    end: int
    type: int
    method: int
    statement: int


class _Extractor:
    """Until `finish`, the line columns hold byte offsets, which cost far less to ask a node for."""

    def __init__(self, source: bytes) -> None:
        self.syntax = Syntax(source)
        self.package = ""
        self.types: list[Type] = []
        self.names: list[str] = []
        self.literals: list[tuple[int, int, str]] = []
        self.methods: list[tuple[int, ...]] = []
        self.statements: list[tuple[int, ...]] = []
        self.calls: list[tuple[int, ...]] = []
        self.scopes = [_Scope(len(source) + 1, -1, -1, -1)]
        # For each type, its own name and its superclass's.
        self.class_names = {-1: (b"", b"")}
        self.body_start = -1
        # Each passage is its method, its `Field` and its text.
        self.passages: list[tuple[int, int, bytes]] = []
        self.indexed_to = 0

    def visit(self, nodes: list[Node]) -> None:
        scopes = self.scopes
        for node in nodes:
            start = node.start_byte
            while scopes[-1].end <= start:
                self.close_scope()
            HANDLERS[node.type](self, node)
        while len(scopes) > 1:
            self.close_scope()

    def close_scope(self) -> None:
        closing, around = self.scopes[-1], self.scopes[-2]
        if closing.method != around.method or around is self.scopes[0]:
            self.index_code(closing.end)
        self.scopes.pop()

    def index_code(self, end: int) -> None:
        self.passages.append((self.scopes[-1].method, Field.CODE, self.syntax.source[self.indexed_to : end]))
        self.indexed_to = end

    def header(self, node: Node) -> None:
        """The licence above the package and the imports say nothing about this file."""
        if node.type == "package_declaration":
            names = [child for child in node.named_children if child.type.endswith("identifier")]
            self.package = "".join(self.syntax.text(name).decode() for name in names)
        self.passages.clear()
        self.indexed_to = node.end_byte

    def comment(self, node: Node) -> None:
        self.index_code(node.start_byte)
        self.passages.append((self.scopes[-1].method, Field.COMMENT, self.syntax.text(node)))
        self.indexed_to = node.end_byte

    def literal(self, node: Node) -> None:
        method, text = self.scopes[-1].method, self.syntax.text(node).strip()
        if method >= 0 and SHORTEST_LITERAL <= len(text) <= LONGEST_LITERAL:
            self.literals.append((method, node.start_byte, text.decode()))

    def open_type(self, node: Node, name: str, supertypes: list[str]) -> None:
        around = self.scopes[-1]
        self.class_names[len(self.types)] = (name.encode(), supertypes[0].encode() if supertypes else b"")
        self.scopes.append(_Scope(node.end_byte, len(self.types), around.method, around.statement))
        self.types.append(Type(name, around.type, supertypes))

    def named_type(self, node: Node) -> None:
        name = self.syntax.field(node, "name")
        self.passages.append((-1, Field.NAME, name))
        self.open_type(node, name.decode(), self.syntax.supertypes(node))

    def class_body(self, node: Node) -> None:
        parent = node.parent
        if parent and parent.type == "object_creation_expression":
            self.open_type(node, "", [self.syntax.simple_type(parent.child_by_field_name("type")).decode()])
        elif parent and parent.type == "enum_constant":
            enum, _ = self.class_names[self.scopes[-1].type]
            self.open_type(node, self.syntax.field(parent, "name").decode(), [enum.decode()])
        # Fields may be declared below the methods that use them.
        for member in node.named_children:
            if member.type == "field_declaration":
                self.syntax.declare(member)

    def method(self, node: Node) -> None:
        body = node.child_by_field_name("body") if node.type.endswith("declaration") else node.children[-1]
        if body is None:
            return
        row, owner = len(self.methods), self.scopes[-1].type
        name, arity, traits, returns = self.syntax.signature(node)
        if self.passages:
            # A comment right above the method belongs to it.
            _, field, text = self.passages[-1]
            if field == Field.COMMENT and not self.syntax.source[self.indexed_to : node.start_byte].strip():
                self.passages[-1] = (row, field, text)
        self.index_code(node.start_byte)
        self.passages.append((row, Field.NAME, name.encode()))
        self.names.append(name)
        self.methods.append((owner, node.start_byte, node.end_byte - 1, arity, traits, name_id(name), returns))
        self.scopes.append(_Scope(node.end_byte, owner, row, -1))
        self.body_start = body.start_byte

    def statement(self, node: Node) -> None:
        around = self.scopes[-1]
        if around.method >= 0:
            start, end = node.byte_range
            self.scopes.append(_Scope(end, around.type, around.method, len(self.statements)))
            self.statements.append((around.method, around.statement, STATEMENT_KINDS[node.type], start, end - 1))

    def block(self, node: Node) -> None:
        if node.start_byte == self.body_start:
            return
        around = self.scopes[-1]
        # A block that lies directly in a class is an initializer. The first column of a method is its type.
        in_class = around.method < 0 or self.methods[around.method][0] != around.type
        if in_class and node.parent and node.parent.type in ("class_body", "enum_body_declarations"):
            self.method(node)
        else:
            self.statement(node)

    def variable(self, node: Node) -> None:
        self.syntax.declare(node)
        if node.type in STATEMENT_KINDS:
            self.statement(node)

    def call(self, node: Node) -> None:
        around = self.scopes[-1]
        self.calls.append((around.method, *self.syntax.call(node, *self.class_names[around.type])))
        if node.type in STATEMENT_KINDS:
            self.statement(node)

    def postings(self) -> Table:
        packed = [packed_terms(text) for _, _, text in self.passages]
        # One number holds a method, a field and a term, so that a single sort counts them all.
        owners = np.array([(method + 1) * len(Field) + field for method, field, _ in self.passages], dtype=np.int64)
        keys = np.repeat(owners << 32, [len(terms) // 4 for terms in packed]) | np.frombuffer(b"".join(packed), "<u4")
        keys, counts = np.unique(keys, return_counts=True)
        table = np.empty(len(keys), COLUMNS["postings"])
        table["method"], table["field"] = np.divmod((keys >> 32) - len(Field), len(Field))
        table["count"], table["term"] = counts, keys & 0xFFFFFFFF
        return table

    def finish(self) -> ParsedFile:
        breaks = np.flatnonzero(np.frombuffer(self.syntax.source, np.uint8) == ord("\n"))
        tables = [np.array(getattr(self, name), COLUMNS[name]) for name in ("methods", "statements", "calls")]
        for table in tables:
            for column in table.dtype.names or ():
                if column.endswith("line"):
                    table[column] = breaks.searchsorted(table[column]) + 1
        lines = (breaks.searchsorted([start for _, start, _ in self.literals]) + 1).tolist()
        literals = [Literal(method, line, text) for (method, _, text), line in zip(self.literals, lines, strict=True)]
        methods, statements, calls = tables
        return ParsedFile(
            self.package, len(breaks) + 1, self.types, self.names, literals, methods, statements, calls, self.postings()
        )


def _handlers(**node_types: str) -> dict[str, Callable[[_Extractor, Node], None]]:
    return {name: getattr(_Extractor, handler) for handler, names in node_types.items() for name in names.split()}


HANDLERS = _handlers(
    statement=" ".join(STATEMENT_KINDS),
    block="block",
    header="package_declaration import_declaration",
    comment="line_comment block_comment",
    literal="string_fragment",
    named_type="class_declaration interface_declaration enum_declaration record_declaration",
    class_body="class_body enum_body_declarations",
    method="method_declaration constructor_declaration compact_constructor_declaration static_initializer",
    variable="local_variable_declaration formal_parameter enhanced_for_statement resource",
    call="method_invocation object_creation_expression explicit_constructor_invocation method_reference",
)
JAVA = Language(tree_sitter_java.language())
QUERY = Query(JAVA, "[" + " ".join(f"({node_type})" for node_type in HANDLERS) + "] @node")


def parse_java(data: bytes) -> ParsedFile:
    """Accepts any bytes. A file in which a syntax error cost some code `is_broken`."""
    # A letter that could not be decoded must stay a letter, or the name around it would be a syntax error.
    source = decode_source(data).replace("\ufffd", "\N{LATIN LETTER GLOTTAL STOP}").encode()
    parser = Parser(JAVA)
    root = parser.parse(source).root_node
    parsed = _extract(source, root)
    # The grammar also flags a few valid new forms. Those cost no method, so the file stays as it is.
    if root.has_error:
        repaired, ends = without_broken_bodies(source, parser), parsed.methods["end_line"].tolist()
        other = _extract(repaired, parser.parse(repaired).root_node)
        if len(other.names) >= len(parsed.names) and other.methods["end_line"].tolist() != ends:
            return replace(other, is_broken=True)
        return replace(parsed, is_broken=root.is_error or root.children[-1].is_error)
    return parsed


def _extract(source: bytes, root: Node) -> ParsedFile:
    cursor = QueryCursor(QUERY)
    cursor.set_max_start_depth(DEEPEST_SYNTAX)
    nodes = cursor.captures(root).get("node", [])
    # Two stable sorts put each node before those inside it.
    nodes.sort(key=attrgetter("end_byte"), reverse=True)
    nodes.sort(key=attrgetter("start_byte"))
    extractor = _Extractor(source)
    extractor.visit(nodes)
    return extractor.finish()
