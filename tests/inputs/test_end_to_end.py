"""The example through the real command: files as people save them, and trouble around it, change nothing."""

import json
import os
import random
import re
import shutil
import subprocess
import sys

import pytest

from fltool.cli.main import main
from tests.github.loopback import REPOSITORY, GitHub, serving
from tests.inputs.projects import BILLING_REPORT, EXAMPLE, SAMPLES, TERM, copy_of, set_age, write

BILLING = "src/main/java/com/example/billing/Billing.java"


def command(root, *options):
    return ["localize", "--root", str(root), "--format", "json", "--top", "0", *map(str, options)]


def localize(root, *options):
    output = root.with_name("result.json")
    assert main(command(root, "--output", output, *options)) == 0
    return json.loads(output.read_text(encoding="utf-8"))


def order(result):
    fields = ("path", "name", "start_line", "end_line", "lines", "score")
    return [[suspect[field] for field in fields] for suspect in result["suspects"]]


def rewrite(root, pattern, change):
    for path in root.rglob(pattern):
        if path.is_file():
            path.write_bytes(change(path.read_bytes()))


@pytest.fixture
def root(tmp_path):
    return copy_of(EXAMPLE, tmp_path / "my prøject [2]")


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    root = copy_of(EXAMPLE, tmp_path_factory.mktemp("clean") / "project")
    result = localize(root, "--issue", root / "issue.md")
    assert (result["status"], result["level"]) == ("ranked", "merged")
    return order(result)


