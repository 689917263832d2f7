"""What the failures say about the edits worth trying: where they were thrown, and which exception a test waits for."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from fltool.domain.evidence import Failure, Sources
from fltool.project.layout import Resolver, text_of

_EXCEPTION = r"((?:\w+\.)*[A-Z]\w*(?:Exception|Error))"
_IN_A_MESSAGE = re.compile(rf"[Ee]xpected(?: exception)?(?: of type)?:? ?(?:<|class )*{_EXCEPTION}")
_IN_A_TEST = re.compile(rf"catch\s*\(\s*(?:final\s+)?{_EXCEPTION}|{_EXCEPTION}\.class")
_LINES_TO_THE_CATCH = 4
_MOST_EXCEPTIONS = 2
_MOST_THROWS_COPIED = 2
_FRAMES_THAT_COUNT = 4


class Expectations:
    def __init__(self, sources: Sources, failures: Sequence[Failure]) -> None:
        resolver, test_files = Resolver(sources), set(sources.test)
        self._thrown_at: set[tuple[str, int]] = set()
        exceptions = []
        for thrown in (thrown for failure in failures for thrown in failure.chain):
            places = [(path, frame.line) for frame in thrown.frames if (path := resolver.find_frame(frame))]
            self._thrown_at.update(places[:_FRAMES_THAT_COUNT])
            exceptions += _IN_A_MESSAGE.findall(thrown.message[:1000])
            for path, line in [place for place in places if place[0] in test_files][:1]:
                exceptions += _awaited_at(text_of(sources.root, path), line)
        self._exceptions = [name.encode() for name in dict.fromkeys(exceptions)][:_MOST_EXCEPTIONS]
        self._throws: dict[bytes, list[bytes]] = {}

    def threw_in(self, path: str, statement: Node) -> bool:
        """Of a statement with a body, only the head counts."""
        body = statement.child_by_field_name("body") or statement.child_by_field_name("consequence")
        last = body.start_point[0] if body else statement.end_point[0]
        return any((path, row + 1) in self._thrown_at for row in range(statement.start_point[0], last + 1))

    def throws(self, source: bytes) -> list[bytes]:
        """Statements for this file that throw what a test waits for. Some will not compile."""
        if source not in self._throws:
            self._throws[source] = [throw for name in self._exceptions for throw in _throws_of(name, source)]
        return self._throws[source]


def _awaited_at(test_source: str, line: int) -> Iterator[str]:
    nearby = "\n".join(test_source.split("\n")[max(line - 1, 0) : line + _LINES_TO_THE_CATCH])
    if found := _IN_A_TEST.search(nearby):
        name = found[1] or found[2]
        imported = re.search(rf"^import\s+([\w.]+\.{re.escape(name)})\s*;", test_source, re.MULTILINE)
        yield imported[1] if imported else name


def _throws_of(exception: bytes, source: bytes) -> list[bytes]:
    """The file's own ways to make the exception follow, since its constructors may need more than a message."""
    package, _, simple = exception.rpartition(b".")
    is_known = package == b"java.lang" or any(
        line in source for line in (b" %b;" % exception, b"package %b;" % package)
    )
    name = simple if is_known else exception
    own = dict.fromkeys(re.findall(rb"throw new %b\([^;\"]*\);" % re.escape(simple), source))
    return [b"throw new %b();" % name, b'throw new %b("");' % name, *list(own)[:_MOST_THROWS_COPIED]]
