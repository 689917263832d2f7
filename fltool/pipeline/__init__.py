"""The one use case, from a request to a result. This is also fltool's Python API:

ranking = localize(Request(Path("."), rerun=True))
ranking = rank(collect(Path("."), coverage=["jacoco.xml"]))    # its two halves, which run no test
"""

from fltool.pipeline.collecting import collect
from fltool.pipeline.ranking import DEVICES, RANKERS, rank
from fltool.pipeline.request import FinishedBuild, Request
from fltool.pipeline.use_case import localize

__all__ = ["DEVICES", "RANKERS", "FinishedBuild", "Request", "collect", "localize", "rank"]
