"""SARIF 2.1.0, for code scanning and editors: one result for each suspect."""

import json
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from fltool import __version__
from fltool.domain.ranking import STRONG_LEAD, Ranking, Status, Suspect
from fltool.reports import wording

MOST_RESULTS = 5000
"""GitHub keeps no more of a run."""

RULE = {
    "id": "suspect-method",
    "name": "SuspectMethod",
    "shortDescription": {"text": "This method may be why the tests fail"},
    "fullDescription": {"text": "fltool ranked this method from the build's test results, coverage and linked issue."},
    "help": {"text": "A rank is a lead, not a finding. Read the suspects in order, starting at the marked line."},
    "defaultConfiguration": {"level": "note"},
}


def to_sarif(ranking: Ranking) -> str:
    suspects = ranking.suspects[:MOST_RESULTS] if ranking.status is Status.RANKED else ()
    notices = [text for text in (ranking.abstention, *ranking.notes) if text]
    run = {
        "tool": {"driver": {"name": "fltool", "version": __version__, "rules": [RULE]}},
        "invocations": [
            {
                "executionSuccessful": True,
                "toolExecutionNotifications": [{"level": "note", "message": _message(text)} for text in notices],
            }
        ],
        "results": [_result(ranking, suspect, rank) for rank, suspect in enumerate(suspects, 1)],
        "properties": {"status": ranking.status, "level": ranking.level, "device": ranking.device},
    }
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _result(ranking: Ranking, suspect: Suspect, rank: int) -> dict[str, Any]:
    name = wording.title(suspect)
    location = {
        "physicalLocation": {
            "artifactLocation": {"uri": quote(ranking.folder + suspect.path), "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": int(wording.best_line(suspect))},
        },
        "logicalLocations": [{"fullyQualifiedName": name, "kind": "function"}],
    }
    # Overloads share a name, and are told apart by their first line of source where it is known.
    identity = "\n".join([suspect.path, name, *(line.strip() for line in suspect.source[:1])])
    result = {
        "ruleId": RULE["id"],
        "ruleIndex": 0,
        "level": "warning" if suspect.confidence >= STRONG_LEAD else "note",
        "message": _message(wording.finding(suspect, rank)),
        "locations": [location],
        "partialFingerprints": {"suspect/v1": sha256(identity.encode()).hexdigest()[:32]},
        "properties": {"position": rank},
    }
    if suspect.confidence > 0:
        result["rank"] = round(100 * float(suspect.confidence), 1)
    return result


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, brackets make links and braces make placeholders."""
    return {"text": text.translate(str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}))}
