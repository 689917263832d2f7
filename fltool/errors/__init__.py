"""The one kind of error that fltool expects, and the form of every message.

The modules of this package are the catalogue of messages, from which docs/messages.md is made. Any exception but
`FltoolError` is a fault in fltool and keeps its traceback.
"""

from typing import NamedTuple


class FltoolError(Exception):
    """Bad input or a broken set-up: where it is, what is wrong, and what to try."""

    def __init__(self, where: object, problem: str, remedy: str) -> None:
        super().__init__(str(where), problem, remedy)
        self.where = str(where)
        self.problem = problem
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.where}: {self.problem}. {self.remedy}."


class Problem(NamedTuple):
    """A message of the form `where: problem. Remedy.` Both texts may have `{named}` gaps."""

    problem: str
    remedy: str

    def error(self, where: object, /, **gaps: object) -> FltoolError:
        return FltoolError(where, self.problem.format(**gaps), self.remedy.format(**gaps))

    def note(self, where: object, /, **gaps: object) -> str:
        return str(self.error(where, **gaps))


class Remark(NamedTuple):
    """A message that is a whole sentence, with `{named}` gaps. Its `remedy` is shown only in the manual."""

    sentence: str
    remedy: str

    def text(self, **gaps: object) -> str:
        return self.sentence.format(**gaps)
