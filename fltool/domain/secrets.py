"""Finds the secrets that a build names, and masks them and tokens of known shapes in text."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, quote_plus, unquote

MASK = "***"
SHORTEST_SECRET = 3
SHORT = 6
"""A secret shorter than this is masked only where it stands alone, since it is also part of many harmless words."""
FRAGMENT = 12
"""Assertion libraries cut and bracket long values, so a random-looking part this long is masked by itself."""

SECRET_NAME = re.compile(
    r"TOKEN(?!IZ)|SECRET|PASSW|PASSPHRASE|PASSCODE|CREDENTIAL|CONNECTION_?STRING|WEBHOOK|KEYS?$|.PWD$|(?:STORE|KEY)PASS"
    r"|(?:^|[_.-])(?:KEY|PASS|PAT|PIN|PW|OTP|AUTH|AUTHORIZATION|CREDS|PSW|DSN|COOKIE|JWT)(?:$|[_.-])"
    r"|(?-i:[a-z](?:Pass|Pin|Pw|Auth))$|(?-i:^pwd$)",
    re.IGNORECASE,
)
HARMLESS_NAME = re.compile(
    r"^OLDPWD$|^GIT_CONFIG_KEY_|(?:PROJECT|CACHE)[_.-]?KEY$|[_.-](?:FILE|PATH|DIR|SOCK)$", re.IGNORECASE
)
SWITCHES = frozenset({"true", "false", "yes", "off", "none", "null", MASK})
OPTION_NAME = r"(?:-[DP] ?|--(?:define[= ]|system-prop[= ]|project-prop[= ])?)([\w.-]{1,200})="
OPTION_AS_WORD = re.compile(rf"(?:{OPTION_NAME}|([\w.-]{{1,200}})=)(.*)", re.DOTALL)
OPTION_IN_TEXT = re.compile(rf"""(?<![\w-])(["']?){OPTION_NAME}("[^"\n]*"|'[^'\n]*'|[^\s"']+)""")
URL_PASSWORD = re.compile(r"(://[^\s/:@]{0,256}:)([^\s/@]{1,256})(?=@)")
RUN = re.compile(rf"[A-Za-z0-9+_-]{{{FRAGMENT},}}")
BASE64_RUN = re.compile(r"[A-Za-z0-9+/_-]{4,}=*")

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
    r"|([?&;](?:password|pwd|(?:access_|private_)?token|(?:client_)?secret|api_?key|sig|AccountKey)=)"
    r"""([^\s&;"'<>]+)""",
    re.IGNORECASE,
)
KEY_MATERIAL = re.compile(r"[A-Za-z0-9+/]{40,}=*")


def is_secret_name(name: str) -> bool:
    return bool(SECRET_NAME.search(name)) and not HARMLESS_NAME.search(name)


def secrets_in_settings(settings: Iterable[tuple[str, str]]) -> Iterator[str]:
    """The secret values among environment variables or system properties, given as names and values."""
    for name, value in settings:
        if is_secret_name(name):
            yield from (line.strip() for line in value.splitlines())
        # MAVEN_OPTS, argLine, sun.java.command and addresses hold settings of their own.
        if "=" in value:
            yield from secrets_in_settings(_options_in(value))
            yield from (found[3] for found in LABELLED_SECRET.finditer(value) if found[3])
        for _, password in URL_PASSWORD.findall(value) if "://" in value else ():
            yield from (password, unquote(password))


def secrets_in_command(command: Iterable[str]) -> Iterator[str]:
    """The values of `-Dname=value`, `-Pname=value`, `--name=value`, `--name value` and `NAME=value` that are secret."""
    previous = ""
    for word in command:
        if option := OPTION_AS_WORD.fullmatch(word):
            yield from secrets_in_settings([(option[1] or option[2], option[3])])
        is_a_value = previous.startswith("--") and "=" not in previous and not word.startswith("-")
        yield from secrets_in_settings([(previous if is_a_value else "", word)])
        previous = word


def _options_in(text: str) -> Iterator[tuple[str, str]]:
    for option in OPTION_IN_TEXT.finditer(text):
        opening_quote, name, value = option.groups()
        closing = text.find(opening_quote, option.start(3)) if opening_quote else -1
        if closing > option.end(3) and is_secret_name(name):
            value = text[option.start(3) : closing]
        yield name, value.strip("\"'")


class Secrets:
    """The secrets of one build. `values` are any others, such as `secrets_in_settings` finds in a report.

    Masking ignores case, knows the usual encodings, and never changes the number of lines.
    """

    def __init__(self, environment: Mapping[str, str], command: Iterable[str] = (), values: Iterable[str] = ()) -> None:
        named = {*secrets_in_settings(environment.items()), *secrets_in_command(command), *values}
        secrets = {value for value in named if len(value) >= SHORTEST_SECRET and value.lower() not in SWITCHES}
        spellings = {spelling.casefold(): spelling for secret in secrets for spelling in _spellings(secret)}
        self._spellings = sorted(spellings.items(), key=lambda pair: (-len(pair[0]), pair))
        self._base64 = {core for secret in secrets for core in _base64_cores(secret)}
        random_runs = (run for secret in secrets for run in RUN.findall(secret) if any(map(str.isdigit, run)))
        self._fragments = {fragment for run in random_runs for fragment in _fragments(run)}

    def mask(self, text: str, *, keep_words_under: int = 0) -> str:
        """A secret that is a plain word or number of fewer than `keep_words_under` characters stays.

        That is for paths, source and our own sentences, which a password such as "test" would break.
        """
        if cores := [core for core in self._base64 if core in text]:
            text = BASE64_RUN.sub(lambda run: MASK if any(core in run[0] for core in cores) else run[0], text)
        folded = text.casefold()
        for folded_spelling, spelling in self._spellings:
            is_plain = spelling.isalpha() or (spelling.isdecimal() and len(spelling) < SHORT)
            if folded_spelling in folded and not (is_plain and len(spelling) < keep_words_under):
                text = _pattern(spelling).sub(MASK, text)
        text = TOKEN_SHAPE.sub(MASK, text)
        if self._fragments:
            text = RUN.sub(lambda run: run[0] if self._fragments.isdisjoint(_fragments(run[0])) else MASK, text)
        text = URL_PASSWORD.sub(rf"\1{MASK}", text)
        text = LABELLED_SECRET.sub(rf"\1\2{MASK}", text)
        before, header, after = text.partition("PRIVATE KEY")
        return before + header + KEY_MATERIAL.sub(MASK, after)


def _spellings(secret: str) -> set[str]:
    """A secret as it is, and as HTTP clients, Java literals, XML, shells and printed arrays write it."""
    raw = secret.encode(errors="replace")
    literal = secret.replace("\\", "\\\\").replace('"', '\\"')
    xml = secret.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    spellings = {secret, literal, xml, secret.replace("'", "'\"'\"'"), quote(raw, safe=""), quote_plus(raw)}
    if len(secret) > SHORTEST_SECRET:
        spellings |= {raw.hex(), ", ".join(secret), ", ".join(map(str, raw))}
    return spellings | {secret[::-1]} if len(secret) >= SHORT else spellings


def _pattern(spelling: str) -> re.Pattern[str]:
    either_case = f"{re.escape(spelling)}|{re.escape(spelling.upper())}"  # ß becomes SS
    alone = rf"(?<![^\W_])(?:{either_case})(?![^\W_])"
    return re.compile(alone if len(spelling) < SHORT else either_case, re.IGNORECASE)


def _base64_cores(secret: str) -> Iterator[str]:
    """What Base64 makes of a secret at each of the three offsets that it can have, as in `user:password`."""
    raw = secret.encode(errors="replace")
    for offset in range(3):
        encoded = b64encode(bytes(offset) + raw).decode()
        # A character holds 6 bits, and those at either end also depend on the neighbouring bytes.
        first, end = (8 * offset + 5) // 6, 8 * (offset + len(raw)) // 6
        if end - first >= SHORT - 1:
            yield from (encoded[first:end], encoded[first:end].replace("+", "-").replace("/", "_"))


def _fragments(run: str) -> Iterator[str]:
    return (run[start : start + FRAGMENT].lower() for start in range(len(run) - FRAGMENT + 1))
