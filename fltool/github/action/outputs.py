"""What the Action hands to later steps: a few facts, and its reports as files."""

import os
import re
import tempfile
from hashlib import sha256
from pathlib import Path

from fltool.domain.ranking import Ranking, Status
from fltool.reports import wording
from fltool.reports.render import render
from fltool.reports.safety import safe_for_log

FILES = ("json", "html", "sarif", "patch")


def outputs_for(ranking: Ranking, key: str) -> dict[str, object]:
    """Writes the files. The ranking must be publishable, since later steps upload and post what they get."""
    return {"status": ranking.status, **_first_cause(ranking), **_first_suspect(ranking), **_write_files(ranking, key)}


def _first_cause(ranking: Ranking) -> dict[str, str]:
    if not ranking.causes:
        return {"proven": "false"}
    return {"cause": ranking.causes[0].kind, "proven": "true" if ranking.causes[0].proven else "false"}


def _first_suspect(ranking: Ranking) -> dict[str, object]:
    if ranking.status is not Status.RANKED or not ranking.suspects:
        return {}
    best = ranking.suspects[0]
    return {
        "suspect": wording.title(best),
        "path": ranking.folder + best.path,
        "line": wording.best_line(best),
        "confidence": f"{best.confidence:.3f}",
    }


def _write_files(ranking: Ranking, key: str) -> dict[str, Path]:
    """The files are named after the key, which is how a job that posts for forks tells the comments apart."""
    words = re.findall(r"[A-Za-z0-9]+", safe_for_log(key))
    stem = "-".join([*words, sha256(key.encode(errors="replace")).hexdigest()[:6]])[-80:]
    folder = Path(tempfile.mkdtemp(prefix="fltool-report-", dir=os.environ.get("RUNNER_TEMP")))
    paths = {}
    for format in FILES:
        if report := render(ranking, format):
            paths[format] = folder / f"{stem}.{format}"
            paths[format].write_bytes(report.encode(errors="surrogateescape"))
    return paths
