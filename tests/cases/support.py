import json
import shutil
import subprocess
from pathlib import Path

import numpy as np

from fltool.lab.cases.format import read_evidence, read_index

EXAMPLE = Path(__file__).parents[2] / "examples/subscriptions"


def copy_example(parent):
    root = parent / "my subscriptions"
    shutil.copytree(EXAMPLE, root, ignore=shutil.ignore_patterns("target", "reports", ".fltool"))
    return root


def fix_example(root):
    [term] = root.glob("src/main/**/Term.java")
    text = term.read_text().replace("import java.time.Period;\n", "")
    term.write_text(text.replace("Period.between(day, end).getDays()", "ChronoUnit.DAYS.between(day, end)"))


def git(root, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)


def commit(root, tag):
    if not (root / ".git").exists():
        git(root, "init")
    git(root, "add", "--", "*.java")
    git(root, "commit", "--message", tag)
    git(root, "tag", tag)


def cases_in(folder):
    """Each case's line of the index, the case, and its evidence."""
    entries = map(json.loads, (folder / "index.jsonl").read_text().splitlines())
    cases = read_index(folder / "index.jsonl", folder / "trees")
    return [(entry, case, read_evidence(case)) for entry, case in zip(entries, cases, strict=True)]


def lines_by_test(coverage):
    ran = np.unpackbits(coverage.patterns, axis=1)[coverage.lines[:, 2]].astype(bool)
    return {
        test: {(coverage.files[file], line) for file, line, _ in coverage.lines[ran[:, column]].tolist()}
        for column, test in enumerate(coverage.tests)
    }


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
