"""The text format. A green build is a line or two, and does not pay for importing rich."""

from fltool.domain.ranking import Ranking, Status
from fltool.reports import wording

FLAKY_SHOWN = 10


def to_text(ranking: Ranking, colour: bool) -> str:
    if ranking.status is not Status.NO_FAILURES:
        from fltool.reports.terminal import to_terminal

        return to_terminal(ranking, colour)
    verdict = "\x1b[1;32mNo test failed.\x1b[0m" if colour else "No test failed."
    lines = [f"{verdict} {wording.tally(ranking)}".rstrip()]
    lines += [f"Flaky: {wording.short_test(test.test)}" for test in ranking.flaky[:FLAKY_SHOWN]]
    lines += [f"Note: {wording.sentence(note)}" for note in ranking.notes]
    return "\n".join(lines)
