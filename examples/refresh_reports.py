#!/usr/bin/env python3
"""Builds the example with Maven and keeps its reports in `subscriptions/reports`, without traces of this machine."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).parent / "subscriptions"
MACHINE_DETAILS = {
    r"(?s)\s*<properties>.*?</properties>": "",
    r' hostname="[^"]*"': "",
    r'(?<=<sessioninfo id=")[^"]*': "example",
}


def copy_scrubbed(report: Path, copy: Path) -> None:
    text = report.read_text(encoding="utf-8")
    for pattern, replacement in MACHINE_DETAILS.items():
        text = re.sub(pattern, replacement, text)
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(text, encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        project = shutil.copytree(EXAMPLE, Path(scratch, "project"), ignore=shutil.ignore_patterns("target"))
        subprocess.run(["mvn", "-B", "-q", "verify", "-Dmaven.test.failure.ignore=true"], cwd=project, check=True)
        reports = EXAMPLE / "reports"
        shutil.rmtree(reports, ignore_errors=True)
        for report in project.glob("target/surefire-reports/TEST-*.xml"):
            copy_scrubbed(report, reports / "surefire-reports" / report.name)
        copy_scrubbed(project / "target/site/jacoco/jacoco.xml", reports / "jacoco.xml")


if __name__ == "__main__":
    main()
