"""SARIF 2.1.0, for code scanning and editors: a result for each place of a cause, and each suspect or edit shown."""

import json
import re
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import quote

from fltool import __version__
from fltool.domain.ranking import Ranking
from fltool.reports import wording
from fltool.reports.edit_leads import LEAD_CAVEAT
from fltool.reports.explanation import Explanation, abstention, explanations
from fltool.reports.findings import Finding, findings
from fltool.reports.line_hashes import line_hash
from fltool.reports.patches import diff_lines

MOST_RESULTS = 5000
"""GitHub keeps no more of a run."""

LEVELS = {"error": "error", "warning": "warning", "notice": "note"}
RULES: list[dict[str, Any]] = [
    {
        "id": "suspect-method",
        "name": "SuspectMethod",
        "shortDescription": {"text": "This method may be why the tests fail"},
        "fullDescription": {"text": "fltool ranked this method from the build's test results, coverage and issue."},
        "help": {"text": "A rank is a guess, not a proof. Read the suspects in order, starting at the marked line."},
        "defaultConfiguration": {"level": "note"},
    },
    {
        "id": "suspect-lines",
        "name": "SuspectLines",
        "shortDescription": {"text": "These lines may be why the build fails"},
        "fullDescription": {"text": "The evidence points at these lines, and no experiment has proven it."},
        "help": {"text": "This is a guess, not a proof. Undo the lines and run the failing tests to find out."},
        "defaultConfiguration": {"level": "note"},
    },
    {
        "id": "proven-cause",
        "name": "ProvenCause",
        "shortDescription": {"text": "These lines broke the build"},
        "fullDescription": {"text": "The compiler, or running the failing tests again, showed this to be the cause."},
        "help": {"text": "Change these lines, or the tests if the new behaviour is meant."},
        "defaultConfiguration": {"level": "error"},
    },
    {
        "id": "edit-lead",
        "name": "EditLead",
        "shortDescription": {"text": "A small edit here makes failing tests pass"},
        "fullDescription": {"text": "fltool ran the failing tests under small edits to the suspects."},
        "help": {"text": f"This is a lead, not a proof. {LEAD_CAVEAT}"},
        "defaultConfiguration": {"level": "note"},
    },
]
SUSPECT_METHOD, SUSPECT_LINES, PROVEN_CAUSE, EDIT_LEAD = range(4)


def to_sarif(ranking: Ranking) -> str:
    """Fingerprints and columns come from the files under the root, where the ranking has one."""
    unplaced = [_in_a_sentence(each) for each in explanations(ranking) if each.cause.summary and not each.cause.places]
    notices = [text for text in (abstention(ranking), *unplaced, *ranking.notes) if text]
    lines_of = cache(partial(_lines_of, ranking.root))
    found = findings(ranking, long_shots=True)[:MOST_RESULTS]
    run = {
        "tool": {"driver": {"name": "fltool", "version": __version__, "rules": RULES}},
        "invocations": [
            {
                "executionSuccessful": True,
                "toolExecutionNotifications": [{"level": "note", "message": _message(text)} for text in notices],
            }
        ],
        "columnKind": "unicodeCodePoints",
        "results": [_result(finding, ranking.folder, lines_of) for finding in found],
        "properties": {"status": ranking.status, "level": ranking.level, "device": ranking.device},
    }
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _in_a_sentence(explanation: Explanation) -> str:
    return f"{explanation.verdict}. {explanation.standing}. {explanation.cause.summary}"


def _lines_of(root: str, path: str) -> list[str]:
    try:
        return re.split(r"\r\n|\r|\n", Path(root, path).read_bytes().decode(errors="replace")) if root else []
    except OSError:  # the change may have deleted the file
        return []


def _result(finding: Finding, folder: str, lines_of: Callable[[str], list[str]]) -> dict[str, Any]:
    suspect = finding.suspect
    lines = lines_of(finding.path)
    is_known = len(lines) >= finding.end_line
    region = {
        "startLine": int(finding.start_line),
        "startColumn": 1,
        "endLine": int(finding.end_line),
        "endColumn": max(len(lines[finding.end_line - 1]) if is_known else 0, 1) + 1,
    }
    artifact = {"uri": quote(folder + finding.path), "uriBaseId": "%SRCROOT%"}
    location: dict[str, Any] = {"physicalLocation": {"artifactLocation": artifact, "region": region}}
    by_place = f"{_digest(finding.path, str(finding.start_line))[:16]}:1"
    fingerprints = {"primaryLocationLineHash": line_hash(lines, finding.start_line) if is_known else by_place}
    properties: dict[str, Any] = {"cause": finding.kind, "proven": finding.proven}
    rule = _rule(finding)
    result = {
        "ruleId": RULES[rule]["id"],
        "ruleIndex": rule,
        "level": LEVELS[finding.level],
        "message": _message(finding.message),
        "locations": [location],
        "partialFingerprints": fingerprints,
        "properties": properties,
    }
    if suspect:
        name = wording.title(suspect)
        location["logicalLocations"] = [{"fullyQualifiedName": name, "kind": "function"}]
        # Overloads share a name, and are told apart by their first line of source where it is known.
        fingerprints["suspect/v1"] = _digest(suspect.path, name, *(line.strip() for line in suspect.source[:1]))
        properties["position"] = finding.rank
        if suspect.confidence > 0:
            result["rank"] = round(100 * float(suspect.confidence), 1)
    if finding.edit:
        # One line can have several edits. None is given as `fixes`, which editors offer to apply.
        fingerprints["edit/v1"] = _digest(finding.path, *diff_lines(finding.edit.diff))
    return result


def _rule(finding: Finding) -> int:
    if finding.edit:
        return EDIT_LEAD
    if finding.suspect:
        return SUSPECT_METHOD
    return PROVEN_CAUSE if finding.proven else SUSPECT_LINES


def _digest(*parts: str) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:32]


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, brackets make links and braces make placeholders."""
    return {"text": text.translate(str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}))}
