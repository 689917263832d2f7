"""One real Maven build that a change breaks in many independent ways at once."""

import pytest

from tests.experiments.repositories import Repository, cause_of

pytestmark = pytest.mark.slow

COUNTER = """
@Test void everyThirdTime() throws Exception {
    java.nio.file.Path file = java.nio.file.Path.of(System.getenv("COUNTER"));
    long runs = java.nio.file.Files.exists(file) ? java.nio.file.Files.size(file) : 0;
    java.nio.file.Files.write(file, new byte[(int) runs + 1]);
    assertTrue(new Till().harmless(1) > 0 && runs % 3 == 2);
}"""


def write_the_base(shop):
    shop.main_class(
        "Till",
        "int total(int price, int count) {\n    int net = price * count;\n    int tax = net / 5;\n"
        "    return net + tax;\n}",
        "int harmless(int a) {\n    return a + a;\n}",
        "int fee() {\n    return Fees.DOUBLE + harmless(0);\n}",
        'String currency() {\n    return java.util.ResourceBundle.getBundle("shop").getString("currency");\n}',
        "int old() {\n    return 1;\n}",
        "int steps(int n) {\n    int steps = 0;\n    while (n > 1) {\n        n /= 2;\n        steps++;\n    }\n"
        "    return steps;\n}",
        'String greeting() {\n    return "Hello";\n}',
        "int lot() {\n    return 5;\n}",
        "int neverTested() {\n    return 7;\n}",
    )
    shop.main_class("Limits", "static final int FEE = 5;")
    shop.main_class("Fees", "static final int DOUBLE = 2 * Limits.FEE;")
    shop.main_class("Item", 'String label() {\n    return "item";\n}', "@Deprecated\nvoid legacy() {\n}")
    shop.main_class("Book", "int pages;", head="public class Book extends Item")
    shop.main_class("Left", "static boolean open() {\n    return true;\n}")
    shop.main_class("Right", "static boolean open() {\n    return true;\n}")
    shop.main_class(
        "Names", "static String shout(String name) {\n    String bare = name.trim();\n    return bare.toUpperCase();\n}"
    )
    shop.main_class(
        "Sign",
        'static String text() {\n    return Names.shout(" sale ");\n}',
        "static int count() {\n    return new ArrayList<>(java.util.List.of(1, 1)).size();\n}",
        head="import java.util.ArrayList;\npublic class Sign",
    )
    shop.main_class(
        "Finder",
        "java.util.List<String> goods = java.util.List.of();",
        "boolean has(String name) {\n    var known = goods;\n    int size = known.size();\n"
        "    return size > 0 && known.contains(name);\n}",
    )
    shop.test_class(
        "FinderTest",
        "@Test void finds() {\n    Finder finder = new Finder();\n"
        '    finder.goods = java.util.List.of("Tea");\n    assertTrue(finder.has("Tea"));\n}',
    )
    shop.main_class("Settings", "static boolean strict;")
    shop.write("src/main/resources/shop.properties", "name=Shop\r\ncurrency=EUR\r\ncity=Bonn\r\n")
    shop.test_class("Orders", "static int usual() {\n    return 3;\n}")
    shop.test_class("EarlyTest", "@Test void harmless() {\n    assertFalse(Settings.strict);\n}")
    shop.test_class("LateTest", "@Test void lenient() {\n    assertFalse(Settings.strict);\n}")
    shop.test_class(
        "TillTest",
        "@Test void total() { assertEquals(120, new Till().total(50, 2)); }",
        "@Test void totalOfOne() { assertEquals(60, new Till().total(50, 1)); }",
        "@Test void totalOfNone() { assertEquals(0, new Till().total(50, 0)); }",
        "@Test void fee() { assertEquals(10, new Till().fee()); }",
        '@Test void currency() { assertEquals("EUR", new Till().currency()); }',
        "@Test void old() { assertEquals(1, new Till().old()); }",
        '@Test void greets() { assertEquals("Hello", new Till().greeting()); }',
        '@Test void label() { assertEquals("item", new Book().label()); }',
        "@Test void marked() throws Exception {\n"
        '    assertEquals(1, Item.class.getDeclaredMethod("legacy").getAnnotations().length);\n}',
        "@Test void both() { assertTrue(Left.open() && Right.open()); }",
        '@Test void sign() { assertEquals("SALE", Sign.text()); }',
        "@Test void count() { assertEquals(2, Sign.count()); }",
        "@Test void helper() { assertEquals(3, Orders.usual()); }",
        COUNTER,
        '@Test void lot() { assertEquals(5, new Till().lot(), "lot " + new java.util.Random().nextLong()); }',
        COUNTER.replace("everyThirdTime", "inOtherWords")
        .replace('"COUNTER")', '"COUNTER") + 2')
        .replace("== 2", '== 2, "run " + runs'),
    )


