"""The Maven example, with its bug and without."""

import shutil
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "subscriptions"
FAULT = "Term.unusedDays"
FAULTY_FILE = "src/main/java/com/example/billing/Term.java"


def copy_example(folder, *, with_reports=False):
    shutil.copytree(
        EXAMPLE, folder, ignore=shutil.ignore_patterns("reports", "target", ".fltool"), copy_function=shutil.copy
    )
    if with_reports:
        shutil.copytree(EXAMPLE / "reports", folder / "target", copy_function=shutil.copy)
    return folder


def fix_example(folder):
    source = (folder / FAULTY_FILE).read_text()
    (folder / FAULTY_FILE).write_text(
        source.replace("Period.between(day, end).getDays()", "ChronoUnit.DAYS.between(day, end)")
    )
