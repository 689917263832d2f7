"""Says what broke a red Java build, and proves it where it can. `fltool.pipeline` is the Python API."""

__version__ = "0.4.0"
