import random
from dataclasses import replace

import pytest

from fltool.domain import limits
from fltool.domain.evidence import Frame, Thrown
from fltool.inputs.results.stack_trace import find_frames, parse_failure


@pytest.mark.parametrize(
    ("printed", "frame"),
    [
        ("a.B.c(B.java:3)", ("a.B", "c", "B.java", 3)),
        ("app//a.B$C.<init>(B.java:3)", ("a.B$C", "<init>", "B.java", 3)),
        ("java.base@17.0.2/java.util.List.of(List.java:9)", ("java.util.List", "of", "List.java", 9)),
        ("loader/shop@1.0-SNAPSHOT/a.B.lambda$c$0(B.java:3)", ("a.B", "lambda$c$0", "B.java", 3)),
        ("app//a.B$$Lambda$14/0x0000000800c03000.run(Unknown Source)", ("a.B$$Lambda$14", "run", "", 0)),
        ("a.B$$Lambda$1/1831932724.run(Unknown Source)", ("a.B$$Lambda$1", "run", "", 0)),
        ("jdk.proxy2/jdk.proxy2.$Proxy12.c(Unknown Source)", ("jdk.proxy2.$Proxy12", "c", "", 0)),
        ("a.B$$SpringCGLIB$$0.c(<generated>)", ("a.B$$SpringCGLIB$$0", "c", "", 0)),
        ("a.B.c(Native Method)", ("a.B", "c", "", 0)),
        ("a.B.c(B.java)", ("a.B", "c", "B.java", 0)),
        ("a.B.c(B.java:-1)", ("a.B", "c", "B.java", 0)),
        ("a.B.c(B.java:3) ~[shop-1.0.jar:1.0]", ("a.B", "c", "B.java", 3)),
        ("é.Größe.zähle(Größe.java:3)", ("é.Größe", "zähle", "Größe.java", 3)),
    ],
)
def test_frames_in_every_spelling(printed, frame):
    assert parse_failure("t", f"a.Oops\n\tat {printed}").chain == (Thrown("a.Oops", "", (frame,)),)
    assert find_frames(f"It fails at {printed}, sadly.") == (frame,)


def test_a_kotlin_test_name_keeps_its_spaces():
    [thrown] = parse_failure("t", "a.Oops\n\tat a.B.adds 1.5 (or so)(B.kt:3)").chain
    assert thrown.frames == (Frame("a.B", "adds 1.5 (or so)", "B.kt", 3),)


def test_a_message_keeps_its_lines():
    [thrown] = parse_failure("t", "a.Oops: wanted\r\n  at least 3 (three)\r\n\tat a.B.c(B.java:3)").chain
    assert (thrown.message, len(thrown.frames)) == ("wanted\n  at least 3 (three)", 1)


def test_a_trace_on_one_line():
    first, cause = parse_failure("t", "a.Oops: at home at a.B.c(B.java:3) Caused by: a.Why: no ... 1 more").chain
    assert (first.message, cause.type, cause.message) == ("at home", "a.Why", "no")
    assert first.frames == cause.frames == (Frame("a.B", "c", "B.java", 3),)


def test_code_in_prose_is_not_a_frame():
    assert find_frames("list.add(item.name); map.get(a ? b : c); x.y(); see (B.java:3)") == ()


def test_a_chain_is_bounded():
    assert len(parse_failure("t", "a.Oops\n" + "Caused by: a.Why\n" * 5000).chain) == limits.THROWABLES_IN_A_TRACE


def random_throwable(chance, outer, depth):
    own = [Frame("a.B", f"m{chance.randrange(10**9)}", "B.java", 1) for _ in range(chance.randint(1, 3))]
    shared = outer[chance.randint(0, len(outer)) :]
    thrown = Thrown(f"a.E{chance.randrange(10**9)}", "why", (*own, *shared))
    suppressed = [random_throwable(chance, thrown.frames, depth - 1) for _ in range(chance.randint(0, depth))]
    cause = random_throwable(chance, thrown.frames, depth - 1) if depth and chance.random() < 0.7 else None
    return thrown, len(shared), suppressed, cause


def print_as_java_does(throwable, caption="", indent="", is_suppressed=False):
    thrown, shared, suppressed, cause = throwable
    lines = [f"{indent}{caption}{thrown.type}: {thrown.message}"]
    lines += [f"{indent}\tat a.B.{frame.method}(B.java:1)" for frame in thrown.frames[: len(thrown.frames) - shared]]
    yield "\n".join(lines + [f"{indent}\t... {shared} more"] * bool(shared)), thrown, is_suppressed
    for other in suppressed:
        yield from print_as_java_does(other, "Suppressed: ", indent + "\t", True)
    if cause:
        yield from print_as_java_does(cause, "Caused by: ", indent, is_suppressed)


def test_any_tree_of_causes_and_suppressed_throwables_reads_back():
    for seed in range(300):
        printed = list(print_as_java_does(random_throwable(random.Random(seed), (), 3)))
        expected = tuple(
            replace(thrown, is_suppressed=flag) for _, thrown, flag in sorted(printed, key=lambda part: part[2])
        )
        assert parse_failure("t", "\n".join(text for text, _, _ in printed)).chain == expected, seed
