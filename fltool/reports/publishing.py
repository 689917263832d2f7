"""Makes a ranking fit for GitHub's API and for artifacts, where no CI service masks anything."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from fltool.domain.ranking import Ranking
from fltool.domain.secrets import Secrets, is_secret_name
from fltool.project.git import git_bytes
from fltool.reports.elision.elider import WORD, Elider
from fltool.reports.elision.repository import EDGES, RepositoryWords
from fltool.reports.safety import LINE_FIELDS, TEST_FIELDS, rewritten, safe_ranking, without_secrets

OWN_FIELDS = frozenset({"path", "owner", "name", "folder", "reasons", "evidence", "advice", "ranker", "device"})
"""Names from the source, and phrases of ours that quote nothing from the build."""

SETTING = re.compile(r"""^[ +-][ \t]*+["<]?([\w.-]{1,200})"? ?[=:>] ?["']?([^\n"'<]+)(?:["',]*|</[\w.-]+>)\r?$""", re.M)


def publishable(ranking: Ranking) -> Ranking:
    """Masks the secrets that are known, and elides the text of failures that is not known to be harmless.

    That is decided once, beside the repository. The result says so in `elided`, and can be stored and posted later.
    """
    ranking = safe_ranking(ranking)
    if ranking.elided:
        return ranking
    elider = Elider(_repository_words(ranking))
    if settings := list(_uncommitted_secrets(ranking, elider)):
        ranking = without_secrets(ranking, Secrets({}, values=settings))
    failures = (*ranking.failures, *ranking.flaky)
    test_name = _kept_apart(elider.test_name)
    messages = {message: elider.free_text(message) for message in {failure.message for failure in failures}}
    for failure in failures:
        test_name(failure.test)

    def elided(text: str, field: str) -> str:
        if field in OWN_FIELDS or field in LINE_FIELDS:
            return text
        if field in TEST_FIELDS:
            return test_name(text)
        return messages[text] if field == "message" else elider.sentence(text)

    # An edit's summary quotes only the source, as its diff does, and its operators would look like a password.
    edits = tuple(replace(edit, tests=tuple(map(test_name, edit.tests))) for edit in ranking.edits)
    return replace(rewritten(replace(ranking, edits=()), elided), edits=edits, elided=True)


def _repository_words(ranking: Ranking) -> RepositoryWords:
    classes = (name for failure in ranking.failures for name in re.findall(r"\w+", failure.test.partition("::")[0]))
    words = RepositoryWords(ranking.root, likely=classes)
    for cause in ranking.causes:
        # What the change removed, and what an earlier commit said, stand in the repository's history.
        words.add("\n".join(line[1:] for line in cause.diff.split("\n") if line.startswith("-")).encode())
        if cause.commit:
            words.add(git_bytes(Path(ranking.root), "log", "-1", "--format=%s", cause.commit, "--") or b"")
    return words


def _uncommitted_secrets(ranking: Ranking, elider: Elider) -> Iterator[str]:
    """A step before the build may write a password into a tracked file, which makes it a part of the change."""
    for cause in ranking.causes:
        for name, value in SETTING.findall(f"{cause.diff}\n{cause.patch}"):
            is_a_value = is_secret_name(name) and not re.search(r"\$\{|\(.*\)|;\s*$", value)
            if is_a_value and not all(elider.is_harmless(word.strip(EDGES)) for word in WORD.findall(value)):
                yield value.strip()


def _kept_apart(elide: Callable[[str], str]) -> Callable[[str], str]:
    """Two rows of a test that differ only in what is elided still get two names."""
    names: dict[str, str] = {}
    uses: Counter[str] = Counter()

    def name_of(test: str) -> str:
        if test not in names:
            name = elide(test)
            uses[name] += 1
            names[test] = name if uses[name] == 1 else f"{name} ({uses[name]})"
        return names[test]

    return name_of
