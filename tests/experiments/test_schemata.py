"""Edits behind switches must compile, whatever the Java around them is like."""

import shutil
from pathlib import Path

import pytest
from tree_sitter import Parser

from fltool.domain.evidence import Sources
from fltool.execution.compiler import Compiler
from fltool.execution.jvm import JAR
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
    "int nullable(String s) { int n = s.length(); // why\n return n; }",
)


def test_every_method_keeps_edits_and_each_can_be_written_as_source(tmp_path):
    source = ("class Odd { final int size; final String name;\n" + "\n".join(METHODS) + "\n}\n").encode()
    tree = Parser(JAVA).parse(source).root_node
    places = places_in(tree, range(2, len(METHODS) + 3))
    sites = [Site("Odd.java", source, node, form, min(node.start_point[0], len(METHODS)) - 1) for node, form in places]
    expectations = Expectations(Sources(tmp_path, (), ()), ())
    blunt = [variant for site in sites for variant in blunt_variants(site, expectations)]
    fine = [variant for site in sites for variant in fine_variants(site, Siblings())]
    guarded = [variant for each in blunt for variant in guarded_variants(each)]

    with Compiler(Path(shutil.which("java"))) as javac:

        def errors_of(sources):
            options = ["-Xmaxerrs", "9999", "-XDshould-stop.ifError=FLOW"]
            return javac.compile(sources, [JAR], options, tmp_path / "classes")

        schemata = compiled(sites, [*blunt, *fine, *guarded], errors_of)
        assert {variant.site.suspect for variant in schemata.variants} == set(range(len(METHODS)))
        assert len(schemata.variants) < len(blunt) + len(fine) + len(guarded)
        by_kind = {variant.kind: variant.rewrite for variant in schemata.variants if variant.rewrite}
        assert {EditKind.NULL_CHECK, EditKind.ADD_CONDITION, EditKind.BOUNDARY} <= set(by_kind)
        for rewrite in by_kind.values():
            assert not errors_of({"Odd.java": source[: rewrite.start] + rewrite.text + source[rewrite.end :]})
