"""Rankings for tests of the reports and the comment."""

from dataclasses import replace

from fltool.domain.cause import Cause, CauseKind, Place
from fltool.domain.edits import EditLead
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
    confidence=0.96,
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
    elided=True,
)
GREEN = Ranking(Status.NO_FAILURES, Level.RESULTS, "default", "cpu", passed=1739, commit=COMMIT, elided=True)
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
    places, lines = (Place(suspect.path, 1, 2),), _diff("A.java", 1, text, text)
    cause = Cause(CauseKind.CHANGE, True, (text,), text, places, "", lines, (text,), (text, text), text)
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
        edits=(EditLead(suspect.path, 1, text, lines, (text,), 2),) * 4,
        causes=(
            replace(cause, kind=CauseKind.UNKNOWN, proven=False),
            *(replace(cause, places=(Place(f"{text}.xml", 1, 1),)),) * 4,
        ),
    )


def _diff(path, start, old, new, before="", after=""):
    lines = [*(f" {line}" for line in before.splitlines()), f"-{old}", f"+{new}"]
    lines += [f" {line}" for line in after.splitlines()]
    span = f"{start},{len(lines) - 1}"
    return f"--- a/{path}\n+++ b/{path}\n@@ -{span} +{span} @@\n" + "".join(f"{line}\n" for line in lines)


_OLD, _NEW = "            Coupon coupon = coupons.get(line.code());", TOTAL.source[3]
_AROUND = ("\n".join(TOTAL.source[:3]), "\n".join(TOTAL.source[4:7]))
BOTH_TESTS = tuple(failure.test for failure in RED.failures)
COMMAND = "mvn test -Dtest='CartTest#appliesCoupons+empty'"
BROKEN = Cause(
    CauseKind.CHANGE,
    True,
    BOTH_TESTS,
    "Undoing 1 line in `Cart.total` makes both failing tests pass.",
    (Place(CART, 41, 41),),
    patch=_diff(CART, 38, _NEW, _OLD, *_AROUND),
    diff=_diff(CART, 38, _OLD, _NEW, *_AROUND),
    runs=("With the whole change, both tests failed again.", "With this line undone, they passed in a fresh JVM."),
    command=COMMAND,
)
BUMPED = Cause(
    CauseKind.UNKNOWN,
    False,
    BOTH_TESTS,
    "The change moves `org.acme:money` from 2.1.0 to 3.0.0, and the stack trace names it.",
    (Place("pom.xml", 14, 14),),
    diff=_diff(
        "pom.xml", 13, "  <version>2.1.0</version>", "  <version>3.0.0</version>", "  <artifactId>money</artifactId>"
    ),
    command=COMMAND,
)

LEAD = EditLead(
    CART,
    42,
    "with `<=` in place of `<`",
    _diff(CART, 41, "    if (sum < limit) {", "    if (sum <= limit) {", "    sum += price;", "        ship();"),
    BOTH_TESTS,
    12,
)


def caused_by(*causes, ranking=RED):
    return replace(ranking, notes=(), advice="", causes=causes)


def _cause(kind, summary, proven=True, **more):
    return Cause(kind, proven, **{"tests": BOTH_TESTS, "summary": summary, "command": COMMAND, **more})


FLAKE = _cause(CauseKind.FLAKY, "It failed 1 of 5 runs with the same code and order.", tests=BOTH_TESTS[1:])
CONFLICT = "`CartTest.usesSku`, which this change adds, fails with the patch. The older tests may be outdated."
EVERY_CAUSE = {
    "change": caused_by(BROKEN),
    "conflict": caused_by(replace(BROKEN, caveats=(CONFLICT,))),
    "already-failing": caused_by(_cause(CauseKind.ALREADY_FAILING, "They fail in the same way on `main`.")),
    "earlier-commit": caused_by(replace(BROKEN, kind=CauseKind.ALREADY_FAILING, commit="9b1e77aa" * 5)),
    "new-test": caused_by(_cause(CauseKind.NEW_TEST, "No undoing of other code makes them pass.")),
    "flaky": caused_by(FLAKE, ranking=replace(RED, failures=RED.failures[1:])),
    "test-order": caused_by(
        _cause(CauseKind.TEST_ORDER, "They fail after `TaxTest.rates`.", places=(Place("src/TaxTest.java", 9, 14),))
    ),
    "compile-error": caused_by(
        _cause(CauseKind.COMPILE_ERROR, "`cannot find symbol: sku()`", tests=(), places=BROKEN.places, command=""),
        ranking=replace(ABSTAINED, failures=(), passed=0),
    ),
    "environment": caused_by(_cause(CauseKind.ENVIRONMENT, "A host could not be reached.", False), ranking=ABSTAINED),
    "unknown": caused_by(BUMPED, ranking=with_confidence(0.5)),
    "several": caused_by(replace(BROKEN, tests=BOTH_TESTS[:1], summary="Undoing 1 line makes it pass."), FLAKE),
}