def write_the_change(shop):
    shop.edit("Till.java", "price * count;\n        int tax = net / 5", "count * price;\n        int tax = net / 4")
    shop.edit("Till.java", "a + a", "2 * a")
    shop.edit("Till.java", '"Hello"', '"Hi"')
    shop.edit("Till.java", "return 5;", "return 6;")
    shop.edit("Limits.java", "5", "50")
    shop.edit("shop.properties", "Shop\r\ncurrency=EUR", "Store\r\ncurrency=USD")
    shop.edit("Book.java", "int pages;", 'int pages;\n    @Override String label() {\n        return "book";\n    }')
    shop.edit("Item.java", "    @Deprecated\n", "")
    shop.edit("Left.java", "true", "false")
    shop.edit("Right.java", "true", "false")
    shop.edit("Names.java", "shout(String name)", "loud(String name, java.util.Locale locale)")
    shop.edit("Names.java", "name.trim()", "name.stripLeading()")
    shop.edit("Names.java", "toUpperCase()", "toUpperCase(locale)")
    shop.edit("Sign.java", 'shout(" sale ")', 'loud(" sale ", java.util.Locale.ROOT)')
    shop.edit("Sign.java", "ArrayList", "HashSet")
    shop.edit("Finder.java", "goods", "stock")
    shop.edit("Finder.java", "contains(name)", "contains(name.toLowerCase())")
    shop.edit("FinderTest.java", "goods", "stock")
    shop.edit("Orders.java", "3", "4")
    shop.edit("EarlyTest.java", "assertFalse(Settings.strict);", "Settings.strict = true;")
    added = "@Test void isNew() { assertEquals(8, new Till().neverTested()); }"
    informal = '@Test void informal() { assertEquals("Hi", new Till().greeting()); }'
    shop.edit("TillTest.java", "    @Test void fee()", f"    {added}\n    {informal}\n    @Test void fee()")


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Repository(tmp_path_factory.mktemp("proofs") / "my shop")
    write_the_base(shop)
    shop.commit()
    shop.edit("Till.java", "return 1;", "return 2;")
    shop.edit("Till.java", "int steps = 0;", "int steps = 0 * n;")
    shop.breaking_commit = shop.commit()
    for number in range(3):
        shop.main_class(f"Filler{number}", "int size;")
        shop.commit()
    shop.write("README.md", "A shop\n")
    shop.branch()
    write_the_change(shop)
    shop.edit("README.md", "A shop", "The shop")
    shop.commit()
    return shop


@pytest.fixture(scope="module")
def result(shop):
    return shop.run(COUNTER=str(shop.root.parent / "counter"))


@pytest.mark.parametrize(
    ("tests", "lines"),
    [
        ("total totalOfOne", ["int tax = net / 4;"]),
        ("fee", ["static final int FEE = 50;"]),
        ("currency", ["currency=USD"]),
        ("label", ["@Override String label() {", 'return "book";', "}"]),
        ("both", ["return false;", "return false;"]),
        ("sign", ["String bare = name.stripLeading();"]),
        ("count", ["return new HashSet<>(java.util.List.of(1, 1)).size();"]),
        ("finds", ["return size > 0 && known.contains(name.toLowerCase());"]),
        ("lot", ["return 6;"]),
        ("helper", ["return 4;"]),
        ("greets", ['return "Hi";']),
    ],
)
def test_each_break_is_a_proven_cause_of_its_own_lines(shop, result, tests, lines):
    cause = cause_of(result, f"::{tests.split()[0]}")
    assert (cause["kind"], cause["proven"]) == ("change", True)
    assert sorted(test.partition("::")[2] for test in cause["tests"]) == tests.split()
    assert shop.lines_at(cause) == lines


def test_a_removed_annotation_is_put_back(result):
    assert "\n+    @Deprecated\n" in cause_of(result, "::marked")["patch"]


def test_a_patch_leaves_no_unused_import(result):
    assert "\n-import java.util.HashSet;\n" in cause_of(result, "::count")["patch"]


def test_a_change_that_its_own_test_needs_conflicts_with_the_old_test(result):
    [caveat] = cause_of(result, "::greets")["caveats"]
    assert "TillTest.informal" in caveat and "may be outdated" in caveat
    assert cause_of(result, "::fee")["caveats"] == []


def test_a_new_test_of_old_code_blames_no_change(result):
    cause = cause_of(result, "::isNew")
    assert (cause["kind"], cause["proven"], cause["places"]) == ("new-test", True, [])
    assert "patch" not in cause


@pytest.mark.parametrize("test", ["::everyThirdTime", "::inOtherWords"])
def test_a_test_that_passes_now_and_then_fakes_no_proof(result, test):
    cause = cause_of(result, test)
    assert (cause["kind"], cause["proven"], cause["places"]) == ("flaky", True, [])


def test_the_test_that_interferes_is_named_with_the_change_that_made_it(shop, result):
    cause = cause_of(result, "::lenient")
    assert (cause["kind"], cause["proven"]) == ("test-order", True)
    assert "EarlyTest.harmless" in cause["summary"]
    assert shop.lines_at(cause) == ["Settings.strict = true;"]


def test_a_red_base_is_traced_to_its_commit_and_line(shop, result):
    cause = cause_of(result, "::old")
    assert (cause["kind"], cause["proven"], cause["commit"]) == ("already-failing", True, shop.breaking_commit)
    assert shop.lines_at(cause) == ["return 2;"]


def test_every_failing_test_has_one_cause_and_a_proven_method_leads(result):
    tests = [test for cause in result["causes"] for test in cause["tests"]]
    assert sorted(tests) == sorted(failure["test"] for failure in result["failures"] + result["flaky"])
    assert result["causes"][0]["kind"] == "change"
    assert result["suspects"][0]["name"].startswith("total")


def test_maven_agrees_with_every_patch(shop, result):
    mended = [cause for cause in result["causes"] if "patch" in cause]
    patches = [cause["patch"] for cause in mended]
    for patch in patches:
        shop.apply(patch, "-C0")
    methods = "+".join(test.partition("::")[2] for cause in mended for test in cause["tests"])
    done = shop.maven("test", f"-Dtest=EarlyTest,FinderTest,LateTest,TillTest#{methods}")
    assert done.returncode == 0, done.stdout[-3000:]
    assert "Tests run: 16," in done.stdout
    for patch in reversed(patches):
        shop.apply(patch, "-C0", "--reverse")
