"""The causes that are read off the reports and a real diff, with no experiment."""

import subprocess
from dataclasses import replace

import pytest

from fltool.domain.cause import CauseKind, Place
from fltool.domain.evidence import Level, Results
from fltool.domain.ranking import STRONG_LEAD, Status
from fltool.inputs.results.stack_trace import parse_failure
from fltool.lab.evaluation.levels import at_level
from fltool.pipeline import FinishedBuild, Request, localize, rank
from fltool.pipeline.summary import RECORD, RERUN, without_circular_advice
from fltool.project.diff import read_change
from fltool.project.layout import find_sources
from tests.inputs.projects import EXAMPLE, copy_of, write
from tests.ranking import shop
from tests.ranking.shop import BULK, CART, CART_TEST, DOMAIN, MAIL, MAIL_TEST, PRICES, recorded

LIMITS, KOTLIN = "src/main/java/shop/Limits.java", "src/main/kotlin/shop/Rounding.kt"
SETTINGS, YAML = "src/main/resources/shop.properties", "src/main/resources/application.yml"
OTHER_FILES = {
    LIMITS: "package shop;\nclass Limits {\n    static final int BASE = 5;\n    static final int BULK = BASE * 2;\n"
    "    static final int RETRIES = 3;\n}\n",
    KOTLIN: "package shop\nobject Rounding { fun down(cents: Int) = cents }\n",
    SETTINGS: "# The shop\ngreeting=hello\nshop.rebate=1\n",
    YAML: "shop:\n  mail:\n    port: 25\n",
    "README.md": "A shop\n",
    "pom.xml": "<dependency>\n<groupId>joda-time</groupId>\n<version>1</version>\n</dependency>\n"
    "<dependency>\n<groupId>org.yaml</groupId>\n<artifactId>snakeyaml</artifactId>\n<version>7</version>\n</dependency>\n",
}
HARMLESS = (PRICES, "sum - rebate", "-rebate + sum")


@pytest.fixture
def changed(tmp_path, monkeypatch):
    """Gives the evidence after some edits, each a path, the old text and the new."""
    prices = (
        shop.FILES[PRICES].replace(">= 10", ">= Limits.BULK").replace("/ 100", '/ Rounding.down(get("shop.rebate"))')
    )
    monkeypatch.setitem(shop.FILES, PRICES, prices)
    for path, text in OTHER_FILES.items():
        write(tmp_path, path, text)
    evidence = recorded(tmp_path)
    for command in ("init -q", "add -A", "-c user.name=a -c user.email=a@example.com commit -qm base"):
        subprocess.run(["git", *command.split()], cwd=tmp_path, check=True)

    def after(*edits):
        for path, old, new in edits:
            text = (tmp_path / path).read_text()
            assert old in text
            write(tmp_path, path, text.replace(old, new))
        return replace(evidence, sources=find_sources(tmp_path), change=read_change(tmp_path, "HEAD"))

    return after


def failing_with(evidence, message, test=BULK.test):
    failure = parse_failure(test, f"{message}\n\tat shop.Prices.discounted(Prices.java:5)")
    return replace(evidence, results=replace(evidence.results, failures=(failure,)))


@pytest.mark.parametrize("level", [Level.RECORDED, Level.MERGED, Level.RESULTS])
@pytest.mark.parametrize(
    ("edit", "line", "words"),
    [
        ((LIMITS, "BASE * 2", "BASE * 3"), 4, "reads `BULK`"),
        ((LIMITS, "BASE = 5", "BASE = 6"), 3, "reads `BASE`"),
        ((SETTINGS, "rebate=1", "rebate=2"), 3, "reads `shop.rebate`"),
        ((KOTLIN, "= cents", "= cents - 1"), 2, "uses `Rounding`"),
        ((CART, "int count;", "int count = 1;"), 4, "reads `count`"),
    ],
)
def test_a_change_that_the_failing_code_reads_goes_before_a_harmless_edit(changed, level, edit, line, words):
    ranking = rank(at_level(changed(HARMLESS, edit), level))
    [cause] = ranking.causes
    assert (cause.kind, cause.proven, cause.tests) == (CauseKind.UNKNOWN, False, (BULK.test,))
    assert cause.places == (Place(edit[0], line, line), Place(PRICES, 6, 6))
    assert words in cause.summary
    assert edit[2] in cause.diff
    assert ranking.suspects[0].confidence < STRONG_LEAD


@pytest.mark.parametrize(
    "edit",
    [
        (LIMITS, "RETRIES = 3", "RETRIES = 4"),
        (LIMITS, "BASE = 5;", "BASE = 5; // in cents"),
        (SETTINGS, "# The shop", "# Our shop"),
        ("README.md", "A shop", "The shop"),
        (MAIL, "'#'", "'@'"),
        (MAIL_TEST, "a@b", "c@b"),
        (CART_TEST, "cart.add(1);", "cart.add(+1);"),
        (CART, "package shop;", "package shop; "),
        (CART, "int count;", "int items;"),
    ],
)
def test_a_change_that_cannot_matter_leaves_the_strong_lead(changed, edit):
    ranking = rank(changed(HARMLESS, edit))
    assert (ranking.causes[0].kind, ranking.causes[0].places[0]) == (CauseKind.UNKNOWN, Place(PRICES, 6, 6))
    assert ranking.suspects[0].confidence >= STRONG_LEAD


