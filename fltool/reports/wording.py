"""What every format says about a ranking, so that none of them claims more than another."""

import re
from typing import NamedTuple
from urllib.parse import quote

from fltool.domain.cause import Place
from fltool.domain.evidence import Level
from fltool.domain.ranking import STRONG_LEAD, FailedTest, Ranking, Status, Suspect
from fltool.reports.safety import shorten

POSSIBLE_LEAD = 0.3
MESSAGE_LINES = 6
LINE_WIDTH = 160

ASSERTIONS = ("AssertionError", "AssertionFailedError", "ComparisonFailure")
PACKAGE = re.compile(r"^(?:[a-z_][a-z0-9_]*\.)+(?=[A-Z])")


class Lead(NamedTuple):
    """`opening` goes before the suspect's name. `strength` is strong, possible, weak or unrated."""

    strength: str
    opening: str
    verdict: str


def lead(suspects: tuple[Suspect, ...]) -> Lead:
    best = suspects[0]
    chance = f"{percent(best.confidence)} confidence"
    if best.confidence >= STRONG_LEAD:
        return Lead("strong", "start with", f"Strong lead, {chance}")
    if best.confidence >= POSSIBLE_LEAD:
        return Lead("possible", "the likeliest suspect is", f"Possible lead, {chance}")
    if best.confidence > 0:
        return Lead("weak", "no clear suspect; the best guess is", f"Weak lead, {chance}")
    if len(suspects) > 1 and suspects[1].score == best.score:
        return Lead("unrated", "several methods tie; one of them is", "Tied for first, confidence unknown")
    return Lead("unrated", "the highest score goes to", "Ranked first, confidence unknown")


def headline(ranking: Ranking) -> tuple[str, str]:
    """The ranker's verdict, whatever the causes: our words, and the name that follows them, if any."""
    if ranking.status is Status.NO_FAILURES:
        return "no test failed", ""
    if ranking.status is Status.RANKED and ranking.suspects:
        return lead(ranking.suspects).opening, title(ranking.suspects[0])
    if ranking.status is Status.RANKED and ranking.files:
        return "the highest score goes to", file_name(ranking.files[0].path)
    return "no suspect", ""


def tally(ranking: Ranking) -> str:
    """One sentence on how the tests went, or nothing where there is nothing to count."""
    counts = [(len(ranking.failures), "failed"), (ranking.passed, "passed"), (len(ranking.flaky), "flaked")]
    parts = [(number, outcome) for number, outcome in counts if number]
    if not parts:
        return "Ranked from the issue's text, with no failing test." if is_from_text(ranking) else ""
    first = f"{count(parts[0][0], 'test')} {parts[0][1]}"
    sentence = ", ".join([first, *(f"{number:,} {outcome}" for number, outcome in parts[1:])]) + "."
    return f"{sentence} Ranked from the issue's text." if is_from_text(ranking) else sentence


def is_from_text(ranking: Ranking) -> bool:
    return ranking.status is Status.RANKED and ranking.level is Level.ISSUE


def provenance(ranking: Ranking) -> str:
    ranked = ranking.status is Status.RANKED and ranking.ranker
    ranker = f", {ranking.ranker} ranker on {ranking.device}" if ranked else ""
    return f"Evidence level {ranking.level}{ranker}"


def finding(suspect: Suspect, rank: int) -> str:
    """A suspect in one line, for places that show it without the others."""
    chance = f"{percent(suspect.confidence)} confidence" if suspect.confidence > 0 else "confidence unknown"
    return f"Suspect {rank}: {title(suspect)} ({chance}). {sentence('; '.join(suspect.reasons))}".rstrip()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(confidence: float) -> str:
    """Rounds down, so that a lead just short of strong never shows a strong figure, and none shows 100%."""
    whole = min(int(confidence * 100 + 1e-9), 99)
    return f"{whole}%" if whole else "<1%"


def is_rated(suspects: tuple[Suspect, ...]) -> bool:
    return any(suspect.confidence > 0 for suspect in suspects)


def measure(suspect: Suspect, rated: bool) -> str:
    if rated:
        return percent(suspect.confidence)
    return "∞" if suspect.score > 1e300 else f"{suspect.score:.3g}"


def title(suspect: Suspect) -> str:
    return shorten(one_line(f"{suspect.owner}.{suspect.name}" if suspect.owner else suspect.name), LINE_WIDTH)


def best_line(suspect: Suspect) -> int:
    return suspect.lines[0] if suspect.lines else suspect.start_line


def file_name(path: str) -> str:
    return shorten(one_line(path.rpartition("/")[2]), LINE_WIDTH)


def place(suspect: Suspect) -> str:
    return f"{file_name(suspect.path)}:{best_line(suspect)}"


def lines_at(place: Place) -> str:
    """Such as `pom.xml:14` or `Cart.java:41-43`."""
    first = max(place.start_line, 1)
    return f"{file_name(place.path)}:{first}" + (f"-{place.end_line}" if place.end_line > first else "")


def link(ranking: Ranking, path: str, first: int = 0, last: int = 0) -> str:
    """A permalink with nothing in it that Markdown or HTML reads, or nothing where the source has no web address."""
    if not ranking.source_url.startswith(("https://", "http://")):
        return ""
    anchor = f"#L{first}-L{last}" if last > first else f"#L{first}" if first else ""
    return quote(ranking.source_url, safe=":/%") + quote(path) + anchor


def commit_link(ranking: Ranking, commit: str) -> str:
    """GitHub and GitLab both keep commits beside `blob`."""
    repository, blob, _ = link(ranking, "").partition(f"/blob/{ranking.commit}/")
    return f"{repository}/commit/{quote(commit)}" if blob else ""


def short_test(test: str) -> str:
    """`a.b.CartTest::adds` as `CartTest.adds`."""
    owner, _, name = test.partition("::")
    return shorten(one_line(".".join(filter(None, [PACKAGE.sub("", owner), name]))), LINE_WIDTH)


def failure_lines(failure: FailedTest, brief: bool = False) -> list[str]:
    """What was thrown and where, cut to a few lines. `brief` lets an assertion's message go without its type."""
    kind, message = PACKAGE.sub("", failure.type), failure.message.strip()
    thrown = message if brief and message and kind in ASSERTIONS else ": ".join(filter(None, [kind, message]))
    lines = [line.expandtabs(4).rstrip() for line in thrown.split("\n") if line.strip()]
    if len(lines) > MESSAGE_LINES:
        lines[MESSAGE_LINES - 1 :] = ["…"]
    lines += [f"    at {one_line(frame)}" for frame in failure.frames[:MESSAGE_LINES]]
    return [shorten(line, 2 * LINE_WIDTH) for line in lines]


def one_line(text: str) -> str:
    return " ".join(text.split())


def sentence(text: str) -> str:
    """Ends a phrase with a full stop, and gives it a capital unless it starts with a name."""
    text = one_line(text)
    word = text.partition(" ")[0]
    if word.isalpha() and word.islower() and word not in ("fltool", "mvn", "git"):
        text = text[0].upper() + text[1:]
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text}."


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
