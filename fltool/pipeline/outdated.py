"""Finds failing tests that may only be behind the change: they got a value that the change wrote into the code."""

import re
from collections.abc import Iterator

from fltool.features.code.tokens import TOKEN
from fltool.features.failed_build import FailedBuild
from fltool.features.failure.sites import Site
from fltool.features.failure.stack import COMPARISON, message_of

# Anything shorter, such as 0 or a comma, stands in most diffs by chance.
SHORTEST_TEXT, SHORTEST_NUMBER = 4, 2
_BRACKETS = str.maketrans("", "", "[]")
# How AssertJ, Hamcrest and Mockito say it. JUnit's and TestNG's words are in COMPARISON.
_WORDINGS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"Expecting [\w ]++:\s(?P<expected>.*?)but (?:was|message was):(?P<actual>.*)",
        r"Expecting[\w ]*+:\s(?P<actual>.*?)\nto (?:be|contain|start|end|match)[\w ()]*+:(?P<expected>.*)",
        r"Expected: (?P<expected>.*?)but: (?:.*?was )?(?P<actual>.*)",
        r"Wanted:(?P<expected>.*?)Actual invocation[\w ]*+:(?P<actual>.*)",
    )
]


def outdated_tests(build: FailedBuild) -> Iterator[tuple[Site, str]]:
    """Each such test, with the place of the value."""
    compared = [(site, sides) for site in build.sites if (sides := _expected_and_actual(message_of(site)))]
    written = dict(_written_values(build)) if compared else {}
    for site, sides in compared:
        expected, actual = (side.translate(_BRACKETS).strip(' \n<>"') for side in sides)
        for value, place in written.items():
            text = value.strip('"').translate(_BRACKETS)
            if text not in expected and (text in actual if value.startswith('"') else text == actual):
                yield site, place
                break


def _expected_and_actual(message: str) -> tuple[str, str] | None:
    message = message.partition("Throwable that failed the check")[0]
    for wording in _WORDINGS:
        if found := wording.search(message):
            return found["expected"], found["actual"]
    compared = COMPARISON.search(message)
    return (compared[1], compared[2]) if compared else None


def _written_values(build: FailedBuild) -> Iterator[tuple[str, str]]:
    """The literals on changed production lines, outside methods or in those that may have run."""
    project, slots = build.project, build.changed_slots
    files = project.first_line.searchsorted(slots, side="right") - 1
    for file, slot in zip(files.tolist(), slots.tolist(), strict=True):
        method, line = project.slot_method[slot], slot - int(project.first_line[file])
        if file < project.main_files and (method < 0 or build.candidates[method]):
            for token in TOKEN.findall(build.codebase.text(file, line, line)):
                is_text = token.startswith('"') and len(token.strip('"')) >= SHORTEST_TEXT
                if is_text or (token.isdigit() and len(token) >= SHORTEST_NUMBER):
                    yield token, f"{project.paths[file]}:{line}"
