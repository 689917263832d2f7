"""Secrets that fltool is never told of stay out of whatever is published, and ordinary failures stay readable."""

import json
import random
import string
import subprocess
from base64 import b64encode
from dataclasses import replace
from urllib.parse import quote

import pytest

from fltool.domain.ranking import FailedTest
from fltool.errors.recording import DAMAGED
from fltool.reports.json_result import read_result
from fltool.reports.publishing import publishable
from fltool.reports.render import render
from tests.reports.rankings import BROKEN, RED, caused_by

FILES = {
    "src/test/java/shop/CartTest.java": 'class CartTest { void logsIn() { f("Zebra crossing", "ci", 1_250_000L); } }',
    "src/main/java/shop/build/Till.java": "class Till { Coupon coupon; }",
    "src/main/resources/app.properties": "shop.tax-rate=19\ndb.password=unset\n",
    "reports/TEST-shop.CartTest.xml": "<testsuite>swordfish</testsuite>",
    "copied.xml": "<testsuite >hunter2</testsuite>",
    ".gitignore": "target\n",
}
SECRETS = [
    *["swordfish", "hunter2", "Summer2024", "s3cr3t", "xq7", "Pa$$w0rd!", "Admin@123", "MySecretPassword", "pässwörd"],
    *["correct horse battery staple", "correct-horse-battery-staple", "4821", "48213907", "4111 1111 1111 1111"],
    *["0f3a9c7be41d52aa86c1", "EnvPw9x7Kq2LmZ4", "3f2b8c1e-9d4a-4e7b-a1c5-6f0e2d9b7a34", "10.20.30.41", "9c7be41d"],
]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("shop")
    for path, text in FILES.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    (root / "settings.yml").write_text("password: unset")
    for command in (["init"], ["add", "."], ["-c", "user.name=a", "-c", "user.email=a@b.example", "commit", "-m", "a"]):
        subprocess.run(["git", *command], cwd=root, check=True, capture_output=True)
    # What a build and the steps before it leave behind is not the repository's text.
    (root / "target").mkdir()
    for path in ("settings.yml", "untracked.properties", "target/Generated.java"):
        (root / path).write_text(" ".join(SECRETS))
    return root


def failing(root, message="", test="shop.CartTest::logsIn", **cause):
    ranking = replace(RED, failures=(FailedTest(test, "java.lang.AssertionError", message),))
    return replace(caused_by(replace(BROKEN, tests=(test,), **cause), ranking=ranking), elided=False, root=str(root))


def shown(root, message):
    return publishable(failing(root, message)).failures[0].message


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_is_in_no_message_name_summary_command_or_note(root, secret):
    message, test = f"login refused for ci/{secret}", f"shop.CartTest::logsIn(String)[1] {secret}"
    quoting = {"summary": f"It fails with `{message}`.", "caveats": (f"{test} is slow.",)}
    ranking = failing(root, message, test, command=f"mvn test -Ddb.login='{secret}'", **quoting)
    ranking = replace(ranking, notes=(f"The JVM died in {test}",))
    for format in ("json", "markdown", "html", "sarif"):
        report = render(ranking, format).replace("\\u00e4", "ä").replace("\\u00f6", "ö")
        assert secret.split()[-1] not in report
        assert "login refused for ci/" in report
    assert secret in render(ranking, "text")


@pytest.mark.parametrize("secret", SECRETS)
def test_nor_in_another_case_or_encoding(root, secret):
    raw = secret.encode()
    forms = [secret, secret.upper(), secret.lower(), secret[::-1], quote(secret), raw.hex(), b64encode(raw).decode()]
    forms += (
        [", ".join(secret), str(list(raw))[1:-1]]
        if len(secret) > 5 and secret.isalnum() and not secret.isdecimal()
        else []
    )
    for form in forms:
        assert form not in shown(root, f"expected: <x> but was: <{form}>")
    assert secret not in publishable(failing(root, test=f"shop.CartTest::{secret}")).failures[0].test


def test_random_passwords_leave_at_most_a_scrap(root):
    generator = random.Random(5)
    for _ in range(30):
        secrets = ["".join(generator.choices(string.printable[:94], k=generator.randint(10, 24))) for _ in range(20)]
        message = shown(root, "\n".join(f"denied for {secret}" for secret in secrets))
        assert [secret for secret in secrets if secret[:8] in message or secret[-8:] in message] == []


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("expected: <x> but was: <open the first window>", "expected: <x> but was: <***>"),
        ("bad value 'correct horse battery staple' given", "bad value '***' given"),
        ("User{name=ci, password=master, id=7}", "User{name=ci, password=***, id=7}"),
        ("expected:<swo[r]dfish> but was:<swo[]dfish>", "expected:<***> but was:<***>"),
        ("wrong PIN 482", "wrong PIN ***"),
        ('{"id":"a81f0c2e","total":12}', '{"id":"***","total":12}'),
        ("GET http://localhost:8080/api/a81f0c2e failed", "GET http://localhost:8080/api/*** failed"),
    ],
)
def test_only_the_doubtful_part_goes(root, message, expected):
    assert shown(root, message) == expected