SAVED_AS = {
    "unchanged": ("*", lambda text: text),
    "crlf": ("*", lambda text: text.replace(b"\n", b"\r\n")),
    "cr": ("*", lambda text: text.replace(b"\n", b"\r")),
    "bom": ("*", lambda text: b"\xef\xbb\xbf" + text),
    "latin-1 source": ("*.java", lambda text: text.replace(b";\n", b"; // \xa9 \xe9\n", 1)),
    "utf-16 reports": ("*.xml", lambda text: text.decode().encode("utf-16")),
    "utf-16 issue": ("*.md", lambda text: text.decode().encode("utf-16")),
    "thousands in times": ("TEST-*", lambda text: re.sub(rb'time="[^"]*"', b'time="1,234.5"', text)),
    "colours in messages": ("TEST-*", lambda text: text.replace(b"expected:", b"\x1b[31mexpected:\x1b[0m")),
    "windows paths": ("jacoco.xml", lambda text: text.replace(b'com/example/billing"', b'com\\example\\billing"')),
    "another file with a syntax error": (
        "MoneyTest.java",
        lambda text: text.replace(b"void adds() {", b"void adds( {"),
    ),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_files_as_people_save_them_rank_like_clean_ones(root, clean, way):
    rewrite(root, *SAVED_AS[way])
    assert order(localize(root, "--issue", root / "issue.md")) == clean


def test_a_syntax_error_loses_no_method(root, clean):
    write(root, TERM, (root / TERM).read_text().replace("long elapsed = 0;", "long elapsed = = 0"))
    ranked = order(localize(root, "--issue", root / "issue.md"))
    assert sorted(suspect[:4] for suspect in ranked) == sorted(suspect[:4] for suspect in clean)


def test_names_outside_ascii(root):
    for path in [path for path in root.rglob("*") if path.is_file()]:
        renamed = path.with_name(path.name.replace("Term", "Zeitrâum"))
        path.rename(renamed).write_bytes(re.sub(rb"\bTerm(?=\b|Test)", "Zeitrâum".encode(), renamed.read_bytes()))
    set_age(root, 0)
    result = localize(root)
    assert (result["level"], result["notes"]) == ("merged", [])
    assert [TERM.replace("Term", "Zeitrâum"), "unusedDays", 30, 35] in [suspect[:4] for suspect in order(result)]


@pytest.mark.parametrize("text", ["Refund too small", "年間プランの解約で返金額が少なすぎる\n\n三月に解約しました。"])
def test_an_issue_with_no_body_or_in_another_language(root, text):
    assert localize(root, "--issue", write(root, "issue.md", text))["status"] == "ranked"


@pytest.fixture
def github(monkeypatch):
    with serving(GitHub()) as served:
        monkeypatch.setenv("GITHUB_API_URL", served.url)
        monkeypatch.setenv("GITHUB_REPOSITORY", REPOSITORY)
        yield served


@pytest.mark.parametrize("reference", ["42", "#42"])
def test_a_fetched_issue_ranks_like_its_file(root, clean, github, reference):
    title, _, body = (root / "issue.md").read_text().removeprefix("# ").partition("\n\n")
    github.add_issue(42, title, body.replace("\n", "\r\n"))
    assert order(localize(root, "--issue", reference)) == clean


def test_an_issue_that_cannot_be_fetched_is_left_out_and_named(root, github):
    result = localize(root, "--issue", "42")
    assert order(result) == order(localize(root))
    assert any("issue was not used" in note and "404" in note for note in result["notes"])


def test_a_method_on_the_failing_stack_is_a_suspect_though_jacoco_shows_it_unrun(root):
    def unrun(text):
        return re.sub(
            rb'<sourcefile name="Billing.*?</sourcefile>', lambda m: re.sub(rb'ci="\d+', b'ci="0', m[0]), text
        )

    rewrite(root, "jacoco.xml", unrun)
    assert [BILLING, "cancel"] not in [suspect[:2] for suspect in order(localize(root))]
    test_frame = b"\tat com.example.billing.BillingTest."
    frames = b"\tat com.example.billing.Billing.cancel(Billing.java:16)\n" + test_frame
    rewrite(root, "TEST-*", lambda text: text.replace(test_frame, frames))
    result = localize(root)
    assert result["level"] == "merged"
    assert [BILLING, "cancel"] in [suspect[:2] for suspect in order(result)[:10]]


@pytest.mark.parametrize(
    ("sample", "method"), [("gradle", "average"), ("spring", "surcharge"), ("testng", "isLeap"), ("ant", "last")]
)
def test_real_builds_rank_only_production_java(tmp_path, sample, method):
    ranked = order(localize(copy_of(SAMPLES / sample, tmp_path / sample)))
    assert method in [suspect[1] for suspect in ranked[:3]]
    assert all(re.fullmatch(r"(.*src/main/java|source)/.*\.java", suspect[0]) for suspect in ranked)


def test_a_damaged_report_of_the_only_failures_is_not_a_green_build(root):
    for report in (BILLING_REPORT, BILLING_REPORT.replace("BillingTest", "TermTest")):
        os.truncate(root / report, 900)
    result = localize(root)
    assert result["status"] == "abstained"
    assert BILLING_REPORT in result["abstention"]


def test_a_damaged_file_that_was_named_gives_one_line_and_status_2(root, capsys):
    os.truncate(root / "reports/jacoco.xml", 900)
    assert main(command(root, "--coverage", root / "reports/jacoco.xml")) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert "jacoco.xml: the XML is damaged" in printed.err


def test_the_order_and_names_of_reports_do_not_matter(root, clean):
    reports = sorted(root.rglob("TEST-*"))
    random.Random(1).shuffle(reports)
    named = [word for at, path in enumerate(reports) for word in ("--results", path.rename(root / f"{at}.xml"))]
    assert order(localize(root, "--issue", root / "issue.md", *named)) == clean


def test_a_damaged_or_unusable_cache_does_no_harm(root, clean, tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    monkeypatch.setenv("FLTOOL_CACHE", str(cache))
    assert order(localize(root, "--issue", root / "issue.md")) == clean
    files = [path for path in cache.rglob("*") if path.is_file()]
    assert files
    for damage in (lambda data: data[: len(data) // 2], lambda data: data[:4096] + data[4096:][::-1], bytes.swapcase):
        for path in filter(os.path.exists, files):
            path.write_bytes(damage(path.read_bytes()))
        assert order(localize(root, "--issue", root / "issue.md")) == clean
    # A file in the folder's place stops even root, whom permissions do not.
    shutil.rmtree(cache)
    cache.touch()
    assert order(localize(root, "--issue", root / "issue.md")) == clean


def test_runs_at_once_agree_whatever_their_threads_hash_seed_or_locale(root, clean, tmp_path):
    output = tmp_path / "shared.json"
    arguments = [sys.executable, "-m", "fltool", *command(root, "--issue", root / "issue.md")]
    runs = [
        subprocess.Popen(
            [*arguments, *(["--output", output] if number > 2 else [])],
            stdout=subprocess.PIPE,
            env={
                **os.environ,
                "FLTOOL_CACHE": str(tmp_path / "cache"),
                "LC_ALL": "C" if number == 1 else "C.UTF-8",
                **dict.fromkeys(("PYTHONHASHSEED", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), str(number)),
            },
        )
        for number in (1, 2, 3, 4)
    ]
    printed = [run.communicate()[0] for run in runs]
    assert [run.returncode for run in runs] == [0] * 4
    assert [order(json.loads(text)) for text in (*printed[:2], output.read_bytes())] == [clean] * 3


def test_a_file_name_that_is_not_utf_8_breaks_nothing(root):
    write(root, os.fsdecode(b"src/main/java/Gr\xf6\xdfe.java"), "class G { int refund() { return 1; } }")
    assert localize(root, "--issue", root / "issue.md")["status"] == "ranked"
