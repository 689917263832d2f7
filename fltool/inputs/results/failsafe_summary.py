"""`failsafe-summary.xml`. It lists no tests, but it may be the only sign that their JVM died."""

from pathlib import Path

from fltool.errors import reading as messages
from fltool.inputs.results.suite import Suite
from fltool.inputs.xml_stream import Attributes, XmlStream


def read_failsafe_summary(path: Path) -> Suite:
    xml = XmlStream(path)
    suite = Suite(path)

    def start_summary(attributes: Attributes) -> None:
        if attributes.get("timeout") == "true":
            suite.crashes.append(messages.JVM_TIMED_OUT.error(path))

    def end_count() -> None:
        suite.announced += int(xml.take_text().strip() or "0")

    def end_message() -> None:
        # Later lines quote the JVM's command line, which may hold secrets.
        if first_line := xml.take_text().strip().partition("\n")[0]:
            reason = (first_line.partition("Exception: ")[2] or first_line).partition("Command was")[0]
            suite.crashes.append(messages.JVM_DIED.error(path, reason=reason[:200].strip()))

    ends = {"errors": end_count, "failures": end_count, "failureMessage": end_message}
    xml.read({"failsafe-summary": start_summary, **dict.fromkeys(ends, lambda _: xml.collect_text())}, ends)
    return suite
