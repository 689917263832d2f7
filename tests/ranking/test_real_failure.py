"""What each failure of the `till` sample is shown as, from Surefire's reports and from Gradle's."""

from dataclasses import replace

import pytest

from fltool.domain.change import Change
from fltool.domain.ranking import STRONG_LEAD
from fltool.inputs.gather import gather
from fltool.inputs.results.outcomes import only
from fltool.inputs.results.stack_trace import parse_failure
from fltool.pipeline import rank
from fltool.pipeline.real_failure import origins, telling_cause, telling_message
from fltool.pipeline.triage import tally
from tests.inputs.projects import SAMPLES, copy_of


@pytest.fixture(scope="module", params=["reports", "by-gradle"])
def till(request, tmp_path_factory):
    root = copy_of(SAMPLES / "till", tmp_path_factory.mktemp("till"))
    return gather(root, results=[str(root / request.param)])


def alone(evidence, start):
    return replace(evidence, results=only(evidence.results, lambda test: test.startswith(f"till.{start}")))


@pytest.mark.parametrize(
    ("test", "kind", "words", "frame"),
    [
        ("ShopTest::first", "NoSuchBeanDefinitionException", "'till.Bank'", None),
        ("ShopTest::second", "NoSuchBeanDefinitionException", "'till.Bank'", None),
        ("RatesTest::first", "NumberFormatException", '"20%"', "Rates.parse(Rates.java:7)"),
        ("RatesTest::second", "NumberFormatException", '"20%"', "Rates.parse(Rates.java:7)"),
        ("PlacesTest::future", "ArithmeticException", "by zero", "Price.share(Price.java:13)"),
        ("PlacesTest::awaited", "AssertionFailedError", "<110>", "PlacesTest.lambda$awaited$3(PlacesTest.java:38)"),
        ("PlacesTest::all", "MultipleFailuresError", "<110>", "PlacesTest.lambda$all$1(PlacesTest.java:15)"),
        ("PlacesTest::soft", "MultipleFailuresError", "110", "PlacesTest.soft(PlacesTest.java:22)"),
        ("PlacesTest::message", "AssertionFailedError", "negative price", "Price.check(Price.java:18)"),
        ("RulesTest::quiet", "AssertionError", "standard streams", "Price.log(Price.java:23)"),
    ],
)
def test_the_deepest_cause_leads_wherever_its_place_is_written(till, test, kind, words, frame):
    [shown] = [failed for failed in tally(till, "default").failures if failed.test == f"till.{test}"]
    assert shown.type.endswith(kind)
    assert words in shown.message
    assert shown.frames[:1] == ((frame,) if frame else ())


@pytest.mark.parametrize(
    ("tests", "method"),
    [
        ("PlacesTest::all", "discount"),
        ("PlacesTest::soft", "discount"),
        ("MocksTest", "pay"),
        ("RulesTest", "log"),
        ("RatesTest", "parse"),
        ("ShopTest", "checkout"),
    ],
)
def test_that_place_is_ranked_first_with_one_cause(till, tests, method):
    ranking = rank(alone(till, tests))
    [cause] = ranking.causes
    assert ranking.suspects[0].name == method
    assert cause.tests == tuple(failed.test for failed in ranking.failures)


def test_a_missing_bean_makes_no_method_a_strong_lead(till):
    assert rank(alone(till, "ShopTest")).suspects[0].confidence < STRONG_LEAD


@pytest.mark.parametrize("test", ["message", "partOfMessage"])
def test_assertjs_message_checks_look_outdated_when_the_change_wrote_the_message(till, test):
    for line, is_outdated in ((18, True), (9, False)):
        change = Change("main", {"src/main/java/till/Price.java": frozenset({line})})
        notes = rank(replace(alone(till, f"PlacesTest::{test}"), change=change)).notes
        assert any("may be outdated" in note for note in notes) == is_outdated


def test_a_bad_property_is_named_beside_the_parsers_complaint():
    failure = parse_failure(
        "a.T::t",
        "java.lang.IllegalStateException: Failed to load ApplicationContext\n"
        "Caused by: org.springframework.boot.context.properties.ConfigurationPropertiesBindException: "
        "Error creating bean with name 'shop': Could not bind properties\n"
        "Caused by: org.springframework.boot.context.properties.bind.BindException: "
        "Failed to bind properties under 'shop.vat' to int\n"
        'Caused by: java.lang.NumberFormatException: For input string: "high"',
    )
    message = telling_message(failure, telling_cause(failure))
    assert message == """For input string: "high" (Failed to bind properties under 'shop.vat')"""


def test_each_skipped_context_follows_from_its_own_failure():
    def context(test, words, configuration):
        described = f"[MergedContextConfiguration@{len(test):x} testClass = a.{test}, classes = [a.{configuration}]]"
        return parse_failure(test, f"java.lang.IllegalStateException: {words} for {described}")

    failed = "Failed to load ApplicationContext"
    skipped = "ApplicationContext failure threshold (1) exceeded: skipping repeated attempt to load context"
    failures = [context("A", skipped, "Db"), context("Bb", failed, "Web"), context("Ccc", failed, "Db")]
    assert [origin.test for origin in origins(failures).values()] == ["Ccc", "Bb", "Ccc"]


def test_a_place_in_a_suppressed_assembly_trace_counts():
    trace = (
        "java.lang.IllegalStateException: empty\n\tat reactor.core.publisher.MonoSingle.onComplete(MonoSingle.java:1)\n"
        "\tSuppressed: The stacktrace has been enhanced by Reactor, refer to additional information below: \n"
        "Error has been observed at the following site(s):\n\t*__Mono.single ⇢ at a.Till.receipt(Till.java:16)\n"
        "Original Stack Trace:\n\t\tat reactor.core.publisher.MonoSingle.onComplete(MonoSingle.java:1)"
    )
    assert parse_failure("t", trace).chain[1].mentioned == (("a.Till", "receipt", "Till.java", 16),)
