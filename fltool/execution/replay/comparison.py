"""Whether two failures are the same, and a sample of many."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import chain, islice, zip_longest

from fltool.domain.evidence import Failure, Frame, Thrown

HANG = "fltool.Hang"
JVM_EXIT = "fltool.JvmExit"
"""The types of the made-up throwables that stand for a test that never ended."""

LARGEST_SAMPLE = 50
SECONDS_OF_A_SAMPLE = 30.0

_ANY_MESSAGE = "\0"
_COMPARED_CHARACTERS = 100_000
_LONGEST_VARYING_WORD = 1000
_TIMEOUT_TYPES = ("TestTimedOutException", "ThreadTimeoutException")
_TIMED_OUT = re.compile(r"timed out after \d|exceeded timeout of \d")
_FRAMEWORKS = (
    *("java.", "javax.", "jdk.", "sun.", "com.sun.", "fltool.", "kotlin.", "groovy.", "org.codehaus.groovy."),
    *("org.junit.", "junit.", "org.testng.", "org.opentest4j.", "org.assertj.", "org.hamcrest.", "org.spockframework."),
    *("org.apache.maven.surefire.", "org.gradle.", "worker.org.gradle."),
)
_CALLERS_OF_TESTS = ("java.lang.reflect.", "jdk.internal.reflect.", "sun.reflect.")
_WITHOUT_A_FIXED_PLACE = ("java.lang.StackOverflowError", "java.lang.OutOfMemoryError")
_NUMBERED_NAME = re.compile(r"(?<=\$)(?:0x)?[0-9][0-9a-f]*|(?<=\$\$)\w+\$\$\w+|(?<=Mock\$)\w+|(?<=Proxy)[0-9]+")
_VARYING = re.compile(
    "|".join(
        (
            r"(?<=[\w;]@)[0-9a-f]{1,16}\b|\b0x[0-9a-f]{6,16}\b|(?<=hashCode: )-?\d+",
            r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b",
            r"(?:localhost:|127\.0\.0\.1:|0\.0\.0\.0:|\]:|[Pp]ort[ =:]{1,2})\d{5}\b",
            r"(?:(?<=[Tt]hread-)|(?<=pool-)|(?<=worker-)|(?<=exec-)|(?<=Thread\[#)|(?<=pid[ =])|(?<=\.java:))\d+",
            r"(?:(?<=took )|(?<=after )|(?<=elapsed: )|(?<=in ))\d[\d.,]* ?(?:ns|ms|s|(?:milli|nano)?seconds)\b",
            # The clock's own readings have fractions of a second, which the times in test data seldom have.
            r"\d\d:\d\d:\d\d[.,](?!0+(?!\d))\d{3,9}|\b(?:1[7-9]|2\d)\d{8}(?!000)\d{3}\b",
            r'(?<=in thread ")[^"]*',
            _NUMBERED_NAME.pattern,
        )
    )
)
_ABSOLUTE_PATH = re.compile(r"(?<![\w./\\<])(?:[A-Za-z]:)?(?:[/\\][\w.@~+$-]++){2,}+")
_ON_DISK = re.compile(r"[/\\](?:tmp|Temp|var[/\\]folders|target|build|src|fltool-[\w-]+)(?:[/\\]|$)")
_UNRELIABLE_CHARACTERS = re.compile(r"[^!-~\w]+|&(?:amp)?#\d+;|\\u00[01][0-9A-Fa-f]")
_RANDOM_DIGITS = re.compile(r"\d{5,}")
_INITIALIZER_FAILED_BEFORE = re.compile(r"Could not initialize class ([\w.$]+)")
_CONTEXT_FAILED = ("Failed to load ApplicationContext", "ApplicationContext failure threshold")


def same_failure(first: Failure, second: Failure, *, lines_may_move: bool = True) -> bool:
    """The same throwables with the same messages, from the same methods. Either trace may be trimmed.

    Hashes, clock readings, temporary paths and ports do not count. Lines count only where the code is the same.
    """
    if not (first.chain and second.chain):
        return False
    if never_ended(first) or never_ended(second):
        return never_ended(first) and never_ended(second)
    if _repeats(first, second) or _repeats(second, first):
        return True
    pairs = list(zip(first.chain, second.chain, strict=False))
    if any(one.type != other.type or not _same_message(_telling(one), _telling(other)) for one, other in pairs):
        return False
    return all(_same_place(one, other, lines_may_move) for one, other in pairs)


def in_any_words(failure: Failure) -> Failure:
    """A failure that is the same as any with these throwables from these places, whatever their messages."""
    return replace(failure, chain=tuple(replace(thrown, message=_ANY_MESSAGE) for thrown in failure.chain))


def _telling(thrown: Thrown) -> str:
    """With random test data, one slip overruns an array by another index each time."""
    return re.sub(r"-?\d+", "", thrown.message) if thrown.type.endswith("IndexOutOfBoundsException") else thrown.message


def never_ended(failure: Failure) -> bool:
    """The test timed out, hung, or took its JVM with it."""
    if not failure.chain:
        return False
    thrown = failure.chain[0]
    is_a_frameworks = thrown.type in ("java.util.concurrent.TimeoutException", "org.opentest4j.AssertionFailedError")
    return (
        thrown.type in (HANG, JVM_EXIT)
        or thrown.type.endswith((*_TIMEOUT_TYPES, "SpockTimeoutError"))
        or ((is_a_frameworks or thrown.type == "java.lang.Exception") and bool(_TIMED_OUT.search(thrown.message)))
    )


def sample(failures: Iterable[Failure], seconds_of: Callable[[str], float] = lambda _: 0.0) -> tuple[Failure, ...]:
    """All if they are few and quick. Otherwise one of each kind, then a second of each, and so on, in order."""
    failures = list(failures)
    by_kind = defaultdict(list)
    for failure in sorted(failures, key=lambda failure: seconds_of(failure.test)):
        by_kind[_kind(failure)].append(failure.test)
    # Rare kinds come first, so that one common kind cannot hide them.
    in_turn = chain.from_iterable(zip_longest(*sorted(by_kind.values(), key=len)))
    chosen: set[str] = set()
    seconds = 0.0
    for test in islice(filter(None, in_turn), LARGEST_SAMPLE):
        if seconds < SECONDS_OF_A_SAMPLE:
            chosen.add(test)
            seconds += seconds_of(test)
    return tuple(failure for failure in failures if failure.test in chosen)


def own_frames(thrown: Thrown) -> list[Frame]:
    """Without those of the JDK and of test frameworks."""
    return [frame for frame in thrown.frames if not frame.owner.startswith(_FRAMEWORKS)]


def _kind(failure: Failure) -> tuple[object, ...]:
    """What was thrown at the root, and from where."""
    return (failure.chain[-1].type, *own_frames(failure.chain[-1])[:1]) if failure.chain else ()


def _repeats(later: Failure, first: Failure) -> bool:
    """Only the first test in a JVM sees why a class or a Spring context cannot start. The others see that it failed."""
    thrown = later.chain[0]
    if found := _INITIALIZER_FAILED_BEFORE.match(thrown.message):
        frames = (frame for each in first.chain for frame in each.frames)
        is_original = not _INITIALIZER_FAILED_BEFORE.match(first.chain[0].message)
        return is_original and any((frame.owner, frame.method) == (found[1], "<clinit>") for frame in frames)
    loading, threshold = _CONTEXT_FAILED
    return thrown.message.startswith(threshold) and first.chain[0].message.startswith(loading)


def _same_message(one: str, other: str) -> bool:
    if one == other or _ANY_MESSAGE in (one, other):
        return True
    shorter, longer = sorted((_steady(message[:_COMPARED_CHARACTERS]) for message in (one, other)), key=len)
    if max(len(one), len(other)) > _COMPARED_CHARACTERS:
        # They were cut at different words, and perhaps within a hash.
        return len(shorter) > _LONGEST_VARYING_WORD and longer.startswith(shorter[:-_LONGEST_VARYING_WORD])
    return shorter == longer


def _steady(message: str) -> str:
    """Reports escape or drop white space and control characters, each in its own way."""
    if message.startswith(_CONTEXT_FAILED):
        # Spring goes on to list sets, in no fixed order. The causes say what went wrong.
        return message.partition(" for [")[0]
    return _UNRELIABLE_CHARACTERS.sub("", _VARYING.sub("#", _ABSOLUTE_PATH.sub(_steady_path, message)))


def _steady_path(path: re.Match[str]) -> str:
    """The path of a URL is kept whole."""
    name = re.split(r"[/\\]", path[0])[-1]
    return _RANDOM_DIGITS.sub("#", name) if _ON_DISK.search(path[0]) else path[0]


def _same_place(one: Thrown, other: Thrown, lines_may_move: bool) -> bool:
    if one.type in _WITHOUT_A_FIXED_PLACE:
        return True
    shorter, longer = sorted((_places(one, lines_may_move), _places(other, lines_may_move)), key=len)
    if not shorter:
        return True
    if _is_trimmed(one) or _is_trimmed(other):
        return shorter[0] in longer
    # Edited code may reach the same place by another way.
    return shorter[0] == longer[0] and (lines_may_move or set(shorter) <= set(longer))


def _places(thrown: Thrown, lines_may_move: bool) -> list[tuple[str, str, int]]:
    """The project's frames, down to the test method."""
    frames = thrown.frames
    calls = [at for at, frame in enumerate(frames) if frame.owner.startswith(_CALLERS_OF_TESTS)]
    first_own = next((at for at, frame in enumerate(frames) if not frame.owner.startswith(_FRAMEWORKS)), 0)
    end = next((at for at in calls if at > first_own), len(frames))
    return [
        (_NUMBERED_NAME.sub("", owner), _NUMBERED_NAME.sub("", method), 0 if lines_may_move else line)
        for owner, method, _, line in frames[:end]
        if not owner.startswith(_FRAMEWORKS)
    ]


def _is_trimmed(thrown: Thrown) -> bool:
    """Surefire's `trimStackTrace` keeps only the frames of the test's class."""
    return not any(frame.owner.startswith(_FRAMEWORKS) for frame in thrown.frames)
