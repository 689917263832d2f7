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


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives a function that says what is running. A terminal keeps that on one line, and a log gets only the first."""
    is_terminal, has_shown = sys.stderr.isatty(), False

    def show(status: str) -> None:
        nonlocal has_shown
        if is_terminal:
            print(f"\r\x1b[Kfltool: {status}", end="", file=sys.stderr, flush=True)
        elif not has_shown:
            print(f"fltool: {status}", file=sys.stderr, flush=True)
        has_shown = True

    try:
        yield show
    finally:
        if is_terminal and has_shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
