from random import Random

import pytest

from fltool.execution.replay.comparison import same_failure, sample
from fltool.inputs.results.stack_trace import parse_failure

FRAMES = """
\tat org.junit.Assert.fail(Assert.java:89)
\tat shop.Cart.{method}(Cart.java:{line})
\tat shop.CartTest.total(CartTest.java:7)
\tat java.base/java.lang.reflect.Method.invoke(Method.java:569)
"""


def failure(message="", kind="java.lang.AssertionError", method="add", line=3, test="shop.CartTest::total"):
    return parse_failure(test, f"{kind}: {message}{FRAMES.format(method=method, line=line)}")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("was shop.Cart@1b6d3586", "was shop.Cart@f"),
        ("shop.Cart$$Lambda$41/0x00007f3c", "shop.Cart$$Lambda$7/0x00007a11"),
        ("no order 3f2c1a9e-0b7d-4c55-9e21-6a1f0c3d8b44", "no order 00000000-0b7d-4c55-9e21-aaaaaaaaaaaa"),
        ("refused: http://localhost:43211/cart", "refused: http://localhost:39001/cart"),
        ("cannot read /tmp/junit123456789/a.txt", "cannot read /tmp/junit987654321/a.txt"),
        ("cannot read /home/ci/shop/src/a.txt", "cannot read /tmp/fltool-replay-x/copy/src/a.txt"),
        ("at 2027-01-04T10:11:12.345678Z", "at 2027-01-04T10:11:59.000123Z"),
        ('Exception [in thread "Test worker"]', 'Exception [in thread "main"]'),
        ("took 1203 ms", "took 87 ms"),
        ("\nexpected: 1\r\n but was: 2", "expected: 1 but was: 2"),
        ("x@a " * 30_000, "x@1b6d " * 30_000),
    ],
    ids=lambda text: text[:20],
)
def test_what_varies_from_run_to_run_does_not_count(one, other):
    assert same_failure(failure(one), failure(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("expected 89 but was 91", "expected 89 but was 90"),
        ("expected 100000 but was 123456", "expected 100000 but was 123457"),
        ("due 2027-01-04T10:00:00", "due 2027-01-04T11:00:00"),
        ("no route /shop/cart", "no route /admin/cart"),
        ("cannot read /tmp/junit123456789/a.txt", "cannot read /tmp/junit123456789/b.txt"),
    ],
)
def test_other_values_are_another_failure(one, other):
    assert not same_failure(failure(one), failure(other))


def test_the_type_and_the_method_count_and_the_line_only_in_unedited_code():
    assert not same_failure(failure(), failure(kind="java.lang.NullPointerException"))
    assert not same_failure(failure(), failure(method="remove"))
    assert same_failure(failure(), failure(line=4))
    assert not same_failure(failure(), failure(line=4), lines_may_move=False)


def test_the_index_of_an_overrun_does_not_count():
    kind = "java.lang.ArrayIndexOutOfBoundsException"
    assert same_failure(failure("Index 2 out of bounds", kind), failure("Index -1 out of bounds", kind))
    assert not same_failure(failure("2", kind), failure("2", kind, method="remove"))


def test_a_trimmed_trace_is_the_same_as_the_whole_one():
    trimmed = parse_failure("t", "java.lang.AssertionError: no\n\tat shop.CartTest.total(CartTest.java:7)")
    assert same_failure(trimmed, failure("no"), lines_may_move=False)


def test_a_hang_is_the_same_as_a_timeout_but_not_as_an_assertion():
    hang = failure("the test was stopped after 10 s", "fltool.Hang", "spin")
    assert same_failure(failure("total() timed out after 2 seconds", "java.util.concurrent.TimeoutException"), hang)
    assert not same_failure(failure("no answer", "java.util.concurrent.TimeoutException"), hang)
    assert not same_failure(failure(), hang)


def test_a_class_that_failed_to_start_earlier_is_the_same_as_its_failure_to_start():
    later = failure("Could not initialize class shop.Cart", "java.lang.NoClassDefFoundError")
    assert same_failure(later, failure(kind="java.lang.ExceptionInInitializerError", method="<clinit>"))
    assert not same_failure(later, failure())


@pytest.mark.parametrize("seed", range(5))
def test_a_sample_has_every_kind_and_keeps_the_order(seed):
    random = Random(seed)
    lines = [*[1] * 2000, *range(2, 2 + random.randrange(40))]
    random.shuffle(lines)
    failures = [failure(line=line, test=f"T::t{at:04}") for at, line in enumerate(lines)]
    chosen = sample(failures)
    assert len(chosen) == 50
    assert {each.chain[0].frames[1].line for each in chosen} == set(lines)
    assert list(chosen) == sorted(chosen, key=lambda each: each.test)


def test_slow_failures_are_sampled_although_they_are_few():
    failures = [failure(line=at % 2, test=f"T::t{at}") for at in range(6)]
    assert [each.test for each in sample(failures, lambda _: 20.0)] == ["T::t0", "T::t1"]
