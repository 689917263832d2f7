"""Each cause with all that a report says of it, so that no format claims more than another."""

from dataclasses import dataclass, replace

from fltool.domain.cause import Cause, CauseKind, Place
from fltool.domain.ranking import STRONG_LEAD, FailedTest, Ranking, Status, Suspect
from fltool.reports import wording
from fltool.reports.edit_leads import ShownLead, leads_for

RUNNERS_UP = 3
WORTH_A_LOOK = 0.05
WORTH_LISTING = 0.01
"""Below these confidences a suspect is not shown beside the first, and then not listed at all."""

VERDICTS = {
    # As proven, and as not.
    CauseKind.CHANGE: ("this change broke {tests}", "this change may have broken {tests}"),
    CauseKind.ALREADY_FAILING: ("{tests} already {fail} on the base", "{tests} may already fail on the base"),
    CauseKind.NEW_TEST: ("{new_tests} {fail}", "{new_tests} {fail}"),
    CauseKind.FLAKY: ("{tests} {are} flaky", "{tests} may be flaky"),
    CauseKind.TEST_ORDER: (
        "{tests} {depend} on the order of the tests",
        "{tests} may depend on the order of the tests",
    ),
    CauseKind.COMPILE_ERROR: ("the code does not compile", "the code may not compile"),
    CauseKind.ENVIRONMENT: ("the environment seems to have failed {tests}",) * 2,
}


@dataclass(frozen=True)
class Explanation:
    """`opening` and `subject` are the verdict: our words, and the name that follows them, if any.

    `suspects` are guesses, even where the cause is proven, and are empty where the cause needs none.
    `places_first` says that the changed lines are a better guess than the first suspect.
    `edits` make some of its tests pass, and are only leads, like the suspects.
    """

    cause: Cause
    opening: str
    subject: str
    failures: tuple[FailedTest, ...]
    suspects: tuple[Suspect, ...]
    places_first: bool
    edits: tuple[ShownLead, ...]

    @property
    def verdict(self) -> str:
        """In one line, such as "This change broke 2 tests"."""
        return f"{wording.capitalized(self.opening)} {self.subject}".rstrip()

    @property
    def standing(self) -> str:
        if self.cause.proven:
            return "Proven"
        return "A guess, not proven" if self.cause.kind is CauseKind.UNKNOWN else "Not proven"

    @property
    def summary(self) -> str:
        """The cause's, unless it only names the method that the verdict has just named."""
        summary = wording.sentence(self.cause.summary)
        words, _, rest = summary.partition(f"`{self.subject}`")
        return "" if rest == "." and words.replace(" ", "").isalpha() and not self.places_first else summary

    @property
    def has_an_answer(self) -> bool:
        cause = self.cause
        return cause.kind is not CauseKind.UNKNOWN or bool(self.subject or cause.summary)

    @property
    def places_label(self) -> str:
        if self.cause.kind is CauseKind.COMPILE_ERROR:
            return "Where"
        if not self.cause.proven:
            return "Changed lines in question" if self.cause.diff else "Lines in question"
        if self.cause.kind is CauseKind.TEST_ORDER:
            return "What made them interfere" if self.cause.diff else "What interferes"
        return "What broke it"

    @property
    def suspects_label(self) -> str:
        if self.cause.kind is not CauseKind.UNKNOWN:
            return "A guess at the fault"
        return "Likeliest method" if self.places_first else "Best guess"

    @property
    def runners_up(self) -> tuple[Suspect, ...]:
        """The few suspects after the first that matter."""
        return self._reaching(WORTH_A_LOOK, self.suspects[1 : RUNNERS_UP + 1])

    @property
    def long_shots(self) -> tuple[Suspect, ...]:
        return self._reaching(WORTH_LISTING, self.suspects[1 + len(self.runners_up) :])

    def _reaching(self, confidence: float, suspects: tuple[Suspect, ...]) -> tuple[Suspect, ...]:
        """A suspect that is not rated may matter as much as any. So may one for an issue, where all are long shots."""
        return tuple(suspect for suspect in suspects if not (self.cause.tests and 0 < suspect.confidence < confidence))


