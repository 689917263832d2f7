"""Jinja's sandbox, with the same values for our templates and for a user's."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from fltool import __version__
from fltool.domain.cause import CauseKind
from fltool.domain.ranking import Ranking
from fltool.domain.secrets import MASK
from fltool.errors import reports as messages
from fltool.reports import wording
from fltool.reports.edit_leads import LEAD_CAVEAT, LEAD_STANDING, leads_label
from fltool.reports.excerpt import listing
from fltool.reports.explanation import abstention, explanations, heading, notes_by_weight
from fltool.reports.patches import apply_command, diff_lines
from fltool.storage import shipped

FILTERS: dict[str, Callable[..., Any]] = {
    "apply_command": apply_command,
    "best_line": wording.best_line,
    "counted": wording.count,
    "diff_lines": diff_lines,
    "failure_lines": wording.failure_lines,
    "file_name": wording.file_name,
    "is_rated": wording.is_rated,
    "lead": wording.lead,
    "leads_label": leads_label,
    "lines_at": wording.lines_at,
    "listing": listing,
    "measure": wording.measure,
    "percent": wording.percent,
    "place": wording.place,
    "sentence": wording.sentence,
    "short_test": wording.short_test,
    "suspect_name": wording.title,
}


def sandbox(filters: Mapping[str, Callable[..., Any]], **options: Any) -> ImmutableSandboxedEnvironment:
    """A template can include and extend the shipped ones, and reach no other file."""
    environment = ImmutableSandboxedEnvironment(
        loader=FileSystemLoader(shipped("templates")),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # folding constants costs more than it saves in a template that is filled once
        **options,
    )
    environment.filters.update({**FILTERS, **filters})
    return environment


def variables(ranking: Ranking) -> dict[str, Any]:
    explained = explanations(ranking)
    # A template that knows nothing of causes must not head a flaky test with the name of a method.
    is_explained = explained and (explained[0].cause.kind is not CauseKind.UNKNOWN or explained[0].places_first)
    opening, subject = (explained[0].opening, explained[0].subject) if is_explained else wording.headline(ranking)
    failures = (*ranking.failures, *ranking.flaky)
    top_notes, end_notes = notes_by_weight(ranking, explained)
    return {
        "ranking": replace(ranking, root=""),
        "causes": ranking.causes,
        "explanations": explained,
        "lead_standing": LEAD_STANDING,
        "lead_caveat": LEAD_CAVEAT,
        "heading": heading(ranking, explained),
        "top_notes": top_notes,
        "end_notes": end_notes,
        "abstention": abstention(ranking),
        "has_elisions": any(MASK in failure.message or MASK in failure.test for failure in failures),
        "commit_link": partial(wording.commit_link, ranking),
        "opening": opening,
        "subject": subject,
        "tally": wording.tally(ranking),
        "provenance": wording.provenance(ranking),
        "from_text": wording.is_from_text(ranking),
        "link": partial(wording.link, ranking),
        "version": __version__,
    }


def fill(environment: ImmutableSandboxedEnvironment, ours: str, theirs: Path | None, values: dict[str, Any]) -> str:
    if theirs is None:
        return environment.get_template(ours).render(values)
    try:
        source = theirs.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise messages.UNREADABLE_TEMPLATE.error(theirs, reason=error.strerror) from error
    except UnicodeDecodeError as error:
        raise messages.TEMPLATE_NOT_UTF8.error(theirs) from error
    try:
        return environment.from_string(source).render(values)
    except TemplateSyntaxError as error:
        raise messages.TEMPLATE_FAILED.error(
            f"{theirs}:{error.lineno}", reason=str(error.message).rstrip(".")
        ) from error
    except Exception as error:
        # A template is a program, and any exception that it raises is its author's to fix.
        reason = f"{type(error).__name__}: {str(error).rstrip('.')}"
        raise messages.TEMPLATE_FAILED.error(theirs, reason=reason) from error
