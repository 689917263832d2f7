"""Sentences for the user about evidence that was skipped or doubted. They are published, so paths are relative."""

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from fltool.errors import FltoolError, Problem, Remark
from fltool.errors import reading as messages

_NAMED_AT_MOST = 3
_SKIPS_SHOWN = 10


class Notes:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._sentences: list[str] = []
        self._skipped: list[FltoolError] = []

    def say(self, message: Problem, where: str, /, **gaps: object) -> None:
        """Adds a message of the catalogue in `fltool.errors`."""
        self._sentences.append(message.note(where, **gaps))

    def remark(self, message: Remark, /, **gaps: object) -> None:
        self._sentences.append(message.text(**gaps))

    def lacks_debug_information(self, where: str, paths: Iterable[str]) -> None:
        self.say(messages.NO_LINE_NUMBERS, where, files=some_of(paths))

    def left_from_an_earlier_run(self, skipped: Sequence[Path], used: Sequence[Path]) -> None:
        if skipped:
            self.say(messages.LEFT_OVER, self.names(skipped))
        if used:
            self.say(messages.PERHAPS_LEFT_OVER, self.names(used))

    def extend(self, sentences: Iterable[str]) -> None:
        self._sentences.extend(sentences)

    def unless_damaged[T](self, read: Callable[[], T], *, chosen: bool) -> T | None:
        """What is an error in a file that the user chose is a note for any other."""
        try:
            return read()
        except FltoolError as error:
            if chosen:
                raise
            self.skip(error)
            return None

    def skip(self, error: FltoolError) -> None:
        self._skipped.append(error)
        if len(self._skipped) <= _SKIPS_SHOWN:
            where = self.name(Path(error.where))
            self._sentences.append(str(FltoolError(where, f"skipped, as {error.problem}", error.remedy)))

    def name(self, path: Path) -> str:
        """Relative to the root. Of a path outside it, only the last two parts."""
        full = Path(os.path.abspath(path))  # noqa: PTH100  (links stay as the user knows them)
        for root in (Path(os.path.abspath(self._root)), self._root.resolve()):  # noqa: PTH100
            if full.is_relative_to(root):
                return full.relative_to(root).as_posix()
        return "/".join(full.parts[1:][-2:])

    def names(self, paths: Iterable[Path]) -> str:
        return some_of(self.name(path) for path in paths)

    def all(self) -> tuple[str, ...]:
        sentences = list(dict.fromkeys(self._sentences))
        if unshown := self._skipped[_SKIPS_SHOWN:]:
            where = self.names(Path(error.where) for error in unshown)
            sentences.append(messages.SKIPPED_AS_WELL.note(where))
        return tuple(sentences)


def some_of(names: Iterable[str]) -> str:
    """`a, b, c and 7 more`"""
    ordered = sorted(set(names))
    more = len(ordered) - _NAMED_AT_MOST
    return ", ".join(ordered[:_NAMED_AT_MOST]) + (f" and {more:,} more" if more > 0 else "")
