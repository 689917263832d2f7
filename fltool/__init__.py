"""Says which methods to look at first when a Java build goes red. `fltool.pipeline` is the Python API."""

__version__ = "0.2.0"
