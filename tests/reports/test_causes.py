"""What each format says of each kind of cause, and that a guess never looks like a proof."""

import html
import re
import subprocess
from dataclasses import replace

import pytest

from fltool.domain.cause import CauseKind, Place
from fltool.domain.ranking import FailureGroup
from fltool.reports.findings import findings
from fltool.reports.json_result import read_result
from fltool.reports.markdown import LARGEST_COMMENT
from fltool.reports.patches import apply_command, diff_lines
from fltool.reports.render import render
from tests.reports.rankings import (
    APPLY,
    BOTH_TESTS,
    BROKEN,
    BUMPED,
    CART,
    COMMAND,
    EVERY_CAUSE,
    FLAKE,
    RED,
    TOTAL,
    caused_by,
    filled_with,
)

for_people = pytest.mark.parametrize("format", ["text", "markdown", "html"])


def unfolded(ranking, format):
    """What a reader sees without a click, as plain text."""
    report = render(ranking, format)
    if format == "html":
        shown = re.split('<details class="(?:ranking|failure)"', report.partition("<body>")[2])[0]
        return html.unescape(re.sub("<[^>]+>", "", shown))
    return re.sub("<details>.*?</details>", "", report, flags=re.DOTALL).replace("`", "")


@for_people
@pytest.mark.parametrize(
    ("kind", "verdict", "has_suspects"),
    [
        ("change", "this change broke 2 tests", False),
        ("already-failing", "2 tests already fail on the base", True),
        ("earlier-commit", "2 tests already fail on the base", False),
        ("new-test", "2 new or changed tests fail", True),
        ("flaky", "1 test is flaky", False),
        ("test-order", "2 tests depend on the order of the tests", False),
        ("compile-error", "the code does not compile", False),
        ("environment", "the environment seems to have failed 2 tests", False),
        ("unknown", "no clear suspect; first check the change to pom.xml:14", True),
        ("several", "2 separate causes, both proven", False),
    ],
)
def test_the_verdict_comes_first_and_only_a_proof_says_proven(format, kind, verdict, has_suspects):
    ranking = EVERY_CAUSE[kind]
    seen = unfolded(ranking, format)
    assert verdict in " ".join(seen.lower().strip().splitlines()[:2])
    assert bool(re.search("Proven|PROVEN", seen)) == ranking.causes[0].proven
    assert ("not proven" in seen.lower()) != ranking.causes[0].proven
    assert (" lead, " in seen) == has_suspects


@for_people
def test_a_proof_shows_everything_unfolded_with_its_limits_on_top(format):
    seen = unfolded(replace(EVERY_CAUSE["conflict"], notes=RED.notes), format)
    parts = ["Undoing 1 line", "may be outdated", "expected: <90> but was: <100>", "Cart.java:41"]
    parts += ["+     Coupon coupon = coupons.get(line.sku());", "passed in a fresh JVM", COMMAND, BROKEN.patch]
    positions = [seen.index(part) for part in parts]
    assert positions == sorted(positions)
    report = render(replace(EVERY_CAUSE["change"], notes=RED.notes), format)
    assert report.index("clone is shallow") > report.index("git apply")


@pytest.mark.parametrize("kind", [CauseKind.CHANGE, CauseKind.FLAKY, CauseKind.ALREADY_FAILING, CauseKind.TEST_ORDER])
def test_what_is_not_proven_is_not_stated(kind):
    ranking = caused_by(replace(BROKEN, kind=kind, proven=False, patch=""))
    assert " may " in render(ranking, "markdown").splitlines()[0]
    assert {finding.level for finding in findings(ranking)} == {"notice"}


def test_a_guess_beside_a_proof_gets_its_own_suspects():
    causes = replace(BROKEN, tests=BOTH_TESTS[:1]), replace(BUMPED, tests=BOTH_TESTS[1:], places=(), diff="")
    other = replace(APPLY, name="round", confidence=0.96)
    grouped = replace(RED, groups=(FailureGroup(BOTH_TESTS[:1], (TOTAL,)), FailureGroup(BOTH_TESTS[1:], (other,))))
    for ranking, guess in ((RED, ("notice", APPLY)), (grouped, ("warning", other))):
        found = findings(caused_by(*causes, ranking=ranking))
        assert [(finding.level, finding.suspect) for finding in found] == [("error", None), guess]


@for_people
def test_a_summary_that_repeats_the_verdict_is_left_out(format):
    guess = replace(BUMPED, summary="The likeliest method is `Cart.total`.", places=(), diff="")
    assert "likeliest method" not in unfolded(caused_by(guess), format)


