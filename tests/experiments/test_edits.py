"""`--try-edits` on real Maven builds."""

import pytest

from fltool.domain.cause import CauseKind
from fltool.errors.experiments import EDITS_OWN_FAULT
from fltool.pipeline import Request, experimenting, localize, use_case
from tests.experiments.repositories import Repository

pytestmark = pytest.mark.slow

TILL = """\
package shop;
public class Till {
    // Gebühr
    private static int sales;
    private static boolean isOpen = true;

    int fee(int total) {
        if (!isOpen) {
            System.exit(3);
        }
        if (total < 0) {
            isOpen = false;
        }
        int left = total;
        while (left > 0) {
            left -= 10;
        }
        sales++;
        if (total > 50) {
            return 0;
        }
        return 5;
    }
}
""".replace("\n", "\r\n")


def explained(shop, **options):
    return localize(Request(shop.root, try_edits=True, budget=1800, **options))


@pytest.fixture
def ranked(monkeypatch):
    """The evidence of each ranking that is made."""
    seen, rank = [], use_case.rank
    monkeypatch.setattr(
        use_case, "rank", lambda evidence, **options: seen.append(evidence) or rank(evidence, **options)
    )
    return seen


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Red on its base, with a change that does no harm."""
    shop = Repository(tmp_path_factory.mktemp("a shop"))
    shop.edit("pom.xml", "UTF-8", "ISO-8859-1")
    shop.write("src/main/java/shop/Till.java", TILL.encode("latin-1"))
    shop.main_class("Sign", 'String text() {\n    return "open";\n}')
    shop.test_class(
        "TillTest",
        "@Test void freeFromFifty() { assertEquals(0, new Till().fee(50)); }",
        "@Test void freeAbove() { assertEquals(0, new Till().fee(51)); }",
        "@Test void chargedBelow() { assertEquals(5, new Till().fee(49)); }",
        "@Test void hasASign() { assertNotNull(new Sign().text()); }",
    )
    shop.branch()
    shop.edit("Sign.java", "open", "Open")
    assert shop.maven("test").returncode == 1
    return shop


def test_a_lead_is_a_patch_and_no_proof_in_spite_of_loops_exits_and_static_state(shop, ranked):
    before = shop.snapshot()
    ranking = explained(shop, base="main")
    assert shop.snapshot() == before

    lead = ranking.edits[0]
    assert (lead.line, lead.summary, lead.checked) == (19, "with `>=` in place of `>`", 2)
    assert lead.tests == ("shop.TillTest::freeFromFifty",)
    assert [(cause.kind, cause.patch) for cause in ranking.causes] == [(CauseKind.ALREADY_FAILING, "")]
    assert ranked[0].change and not ranked[-1].change

    tried = ranked[-1].edits
    assert {edit.line for edit in tried if edit.mends_all} <= {18, 19, 22}, "`total++` for `sales++` mends it too"
    assert any(edit.line == 19 and edit.mended and edit.broken for edit in tried)
    for fatal_line in (8, 16):
        assert any(edit.line == fatal_line and edit.altered for edit in tried)
    assert not any(edit.line in (9, 12) for edit in tried), "the failing test never runs these"

    shop.apply(lead.diff)
    assert shop.find("Till.java").read_bytes() == TILL.replace("> 50", ">= 50").encode("latin-1")
    shop.apply(lead.diff, "--reverse")


def test_a_fault_among_the_edits_leaves_the_ranking_and_the_proof(shop, monkeypatch):
    monkeypatch.setattr(experimenting, "try_edits", lambda *_: 1 / 0)
    ranking = explained(shop, base="main")
    assert ranking.suspects[0].name == "fee" and ranking.causes[0].proven and not ranking.edits
    assert EDITS_OWN_FAULT.text() in ranking.notes


def test_a_guard_that_throws_what_the_test_expects(tmp_path):
    shop = Repository(tmp_path)
    shop.main_class("Stock", "int left(int taken) {\n    int left = 10 - taken;\n    return left;\n}")
    shop.test_class(
        "StockTest",
        "@Test void refuses() { assertThrows(IllegalArgumentException.class, () -> new Stock().left(-1)); }",
        "@Test void takesNone() { assertEquals(10, new Stock().left(0)); }",
        "@Test void takesSome() { assertEquals(7, new Stock().left(3)); }",
    )
    assert shop.maven("test").returncode == 1
    lead = explained(shop).edits[0]
    assert lead.summary == "with `if (taken < 0) throw new IllegalArgumentException();` added"
    assert "+        if (taken < 0) {\n+            throw new IllegalArgumentException();\n+        }\n" in lead.diff


def test_an_edit_to_code_whose_result_is_cached(tmp_path):
    shop = Repository(tmp_path)
    shop.main_class("Rates", "static final int RATE = rate(4);", "static int rate(int a) {\n    return a - 2;\n}")
    shop.test_class("RatesTest", "@Test void adds() { assertEquals(6, Rates.RATE); }")
    assert shop.maven("test").returncode == 1
    assert explained(shop).edits[0].summary == "with `+` in place of `-`"


def test_each_of_several_bugs_has_its_own_lead(tmp_path):
    """The ranker tells the bug in `Names` from the others, but not those two, which fail alike in one class."""
    shop = Repository(tmp_path)
    shop.main_class("Names", "static int size(String name) {\n    return name.trim().length();\n}")
    shop.main_class(
        "Till",
        "static boolean isFree(int total) {\n    return total > 50;\n}",
        "static int change(int paid, int total) {\n    return paid + total;\n}",
    )
    shop.test_class(
        "NamesTest",
        "@Test void none() { assertEquals(0, Names.size(null)); }",
        '@Test void some() { assertEquals(2, Names.size(" ab")); }',
    )
    shop.test_class(
        "TillTest",
        "@Test void limit() { assertTrue(Till.isFree(50)); }",
        "@Test void below() { assertFalse(Till.isFree(49)); }",
        "@Test void above() { assertTrue(Till.isFree(51)); }",
        "@Test void change() { assertEquals(3, Till.change(10, 7)); }",
    )
    assert shop.maven("test").returncode == 1
    assert {lead.tests: lead.summary for lead in explained(shop).edits[:3]} == {
        ("shop.NamesTest::none",): "with `if (name == null) return 0;` added",
        ("shop.TillTest::limit",): "with `>=` in place of `>`",
        ("shop.TillTest::change",): "with `-` in place of `+`",
    }


def test_leads_in_records_patterns_and_inferred_variables(tmp_path):
    shop = Repository(tmp_path)
    shop.edit("pom.xml", "release>17", "release>25")
    shop.main_class(
        "Box",
        "int girth() {\n    var half = width - height;\n    return 2 * half;\n}",
        "static int fee(Object parcel) {\n    return switch (parcel) {",
        "    case Box(var width, _) when width > 50 -> 9;\n    case Box _ -> 4;\n    default -> 1;\n    };\n}",
        head="record Box(int width, int height)",
    )
    shop.test_class(
        "BoxTest",
        "@Test void girth() { assertEquals(14, new Box(5, 2).girth()); }",
        "@Test void wide() { assertEquals(9, Box.fee(new Box(50, 1))); }",
        "@Test void narrow() { assertEquals(4, Box.fee(new Box(49, 1))); }",
    )
    assert shop.maven("test").returncode == 1
    summaries = {lead.summary for lead in explained(shop).edits[:2]}
    assert summaries == {"with `+` in place of `-`", "with `>=` in place of `>`"}


def test_tests_get_their_set_up_and_tear_down_with_or_without_the_framework(tmp_path):
    """Only the tear-down fails, and the test that checks the edit needs JUnit for its class's set-up."""
    shop = Repository(tmp_path)
    shop.main_class("Meter", "int reading;", "void add(int units) {\n    reading = reading - units;\n}")
    shop.test_class(
        "MeterTest",
        "Meter meter;",
        "@org.junit.jupiter.api.BeforeEach void install() { meter = new Meter(); }",
        "@org.junit.jupiter.api.AfterEach void read() { assertEquals(1, meter.reading); }",
        "@Test void counts() { meter.add(1); }",
    )
    shop.test_class(
        "SharedTest",
        "static Meter meter;",
        "@org.junit.jupiter.api.BeforeAll static void install() { meter = new Meter(); meter.reading = 2; }",
        "@Test void rests() { meter.add(0); assertEquals(2, meter.reading); }",
    )
    assert shop.maven("test").returncode == 1
    lead = explained(shop).edits[0]
    assert (lead.summary, lead.checked) == ("with `+` in place of `-`", 1)