def explanations(ranking: Ranking) -> list[Explanation]:
    """In order of importance. A result with no causes gets a guess for each group of failures, or one for all."""
    if ranking.status is Status.NO_FAILURES:
        return []
    failures = {failure.test: failure for failure in (*ranking.flaky, *ranking.failures)}
    explained = []
    causes = ranking.causes or tuple(_guesses(ranking))
    for cause in causes:
        suspects = _suspects_for(cause, ranking)
        places_first = _are_places_first(cause, suspects)
        opening, subject = _verdict(cause, suspects, places_first, ranking)
        its_failures = tuple(failures.get(test) or FailedTest(test, "", "") for test in cause.tests)
        edits = leads_for(cause, causes, ranking)
        explained.append(Explanation(cause, opening, subject, its_failures, suspects, places_first, edits))
    return explained


def heading(ranking: Ranking, explained: list[Explanation]) -> tuple[str, str]:
    """The whole result in one line: our words, and the name that follows them, if any."""
    if len(explained) < 2:
        return (explained[0].opening, explained[0].subject) if explained else wording.headline(ranking)
    proven = sum(explanation.cause.proven for explanation in explained)
    if not proven:
        return f"the failures seem to have {len(explained):,} separate causes", ""
    share = f"{proven:,} of them" if proven < len(explained) else "both" if proven == 2 else "all"
    return f"{len(explained):,} separate causes, {share} proven", ""


def notes_by_weight(ranking: Ranking, explained: list[Explanation]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The notes for the top and for the end. They are about the evidence, which limits a guess and not a proof."""
    is_all_proven = explained and all(each.cause.proven and not each.suspects for each in explained)
    return ((), ranking.notes) if is_all_proven else (ranking.notes, ())


def abstention(ranking: Ranking) -> str:
    """Why there is no suspect, unless the causes need none."""
    is_asked = not ranking.causes or any(cause.kind is CauseKind.UNKNOWN for cause in ranking.causes)
    is_said = any(cause.summary == ranking.abstention for cause in ranking.causes)
    return wording.sentence(ranking.abstention) if is_asked and not is_said else ""


def holds(suspect: Suspect, place: Place) -> bool:
    return suspect.path == place.path and place.start_line <= suspect.end_line and suspect.start_line <= place.end_line


def _guesses(ranking: Ranking) -> list[Cause]:
    groups = [group.tests for group in ranking.groups] if ranking.status is Status.RANKED else []
    every_test = tuple(failure.test for failure in ranking.failures)
    return [Cause(CauseKind.UNKNOWN, False, tests, "") for tests in groups or [every_test]]


def _suspects_for(cause: Cause, ranking: Ranking) -> tuple[Suspect, ...]:
    is_unplaced = cause.kind in (CauseKind.CHANGE, CauseKind.ALREADY_FAILING) and not cause.places
    if ranking.status is not Status.RANKED or not (
        is_unplaced or cause.kind in (CauseKind.UNKNOWN, CauseKind.NEW_TEST)
    ):
        return ()
    tests = set(cause.tests)
    group = max(ranking.groups, key=lambda group: len(tests.intersection(group.tests)), default=None)
    suspects = group.suspects if group and tests.intersection(group.tests) else ranking.suspects
    # A method that is proven to have broken other tests leads the ranking for that reason alone.
    taken = [place for other in ranking.causes if other.proven and other is not cause for place in other.places]
    kept = tuple(suspect for suspect in suspects if not any(holds(suspect, place) for place in taken))
    if kept and kept[0] is not suspects[0] and kept[0].confidence < WORTH_LISTING:
        # What the proven method left over says nothing about these tests.
        return tuple(replace(suspect, confidence=0.0) for suspect in kept)
    return kept


def _are_places_first(cause: Cause, suspects: tuple[Suspect, ...]) -> bool:
    if not cause.places or not suspects:
        return bool(cause.places)
    return suspects[0].confidence < STRONG_LEAD and not holds(suspects[0], cause.places[0])


def _verdict(cause: Cause, suspects: tuple[Suspect, ...], places_first: bool, ranking: Ranking) -> tuple[str, str]:
    if cause.kind is not CauseKind.UNKNOWN:
        number = len(cause.tests)
        words = {
            "tests": wording.count(number, "test") if number else "the tests",
            "new_tests": wording.count(number, "new or changed test"),
            "fail": "fails" if number == 1 else "fail",
            "are": "is" if number == 1 else "are",
            "depend": "depends" if number == 1 else "depend",
        }
        proven, unproven = VERDICTS[cause.kind]
        return (proven if cause.proven else unproven).format(**words), ""
    if places_first:
        return "no clear suspect; first check the change to", wording.lines_at(cause.places[0])
    if suspects:
        return wording.lead(suspects).opening, wording.title(suspects[0])
    return wording.headline(replace(ranking, suspects=(), files=() if ranking.suspects else ranking.files))
