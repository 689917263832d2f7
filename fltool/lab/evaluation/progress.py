"""How a long job tells of its progress, without knowing who listens."""

from collections.abc import Callable
from contextlib import AbstractContextManager

type Progress = Callable[[str, int], AbstractContextManager[Callable[[], None]]]
"""Takes a step's name and its number of parts. Gives a function to call after each part."""
