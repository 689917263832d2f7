"""Which tests are slow in the warm JVM. A build's report does not tell, as it leaves out set-up and finding rows."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

_SECONDS_OF_A_SLOW_TEST = 0.025
_ROW = re.compile(r"[(\[].*", re.DOTALL)


class Pace:
    """The rows of one test method count as one test."""

    def __init__(self, cpu_seconds: Callable[[], float]) -> None:
        self._cpu_seconds = cpu_seconds
        self._least: dict[str, float] = {}

    @contextmanager
    def timing(self, test: str) -> Iterator[None]:
        """The quickest run counts, since the first one also loads classes."""
        before, method = self._cpu_seconds(), _ROW.sub("", test)
        yield
        seconds = self._cpu_seconds() - before
        self._least[method] = min(seconds, self._least.get(method, seconds))

    def quick_first(self, tests: Iterable[str]) -> Iterator[str]:
        """A test that is found to be slow meanwhile is put off too."""
        slow = []
        for test in tests:
            if self._least.get(_ROW.sub("", test), 0.0) > _SECONDS_OF_A_SLOW_TEST:
                slow.append(test)
            else:
                yield test
        yield from slow
