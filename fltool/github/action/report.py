"""The Action's last step: localize and comment, with the issue and the change taken from the workflow's event."""

import os
import re
import sys
import tempfile
import traceback
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from fltool import pipeline
from fltool.domain.change import Change
from fltool.domain.evidence import Issue
from fltool.domain.ranking import Ranking, Status
from fltool.errors import FltoolError
from fltool.errors import github as messages
from fltool.github import runner
from fltool.github.action import handover
from fltool.github.action.inputs import Inputs, read_inputs
from fltool.github.changes import find_base, find_change
from fltool.github.client import Client
from fltool.github.event import Event, current_event
from fltool.github.issues import fetch_issue, is_reference
from fltool.github.linked import linked_issue, own_words
from fltool.github.publish import Publisher
from fltool.github.repository import find_repository, with_location
from fltool.github.stored_results import post
from fltool.inputs.issue_file import read_issue
from fltool.reports import wording
from fltool.reports.markdown_text import prose
from fltool.reports.render import render
from fltool.reports.safety import safe_for_log, safe_ranking

AS_INPUTS = {
    "`--rerun`": "`rerun: true` to the fltool step",
    "`--base REF`": "`base: REF` to the fltool step",
    "as `fltool run -- mvn test`": "from the fltool step, with `run: mvn -B verify`",
}


def report(token: str) -> int:
    """Whatever goes wrong is a warning, since the job's verdict is the build's."""
    try:
        _report(read_inputs(), current_event(), token)
    except ModuleNotFoundError:
        raise  # the caller installs the rest of the dependencies and calls again
    except FltoolError as error:
        _complain(str(error))
    except Exception:
        print(safe_for_log(traceback.format_exc()), file=sys.stderr)
        _complain(messages.OUR_FAULT.text())
    return 0


def _complain(problem: str) -> None:
    runner.warn(problem)
    runner.add_summary(f"**fltool:** {prose(safe_for_log(problem))}")


def _report(inputs: Inputs, event: Event, token: str) -> None:
    repository = find_repository(inputs.root)
    publisher = Publisher(event, repository, template=inputs.template, comment=inputs.comment, token=token)
    if inputs.post:
        post(publisher, inputs.post, inputs.key)
        return
    ranking = with_location(_localize(inputs, event, repository, token), inputs.root)
    key = inputs.key or event.default_key() + (f" ({inputs.matrix})" if inputs.matrix else "")
    print(render(ranking, "text", colour=True), flush=True)
    runner.set_outputs({**_write_reports(ranking, key), **_findings(ranking)})
    runner.set_outputs({"comment-url": publisher.publish(ranking, key)})


def _localize(inputs: Inputs, event: Event, repository: str, token: str) -> Ranking:
    request = pipeline.Request(
        inputs.root,
        coverage=inputs.coverage,
        results=inputs.results,
        issue=own_words(event),
        fetch_issue=partial(_fetch_issue, inputs, event, repository, token),
        fetch_change=partial(_fetch_change, inputs, event, repository, token),
        build=pipeline.FinishedBuild(inputs.build_passed, **handover.load(inputs.state)),
        rerun=inputs.rerun,
        budget=inputs.budget,
        ranker=inputs.ranker,
        top=inputs.top,
        device=inputs.device,
        models=inputs.models,
    )
    ranking = pipeline.localize(request)
    return replace(ranking, advice=_for_a_workflow(ranking.advice))


def _fetch_issue(inputs: Inputs, event: Event, repository: str, token: str) -> Issue | None:
    if not inputs.issue:
        return linked_issue(Client(token), repository, event)
    if inputs.issue == "none":
        return None
    if is_reference(inputs.issue):
        return fetch_issue(inputs.issue, inputs.root, token)
    return read_issue(Path(inputs.issue))


def _fetch_change(inputs: Inputs, event: Event, repository: str, token: str) -> Change | None:
    base = inputs.base or find_base(inputs.root, event)
    return None if base in ("", "none") else find_change(Client(token), repository, inputs.root, base)


def _for_a_workflow(advice: str) -> str:
    for option, setting in AS_INPUTS.items():
        advice = advice.replace(option, setting)
    return advice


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
