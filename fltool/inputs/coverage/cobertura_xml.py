"""Cobertura's XML report, which holds merged coverage."""

from array import array
from pathlib import Path

from fltool.inputs.coverage.matrix import MERGED
from fltool.inputs.coverage.report import CoverageReport, ReportedFile
from fltool.inputs.xml_stream import Attributes, XmlStream


def read_cobertura_xml(path: Path) -> CoverageReport:
    """A line is listed under its method and again under its class. The matrix merges the two."""
    covered = CoverageReport(path)
    file = ReportedFile("", "")
    numbers, ran = array("i"), bytearray()

    def start_class(attributes: Attributes) -> None:
        # `filename` is relative to a source root of the machine that wrote it, so the class gives the package.
        nonlocal file
        file_name = attributes.get("filename", "").replace("\\", "/").rpartition("/")[2]
        file = ReportedFile.of_class(attributes["name"], file_name)

    def start_line(attributes: Attributes) -> None:
        numbers.append(int(attributes["number"]))
        ran.append(float(attributes["hits"]) > 0)

    def end_class() -> None:
        if numbers:
            covered.add_lines(file, numbers)
            del numbers[:]

    XmlStream(path).read({"class": start_class, "line": start_line}, {"class": end_class})
    end_class()
    covered.add_run(MERGED, ran)
    return covered
