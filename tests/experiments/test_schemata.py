"""Edits behind switches must compile, whatever the Java around them is like."""

import shutil
from pathlib import Path

import pytest
from tree_sitter import Parser

from fltool.domain.evidence import Sources
from fltool.execution.compiler import Compiler, Diagnostic
from fltool.execution.jvm import JAR
from fltool.experiments.edits.additions import added_variants
from fltool.experiments.edits.blunt import blunt_variants
from fltool.experiments.edits.expectations import Expectations
from fltool.experiments.edits.fine import fine_variants
from fltool.experiments.edits.guards import guarded_variants
from fltool.experiments.edits.schemata import compiled
from fltool.experiments.edits.sites import EditKind, Site, places_in
from fltool.project.java.parser import JAVA
from fltool.project.java.slips import Siblings

pytestmark = pytest.mark.slow

METHODS = (
    'Odd(int size) { this.size = size; if (size > 3) name = null; else name = "small"; }',
    "int pattern(Object o) { if (o instanceof String s && s.length() > 1) return s.length(); return size; }",
    "int arrows(int k) { int r = switch (k) { case 1 -> size + 1; default -> { yield k - 1; } }; return r; }",
    "int captured(int a) { int b = a + 1; var c = b; Runnable r = () -> { System.out.println(b + c); }; return b; }",
    "int endless(int a) { while (true) { a--; if (a < 0) return a; } }",
    "int unassigned(int a) { int b; switch (a) { case 1: b = 2; break; default: b = 3; } return b; }",
    "int arrays(int a) { int b[] = new int[a], c = 0; int[] d = {a}; int e[] = b; return e.length + d[c]; }",
    "int reads(java.io.Reader r) throws Exception { int c; while ((c = r.read()) > 0) if (c == 1) break; return c; }",
    "Object inner(int a) { return new Object() { public int hashCode() { return a > 0 ? a : super.hashCode(); } }; }",
    "int labels(int a) { out: for (int i = 0; i < a; i++) { do { continue out; } while (a > 1); } return a; }",
    "int each(int[] a, int[] b) { int sum = 0; for (var n : a) sum += n; return sum; }",
    "int nullable(String s) { int n = s.length(); // why\n return n; }",
)

# Each with a piece of source that one of its edits must give.
OF_JAVA_25 = {
    "record Span(int from, int to) { Span { if (from > to) throw new Error(); } }": "from >= to",
    "int inferred(int a, String s) { var b = a + 1; Runnable r = () -> s.charAt(b); return b; }": "var b = a - 1;",
    "int bound(Object o) { if (o instanceof Span(int from, _) && from > 1) return from; return 0; }": "from >= 1",
    "int left(Object o) { if (!(o instanceof String s) || s.length() < 2) return 0; return s.length(); }": "<= 2",
    "int guarded(Object o) { return switch (o) { case Span s when s.to() > 2 -> 1; default -> 0; }; }": ">= 2",
    "int yields(int k) { return switch (k) { case 1 -> 0; default -> { yield k * 2; } }; }": "yield k / 2;",
    "int arms(int k) { switch (k) { case 1 -> k += 2; default -> throw new Error(); } return k; }": "case 1 -> k = 2",
    "int unnamed(int k) { int _ = k + 1; try { k--; } catch (Error _) { k++; } return k + 3; }": "k - 3",
    "int many(Object o, int k) { switch (o) { case Long _, Byte _ -> k += 4; default -> {} } return k; }": "_ -> k = 4",
    'String block(int k) { var t = """\n  a "b" // c\n  """ + (k + 5); return t; }': "(k - 5)",
    "Odd(int a) { if (a > 6) throw new Error(); int b = a + 1; this(b, a); } Odd(int a, int b) {}": "a >= 6",
}


@pytest.fixture(scope="module")
def javac():
    with Compiler(Path(shutil.which("java"))) as javac:
        yield javac


@pytest.fixture
def errors_of(javac, tmp_path):
    options = ["-Xmaxerrs", "9999", "-XDshould-stop.ifError=FLOW"]
    return lambda sources: javac.compile(sources, [JAR], options, tmp_path / "classes")


def source_with(variant):
    source, rewrite = variant.site.source, variant.rewrite
    return source[: rewrite.start] + rewrite.text + source[rewrite.end :]


def all_and_compiled(head, methods, refuse, tmp_path):
    """The variants. Each of the methods is a suspect."""
    source = "\n".join((head, *methods, "}")).encode()
    suspect_on = {row + 1: at for row, at in enumerate(at for at, m in enumerate(methods) for _ in m.split("\n"))}
    places = places_in(Parser(JAVA).parse(source).root_node, range(2, len(suspect_on) + 2))
    sites = [Site("Odd.java", source, node, form, suspect_on[node.start_point[0]]) for node, form in places]
    expectations = Expectations(Sources(tmp_path, (), ()), ())
    blunt = [variant for site in sites for variant in blunt_variants(site, expectations)]
    fine = [variant for site in sites for variant in fine_variants(site, Siblings())]
    guarded = [variant for each in blunt for variant in guarded_variants(each)]
    variants = [*blunt, *fine, *guarded, *added_variants(sites)]
    return variants, compiled(sites, variants, refuse).variants


def test_every_method_keeps_edits_and_each_can_be_written_as_source(errors_of, tmp_path):
    variants, kept = all_and_compiled("class Odd { final int size; final String name;", METHODS, errors_of, tmp_path)
    assert {variant.site.suspect for variant in kept} == set(range(len(METHODS)))
    assert len(kept) < len(variants)
    by_kind = {variant.kind: variant for variant in kept if variant.rewrite}
    assert {EditKind.NULL_CHECK, EditKind.ADD_CONDITION, EditKind.BOUNDARY} <= set(by_kind)
    for variant in by_kind.values():
        assert not errors_of({"Odd.java": source_with(variant)})


def test_recent_syntax_gets_edits(errors_of, tmp_path):
    _, kept = all_and_compiled("import module java.base; class Odd {", OF_JAVA_25, errors_of, tmp_path)
    sources = [source_with(variant).decode() for variant in kept if variant.rewrite]
    assert [wanted for wanted in OF_JAVA_25.values() if not any(wanted in source for source in sources)] == []
    assert any("&& (from > 1 || o != null)" in each or "&& (o != null || from > 1)" in each for each in sources)


def test_a_method_whose_errors_come_one_at_a_time_costs_no_other_its_edits(tmp_path):
    def first_error(sources):
        lines = enumerate(sources["Odd.java"].split(b"\n"), 1)
        return [Diagnostic("Odd.java", at, "", "") for at, line in lines if b".is(" in line and b"bad" in line][:1]

    methods = ["int one(int bad, int worse) { return bad * 2 + worse / 3; }", "int other(int a) { return a + 1; }"]
    _, kept = all_and_compiled("class Odd {", methods, first_error, tmp_path)
    assert {variant.site.suspect for variant in kept} == {1}
