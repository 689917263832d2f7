"""Finds secrets in text. CI services mask them in logs, but not in comments, summaries or artifacts."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from urllib.parse import quote, quote_plus

MASK = "***"
SHORTEST_SECRET = 6
FRAGMENT = 12
"""Assertion libraries cut and bracket long values, so a random-looking part this long is masked by itself."""

SECRET_NAME = re.compile(
    r"TOKEN(?!IZ)|SECRET|PASSW|PASSPHRASE|CREDENTIAL|CONNECTION_?STRING|WEBHOOK|KEYS?$|.PWD$"
    r"|(?:^|[_.-])(?:KEY|PASS|PAT|AUTH|AUTHORIZATION|CREDS|PSW|DSN|COOKIE|JWT)(?:$|[_.-])",
    re.IGNORECASE,
)
HARMLESS_NAME = re.compile(
    r"^OLDPWD$|^GIT_CONFIG_KEY_|(?:PROJECT|CACHE)[_.-]?KEY$|[_.-](?:FILE|PATH|DIR|SOCK)$", re.IGNORECASE
)
SYSTEM_PROPERTY = re.compile(r"""(?<!\S)-[DP]([\w.-]+)=["']?([^\s"']+)""")
URL_PASSWORD = re.compile(r"(://[^\s/:@]{0,256}:)([^\s/@]{1,256})(?=@)")
RUN = re.compile(rf"[A-Za-z0-9+_-]{{{FRAGMENT},}}")

TOKEN_SHAPE = re.compile(
    r"gh[pousr]_[A-Za-z0-9_.-]{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt|cbt|ptt)-[\w.-]{20,}"
    r"|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{35}|ya29\.[\w-]{20,}|xox[abeprs]-[\w-]{10,}"
    r"|(?<![A-Za-z0-9])(?:[sr]k_(?:live|test)_\w{16,}|sk-[\w-]{32,}|npm_[A-Za-z0-9]{36,}|hf_[A-Za-z0-9]{34,})"
    r"|pypi-AgE[\w-]{40,}|dckr_pat_[\w-]{20,}|sq[apu]_[0-9a-f]{40}|hooks\.slack\.com/services/[\w/]{20,}"
    r"|(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*",
    re.ASCII,
)
LABELLED_SECRET = re.compile(
    r"(\bBearer |\bAuthorization\W{1,4}(?:Basic|token) )[\w.~+/-]{16,}=*"
    r"""|([?&;](?:password|pwd|(?:access_|private_)?token|(?:client_)?secret|api_?key|sig|AccountKey)=)[^\s&;"'<>]+""",
    re.IGNORECASE,
)
KEY_MATERIAL = re.compile(r"[A-Za-z0-9+/]{40,}=*")


def secret_values(environment: Mapping[str, str]) -> Iterator[str]:
    for variable, content in environment.items():
        # MAVEN_OPTS and its kin hold settings of their own.
        for name, value in [(variable, content), *SYSTEM_PROPERTY.findall(content)]:
            if SECRET_NAME.search(name) and not HARMLESS_NAME.search(name):
                yield from (line.strip() for line in value.splitlines())
        yield from (password for _, password in URL_PASSWORD.findall(content))


def spellings(secret: str) -> set[str]:
    """A secret as it is, and as HTTP clients and Java literals write it."""
    raw = secret.encode(errors="replace")
    escaped = secret.replace("\\", "\\\\").replace('"', '\\"')
    return {secret, escaped, quote(raw, safe=""), quote_plus(raw), b64encode(raw).decode().rstrip("=")}


def fragments(run: str) -> Iterator[str]:
    return (run[start : start + FRAGMENT] for start in range(len(run) - FRAGMENT + 1))


class Secrets:
    """The secrets of one environment. Masking never changes the number of lines."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        values = {value for value in secret_values(environment) if len(value) >= SHORTEST_SECRET}
        self._spellings = sorted({form for value in values for form in spellings(value)}, key=len, reverse=True)
        self._fragments = {
            fragment
            for value in values
            for run in RUN.findall(value)
            if any(map(str.isdigit, run))
            for fragment in fragments(run)
        }

    def mask(self, text: str, *, keep_words: bool = False) -> str:
        """`keep_words` is for paths and method names, which a password such as "postgres" would break."""
        for spelling in self._spellings:
            if not (keep_words and spelling.isalpha() and len(spelling) < FRAGMENT):
                text = text.replace(spelling, MASK)
        text = TOKEN_SHAPE.sub(MASK, text)
        if self._fragments:
            text = RUN.sub(lambda run: run[0] if self._fragments.isdisjoint(fragments(run[0])) else MASK, text)
        text = URL_PASSWORD.sub(rf"\1{MASK}", text)
        text = LABELLED_SECRET.sub(rf"\1\2{MASK}", text)
        before, header, after = text.partition("PRIVATE KEY")
        return before + header + KEY_MATERIAL.sub(MASK, after)
