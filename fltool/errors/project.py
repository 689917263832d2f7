"""The project and its change."""

from fltool.errors import Problem

CANNOT_WRITE = Problem("cannot write here: {reason}", "Choose a file in a writable folder")
