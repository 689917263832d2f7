"""JaCoCo's XML report. Its coverage is merged over all tests, however many sessions it lists."""

from array import array
from pathlib import Path

from fltool.inputs.coverage.matrix import MERGED
from fltool.inputs.coverage.report import CoverageReport, ReportedFile
from fltool.inputs.xml_stream import Attributes, XmlStream


def read_jacoco_xml(path: Path) -> CoverageReport:
    return _Reader(path).read()


class _Reader:
    def __init__(self, path: Path) -> None:
        self._covered = CoverageReport(path)
        self._groups = [""]
        self._package = ""
        self._class: Attributes = {}
        self._file_name = ""
        self._numbers = array("i")
        self._ran = bytearray()

    def read(self) -> CoverageReport:
        starts = {
            "group": self._start_group,
            "package": self._start_package,
            "class": self._start_class,
            "method": self._start_method,
            "sourcefile": self._start_file,
            "line": self._start_line,
        }
        xml = XmlStream(self._covered.path, ignored="counter")
        xml.read(starts, {"group": self._end_group, "sourcefile": self._end_file})
        self._end_file()
        self._covered.add_run(MERGED, self._ran)
        return self._covered

    def _start_group(self, attributes: Attributes) -> None:
        self._groups.append(attributes.get("name", ""))

    def _end_group(self) -> None:
        self._groups.pop()

    def _start_package(self, attributes: Attributes) -> None:
        self._package = attributes["name"].replace("\\", "/")

    def _start_class(self, attributes: Attributes) -> None:
        self._class = attributes

    def _start_method(self, attributes: Attributes) -> None:
        if "line" not in attributes:
            file = ReportedFile.of_class(self._class["name"], self._class.get("sourcefilename", ""), self._groups[-1])
            self._covered.without_debug_information.add(file)

    def _start_file(self, attributes: Attributes) -> None:
        self._file_name = attributes["name"].replace("\\", "/").rpartition("/")[2]

    def _start_line(self, attributes: Attributes) -> None:
        self._numbers.append(int(attributes["nr"]))
        self._ran.append(attributes.get("ci", "0") != "0")

    def _end_file(self) -> None:
        if self._numbers:
            self._covered.add_lines(ReportedFile(self._package, self._file_name, self._groups[-1]), self._numbers)
            del self._numbers[:]