@pytest.mark.parametrize(
    "edit",
    [
        (YAML, "25", "26"),
        ("pom.xml", "<version>1<", "<version>2<"),
        (MAIL, "public class", "@Component public class"),
        (CART, "public void clear", "@Transactional public void clear"),
    ],
)
def test_a_change_that_a_framework_may_read_is_a_place_and_allows_no_strong_lead(changed, edit):
    ranking = rank(changed(HARMLESS, edit))
    assert [place.path for place in ranking.causes[0].places] == [PRICES, edit[0]]
    assert ranking.suspects[0].confidence < STRONG_LEAD


@pytest.mark.parametrize(
    ("message", "first"),
    [
        ("java.lang.NoSuchMethodError: org.yaml.snakeyaml.Yaml.load()", Place("pom.xml", 8, 8)),
        ("a.Oops: no\n\tat org.joda.time.Days.between(Days.java:1)", Place("pom.xml", 3, 3)),
        ("java.lang.AssertionError: expected: <hello> but was: <hi>", Place(SETTINGS, 2, 2)),
        ("a.Oops: Failed to bind properties under 'shop.mail.port' to int", Place(YAML, 3, 3)),
    ],
)
def test_the_key_or_artifact_that_the_failure_names_is_first(changed, message, first):
    edits = [("pom.xml", ">1<", ">2<"), ("pom.xml", ">7<", ">8<"), (YAML, "25", "x"), (SETTINGS, "hello", "hi")]
    assert rank(failing_with(changed(HARMLESS, *edits), message)).causes[0].places[0] == first


def test_a_change_to_the_pom_alone_is_one_file(changed):
    assert "the change since `HEAD`, in 1 file" in rank(changed(("pom.xml", ">1<", ">2<"))).evidence


def test_failures_are_not_told_apart_while_one_dependency_may_be_behind_both(changed, tmp_path):
    both = recorded(tmp_path, (BULK, DOMAIN))
    assert len(rank(both).causes) == 2
    ranking = rank(replace(both, change=changed(("pom.xml", ">1<", ">2<")).change))
    assert ([cause.tests for cause in ranking.causes], ranking.groups) == ([(BULK.test, DOMAIN.test)], ())


def test_a_changed_test_is_its_own_kind(changed):
    [cause] = rank(changed((CART_TEST, "assertEquals(90", "assertEquals(91"))).causes
    assert (cause.kind, cause.proven, cause.places) == (CauseKind.NEW_TEST, False, ())


def test_every_test_has_one_cause_and_an_outside_one_is_kept_apart(tmp_path):
    evidence = recorded(tmp_path, (BULK, DOMAIN))
    offline = parse_failure("shop.MailTest::sends", "java.net.UnknownHostException: mail")
    flaky = replace(BULK, test="shop.CartTest::sometimes")
    ranking = rank(
        replace(evidence, results=replace(evidence.results, failures=(BULK, DOMAIN, offline), flaky=(flaky,)))
    )
    assert {cause.tests: cause.kind for cause in ranking.causes} == {
        (BULK.test,): CauseKind.UNKNOWN,
        (DOMAIN.test,): CauseKind.UNKNOWN,
        (offline.test,): CauseKind.ENVIRONMENT,
        (flaky.test,): CauseKind.FLAKY,
    }
    assert not any(cause.proven for cause in ranking.causes)


def test_an_abstention_has_a_cause_too(changed):
    evidence = changed(HARMLESS)
    ranking = rank(failing_with(evidence, "java.lang.Error: Unresolved compilation problem: get is undefined"))
    assert (ranking.status, ranking.causes[0].kind) == (Status.ABSTAINED, CauseKind.COMPILE_ERROR)
    assert ranking.causes[0].places == (Place(PRICES, 5, 5),)
    [cause] = rank(replace(evidence, results=Results(crashes=("A fork died.",)))).causes
    assert (cause.kind, cause.tests, cause.places) == (CauseKind.UNKNOWN, (), (Place(PRICES, 6, 6),))


def test_advice_never_repeats_what_was_just_done(tmp_path):
    ranking = rank(at_level(recorded(tmp_path), Level.RESULTS))
    requests = Request(tmp_path), Request(tmp_path, rerun=True), Request(tmp_path, build=FinishedBuild(False, 1.0))
    assert [without_circular_advice(ranking, request).advice for request in requests] == [RERUN, RECORD, ""]


def test_the_examples_one_bug_is_one_cause(tmp_path):
    ranking = localize(Request(copy_of(EXAMPLE, tmp_path)))
    assert (len(ranking.failures), len(ranking.causes), ranking.groups) == (2, 1, ())
