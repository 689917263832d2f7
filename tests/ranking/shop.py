"""A tiny project with a recorded failure, written out line by line so that every expected number can be counted."""

from fltool.domain.evidence import Evidence, Issue, Level, Results
from fltool.inputs.coverage.matrix import CoverageBuilder
from fltool.inputs.results.stack_trace import parse_failure
from fltool.project.layout import find_sources

CART, PRICES, MAIL = (f"src/main/java/shop/{name}.java" for name in ("Cart", "Prices", "Mail"))
CART_TEST, MAIL_TEST = (f"src/test/java/shop/{name}.java" for name in ("CartTest", "MailTest"))
FILES = {
    CART: """package shop;
public class Cart {
    private final Prices prices = new Prices();
    private int count;
    public void add(int more) {
        count += more;
    }
    public int total() {
        int sum = count * 10;
        return prices.discounted(sum, count);
    }
    public void clear() {
        count = 0;
    }
}
""",
    PRICES: """package shop;
class Prices {
    int discounted(int sum, int count) {
        if (count >= 10) {
            int rebate = sum / 100;
            return sum - rebate;
        }
        return sum;
    }
}
""",
    MAIL: """package shop;
public class Mail {
    public String domain(String address) {
        int at = address.indexOf('#');
        return address.substring(at);
    }
    public void clear() {
        throw new IllegalStateException("the outbox is locked");
    }
}
""",
    CART_TEST: """package shop;
class CartTest {
    @Test void bulkDiscount() {
        Cart cart = new Cart();
        Mail unrelated = new Mail();
        cart.add(10);
        assertNotNull(cart);
        int total = cart.total();
        assertEquals(90, total);
        cart.clear();
    }
    @Test void single() {
        Cart cart = new Cart();
        cart.add(1);
        assertEquals(10, cart.total());
    }
}
""",
    MAIL_TEST: """package shop;
class MailTest {
    @Test void findsTheDomain() {
        assertEquals("b", new Mail().domain("a@b"));
    }
}
""",
}
BULK = parse_failure(
    "shop.CartTest::bulkDiscount",
    "java.lang.AssertionError: expected:<90> but was:<99>\n\tat shop.CartTest.bulkDiscount(CartTest.java:9)",
)
DOMAIN = parse_failure(
    "shop.MailTest::findsTheDomain",
    "java.lang.StringIndexOutOfBoundsException: begin -1\n\tat java.base/java.lang.String.substring(String.java:9)\n"
    "\tat shop.Mail.domain(Mail.java:5)\n\tat shop.MailTest.findsTheDomain(MailTest.java:4)",
)
ISSUE = Issue("Bulk rebate is too small", "Prices.discounted() takes 1% off, where it should take 10%.", "#42")
EXECUTABLE = {CART: [3, 6, 9, 10, 13], PRICES: [4, 5, 6, 8], MAIL: [4, 5, 8], CART_TEST: range(4, 10), MAIL_TEST: [4]}
PASSING = {
    "shop.CartTest::single": [(CART, 3), (CART, 6), (CART, 9), (CART, 10), (PRICES, 4), (PRICES, 8)],
    "shop.CartTest::empties": [(CART, 3), (CART, 6), (CART, 13)],
}
# Path, line and step, in the order in which they ran.
STEPS = {
    BULK.test: [
        *[(CART_TEST, 4, 1), (CART, 3, 1), (CART_TEST, 5, 2), (CART_TEST, 6, 3), (CART, 6, 3), (CART_TEST, 7, 4)],
        *[(CART_TEST, 8, 5), (CART, 9, 5), (CART, 10, 5), (PRICES, 4, 5), (PRICES, 5, 5), (PRICES, 6, 5)],
        (CART_TEST, 9, 6),
    ],
    DOMAIN.test: [(MAIL_TEST, 4, 1), (MAIL, 4, 1), (MAIL, 5, 1)],
}


def recorded(root, failures=(BULK,), issue=None):
    for path, text in FILES.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    sources = find_sources(root)
    builder = CoverageBuilder(sources)
    ids = {
        (path, line): number
        for path, lines in EXECUTABLE.items()
        for line, number in zip(lines, builder.add_lines(path, lines), strict=True)
    }
    for test, lines in PASSING.items():
        builder.add_run(test, [ids[line] for line in lines])
    for failure in failures:
        builder.add_steps(failure.test, [(ids[path, line], step, step) for path, line, step in STEPS[failure.test]])
    return Evidence(sources, Results(tuple(failures), passed=tuple(PASSING)), builder.build(Level.RECORDED), issue)
