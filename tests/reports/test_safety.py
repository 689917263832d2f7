import re
from base64 import b64encode
from dataclasses import replace

import pytest

from fltool.domain.secrets import Secrets
from fltool.reports.render import FORMATS, render
from fltool.reports.safety import LONGEST_TEXT, safe_for_log
from tests.reports.rankings import ABSTAINED, FAILURE, GREEN, RED, TOTAL, filled_with

every_format = pytest.mark.parametrize("format", FORMATS)
RANDOM = "x7Kq2mVw9RtB4nLc8ZpD3sHf6YgJ1aUe5oNiQ0"


@every_format
@pytest.mark.parametrize("name", ["DB_PASSWORD", "ORG_GRADLE_PROJECT_signingKey", "SONAR_TOKEN", "NEXUS_PSW"])
def test_a_secret_variable_is_in_no_field_of_any_format(monkeypatch, format, name):
    monkeypatch.setenv(name, 'Tr0ub4dor<&"3')
    ranking = filled_with('got Tr0ub4dor<&"3 back')
    for status in (RED.status, GREEN.status, ABSTAINED.status):
        assert "Tr0ub4dor" not in render(replace(ranking, status=status), format)


@pytest.mark.parametrize(
    "text",
    [
        f"ghp_{RANDOM}",
        f"github_pat_11{RANDOM}",
        f"glpat-{RANDOM}",
        f"xoxb-12-{RANDOM}",
        f"sk_live_{RANDOM}",
        f"AIza{RANDOM[:35]}",
        f"AKIA{RANDOM[:16].upper()}",
        f"eyJhbGciOiJIUzI1NiJ9.{RANDOM}.{RANDOM}",
        f"Authorization: Basic {RANDOM}==",
        f"Bearer {RANDOM}",
        f"postgres://app:{RANDOM}@db/shop",
        f"jdbc:mysql://db/shop?user=app&password={RANDOM}",
        f"-----BEGIN RSA PRIVATE KEY-----\n{RANDOM}{RANDOM}\n-----END RSA PRIVATE KEY-----",
    ],
)
def test_known_shapes_need_no_variable(text):
    masked = Secrets({}).mask(f"expected <{text}> here")
    assert RANDOM[4:12].lower() not in masked.lower()
    assert masked.startswith("expected <")
    assert masked.endswith("> here")


@pytest.mark.parametrize(
    ("environment", "text", "gone"),
    [
        ({"API_KEY": "p@ss w/rd"}, "q=p%40ss+w%2Frd", "2Frd"),
        ({"API_KEY": "open-sesame"}, b64encode(b"open-sesame").decode(), "b3Blbi1zZXNhbWU"),
        ({"API_KEY": f"key-{RANDOM}"}, f"expected:<key-[other]> but was:<key-[{RANDOM[:20]}...]>", RANDOM[:8]),
        ({"SSH_SECRET": "first line\r\nsecond line"}, "second line", "second"),
        ({"MAVEN_OPTS": "-Xmx1g -Ddb.password=swordfish"}, "denied for swordfish", "swordfish"),
        ({"DATABASE_URL": "postgres://app:swordfish@db"}, "denied for swordfish", "swordfish"),
    ],
)
def test_a_secret_is_found_in_other_forms(environment, text, gone):
    assert gone not in Secrets(environment).mask(text)


def test_ordinary_variables_and_code_are_left_alone():
    environment = {
        "PWD": "/home/ci/shop",
        "OLDPWD": "/home/ci/shop",
        "SONAR_PROJECT_KEY": "subscriptions",
        "TOKEN_FILE": "src/main",
        "USE_TOKEN": "true",
        "GIT_AUTHOR_NAME": "subscriptions",
    }
    text = 'true /home/ci/shop/src/main subscriptions: String token = next(); pem.replace("BEGIN PRIVATE KEY", "");'
    assert Secrets(environment).mask(text) == text


def test_a_dictionary_word_as_password_leaves_links_whole(monkeypatch):
    monkeypatch.setenv("POSTGRES_PASSWORD", "postgres")
    suspect = replace(TOTAL, path="src/postgres/Store.java")
    comment = render(replace(RED, suspects=(suspect,), failures=(replace(FAILURE, message="as postgres"),)), "markdown")
    assert "src/postgres/Store.java" in comment
    assert "as ***" in comment


def test_a_secret_is_masked_before_text_is_cut_and_after_colours_are_dropped(monkeypatch):
    monkeypatch.setenv("DB_PASSWORD", "swordfish")
    messages = ["x" * (LONGEST_TEXT - 7) + "swordfish and more", "sword\x1b[31mfish"]
    assert "sword" not in render(replace(RED, failures=tuple(replace(FAILURE, message=m) for m in messages)), "json")


def test_a_private_key_in_source_is_masked_line_for_line():
    source = ('String key = "-----BEGIN PRIVATE KEY-----"', f'    + "{RANDOM}{RANDOM}";', "use(key);")
    report = render(replace(RED, suspects=(replace(TOTAL, source=source, lines=(40,)),)), "text")
    assert RANDOM not in report
    assert "> 40 | use(key);" in report


@every_format
@pytest.mark.parametrize("columns", ["40", "120"])
def test_no_escape_or_command_reaches_a_log(monkeypatch, format, columns):
    monkeypatch.setenv("COLUMNS", columns)
    text = "\x1b]0;title\x07\x9b2J\r\u202e\ud800 ##[error]a ##vso[task.x]\n  ::error::b\n" + "::warning::c " * 20
    for status in (RED.status, GREEN.status, ABSTAINED.status):
        report = render(replace(filled_with(text), status=status), format)
        report.encode()
        assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]|##\w*\[|^\s*::", report, re.MULTILINE)


def test_the_terminal_reads_no_markup():
    assert "[bold red]x[/] :smile:" in render(filled_with("[bold red]x[/] :smile:"), "text")


def test_error_messages_can_be_made_safe(monkeypatch):
    monkeypatch.setenv("GH_TOKEN", "swordfish")
    assert safe_for_log("bad\n::error::swordfish\x1b[2J") == "bad\n: :error::***\\u001b[2J"


@pytest.mark.parametrize(
    "command",
    [
        ["mvn", "-Ddb.password=open sesame"],
        ["mvn", "-D", "dbPassword=open sesame"],
        ["gradle", "-PsigningKey=open sesame"],
        ["./test.sh", "--token", "open sesame"],
        ["env", "DB_PASS=open sesame", "mvn"],
        ["mvn", "-DargLine=-Xmx1g -Djavax.net.ssl.keyStorePassword='open sesame'"],
        ['mvn -B verify "-Ddb.password=open sesame" -Dtest=CartTest'],
    ],
)
def test_the_command_line_names_secrets(command):
    assert Secrets({}, command).mask("CartTest got OPEN SESAME from mvn") == "CartTest got *** from mvn"


@pytest.mark.parametrize("user", ["a", "ci", "app"])
def test_a_password_is_found_inside_base64(user):
    header = f"Basic {b64encode(f'{user}:s3cr3t!'.encode()).decode()}"
    assert Secrets({"DB_PASSWORD": "s3cr3t!"}).mask(header) == "Basic ***"


def test_a_short_secret_is_masked_where_it_stands_alone():
    secrets = Secrets({"DB_PASSWORD": "root", "CARD_PIN": "482"})
    assert secrets.mask("ci/root, 482, rooted, 14820") == "ci/***, ***, rooted, 14820"
