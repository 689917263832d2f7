"""The one kind of error that fltool expects. Any other exception is a fault in fltool and keeps its traceback."""


class FltoolError(Exception):
    """Bad input or a broken set-up: where it is, what is wrong, and what to try."""

    def __init__(self, where: object, problem: str, remedy: str) -> None:
        super().__init__(str(where), problem, remedy)
        self.where = str(where)
        self.problem = problem
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.where}: {self.problem}. {self.remedy}."
