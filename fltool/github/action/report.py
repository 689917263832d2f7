"""The Action's last step: localize and comment, with the issue and the change taken from the workflow's event."""

import os
import sys
import traceback
from dataclasses import replace
from functools import partial
from pathlib import Path

from fltool import pipeline
from fltool.domain.change import Change
from fltool.domain.evidence import Issue
from fltool.domain.ranking import Ranking
from fltool.domain.secrets import Secrets
from fltool.errors import FltoolError
from fltool.errors import github as messages
from fltool.github import runner
from fltool.github.action import handover
from fltool.github.action.inputs import Inputs, read_inputs
from fltool.github.action.outputs import outputs_for
from fltool.github.changes import find_base, find_change
from fltool.github.client import Client
from fltool.github.event import Event, current_event
from fltool.github.issues import fetch_issue, is_reference
from fltool.github.linked import linked_issue, own_words
from fltool.github.publish import Publisher
from fltool.github.repository import find_repository, trust_workspace, with_location
from fltool.github.stored_results import post
from fltool.inputs.issue_file import read_issue
from fltool.reports.markdown_text import prose
from fltool.reports.publishing import publishable
from fltool.reports.render import render
from fltool.reports.safety import safe_for_log, without_secrets

AS_INPUTS = {
    "`--rerun`": "`rerun: true` to the fltool step",
    "`--base REF`": "`base: REF` to the fltool step",
    "as `fltool run -- mvn test`": "from the fltool step, with `run: mvn -B verify`",
    "with `fltool run -- COMMAND`": "from the fltool step, with `run: COMMAND`",
    "a larger --budget": "the fltool step a larger `budget`",
    "Give --root": "Set `root` to",
}


def report(token: str) -> int:
    """Whatever goes wrong is a warning, since the job's verdict is the build's."""
    try:
        _report(read_inputs(), current_event(), token)
    except ModuleNotFoundError:
        raise  # the caller installs the rest of the dependencies and calls again
    except FltoolError as error:
        _complain(_for_a_workflow(str(error)))
    except Exception:
        print(safe_for_log(traceback.format_exc()), file=sys.stderr)
        _complain(messages.OUR_FAULT.text())
    return 0


def _complain(problem: str) -> None:
    runner.warn(problem)
    runner.add_summary(f"**fltool:** {prose(safe_for_log(problem))}")


def _report(inputs: Inputs, event: Event, token: str) -> None:
    trust_workspace(inputs.root)
    repository = find_repository(inputs.root)
    publisher = Publisher(
        event,
        repository,
        template=inputs.template,
        comment=inputs.comment,
        build_passed=event.relays_a_green_run if inputs.post else inputs.build_passed,
        root=inputs.root,
        token=token,
    )
    if inputs.post:
        post(publisher, inputs.post, inputs.key)
        return
    ranking = with_location(_localize(inputs, event, repository, token), inputs.root)
    print(render(ranking, "text", colour=True), flush=True)
    ranking, key = publishable(ranking), inputs.key or _default_key(inputs, event)
    runner.set_outputs(outputs_for(ranking, key))
    build = repr((inputs.root, inputs.run, inputs.results, inputs.coverage))
    runner.set_outputs({"comment-url": publisher.publish(ranking, key, build)})


def _default_key(inputs: Inputs, event: Event) -> str:
    key = event.default_key() + (f" ({inputs.matrix})" if inputs.matrix else "")
    # From the workspace, whose own path differs between runners.
    root, workspace = inputs.root.resolve(), Path(os.environ.get("GITHUB_WORKSPACE", "")).resolve()
    folder = root.relative_to(workspace).as_posix() if root.is_relative_to(workspace) else root.name
    return key if folder == "." else f"{key} / {folder}"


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
        try_edits=inputs.try_edits,
        budget=inputs.budget,
        ranker=inputs.ranker,
        top=inputs.top,
        device=inputs.device,
        models=inputs.models,
    )
    ranking = without_secrets(pipeline.localize(request), Secrets({}, values=[token]))
    return replace(ranking, advice=_for_a_workflow(ranking.advice), notes=tuple(map(_for_a_workflow, ranking.notes)))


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
    if base in ("", "none"):
        return None
    experiments_follow = inputs.budget and (inputs.run or inputs.rerun or inputs.try_edits)
    return find_change(Client(token), repository, inputs.root, base, inputs.state if experiments_follow else None)


def _for_a_workflow(advice: str) -> str:
    """Names the Action's inputs in place of the command line's options."""
    for option, setting in AS_INPUTS.items():
        advice = advice.replace(option, setting)
    return advice
