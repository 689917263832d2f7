"""TestNG's own `testng-results.xml`."""

from functools import partial
from pathlib import Path

from fltool.inputs.results.naming import qualified
from fltool.inputs.results.suite import Detail, Suite, Verdict
from fltool.inputs.xml_stream import Attributes, XmlStream

_LONGEST_PARAMETER = 100


def read_testng_xml(path: Path) -> Suite:
    return _Reader(path).read()


class _Reader:
    def __init__(self, path: Path) -> None:
        self._xml = XmlStream(path)
        self._suite = Suite(path, detail=Detail.ROWS_HAVE_PARAMETERS)
        self._owner = ""
        self._method: Attributes = {}
        self._parameters: list[str] = []
        self._trace = ""

    def read(self) -> Suite:
        texts = dict.fromkeys(("value", "message", "full-stacktrace"), lambda _: self._xml.collect_text())
        starts = {
            "suite": self._start_suite,
            "class": self._start_class,
            "test-method": self._start_method,
            "exception": self._start_exception,
            **texts,
        }
        ends = {
            "value": self._end_parameter,
            "message": self._end_message,
            "full-stacktrace": self._end_trace,
            "test-method": self._end_method,
        }
        self._xml.read(starts, ends)
        return self._suite

    def _start_suite(self, attributes: Attributes) -> None:
        self._suite.seconds += int(attributes.get("duration-ms", "0")) / 1000

    def _start_class(self, attributes: Attributes) -> None:
        self._owner = attributes["name"]
        self._suite.classes.add(self._owner)

    def _start_method(self, attributes: Attributes) -> None:
        self._method, self._parameters, self._trace = attributes, [], ""

    def _start_exception(self, attributes: Attributes) -> None:
        self._trace = attributes.get("class", "")

    def _end_parameter(self) -> None:
        self._parameters.append(" ".join(self._xml.take_text().split())[:_LONGEST_PARAMETER])

    def _end_message(self) -> None:
        self._trace = f"{self._trace}: {self._xml.take_text().strip()}"

    def _end_trace(self) -> None:
        self._trace = self._xml.take_text().strip() or self._trace

    def _end_method(self) -> None:
        """A configuration method is no test, but its failure fails the build."""
        is_test = self._method.get("is-config") != "true"
        row = f"[{', '.join(self._parameters)}]" if self._parameters and is_test else ""
        test = qualified(self._owner, self._method["name"]) + row
        status = self._method["status"]
        add = partial(self._suite.add, seconds=int(self._method.get("duration-ms", "0")) / 1000)
        if status == "FAIL":
            add(self._suite.numbered(test) if is_test else test, Verdict.FAILED, self._trace)
        elif self._method.get("retried") == "true":
            add(test, Verdict.RETRIED, self._trace)
        elif status == "PASS" and is_test:
            add(self._suite.numbered(test), Verdict.PASSED)
