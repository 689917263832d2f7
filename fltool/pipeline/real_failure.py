"""What a failure really says: its deepest cause, the failure that it merely follows from, or a lack in the machine."""

import re
from collections.abc import Sequence

from fltool.domain.evidence import Failure, Thrown

NOT_COMPILED = "code that did not compile"
OUTSIDE_CAUSES = {
    NOT_COMPILED: re.compile(r"^java\.lang\.Error: Unresolved compilation problem"),
    "a host that could not be reached": re.compile(
        r"^java\.net\.(?:UnknownHost|Connect|NoRouteToHost|http\.HttpConnectTimeout)Exception:"
    ),
    "a port that was in use": re.compile(r"^java\.net\.BindException: Address already in use"),
    "a full disk": re.compile(r"^[\w.]+: .{0,300}No space left on device"),
    "a missing Docker engine": re.compile(r"^[\w.]+: .{0,100}[Ff]ind a valid Docker environment"),
    "the machine's limit on threads": re.compile(r"^java\.lang\.OutOfMemoryError: unable to create (?:new )?native"),
    "classes built for a newer JDK": re.compile(r"^java\.lang\.UnsupportedClassVersionError:"),
}

_NOT_INITIALIZED = re.compile(r"Could not initialize class ([\w$.]++)")
_CONTEXT_FAILED = re.compile(r"Failed to load ApplicationContext(?: for (.*))?")
_CONTEXT_SKIPPED = re.compile(r"ApplicationContext failure threshold \(\d+\) exceeded: .*? context for (.*)")
_DIFFERS_FOR_ONE_CONTEXT = re.compile(r"@[0-9a-f]++|testClass = [^,]*+")
_DOCKER_SKIPPED = "Previous attempts to find a Docker environment failed"
# AssertJ prints the throwable that it checked, causes and all, inside its own message.
_QUOTED_THROWABLE = re.compile(r"\s*+Throwable that failed the check:.*", re.DOTALL)
# The most exact first.
_SPRING_SUBJECTS = (
    re.compile(r"Failed to bind properties under '[^'\n]*+'"),
    re.compile(r"Error creating bean with name '[^'\n]*+'(?=.*? (through (?:field|method) '[^'\n]*+'))?"),
)


def telling_cause(failure: Failure) -> Thrown | None:
    """The deepest cause. One that has no message gives way to a wrapper that has something to say."""
    causes = [thrown for thrown in failure.chain if not thrown.is_suppressed]
    for depth, thrown in enumerate(causes):
        if _QUOTED_THROWABLE.search(thrown.message):
            del causes[depth + 1 :]
            break
    if not causes:
        return None
    deepest = causes[-1]
    speaks_for_itself = "NullPointer" in deepest.type or "StackOverflow" in deepest.type
    # JUnit adds a cause to a timeout, only to carry the stack of the thread that hung.
    is_mute = not (deepest.message or speaks_for_itself) or deepest.type.endswith("ExecutionTimeoutException")
    if is_mute and len(causes) > 1 and not is_context_failure(failure):
        wrapper = causes[-2]
        return wrapper if wrapper.message and not wrapper.message.endswith(deepest.type) else deepest
    return deepest


def telling_message(failure: Failure, thrown: Thrown) -> str:
    """A parser's complaint does not say which of Spring's properties or beans it is about, so that is added."""
    message = _QUOTED_THROWABLE.sub("", thrown.message)
    if thrown.type.startswith("org.springframework.") and "'" in message:
        return message
    wrappers = [other for other in reversed(failure.chain) if other.type.startswith("org.springframework.")]
    for pattern in _SPRING_SUBJECTS:
        for wrapper in wrappers:
            if (subject := pattern.match(wrapper.message)) and subject[0] not in message:
                return f"{message} ({' '.join((subject[0], *filter(None, subject.groups())))})".lstrip()
    return message


def is_context_failure(failure: Failure) -> bool:
    """Spring could not start, so the test's own code never ran."""
    return any(_CONTEXT_FAILED.match(one.message) or _CONTEXT_SKIPPED.match(one.message) for one in failure.chain)


def origins(failures: Sequence[Failure]) -> dict[str, Failure]:
    """For each test, the failure that explains it: the earlier one that it merely follows from, or else its own.

    The JVM, Spring and Testcontainers each try something once, and after that only say that it has failed before.
    """
    first: dict[tuple[str, str], Failure] = {}
    for failure in failures:
        if not _follows_from(failure):
            for broken in _broke(failure):
                first.setdefault(broken, failure)
    return {
        failure.test: next((first[broken] for broken in _follows_from(failure) if broken in first), failure)
        for failure in failures
    }


def outside_cause(failure: Failure) -> str | None:
    """A failed assertion never counts: a test may well expect one of these errors."""
    texts = [f"{thrown.type}: {thrown.message}" for thrown in failure.chain]
    if not texts or "Assertion" in failure.chain[0].type:
        return None
    return next((cause for cause, sign in OUTSIDE_CAUSES.items() if any(map(sign.match, texts))), None)


def _broke(failure: Failure) -> list[tuple[str, str]]:
    """What this failure has left broken for later tests, each as a kind and a name."""
    broken = []
    for thrown in failure.chain:
        broken += [("class", frame.owner) for frame in thrown.frames if frame.method == "<clinit>"]
        if context := _CONTEXT_FAILED.match(thrown.message):
            broken.append(("context", _DIFFERS_FOR_ONE_CONTEXT.sub("", context[1] or "")))
        if "ind a valid Docker environment" in thrown.message:
            broken.append(("docker", ""))
    return broken


def _follows_from(failure: Failure) -> list[tuple[str, str]]:
    """What the failure says was broken already, the best guess first."""
    broken = []
    for thrown in failure.chain:
        if thrown.type.endswith("NoClassDefFoundError") and (named := _NOT_INITIALIZED.match(thrown.message)):
            # The initializer that failed may be a superclass's. Newer JVMs keep its frames in a cause.
            initializers = (frame for cause in failure.chain for frame in cause.frames if frame.method == "<clinit>")
            broken += [("class", named[1]), *(("class", frame.owner) for frame in initializers)]
        elif context := _CONTEXT_SKIPPED.match(thrown.message):
            broken.append(("context", _DIFFERS_FOR_ONE_CONTEXT.sub("", context[1])))
        elif thrown.message.startswith(_DOCKER_SKIPPED):
            broken.append(("docker", ""))
    return broken
