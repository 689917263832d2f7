#!/usr/bin/env python3
"""Builds projects whose tests fail, and keeps the reports in each one's `reports` folder, without machine details.

With no arguments it builds the example. Maven, Gradle or Ant must be on the PATH, as the project needs.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

EXAMPLE = Path(__file__).parent / "subscriptions"
COMMANDS = {
    "pom.xml": ["mvn", "-B", "-q", "verify", "-Dmaven.test.failure.ignore=true"],
    "settings.gradle": ["gradle", "--no-daemon", "-q", "test"],
    "build.xml": ["ant", "-q"],
}
REPORTS = ("TEST-*.xml", "testng-results.xml", "jacoco*.xml")
BUILD_FOLDERS = re.compile(r".*?(?:target|build)/(?:site/jacoco/|reports/)?")
MACHINE_DETAILS = {
    r"(?s)\s*<properties>.*?</properties>": "",
    r' hostname="[^"]*"': "",
    r'(?<=<sessioninfo id=")[^"]*': "example",
}


def scrubbed(text: str) -> str:
    for pattern, replacement in MACHINE_DETAILS.items():
        text = re.sub(pattern, replacement, text)
    return text


def refresh(project: Path) -> None:
    command = next(command for build_file, command in COMMANDS.items() if (project / build_file).exists())
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(project, Path(scratch, "project"), ignore=shutil.ignore_patterns("target", "reports"))
        subprocess.run(command, cwd=copy, check=True)
        shutil.rmtree(project / "reports", ignore_errors=True)
        for report in (report for pattern in REPORTS for report in copy.rglob(pattern)):
            kept = project / "reports" / BUILD_FOLDERS.sub("", report.relative_to(copy).as_posix(), count=1)
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(scrubbed(report.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", type=Path, default=[EXAMPLE])
    for folder in parser.parse_args().projects:
        refresh(folder)
