from random import Random

import pytest
from tree_sitter import Parser

from fltool.domain.evidence import Sources
from fltool.lab.seeding.faults import FaultSource
from fltool.project.java.edits import Kind
from fltool.project.java.parser import JAVA
from fltool.project.layout import find_sources
from tests.cases.support import EXAMPLE

SOURCE = """\
class Span {
    int low = 0;

    int clamp(String text, int start, int end) {
        // Nothing to clamp.
        if (text == null || start > end) {
            return 0;
        }

        if (start < low) {
            note(start, end);
            low = start;
        }
        return text.trim().indexOf("ab", end - 1);
    }
}
"""


def faults_of(sources, seed=0):
    lines = [(path, n + 1) for path in sources.main for n in range((sources.root / path).read_bytes().count(b"\n"))]
    return list(FaultSource(sources).draw(lines, Random(seed)))


def faults_in(folder, content, seed=0):
    (folder / "Span.java").write_bytes(content)
    return faults_of(Sources(folder, ("Span.java",), ()), seed)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        (Kind.MISSING_BRANCH, SOURCE[SOURCE.index("        // No") : SOURCE.index("        if (start <")], ""),
        (
            Kind.MISSING_GUARD,
            "if (start < low) {\n            note(start, end);\n            low = start;\n        }",
            "note(start, end);\n        low = start;",
        ),
        (Kind.MISSING_CONDITION, "text == null || ", ""),
        (Kind.MISSING_STATEMENT, "            low = start;\n", ""),
        (Kind.MISSING_CALL, ".trim()", ""),
        (Kind.BOUNDARY, "start > end", "start >= end"),
        (Kind.NEGATION, "==", "!="),
        (Kind.OPERATOR, "||", "&&"),
        (Kind.OFF_BY_ONE, "end - 1", "end"),
        (Kind.VARIABLE, "low = start", "low = end"),
        (Kind.SWAPPED_ARGUMENTS, "note(start, end)", "note(end, start)"),
        (Kind.METHOD, "indexOf", "lastIndexOf"),
        (Kind.CONSTANT, "return 0", "return 1"),
    ],
)
def test_each_kind_of_fault_leaves_ordinary_code(tmp_path, kind, old, new, line_end):
    clean, faulty = (text.replace("\n", line_end).encode() for text in (SOURCE, SOURCE.replace(old, new)))
    assert (kind, faulty) in {(fault.edit.kind, fault.edited) for fault in faults_in(tmp_path, clean)}


def test_every_fault_parses_and_changes_only_the_lines_in_its_reach():
    faults = faults_of(find_sources(EXAMPLE))
    assert len(faults) > 100
    for fault in faults:
        before, after = fault.source.split(b"\n"), fault.edited.split(b"\n")
        assert before != after
        assert not Parser(JAVA).parse(fault.edited).root_node.has_error
        assert before[: fault.reach.start - 1] == after[: fault.reach.start - 1]
        assert before[fault.reach.stop - 1 :] == after[fault.reach.stop - 1 - fault.lines_removed :]


def test_the_seed_decides_the_order_and_no_fault_comes_twice(tmp_path):
    first, again, other = (faults_in(tmp_path, SOURCE.encode(), seed) for seed in (1, 1, 2))
    assert first == again != other
    assert set(first) == set(other)
    assert len(set(first)) == len(first)


@pytest.mark.parametrize("head", [b"// caf\xe9\n", b"import lombok.Getter;\n"])
def test_a_file_that_would_compile_differently_alone_gets_no_faults(tmp_path, head):
    assert faults_in(tmp_path, head + SOURCE.encode()) == []
    assert FaultSource(Sources(tmp_path, ("Span.java",), ())).left_out == ["Span.java"]
