"""JUnit-style XML, as Surefire, Failsafe, Gradle, Ant, TestNG and the JUnit Platform write it."""

import re
from collections import Counter
from functools import partial
from pathlib import Path

from fltool.readers.naming import qualified
from fltool.readers.outcomes import Detail, Suite, Verdict
from fltool.readers.xml_stream import Attributes, XmlStream

_FINAL_FAILURES = ("failure", "error")
_EARLIER_FAILURES = ("flakyFailure", "flakyError")
_DEAD_JVM = re.compile(
    r"Forked Java VM exited abnormally|Timeout occurred\. Please note the time|"
    r"Process 'Gradle Test Executor \d+' finished with non-zero exit value \d+"
)
_TESTNG_CONFIGURATION = re.compile(r"^@(?:Before|After)\w+ ")


def read_junit_xml(path: Path) -> Suite:
    return _Reader(path).read()


class _Reader:
    def __init__(self, path: Path) -> None:
        self._xml = XmlStream(path)
        self._suite = Suite(path, repeats_are_retries=True)
        self._suite_names: list[str] = []
        self._rows: Counter[str] = Counter()
        self._test: str | None = None
        self._skipped = False
        self._failure: Attributes = {}
        self._traces: dict[Verdict, str] = {}

    def read(self) -> Suite:
        starts = {
            "testsuite": self._start_suite,
            "property": self._start_property,
            "testcase": self._start_test,
            "skipped": self._skip,
            "ignored": self._skip,
            "stackTrace": lambda _: self._xml.collect_text(),
            **dict.fromkeys(_FINAL_FAILURES + _EARLIER_FAILURES, self._start_failure),
        }
        ends = {
            "testsuite": self._end_suite,
            "testcase": self._end_test,
            "stackTrace": partial(self._end_failure, Verdict.RETRIED),
            **dict.fromkeys(_FINAL_FAILURES, partial(self._end_failure, Verdict.FAILED)),
            **dict.fromkeys(_EARLIER_FAILURES, partial(self._end_failure, Verdict.RETRIED)),
        }
        self._xml.read(starts, ends)
        return self._suite

    def _start_suite(self, attributes: Attributes) -> None:
        suite = self._suite
        self._suite_names.append(attributes.get("name", ""))
        suite.seconds += _number(attributes.get("time", ""))
        suite.announced += int(_number(attributes.get("failures", "")) + _number(attributes.get("errors", "")))
        if "ignored" in attributes:
            suite.detail = Detail.ROWS_SHARE_A_NAME
        if "surefire" in attributes.get("xsi:noNamespaceSchemaLocation", ""):
            suite.repeats_are_retries = False

    def _start_property(self, _attributes: Attributes) -> None:
        """Only Gradle lists each try as a test of its own, and it lists no system properties."""
        if self._test is None:
            self._suite.repeats_are_retries = False

    def _end_suite(self) -> None:
        self._suite_names.pop()

    def _start_test(self, attributes: Attributes) -> None:
        name = attributes.get("name", "")
        self._test = qualified(attributes.get("classname") or self._suite_name(), name)
        self._skipped = False
        if self._suite.detail is Detail.ROWS_SHARE_A_NAME:
            test = qualified(self._test.partition("::")[0], _TESTNG_CONFIGURATION.sub("", name))
            self._rows[test] += 1
            self._test = test if self._rows[test] == 1 else f"{test}[{self._rows[test]}]"

    def _suite_name(self) -> str:
        return self._suite_names[-1] if self._suite_names else ""

    def _skip(self, _attributes: Attributes) -> None:
        self._skipped = True

    def _start_failure(self, attributes: Attributes) -> None:
        self._failure = attributes
        self._xml.collect_text()

    def _end_failure(self, verdict: Verdict) -> None:
        trace = self._xml.take_text().strip()
        if verdict not in self._traces:
            self._traces[verdict] = self._with_header(trace)
        if self._test is None:
            self._test = qualified(self._suite_name(), "")
            self._end_test()

    def _with_header(self, trace: str) -> str:
        if trace and not trace.startswith("at "):
            return trace
        kind, message = self._failure.get("type", ""), self._failure.get("message", "")
        header = message if message.startswith(kind) else f"{kind}: {message}".removesuffix(": ")
        return f"{self._xml.retain(header)}\n\t{trace}"

    def _end_test(self) -> None:
        test, self._test = self._test, None
        if test is None:
            return
        if self._traces:
            self._add_failed(test)
        elif not self._skipped:
            self._suite.add(test, Verdict.PASSED)

    def _add_failed(self, test: str) -> None:
        traces, self._traces = self._traces, {}
        if Verdict.FAILED not in traces:
            self._suite.add(test, Verdict.RETRIED, traces[Verdict.RETRIED])
            self._suite.add(test, Verdict.PASSED)
        elif death := _DEAD_JVM.search(traces[Verdict.FAILED].partition("\n")[0]):
            self._suite.announced = 0
            self._suite.crashes.append(f"the test JVM died in {test.removesuffix('::')} ({death[0].partition('.')[0]})")
        else:
            self._suite.add(test, Verdict.FAILED, traces[Verdict.FAILED])


def _number(text: str) -> float:
    """Old Surefire writes `1,234.5`. These numbers are only hints, so one that is illegible counts as none."""
    digits = text.replace(",", "" if "." in text else ".")
    return float(digits) if re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]*)?", digits) else 0.0
