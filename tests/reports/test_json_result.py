import json
import random
from dataclasses import replace

import numpy as np
import pytest

from fltool.errors import FltoolError
from fltool.reports import json_result
from fltool.reports.json_result import read_result
from fltool.reports.render import FORMATS, render
from tests.reports.rankings import BROKEN, BUMPED, EVERY_CAUSE, EVERY_KIND, GROUPED, LEAD, RED, TOTAL

SUSPECT = {"path": "A.java", "name": "a", "start_line": 1, "end_line": 9, "score": 0.0, "confidence": 0.0}
CAUSE = {"kind": "change", "proven": True, "tests": ["ATest::a"], "summary": ""}
PLACE = {"path": "pom.xml", "start_line": 2, "end_line": 2}
EDIT = {"path": "A.java", "line": 3, "summary": "with `1`", "diff": "", "tests": ["ATest::a"], "checked": 0}
CONTRACT = {
    "schema": 1,
    "status": "ranked",
    "level": "merged",
    "device": "cpu",
    "failures": [{"test": "ATest::a"}],
    "flaky": [],
    "files": [{"path": "A.java", "score": 0.0}],
    "suspects": [{**SUSPECT, "lines": [3], "reasons": ["on the stack"]}],
}


@pytest.fixture
def read(tmp_path):
    def read_back(content, encoding="utf-8"):
        (tmp_path / "result.json").write_bytes(
            (content if isinstance(content, str) else json.dumps(content)).encode(encoding)
        )
        return read_result(tmp_path / "result.json")

    return read_back


@pytest.mark.parametrize("ranking", [*EVERY_KIND.values(), *EVERY_CAUSE.values()], ids=[*EVERY_KIND, *EVERY_CAUSE])
def test_reads_back_what_it_wrote(read, ranking):
    assert read(render(ranking, "json")) == ranking


def test_reads_back_edits_and_needs_none(read):
    assert read(render(replace(RED, edits=(LEAD,)), "json")).edits == (LEAD,)
    assert read(CONTRACT).edits == ()


def test_the_root_is_neither_written_nor_read(read):
    assert "somewhere" not in render(replace(RED, root="/somewhere"), "json")
    assert read({**CONTRACT, "root": "/somewhere"}).root == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_reads_what_powershell_redirected(read, encoding):
    assert read(render(RED, "json").replace("\n", "\r\n"), encoding) == RED


def test_writes_the_published_names():
    document = json.loads(render(RED, "json"))
    assert CONTRACT.keys() <= document.keys()
    for name in ("failures", "files", "suspects"):
        assert CONTRACT[name][0].keys() <= document[name][0].keys()


def test_the_published_names_suffice_and_unknown_ones_are_ignored(read):
    assert "A.java:3" in render(read({**CONTRACT, "added_later": {"a": 1}}), "markdown")


def test_numpy_and_infinite_scores_are_plain_json(read):
    suspect = replace(TOTAL, score=float("inf"), confidence=np.float32(0.5), start_line=np.int32(38))
    back = read(render(replace(RED, suspects=(suspect,)), "json")).suspects[0]
    assert (back.score > 1e300, back.confidence, back.start_line) == (True, 0.5, 38)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ([], "no schema"),
        ({**CONTRACT, "schema": 2}, "Upgrade"),
        ({**CONTRACT, "status": "fine"}, "result.status should be one of"),
        ({**CONTRACT, "suspects": [], "files": []}, "result.suspects"),
        ({**CONTRACT, "folder": "../"}, "result.folder"),
        ({**CONTRACT, "suspects": [{**SUSPECT, "path": "../../other/A.java"}]}, r"suspects\[0\].path"),
        ({**CONTRACT, "suspects": [{**SUSPECT, "path": "/etc/passwd"}]}, r"suspects\[0\].path"),
        ({**CONTRACT, "suspects": [{**SUSPECT, "start_line": "1"}]}, "start_line"),
        ({**CONTRACT, "suspects": [{**SUSPECT, "confidence": 7}]}, "confidence"),
        ({**CONTRACT, "suspects": [{**SUSPECT, "score": float("nan")}]}, "finite"),
        ({**CONTRACT, "failures": [{}]}, r"failures\[0\].test should be present"),
        ({**CONTRACT, "causes": [{**CAUSE, "kind": "luck"}]}, r"causes\[0\].kind"),
        ({**CONTRACT, "causes": [{**CAUSE, "kind": "unknown"}]}, r"causes\[0\].proven"),
        ({**CONTRACT, "causes": [{**CAUSE, "commit": "--all"}]}, r"causes\[0\].commit"),
        ({**CONTRACT, "causes": [{**CAUSE, "patch": "\ud800"}]}, r"causes\[0\].patch"),
        ({**CONTRACT, "causes": [{**CAUSE, "places": [{**PLACE, "path": "../pom.xml"}]}]}, r"places\[0\].path"),
        ({**CONTRACT, "causes": [{**CAUSE, "places": [{**PLACE, "end_line": 1}]}]}, r"places\[0\].start_line"),
        ({**CONTRACT, "edits": [{**EDIT, "path": "../A.java"}]}, r"edits\[0\].path"),
        ({**CONTRACT, "edits": [{**EDIT, "line": 0}]}, r"edits\[0\].line"),
        ({**CONTRACT, "edits": [{**EDIT, "tests": []}]}, r"edits\[0\].tests"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_result_gets_one_clear_error(read, content, words):
    with pytest.raises(FltoolError, match=words):
        read(content)


def test_a_huge_file_is_refused(read, monkeypatch):
    monkeypatch.setattr(json_result, "LARGEST_RESULT", 100)
    with pytest.raises(FltoolError, match="larger than"):
        read(CONTRACT)


def test_whatever_is_accepted_can_be_rendered(read):
    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
            yield node, key
            yield from places(node[key])

    generator, accepted = random.Random(3), 0
    for _ in range(150):
        document = json.loads(render(replace(GROUPED, causes=(BROKEN, BUMPED), edits=(LEAD,)), "json"))
        node, key = generator.choice(list(places(document)))
        node[key] = generator.choice([None, True, -1, 0, 2**31 - 1, 10**400, 1e308, "", "\ud800\n", [], [[]], {}])
        try:
            ranking = read(document)
        except FltoolError:
            continue
        accepted += 1
        for format in FORMATS:
            render(ranking, format).encode(errors="surrogateescape" if format == "patch" else "strict")
    assert 10 < accepted < 140
