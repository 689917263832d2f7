"""The proofs benchmark's own logic: it must not flatter fltool, nor hobble the baseline."""

import random
import subprocess
from dataclasses import replace

import pytest

from benchmarks.proofs_baseline import hunks_of, minimize, search, undoer
from benchmarks.proofs_case import Case, all_passed
from benchmarks.proofs_score import is_contradicted, is_right, report, targets


def place(path, line):
    return {"path": path, "start_line": line, "end_line": line}


def cause(*places, **other):
    return {"kind": "change", "proven": True, "places": list(places), "patch": "--- a\n+++ b\n-x\n+y\n", **other}


def result(*causes, expected=({"kind": "change"},), **other):
    known = {"name": "case", "project": "shop", "kind": "regression", "held_out": False, "commit_lines": 40}
    return {**known, "seconds": 2, "single_test_seconds": 4, "runs": 3, "causes": causes, "expected": expected, **other}


@pytest.fixture
def case(tmp_path):
    case = Case(tmp_path, "shop", "regression", False, "HEAD~1", ["mvn", "test"], "", [], [])
    subprocess.run(["git", "init", "-q", case.tree], check=True)
    for files in (
        {"kept": b"a\r\nb\r\nc\r\nd\r\ne", "gone": b"x\n"},
        {"kept": b"0\r\na\r\nc\r\nd\r\nE", "new": b"y\n"},
    ):
        (case.tree / "gone").unlink(missing_ok=True)
        for name, content in files.items():
            (case.tree / name).write_bytes(content)
        case.git("-c", "core.autocrlf=false", "add", "-A")
        case.git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "Change")
    return case


def files_of(case):
    return {path.name: path.read_bytes() for path in case.tree.iterdir() if path.is_file()}


def test_delta_debugging_finds_exactly_the_parts_that_are_needed():
    chance = random.Random(1)
    for _ in range(200):
        parts = range(chance.randint(3, 40))
        needed = set(chance.sample(parts, chance.randint(1, 3)))
        assert set(minimize(parts, needed.issubset)) == needed


def test_delta_debugging_halves_its_way_to_a_single_part():
    trials = []
    assert minimize(range(64), lambda parts: trials.append(parts) or 63 in parts) == [63]
    assert len(trials) == 12


def test_the_search_widens_when_the_hunks_that_ran_are_not_enough():
    assert search([1, 2], range(6), {2, 5}.issubset) == [2, 5]
    assert search([1, 2], range(6), {9}.issubset) == []


def test_hunks_are_undone_and_redone_in_any_combination(case):
    head, hunks = files_of(case), hunks_of(case)
    undo = undoer(case, hunks)
    undo(hunks)
    assert files_of(case) == {"kept": b"a\r\nb\r\nc\r\nd\r\ne", "gone": b"x\n"}
    undo([hunk for hunk in hunks if hunk.path == "kept" and hunk.touches({3})])
    assert files_of(case) == {**head, "kept": b"0\r\na\r\nb\r\nc\r\nd\r\nE"}
    undo([])
    assert files_of(case) == head


def test_the_tree_is_restored_with_its_file_times(case):
    (case.folder / "case.json").touch()
    before, written = files_of(case), (case.tree / "kept").stat().st_mtime_ns
    with case.restored():
        (case.tree / "kept").write_text("damaged")
        (case.tree / "litter").touch()
    assert (files_of(case), (case.tree / "kept").stat().st_mtime_ns) == (before, written)


def test_the_single_test_build_replaces_the_selection(case):
    maven = replace(case, build=["mvn", "-Dtest=A,B", "test"], failing=["shop.CartTest::total(int)[1]"])
    assert maven.single_test_build() == ["mvn", "test", "-Dtest=CartTest#total"]
    gradle = replace(maven, build=["gradle", "test", "--tests", "A", "-q"])
    assert gradle.single_test_build() == ["gradle", "test", "-q", "--tests", "shop.CartTest.total"]


def test_only_tests_that_ran_and_passed_confirm_a_patch():
    outcomes = [("A::one()", True), ("A::two[1]", True), ("A::two[2]", False), ("B::one", True)]
    assert all_passed(["A::one", "A::two[1]", "B::initializationError"], outcomes)
    for tests in (["A::two"], ["A::absent"], ["C::one"], ["A"], []):
        assert not all_passed(tests, outcomes)


def test_a_cause_must_be_proven_and_in_the_right_place_alone():
    expected = [{"kind": "change", "places": [place("pom.xml", 7)], "mentions": ["1.3"]}]
    right = cause(place("pom.xml", 7), summary="from 1.2 to 1.3")
    assert is_right(result(right, expected=expected))
    for fault in (
        {"proven": False},
        {"summary": "a bump"},
        {"places": [place("pom.xml", 8)]},
        {"places": [place("pom.xml", 7), place("A.java", 1)]},
    ):
        assert not is_right(result({**right, **fault}, expected=expected))


def test_independent_causes_must_be_told_apart():
    one, other = place("A.java", 1), place("B.java", 2)
    expected = [{"kind": "change", "places": [each]} for each in (one, other)]
    assert is_right(result(cause(other), cause(one), expected=expected))
    assert not is_right(result(cause(one, other), expected=expected))
    assert not is_right(result(cause(one), cause(one), expected=expected))


def test_a_refuted_patch_or_a_false_kind_is_a_contradiction_and_a_guess_is_not():
    for claim in (cause(confirmed=False), cause(kind="flaky")):
        assert is_contradicted(result(claim))
        assert not is_right(result(claim))
    assert not is_contradicted(result(cause(kind="unknown", proven=False)))


def test_misses_count_in_the_shares_and_in_the_times():
    results = [result(cause()), result(cause(), seconds=8), result(seconds=0.1)]
    figures = targets(results)
    assert figures["Real regressions with a proven cause"] == "2 of 3 (67%)"
    assert figures["Median time to the proof, in single-test builds"] == "2.00"
    assert figures["Median lines in the patch, and in the commit"] == "2, 40"
    assert "| regression | 2 of 3 (67%) | 1 of 1 (100%) |" in report([*results, result(cause(), held_out=True)])
