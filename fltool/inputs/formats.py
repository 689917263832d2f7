"""Tells reports apart by their first bytes, never by their names."""

import re
from enum import Enum
from pathlib import Path

from fltool.errors import reading as messages
from fltool.inputs.recording.format import is_recording
from fltool.inputs.text_files import open_text


class Format(Enum):
    JUNIT = "JUnit-style XML"
    TESTNG = "TestNG XML"
    FAILSAFE_SUMMARY = "a Failsafe summary"
    RECORDING = "an fltool recording"
    GZOLTAR_MATRIX = "a GZoltar matrix"
    GZOLTAR_SPECTRA = "a GZoltar list of lines"
    GZOLTAR_TESTS = "a GZoltar list of tests"
    TEAMSCALE = "Teamscale testwise JSON"
    JACOCO_XML = "JaCoCo XML"
    JACOCO_EXEC = "JaCoCo execution data"
    COBERTURA = "Cobertura XML"


RESULT_FORMATS = frozenset({Format.JUNIT, Format.TESTNG, Format.FAILSAFE_SUMMARY})
COVERAGE_FORMATS = frozenset(Format) - RESULT_FORMATS
WITH_OUTCOMES = COVERAGE_FORMATS - {Format.JACOCO_XML, Format.JACOCO_EXEC, Format.COBERTURA}

_MAGIC_BYTES = 16
_HEAD_CHARACTERS = 8192
_ROOT_ELEMENT = re.compile(r"(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>)*+<([\w-]++)", re.DOTALL)
_BY_ROOT_ELEMENT = {
    "testsuite": Format.JUNIT,
    "testsuites": Format.JUNIT,
    "testng-results": Format.TESTNG,
    "failsafe-summary": Format.FAILSAFE_SUMMARY,
    "report": Format.JACOCO_XML,
    "coverage": Format.COBERTURA,
}
_BY_TEXT = {
    Format.GZOLTAR_TESTS: re.compile(r"\s*+name,outcome"),
    Format.GZOLTAR_SPECTRA: re.compile(r"\s*+name\s++[^\n#]++#"),
    Format.GZOLTAR_MATRIX: re.compile(r"\s*+(?:[01][ \t]++)++(?:[+-]|[01]?$)"),
    Format.TEAMSCALE: re.compile(r'\s*+\{.*?"(?:uniformPath"|tests"\s*+:\s*+\[\s*+\])', re.DOTALL),
}


def format_of(path: Path) -> Format | None:
    with open_text(path) as text:
        head = text.buffer.read(_MAGIC_BYTES)
        if is_recording(head):
            return Format.RECORDING
        if head.startswith(b"\x01\xc0\xc0"):
            return Format.JACOCO_EXEC
        text.seek(0)
        start = text.read(_HEAD_CHARACTERS)
    if not start.strip():
        raise messages.EMPTY_FILE.error(path)
    if element := _ROOT_ELEMENT.match(start):
        is_clover = element[1] == "coverage" and "<project" in start
        return None if is_clover else _BY_ROOT_ELEMENT.get(element[1])
    return next((kind for kind, pattern in _BY_TEXT.items() if pattern.match(start)), None)
