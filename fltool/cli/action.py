"""The Action's last step: localize and comment, with the issue and the change taken from the workflow's event."""

import os
import re
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from fltool import pipeline
from fltool.cli import comment
from fltool.cli.action_inputs import Inputs, read_inputs
from fltool.cli.localize import ALL_FLAKY
from fltool.domain.evidence import Change, Evidence, Issue, Level
from fltool.domain.ranking import Ranking, Status
from fltool.errors import FltoolError
from fltool.github import runner
from fltool.github.changes import find_base, find_change
from fltool.github.client import Client
from fltool.github.event import Event, current_event
from fltool.github.issues import fetch_issue, is_reference
from fltool.github.linked import linked_issue, own_words
from fltool.github.publish import Publisher
from fltool.github.repository import find_repository, with_location
from fltool.pipeline.triage import abstained
from fltool.readers.gather import gather
from fltool.readers.issue_file import read_issue
from fltool.reports import wording
from fltool.reports.markdown_text import prose
from fltool.reports.render import render
from fltool.reports.safety import safe_for_log, safe_ranking

NO_TEST_FAILED = "The build did not pass, but no test is known to have failed. The cause is in the build's log."
AS_INPUTS = {
    "`--rerun`": "`rerun: true` to the fltool step",
    "`--base REF`": "`base: REF` to the fltool step",
    "as `fltool run -- mvn test`": "from the fltool step, with `run: mvn -B verify`",
}


def report() -> int:
    """Whatever goes wrong is a warning, since the job's verdict is the build's."""
    try:
        _report(read_inputs(), current_event())
    except ModuleNotFoundError:
        raise  # action/main.py installs the rest of the dependencies and calls again
    except FltoolError as error:
        _complain(str(error))
    except Exception:
        print(safe_for_log(traceback.format_exc()), file=sys.stderr)
        _complain("fltool failed, through no fault of the build. Please report the traceback in the log.")
    return 0


def _complain(problem: str) -> None:
    runner.warn(problem)
    runner.add_summary(f"**fltool:** {prose(safe_for_log(problem))}")


def _report(inputs: Inputs, event: Event) -> None:
    repository = find_repository(inputs.root)
    publisher = Publisher(event, repository, template=inputs.template, comment=inputs.comment)
    if inputs.post:
        comment.post(publisher, inputs.post, inputs.key)
        return
    ranking = with_location(_Localizer(inputs, event, repository).rank(), inputs.root)
    key = inputs.key or event.default_key() + (f" ({inputs.matrix})" if inputs.matrix else "")
    print(render(ranking, "text", colour=True), flush=True)
    runner.set_outputs({**_write_reports(ranking, key), **_findings(ranking)})
    runner.set_outputs({"comment-url": publisher.publish(ranking, key)})


class _Localizer:
    """The issue and the change only sharpen a ranking, so one that cannot be had becomes a note."""

    def __init__(self, inputs: Inputs, event: Event, repository: str) -> None:
        self._inputs, self._event, self._repository = inputs, event, repository
        self._notes: list[str] = []

    def rank(self) -> Ranking:
        inputs = self._inputs
        evidence = self._evidence()
        if evidence.results is None:
            if not inputs.build_passed:
                return Ranking(
                    Status.ABSTAINED,
                    Level.RESULTS,
                    inputs.ranker,
                    "cpu",
                    abstention=NO_TEST_FAILED,
                    notes=evidence.notes,
                )
            remedy = " ".join([*evidence.notes, "Put this step after the build, or set `root` or `results`"])
            raise FltoolError(inputs.root.absolute(), "no test results were found", remedy)
        was_red = bool(evidence.failures)
        if inputs.rerun and was_red:
            from fltool.builds.rerun import rerun

            with _token_hidden():
                evidence = rerun(evidence)
        ranking = pipeline.rank(
            evidence, ranker=inputs.ranker, top=inputs.top, device=inputs.device, models=inputs.models
        )
        if ranking.status is Status.NO_FAILURES and (was_red or not inputs.build_passed):
            return abstained(ranking, ALL_FLAKY if was_red else NO_TEST_FAILED)
        return replace(ranking, advice=_for_a_workflow(ranking.advice))

    def _evidence(self) -> Evidence:
        inputs = self._inputs
        if inputs.build_passed and not (green := gather(inputs.root, inputs.coverage, inputs.results)).failures:
            return green
        evidence = pipeline.collect(inputs.root, inputs.coverage, inputs.results, issue=self._issue())
        if not evidence.failures:
            return replace(evidence, issue=None)
        change = self._change()
        return replace(evidence, change=change, notes=(*evidence.notes, *self._notes))

    def _issue(self) -> Issue | None:
        chosen = self._inputs.issue
        try:
            if not chosen:
                return linked_issue(Client(), self._repository, self._event)
            if chosen == "none":
                return None
            return fetch_issue(chosen, self._inputs.root) if is_reference(chosen) else read_issue(Path(chosen))
        except FltoolError as error:
            self._notes.append(f"The issue was not used: {error.problem}. {error.remedy}.")
            return own_words(self._event)

    def _change(self) -> Change | None:
        base = self._inputs.base or find_base(self._inputs.root, self._event)
        try:
            return None if base in ("", "none") else find_change(Client(), self._repository, self._inputs.root, base)
        except FltoolError as error:
            self._notes.append(f"The change under test was not used: {error.problem}. {error.remedy}.")
            return None


def _for_a_workflow(advice: str) -> str:
    for option, setting in AS_INPUTS.items():
        advice = advice.replace(option, setting)
    return advice


@contextmanager
def _token_hidden() -> Iterator[None]:
    """It comes back afterwards, to be used and to be masked."""
    token = os.environ.pop("FLTOOL_TOKEN", "")
    try:
        yield
    finally:
        os.environ["FLTOOL_TOKEN"] = token


def _write_reports(ranking: Ranking, key: str) -> dict[str, object]:
    """The files are named after the key, which is how a job that posts for forks tells the comments apart."""
    words = re.findall(r"[A-Za-z0-9]+", safe_for_log(key))
    stem = "-".join([*words, sha256(key.encode(errors="replace")).hexdigest()[:6]])[-80:]
    folder = Path(tempfile.mkdtemp(prefix="fltool-report-", dir=os.environ.get("RUNNER_TEMP")))
    paths = {format: folder / f"{stem}.{format}" for format in ("json", "html", "sarif")}
    for format, path in paths.items():
        path.write_bytes(render(ranking, format).encode())
    return {**paths}


def _findings(ranking: Ranking) -> dict[str, object]:
    if ranking.status is not Status.RANKED or not ranking.suspects:
        return {"status": ranking.status}
    best = safe_ranking(ranking).suspects[0]
    return {
        "status": ranking.status,
        "suspect": wording.title(best),
        "path": ranking.folder + best.path,
        "line": wording.best_line(best),
        "confidence": f"{best.confidence:.3f}",
    }
