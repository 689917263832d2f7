"""Draws faults: a covered line at random, then a kind of fault that fits it, then one edit of that kind."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from tree_sitter import Node, Parser

from fltool.domain.evidence import Sources
from fltool.project.java.edits import Edit, Fault, Kind
from fltool.project.java.omissions import omissions
from fltool.project.java.parser import JAVA, STATEMENT_KINDS
from fltool.project.java.slips import Siblings, slips
from fltool.project.java.text import read_source

# Real fixes often add code. A negated condition or a wrong name mostly breaks every test that comes by.
_WEIGHTS = {
    Kind.MISSING_BRANCH: 6,
    Kind.MISSING_CONDITION: 8,
    Kind.MISSING_GUARD: 4,
    Kind.MISSING_CALL: 4,
    Kind.BOUNDARY: 4,
    Kind.OFF_BY_ONE: 3,
    Kind.MISSING_STATEMENT: 2,
    Kind.NEGATION: 0.3,
}
_METHODS = ("method_declaration", "constructor_declaration", "compact_constructor_declaration")
_NOT_RUN = ("modifiers", "switch_label", "assert_statement", "formal_parameters")


class FaultSource:
    """`left_out` has the production files that cannot be compiled alone as UTF-8, so that they get no faults."""

    def __init__(self, sources: Sources) -> None:
        self.left_out: list[str] = []
        self._files: dict[str, tuple[bytes, Node]] = {}
        self._siblings = Siblings()
        for path in sources.main:
            try:
                source = read_source(sources.root.resolve(), path)
                is_plain = "import lombok." not in source.decode()
            except OSError, UnicodeDecodeError:
                is_plain = False
            if not is_plain:
                self.left_out.append(path)
                continue
            tree = Parser(JAVA).parse(source).root_node
            self._files[path] = source, tree
            self._siblings.learn_file(tree)

    @property
    def contents(self) -> dict[str, bytes]:
        return {path: source for path, (source, _) in self._files.items()}

    def draw(self, covered: Sequence[tuple[str, int]], random: Random) -> Iterator[Fault]:
        """Every line has its turn before any has a second. No fault comes twice."""
        lines = [place for place in covered if place[0] in self._files]
        drawn: set[Fault] = set()
        while lines:
            random.shuffle(lines)
            with_more = []
            for path, line in lines:
                by_kind = defaultdict(list)
                for fault in self.faults_at(path, line):
                    if fault not in drawn:
                        by_kind[fault.edit.kind].append(fault)
                if by_kind:
                    [kind] = random.choices(list(by_kind), [_WEIGHTS.get(kind, 1) for kind in by_kind])
                    drawn.add(fault := random.choice(by_kind[kind]))
                    with_more.append((path, line))
                    yield fault
            lines = with_more

    def faults_at(self, path: str, line: int) -> Iterator[Fault]:
        source, tree = self._files[path]
        for node, statement, method in _starting_on(tree, line - 1):
            for edit in (*omissions(node, source), *slips(node, self._siblings)):
                if edit.text != source[edit.start : edit.end]:
                    yield Fault(path, source, edit, _reach(source, statement, edit), method.start_point[0] + 1)


def _starting_on(tree: Node, row: int) -> Iterator[tuple[Node, Node, Node]]:
    """The nodes in method bodies that start on a row, each with its innermost statement and method."""
    pending: list[tuple[Node, Node | None, Node | None]] = [(tree, None, None)]
    while pending:
        node, statement, method = pending.pop()
        if node.type in _METHODS:
            statement, method = None, node
        elif node.type in STATEMENT_KINDS:
            statement = node
        if statement and method and node.start_point[0] == row:
            yield node, statement, method
        for child in node.named_children:
            if child.start_point[0] <= row <= child.end_point[0] and child.type not in _NOT_RUN:
                pending.append((child, statement, method))


def _reach(source: bytes, statement: Node, edit: Edit) -> range:
    """The whole statement, since the line that javac gives to a part of it is hard to foretell."""
    start, end = min(statement.start_byte, edit.start), max(statement.end_byte, edit.end)
    return range(source.count(b"\n", 0, start) + 1, source.count(b"\n", 0, end - 1) + 2)
