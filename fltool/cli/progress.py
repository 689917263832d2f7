"""Progress on standard error: a bar on a terminal, and one line for each finished step in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(step: str, parts: int) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    started = time.monotonic()
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task(escape(step), total=parts)
        yield lambda: bar.advance(task)
    print(f"fltool: {step}: {time.monotonic() - started:.0f} s", file=sys.stderr)