def test_lines_deleted_from_the_top_of_a_file_are_placed_at_its_first_line():
    (finding,) = findings(caused_by(replace(BROKEN, places=(Place(CART, 0, 0),))))
    assert (finding.start_line, finding.end_line) == (1, 1)


def test_an_earlier_commit_is_linked():
    assert f"(https://github.example/acme/shop/commit/{'9b1e77aa' * 5})" in render(
        EVERY_CAUSE["earlier-commit"], "markdown"
    )


def test_a_template_gets_the_causes_and_a_heading_that_follows_them(tmp_path):
    (tmp_path / "own.j2").write_text("{{ opening }}{{ subject }}: {{ causes | map(attribute='kind') | join }}")
    assert render(caused_by(FLAKE), "markdown", tmp_path / "own.j2") == "1 test is flaky: flaky\n"


def test_the_longest_of_everything_still_fits_a_comment():
    assert len(render(filled_with("*é<\n" * 2000), "markdown").encode()) <= LARGEST_COMMENT


def test_a_diff_is_cut_down_for_reading():
    diff = "--- a/db/q.sql\n+++ b/db/q.sql\n@@ -1,5 +1,4 @@\n a\n \tb\n \t\tc\n--- a/comment\n \td\n"
    assert diff_lines(diff) == ["          c", "- -- a/comment", "      d"]
    assert diff_lines(diff * 2)[::4] == ["@@ q.sql:4 @@"] * 2
    imports = "@@ -1 +1 @@\n-import a.B;\n+import c.B;\n"
    assert (diff_lines(imports + diff), diff_lines(imports)) == (diff_lines(diff), ["- import a.B;", "+ import c.B;"])


class TestPatch:
    @pytest.fixture
    def changed(self, tmp_path):
        """Writes a file, and gives a cause whose patch makes other bytes of it."""

        def cause_for(name, before, after):
            (tmp_path / name).write_bytes(before)
            patch = b"--- a/%b\n+++ b/%b\n@@ -1 +1 @@\n-%b+%b" % (name.encode(), name.encode(), before, after)
            return replace(BROKEN, patch=patch.decode(errors="surrogateescape"))

        return cause_for

    def test_is_printed_byte_for_byte_even_after_being_stored(self, tmp_path, changed):
        odd = b"caf\xe9 ##[x] \x1b[0m \xe2\x80\x8b\r\n"
        ranking = caused_by(changed("a.txt", b"x\r\n", odd), FLAKE, changed("b.txt", b"y\n", b"z\n"))
        (tmp_path / "result.json").write_text(render(replace(ranking, elided=False, root=str(tmp_path)), "json"))
        patch = render(read_result(tmp_path / "result.json"), "patch").encode(errors="surrogateescape")
        subprocess.run(["git", "apply"], input=patch, cwd=tmp_path, check=True)
        assert [(tmp_path / name).read_bytes() for name in ("a.txt", "b.txt")] == [odd, b"z\n"]
        assert "cannot be shown here exactly" in render(ranking, "markdown")

    def test_can_be_pasted_from_the_comment(self, tmp_path, changed):
        after = b"\t$HOME `date` 'PATCH' \\n ```\n"
        comment = render(caused_by(changed("a.txt", b"x\n", after)), "markdown")
        command = re.search(r"(`+)sh\n(git apply.*?)\n\1\n", comment, re.DOTALL)[2]
        subprocess.run(["sh", "-c", command], cwd=tmp_path, check=True)
        assert (tmp_path / "a.txt").read_bytes() == after

    def test_no_line_of_it_ends_the_command(self):
        assert apply_command("PATCH\necho\n") == "git apply <<'PATCH_'\nPATCH\necho\nPATCH_"

    def test_without_one_nothing_is_printed(self):
        assert render(RED, "patch") == render(caused_by(FLAKE), "patch") == ""

    def test_one_that_holds_a_secret_is_withheld(self, monkeypatch):
        monkeypatch.setenv("DB_PASSWORD", "line.code()")
        assert render(caused_by(BROKEN), "patch") == ""
        assert "patch is withheld" in render(caused_by(BROKEN), "markdown")

    def test_a_password_that_is_a_common_word_costs_neither_patch_nor_command(self, monkeypatch):
        monkeypatch.setenv("DB_PASSWORD", "test")
        cause = replace(BROKEN, patch=BROKEN.patch.replace("src/main", "src/test"))
        assert render(caused_by(cause), "patch") == cause.patch
        assert COMMAND in render(caused_by(cause), "markdown")