@pytest.mark.parametrize(
    "message",
    [
        "expected: <125> but was: <107>",
        "total ==> expected: <12500> but was: <-10700>",
        "expected:<0.3> but was:<0.30000000000000004>",
        "expected: <1250000> but was: <0>",
        "expected: <2027-01-31> but was: <2027-02-01T10:15:30Z>",
        "expected: <[1, 2, 3, 4, 5, 6, 7]> but was: <[]>",
        "expected: <Zebra crossing> but was: <ZEBRA>",
        "expected:<...bra cro[ss]ing> but was:<...bra NOT_FOUND>",
        "Index 1024 out of bounds for length 1000",
        "logsIn() timed out after 5000 milliseconds",
        'Cannot invoke "java.util.Map.getOrDefault(Object, Object)" because "this.coupon" is null',
        "Could not resolve placeholder 'shop.tax-rate' in value \"${shop.tax-rate}\"",
        "No qualifying bean of type 'shop.build.Till' available: expected at least 1 bean which qualifies as autowire",
        "Error creating bean with name 'entityManagerFactory': org.springframework.beans.BeanInstantiationException",
        "Unexpected exception type thrown, expected: <SQLException> but was: <java.lang.NullPointerException>",
        "Wanted but not invoked:\ntill.add(<any>);\n-> at shop.CartTest.logsIn(CartTest.java:1204)",
    ],
)
def test_an_ordinary_failure_stays_whole(root, message):
    assert shown(root, message) == message


@pytest.mark.parametrize("name", ["jvm-106bbb82145", "jvm-1a2b3c4d5e6f", "jvm-4821390712"])
def test_a_note_keeps_the_name_of_a_recording(root, name):
    notes = (DAMAGED.note(f".fltool/recordings/{name}.flrec"),)
    assert publishable(replace(failing(root), notes=notes)).notes == notes


def test_our_own_sentences_keep_their_files_revisions_and_artifacts(root):
    summary = (
        "Commit 9b1e77aa01 on `origin/release-2` moves `com.acme:geo-core` from 2.15.2 to `33.0.0-jre` in 1,204 runs."
    )
    cause = publishable(failing(root, summary=summary)).causes[0]
    assert (cause.summary, cause.command, cause.patch) == (summary, BROKEN.command, BROKEN.patch)


@pytest.mark.parametrize(
    "test", ["TaxTest::adds", "shop.CartTest::inheritedFromAJar", "shop.CartTest$In::logsIn(int)[12]"]
)
def test_the_name_of_a_class_or_method_stays(root, test):
    assert publishable(failing(root, test=test)).failures[0].test == test


def test_our_advice_keeps_the_settings_that_it_quotes(root):
    note = "Check out with `fetch-depth: 0`, add `base: REF` or `rerun: true`, or run `fltool run -- mvn test`."
    assert publishable(replace(failing(root), notes=(note,))).notes == (note,)


def test_rows_that_differ_only_in_a_secret_stay_two_tests(root):
    failures = tuple(FailedTest(f"shop.CartTest::logsIn[{secret}]", "", "") for secret in SECRETS[:2])
    ranking = publishable(replace(failing(root), failures=failures))
    assert [failure.test for failure in ranking.failures] == [
        "shop.CartTest::logsIn[***]",
        "shop.CartTest::logsIn[***] (2)",
    ]


def test_a_password_that_a_step_wrote_into_a_tracked_file_is_in_no_diff_or_patch(root):
    header = "--- a/settings.yml\n+++ b/settings.yml\n@@ -1 +1 @@\n"
    old, new = "password: unset\n", "password: hunter2\n"
    ranking = failing(root, diff=f"{header}-{old}+{new}", patch=f"{header}-{new}+{old}")
    assert "hunter2" not in render(ranking, "json")
    assert render(ranking, "patch") == ""


def test_a_job_without_the_repository_posts_the_same_comment(root, tmp_path, monkeypatch):
    ranking = failing(root, "Zebra refused swordfish")
    (tmp_path / "result.json").write_text(render(ranking, "json"))
    monkeypatch.chdir(tmp_path)
    comment = render(read_result(tmp_path / "result.json"), "markdown")
    assert "Zebra refused ***" in comment
    assert comment == render(ranking, "markdown")


def test_a_result_stored_before_there_was_elision_is_elided_when_posted(tmp_path, monkeypatch):
    document = json.loads(render(RED, "json"))
    del document["elided"], document["causes"]
    document["failures"][0]["message"] += " for swordfish"
    (tmp_path / "result.json").write_text(json.dumps(document))
    monkeypatch.chdir(tmp_path)
    comment = render(read_result(tmp_path / "result.json"), "markdown")
    assert "expected: <90> but was: <100> for ***" in comment
    assert "`CartTest.appliesCoupons` · also `CartTest.empty`" in comment


def test_without_git_the_code_still_counts(tmp_path):
    (tmp_path / "Zoo.java").write_text("Zebra")
    (tmp_path / "app.properties").write_text("swordfish")
    assert shown(tmp_path, "Zebra refused swordfish") == "Zebra refused ***"
