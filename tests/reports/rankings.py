"""Rankings for tests of the reports and the comment."""

from dataclasses import replace

from fltool.domain.evidence import Level
from fltool.domain.ranking import FailedTest, FailureGroup, Ranking, Status, Suspect, SuspectFile

COMMIT = "4f2a9c1d" * 5
CART = "src/main/java/shop/Cart.java"

TOTAL = Suspect(
    path=CART,
    owner="Cart",
    name="total",
    start_line=38,
    end_line=45,
    score=3.5,
    confidence=0.82,
    lines=(41,),
    reasons=("on the failing stack", "run by 2 of 2 failing and 3 of 1,737 passing tests", "named in the issue"),
    line_scores=((39, 0.2), (40, 0.3), (41, 1.0), (42, 0.5), (44, 0.0)),
    source=(
        "    public Money total(Map<String, Coupon> coupons) {",
        "        Money sum = Money.ZERO;",
        "        for (Line line : lines) {",
        "            Coupon coupon = coupons.get(line.sku());",
        "            sum = sum.plus(coupon.apply(line.price()));",
        "        }",
        "        return sum;",
        "    }",
    ),
)
APPLY = Suspect("src/main/java/shop/Coupon.java", "Coupon", "apply", 12, 20, 1.2, 0.09, (15,), ("changed here",))
PLUS = Suspect("src/main/java/shop/Money.java", "Money", "plus", 30, 33, 0.1, 0.004)
FAILURE = FailedTest(
    "shop.CartTest::appliesCoupons",
    "org.opentest4j.AssertionFailedError",
    "expected: <90> but was: <100>",
    ("CartTest.appliesCoupons(CartTest.java:27)",),
)

RED = Ranking(
    status=Status.RANKED,
    level=Level.RECORDED,
    ranker="default",
    device="cpu",
    failures=(FAILURE, FailedTest("shop.CartTest::empty", "java.lang.NullPointerException", "")),
    passed=1737,
    suspects=(TOTAL, APPLY, PLUS),
    files=(SuspectFile(CART, 3.5), SuspectFile(APPLY.path, 1.2)),
    evidence=("results of 1,739 tests", "issue #42"),
    notes=("The clone is shallow, so earlier fixes were not used.",),
    advice="Run the build under `fltool run -- mvn test`.",
    commit=COMMIT,
    source_url=f"https://github.example/acme/shop/blob/{COMMIT}/",
)
GREEN = Ranking(Status.NO_FAILURES, Level.RESULTS, "default", "cpu", passed=1739, commit=COMMIT)
FLAKY = replace(GREEN, flaky=(FAILURE,))
ABSTAINED = replace(RED, status=Status.ABSTAINED, suspects=(), files=(), abstention="The database was not reachable.")
FROM_TEXT = replace(RED, level=Level.ISSUE, failures=(), passed=0)
GROUPED = replace(
    RED, groups=(FailureGroup((FAILURE.test, "shop.A::b"), (TOTAL,)), FailureGroup(("shop.CartTest::empty",), (APPLY,)))
)
EVERY_KIND = {
    "red": RED,
    "green": GREEN,
    "flaky": FLAKY,
    "abstained": ABSTAINED,
    "too-weak": replace(RED, status=Status.ABSTAINED, abstention="No method stands out."),
    "from-text": FROM_TEXT,
    "files-only": replace(FROM_TEXT, suspects=()),
    "grouped": GROUPED,
}


def with_confidence(confidence):
    others = (replace(suspect, confidence=confidence / 10) for suspect in RED.suspects[1:])
    return replace(RED, suspects=(replace(TOTAL, confidence=confidence), *others))


def filled_with(text):
    """A ranking with `text` in every field that a build, a source file or an artifact can fill."""
    suspect = Suspect(f"src/{text}.java", text, text, 1, 2, 1.0, 0.8, (1,), (text, text), ((1, 1.0),), (text, text))
    failure = FailedTest(text, text, text, (text,))
    return replace(
        RED,
        ranker=text,
        device=text,
        failures=(failure,),
        flaky=(failure,),
        suspects=(suspect,) * 7,
        files=(SuspectFile(suspect.path, 1.0),),
        groups=(FailureGroup((text,), (suspect,)),) * 2,
        level=Level.ISSUE,
        abstention=text,
        evidence=(text,),
        notes=(text,),
        advice=text,
    )
