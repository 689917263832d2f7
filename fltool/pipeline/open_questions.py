"""For failures that nothing has explained: the changed lines that are in question, and how far to trust the ranker."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from fltool.domain.cause import Cause, CauseKind
from fltool.domain.change import FileChange
from fltool.domain.evidence import Evidence, Failure
from fltool.domain.ranking import FailureGroup, Suspect
from fltool.inputs.results.naming import method_of
from fltool.pipeline.failing_code import FailingCode, SourceFiles
from fltool.pipeline.real_failure import is_context_failure
from fltool.pipeline.ties import Strength, TiedChange, tied_changes
from fltool.pipeline.ties.java import changes_code
from fltool.project.patches import diff_of, places_of

MOST_PLACES = 50
MOST_HUNKS_SHOWN = 5
MOST_LINES_OF_A_HUNK_SHOWN = 40
SUSPECTS_AS_SEEDS = 3
# The ranker knows of no cause but a method. Both ceilings lie below a strong lead, and neither is a measured chance.
CEILING_BESIDE_A_TIED_CHANGE = 0.5
CEILING_BESIDE_ANY_CHANGE = 0.7


class Answer(NamedTuple):
    """`ceiling` is the most confidence that a method may have as the cause of these failures.

    `rivals` are the changes that may be the cause and that the ranker cannot score.
    """

    cause: Cause
    ceiling: float
    rivals: frozenset[FileChange]


class OpenQuestions:
    """`origin_of` has the failure that explains each failing test."""

    def __init__(self, evidence: Evidence, origin_of: Mapping[str, Failure]) -> None:
        self._evidence, self._origin_of = evidence, origin_of

    @cached_property
    def _files(self) -> SourceFiles:
        return SourceFiles(self._evidence)

    def about(self, group: FailureGroup) -> Answer:
        """A group without tests stands for a build that failed with no failing test."""
        failures = list({self._origin_of[test].test: self._origin_of[test] for test in group.tests}.values())
        tied = self._in_question(failures, group.suspects)
        rivals = [one for one in tied if one.tie.strength.rivals_the_methods]
        is_tied = any(one.tie.strength >= Strength.READ for one in rivals)
        parts = frozenset(one.part for one in rivals)
        ceiling = CEILING_BESIDE_ANY_CHANGE if rivals else 1.0
        if is_tied or (failures and all(map(self._ran_no_production_code, failures))):
            ceiling = CEILING_BESIDE_A_TIED_CHANGE
        if failures and not is_tied and all(map(self._is_new_or_changed, failures)):
            subject = "The test is" if len(failures) == 1 else "The tests are"
            summary = (
                f"{subject} new or changed here, so the fault may be in what is expected, or older than the change."
            )
            return Answer(Cause(CauseKind.NEW_TEST, False, group.tests, summary), ceiling, parts)
        places = tuple(place for one in tied for place in places_of(one.part))[:MOST_PLACES]
        diff = "".join(self._shown(one.part) for one in tied[:MOST_HUNKS_SHOWN])
        summary = _summary(tied, group.suspects)
        return Answer(Cause(CauseKind.UNKNOWN, False, group.tests, summary, places, diff=diff), ceiling, parts)

    def _in_question(self, failures: list[Failure], suspects: Sequence[Suspect]) -> list[TiedChange]:
        change = self._evidence.change
        if not (change and change.files):
            return []
        seeds = [suspect.path for suspect in suspects[:SUSPECTS_AS_SEEDS]]
        evidence = self._evidence if failures else replace(self._evidence, coverage=None)
        if not failures:
            seeds = [file.path for file in change.files if file.path.endswith(".java")]
        tied = tied_changes(change, FailingCode(evidence, failures, self._files, seeds), self._files)

        def place_among_suspects(one: TiedChange) -> int:
            lines = [line for hunk in one.part.hunks for line in (hunk.lines[0], hunk.lines[-1])]
            for place, suspect in enumerate(suspects):
                if (
                    suspect.path == one.part.path
                    and lines
                    and lines[0] <= suspect.end_line
                    and suspect.start_line <= lines[-1]
                ):
                    return place
            return len(suspects)

        return sorted(tied, key=lambda one: (-one.tie.strength, place_among_suspects(one)))

    def _ran_no_production_code(self, failure: Failure) -> bool:
        """Spring may fail on a bean or property that is not there, and then no method can be shown to be wrong."""
        if not is_context_failure(failure):
            return False
        paths = {self._files.resolver.find_frame(frame) for thrown in failure.chain for frame in thrown.frames}
        return paths.isdisjoint(self._evidence.sources.main)

    def _is_new_or_changed(self, failure: Failure) -> bool:
        change = self._evidence.change
        if not (change and change.files):
            return False
        code = FailingCode(self._evidence, [failure], self._files)
        name = method_of(failure.test.partition("::")[2])
        for file in change.files:
            if file.path in code.test_files and not file.old_path:
                return True
            if file.path in code.test_files or (file.path in self._files.tests and file.path in code.stack_lines):
                changed = {line for hunk in file.hunks if changes_code(hunk) for line in hunk.lines}
                own = [set(lines) for method, lines in self._files.methods(file.path) if method == name]
                if any(not changed.isdisjoint(lines) for lines in own or [code.stack_lines.get(file.path, set())]):
                    return True
        return False

    def _shown(self, part: FileChange) -> str:
        """A long hunk, such as a new file, is only named."""
        is_short = sum(len(hunk.old) + len(hunk.new) for hunk in part.hunks) <= MOST_LINES_OF_A_HUNK_SHOWN
        return diff_of(part) if part.hunks and is_short else ""


def at_most(ceiling: float, suspects: tuple[Suspect, ...]) -> tuple[Suspect, ...]:
    """Scales all confidences alike, which keeps their order. None becomes 0, which would mean unknown."""
    highest = max((suspect.confidence for suspect in suspects), default=0.0)
    if highest <= ceiling:
        return suspects
    return tuple(
        replace(suspect, confidence=round(suspect.confidence * ceiling / highest, 4) or suspect.confidence)
        for suspect in suspects
    )


def _summary(tied: Sequence[TiedChange], suspects: Sequence[Suspect]) -> str:
    if tied and tied[0].tie.reason:
        return f"`{tied[0].part.name}` changed, and {tied[0].tie.reason}."
    likeliest = f"The likeliest method is `{suspects[0].owner}.{suspects[0].name}`." if suspects else ""
    rival = next((one for one in tied if one.tie.strength.rivals_the_methods), None)
    unscored = f"`{rival.part.name}` changed too, in lines that the ranking cannot score." if rival else ""
    return (
        f"{likeliest} {unscored if likeliest else unscored.replace(' too', '')}".strip()
        or "The reports do not show the cause."
    )
