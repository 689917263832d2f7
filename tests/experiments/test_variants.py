"""Which fine edits a site gets, and in which order tests check them."""

import pytest
from tree_sitter import Parser

from fltool.domain.edits import TriedEdit
from fltool.experiments.edits.additions import added_variants
from fltool.experiments.edits.fine import fine_variants
from fltool.experiments.edits.guards import guarded_variants
from fltool.experiments.edits.lookalikes import Lookalikes
from fltool.experiments.edits.pace import Pace
from fltool.experiments.edits.sites import EditKind, Form, Site, Variant, places_in
from fltool.project.java.parser import JAVA


def sites_of(method, *others):
    """Of the first method of a class."""
    source = "\n".join(("class A {", method, *others, "}")).encode()
    places = places_in(Parser(JAVA).parse(source).root_node, range(2, 3))
    return [Site("A.java", source, node, form, 0) for node, form in places]


def written(variant):
    source, rewrite = variant.site.source, variant.rewrite
    return " ".join((source[: rewrite.start] + rewrite.text + source[rewrite.end :]).decode().split())


@pytest.mark.parametrize(
    ("method", "wanted"),
    [
        ("void f(List<A> old, List<A> fresh) { for (var a : old) use(a); }", "for (var a : fresh) use(a);"),
        ("int f(int to, int a, int b, int c, int d, int e, int g) { return a * b * c * d * e * g * g; }", "g * to;"),
        ("void f(boolean all, boolean one) { all = one; }", "all &= one;"),
        ("void f(int size) { use(size); }", "use(size - 1);"),
        ("String f(String name) { return name; }", "return name.trim();"),
        ("void f(int from, int to) { throw new Error(text(from)); }", "text(to)"),
        ('void f() { use("versio"); }', 'use("version");'),
        ("void f(Line line) { use(line.comment()); }", "use(line.trimmed());"),
    ],
)
def test_a_fine_edit(method, wanted):
    sites = sites_of(method, 'void other(Line line) { log(line.trimmed(), "version"); }')
    assert any(wanted in written(variant) for site in sites for variant in fine_variants(site, Lookalikes()))


def test_methods_stand_for_each_other_both_ways():
    names = Lookalikes()
    names.learn_file(Parser(JAVA).parse(b"class A { int size() {} int getStart() {} int getStartLine() {} }").root_node)
    assert names.of(b"getStart") == [b"getStartLine", b"size"]
    assert b"getStart" in names.of(b"size")


def test_a_statement_is_borrowed_from_like_code_if_its_variables_are_in_scope():
    sites = sites_of(
        "void put(int n) { check(n); total += n; }",
        "void take(int n, int fee) { check(n); total -= n; count++; pay(fee); }",
        "int total, count; final int most; A() { most = 1; }",
    )
    added = [written(variant) for variant in added_variants(sites)]
    assert any("total += n; count++; }" in each for each in added)
    assert all(each.count("pay(fee)") == each.count("most = 1") == 1 for each in added)


def test_a_parameter_that_is_never_used_goes_into_its_field_first():
    sites = sites_of("A(int width, int height) { this.width = width; }", "int width, height; void f() { width++; }")
    assert "this.width = width; this.height = height; }" in written(added_variants(sites)[0])


def test_a_condition_is_borrowed_both_ways_round():
    sites = sites_of(
        'void f(String tag) { if (tag.equals(" ")) use(); }', "void g(String tag) { if (tag.charAt(0) == '+') use(); }"
    )
    [condition] = [site for site in sites if site.form is Form.CONDITION]
    added = " ".join(map(written, guarded_variants(Variant(condition, EditKind.FORCE, b"true"))))
    assert "\") || tag.charAt(0) == '+')" in added and "\") || tag.charAt(0) != '+')" in added


def test_the_other_rows_of_a_slow_test_go_last():
    readings = iter((0.0, 0.2, 0.2, 0.201))
    pace, order = Pace(lambda: next(readings)), []
    for test in pace.quick_first(["A::rows[1]", "A::rows[2]", "A::plain"]):
        if len(order) < 2:
            with pace.timing(test):
                pass
        order.append(test)
    assert order == ["A::rows[1]", "A::plain", "A::rows[2]"]


def test_a_stored_row_tells_a_fine_edit_from_a_blunt_one():
    kinds = ("guard", "variable", "skip", "flip-once")
    assert [TriedEdit("A.java", 1, kind, 1, 1).is_fine for kind in kinds] == [True, True, False, False]
