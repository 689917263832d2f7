"""Whatever the input, a reader gives a result or one clear error. Set FLTOOL_FUZZ_ROUNDS for a longer search."""

import os
import random
import re
from contextlib import suppress

import pytest

from fltool.errors import FltoolError
from fltool.github.issues import fetch_issue, is_reference
from fltool.inputs.gather import gather
from fltool.inputs.issue_file import read_issue
from fltool.inputs.results.stack_trace import find_frames, parse_failure
from fltool.project.diff import parse_change
from tests.github.loopback import REPOSITORY, SERVER, GitHub, serving
from tests.inputs.projects import BILLING_REPORT, EXAMPLE, SAMPLES, jacoco, red_project, write
from tests.inputs.test_coverage import GZOLTAR, teamscale, write_gzoltar

ROUNDS = int(os.environ.get("FLTOOL_FUZZ_ROUNDS", "300"))
ODDITIES = [
    *(b"", b"\0", b"\xff", b"\r", b"\n", b'"', b"\\", b"-1", b"0", b"9" * 12, b"9" * 5000, b"1e999", b"nan", b"null"),
    *(b"[]", b"{}", b"[", b"(", b"$", b"/", b".", b"::", b"&#0;", b"\\ud800", "²".encode(), b"hex", b"utf-32", b"idna"),
]
TRACE = (
    b"a.Oops: no\n\tat app//a.B.c(B.java:3)\n\tSuppressed: a.S\n\t\tat a.B$$Lambda/0x1.d(Unknown Source)\n"
    b"\t\t... 1 more\nCaused by: a.Why\n\t... 1 more\n"
)
DIFF = b'--- a/A\n+++ "b/\\303\\244\\t"\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n\\ No newline\n+++ b/B\t\n@@ -3 +2,0 @@\n-d\n'
REPORTS = {
    "surefire": ("results", (EXAMPLE / BILLING_REPORT).read_bytes()),
    "ant": ("results", (SAMPLES / "ant/reports/test-reports/TEST-text.ExitTest.xml").read_bytes()),
    "testng": ("results", re.sub(rb"\nat .*", b"", next(SAMPLES.rglob("testng-results.xml")).read_bytes())),
    "failsafe": (
        "results",
        b"<failsafe-summary><errors>1</errors><failureMessage>a</failureMessage></failsafe-summary>",
    ),
    "jacoco": ("coverage", jacoco({"a/Cart.java": {2: True, 3: False}}, group="g").encode()),
    "cobertura": ("coverage", b'<coverage><class name="a.Cart"><line number="2" hits="1"/></class></coverage>'),
    "teamscale": (
        "coverage",
        teamscale(("a/T/b()", "FAILURE", "2,4-5"), ("[engine:e]/[class:a]", "PASSED", "2")).encode(),
    ),
    **{name: ("coverage", text.encode()) for name, text in GZOLTAR.items()},
}


def mutants(original, rounds=ROUNDS):
    """Words, values and tags are dropped, doubled and swapped, which gets further than noise in single bytes."""
    chance = random.Random(original)
    for _ in range(rounds):
        pieces = re.split(chance.choice([rb"(\w+)", rb'("[^"]*")', rb"(<[^>]*>|\n)"]), original)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(pieces))
            pieces[at] = chance.choice([chance.choice(ODDITIES), chance.choice(pieces), pieces[at] * 2])
        mutant = b"".join(pieces)
        yield mutant if chance.random() < 0.9 else mutant[: chance.randint(0, len(mutant))]


def test_stack_traces():
    for mutant in mutants(TRACE, 10 * ROUNDS):
        text = mutant.decode(errors="replace")
        text = " ".join(text.split()) if len(text) % 2 else text
        frames = [frame for thrown in parse_failure("t", text).chain for frame in thrown.frames]
        assert all(frame.owner and frame.method and frame.line >= 0 for frame in (*frames, *find_frames(text)))


def test_diffs():
    for mutant in mutants(DIFF, 10 * ROUNDS):
        change = parse_change(mutant.decode(errors="replace"), "main")
        assert all(line >= 1 for lines in change.lines.values() for line in lines)


def test_issue_references(tmp_path, monkeypatch):
    with serving(GitHub()) as github:
        github.add_issue(42, "Title", None)
        for name, value in (("API_URL", github.url), ("SERVER_URL", SERVER), ("REPOSITORY", REPOSITORY)):
            monkeypatch.setenv(f"GITHUB_{name}", value)
        for reference in ("#42", f"{REPOSITORY}#42", f"{SERVER}/{REPOSITORY}/issues/42#top"):
            for mutant in mutants(reference.encode(), ROUNDS // 3):
                text = mutant.decode(errors="surrogateescape")
                with suppress(FltoolError):
                    assert not is_reference(text) or fetch_issue(text, tmp_path).title == "Title"
        assert github.requests
        assert all(re.fullmatch(r"/repos/[\w.-]+/[\w.-]+/issues/[0-9]+", request.path) for request in github.requests)


def test_issue_files(tmp_path):
    for mutant in mutants(b'<?xml encoding="utf-8"\n===\n\nBody\n'):
        with suppress(FltoolError):
            assert "\n" not in read_issue(write(tmp_path, "issue.md", mutant)).title


@pytest.mark.parametrize("name", REPORTS)
def test_reports(tmp_path, name):
    option, original = REPORTS[name]
    write_gzoltar(red_project(tmp_path))
    read = 0
    for mutant in mutants(original):
        path = write(tmp_path, f"target/site/gzoltar/sfl/txt/{name}", mutant)
        try:
            evidence = gather(tmp_path, **{option: [str(path)]})
        except FltoolError as error:
            assert "\n" not in str(error)
        else:
            read += 1
            assert not evidence.coverage or (evidence.coverage.lines[:, 1] > 0).all()
    assert 0 < read < ROUNDS
