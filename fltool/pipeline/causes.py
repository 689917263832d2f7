"""The causes that can be read off the reports and the diff, with no experiment. None of them is a guess in disguise."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fltool.domain.cause import Cause, CauseKind, Place
from fltool.domain.evidence import Evidence, Failure
from fltool.domain.ranking import FailureGroup, Ranking, Status
from fltool.pipeline.real_failure import NOT_COMPILED, origins, outside_cause
from fltool.project.layout import Resolver


def with_causes(ranking: Ranking, evidence: Evidence) -> Ranking:
    """Gives every failing test one cause, and lowers the suspects' confidence where something else may be to blame."""
    is_red = bool(evidence.failures) or (ranking.status is Status.ABSTAINED and not evidence.issue)
    if not (is_red or (evidence.results and evidence.results.crashes)):
        return replace(ranking, causes=tuple(_flaky(ranking)))
    from fltool.pipeline.open_questions import OpenQuestions, at_most

    origin_of = origins(evidence.failures)
    by_outside_cause: dict[str, list[str]] = defaultdict(list)
    for test, origin in origin_of.items():
        by_outside_cause[outside_cause(origin) or ""].append(test)
    in_the_code = by_outside_cause.pop("", [])
    outside = [_outside(cause, tests, origin_of, evidence) for cause, tests in by_outside_cause.items()]

    questions = OpenQuestions(evidence, origin_of)
    groups = _groups(ranking, in_the_code)
    answers = [questions.about(group) for group in groups]
    if len(answers) > 1 and frozenset.intersection(*(answer.rivals for answer in answers)):
        # The groups differ in their methods, but one new dependency or setting may be behind them all.
        ranking = replace(ranking, groups=())
        groups = _groups(ranking, in_the_code)
        answers = [questions.about(group) for group in groups]
    causes = [answer.cause for answer in answers]
    if evidence.results and evidence.results.compile_errors:
        cause = questions.about(FailureGroup((), ())).cause
        causes.insert(0, replace(cause, kind=CauseKind.COMPILE_ERROR, summary=evidence.results.compile_errors[0]))
    elif not evidence.failures:
        causes.append(replace(questions.about(FailureGroup((), ())).cause, summary=ranking.abstention))
    ceilings = {group.tests: answer.ceiling for group, answer in zip(groups, answers, strict=True)}
    return replace(
        ranking,
        causes=(*causes, *outside, *_flaky(ranking)),
        suspects=at_most(min(ceilings.values(), default=1.0), ranking.suspects),
        groups=tuple(
            replace(group, suspects=at_most(ceilings.get(group.tests, 1.0), group.suspects)) for group in ranking.groups
        ),
    )


def _groups(ranking: Ranking, tests: Sequence[str]) -> list[FailureGroup]:
    if ranking.groups:
        return list(ranking.groups)
    return [FailureGroup(tuple(tests), ranking.suspects)] if tests else []


def _outside(cause: str, tests: list[str], origin_of: dict[str, Failure], evidence: Evidence) -> Cause:
    summary = f"The failure comes from {cause}."
    if cause != NOT_COMPILED:
        return Cause(CauseKind.ENVIRONMENT, False, tuple(tests), summary)
    # Eclipse's compiler writes a class all the same, which throws at the line with the error.
    resolver = Resolver(evidence.sources)
    tops = (thrown.frames[0] for test in tests for thrown in origin_of[test].chain[-1:] if thrown.frames)
    places = {Place(path, top.line, top.line): None for top in tops if top.line and (path := resolver.find_frame(top))}
    return Cause(CauseKind.COMPILE_ERROR, True, tuple(tests), summary, tuple(places))


def _flaky(ranking: Ranking) -> Iterator[Cause]:
    """Not proven: a retry runs a test without those that ran before it, so the order may be to blame."""
    if ranking.flaky:
        tests = tuple(failed.test for failed in ranking.flaky)
        subject = "It" if len(tests) == 1 else "They"
        yield Cause(CauseKind.FLAKY, False, tests, f"{subject} failed, and passed when run again with the same code.")
