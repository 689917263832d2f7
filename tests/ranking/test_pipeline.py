import ctypes.util
import json
import shutil
from dataclasses import replace

import pytest

from fltool.domain.change import Change
from fltool.domain.edits import TriedEdit
from fltool.domain.evidence import Evidence, Issue, Level, Results
from fltool.domain.ranking import STRONG_LEAD, Status
from fltool.errors import FltoolError
from fltool.inputs.results.stack_trace import parse_failure
from fltool.lab.evaluation.levels import BUILD_LEVELS, at_level
from fltool.pipeline import RANKERS, rank
from fltool.storage import shipped
from tests.ranking.shop import BULK, CART, CART_TEST, DOMAIN, ISSUE, MAIL, PASSING, PRICES, recorded

HAS_GPU = bool(ctypes.util.find_library("cuda"))


@pytest.fixture
def evidence(tmp_path):
    return recorded(tmp_path / "shop", issue=ISSUE)


def names(suspects):
    return [f"{suspect.owner}.{suspect.name}" for suspect in suspects]


def failing_with(evidence, *traces):
    failures = tuple(parse_failure(f"shop.CartTest::case{at}", trace) for at, trace in enumerate(traces))
    return replace(evidence, coverage=None, results=Results(failures))


@pytest.mark.parametrize("ranker", [ranker for ranker in RANKERS if ranker != "grace"])
def test_a_plain_fault_comes_first(evidence, ranker):
    ranking = rank(evidence, ranker=ranker)
    assert (names(ranking.suspects)[0], ranking.files[0].path) == ("Prices.discounted", PRICES)
    assert (ranking.status, ranking.device) == (Status.RANKED, "cpu")


def test_grace_suspects_a_method_more_when_only_failing_tests_run_its_lines(evidence, tmp_path, monkeypatch):
    def lead(given):
        suspects = rank(given, ranker="grace").suspects
        scores = {name: suspect.score for name, suspect in zip(names(suspects), suspects, strict=True)}
        return scores["Prices.discounted"] - scores["Cart.total"]

    monkeypatch.setitem(PASSING, "shop.CartTest::dozen", [(PRICES, 4), (PRICES, 5), (PRICES, 6)])
    assert lead(evidence) > lead(recorded(tmp_path / "also passing"))


def test_the_best_suspect_comes_with_true_reasons_and_its_lines(evidence):
    best = rank(evidence).suspects[0]
    assert best.reasons[:3] == (
        "run by 1 of 1 failing and 1 of 2 passing tests",
        "2 lines that only failing tests ran",
        "named in the issue",
    )
    assert best.lines[-1] == 8  # the one line that the failing test did not run
    assert best.source[0].strip() == "int discounted(int sum, int count) {"


@pytest.mark.parametrize("level", BUILD_LEVELS)
@pytest.mark.parametrize("issue", [ISSUE, None], ids=["issue", "no issue"])
def test_one_model_serves_every_mix_of_evidence(evidence, level, issue):
    ranking = rank(at_level(replace(evidence, issue=issue), level), top=0)
    scores = [suspect.score for suspect in ranking.suspects]
    assert ranking.level == level
    assert "Prices.discounted" in names(ranking.suspects)[:3]
    assert scores == sorted(scores, reverse=True)
    assert 0.3 < sum(suspect.confidence for suspect in ranking.suspects) <= 1.001
    assert any("issue" in reason for suspect in ranking.suspects for reason in suspect.reasons) == bool(issue)


def test_an_issue_alone_ranks_files_and_methods(evidence):
    ranking = rank(at_level(evidence, Level.ISSUE), top=0)
    assert (ranking.level, names(ranking.suspects)[0], ranking.files[0].path) == ("issue", "Prices.discounted", PRICES)
    assert (len(ranking.suspects), len(ranking.files)) == (6, 3)


def test_coverage_counts_beside_an_issue_when_there_are_no_results(evidence):
    both = replace(at_level(evidence, Level.MERGED), results=None, issue=Issue("clear does not clear", ""))
    scores = [
        {name: suspect.score for name, suspect in zip(names(found), found, strict=True)}
        for found in (rank(given, top=0).suspects for given in (both, replace(both, coverage=None)))
    ]
    assert scores[0]["Cart.clear"] == scores[1]["Cart.clear"]
    assert scores[0]["Mail.clear"] < scores[1]["Mail.clear"]


def test_the_change_is_evidence_and_never_a_filter(evidence):
    merged = at_level(replace(evidence, issue=None), Level.MERGED)
    before = rank(merged, top=0).suspects
    after = rank(replace(merged, change=Change("main", {PRICES: frozenset({5})})), top=0).suspects
    assert sorted(names(after)) == sorted(names(before))
    assert (names(after)[0], after[0].lines[0], after[0].reasons[0]) == ("Prices.discounted", 5, "this change edits it")
    assert after[0].confidence > before[names(before).index("Prices.discounted")].confidence


def test_a_change_that_touches_no_candidate_leaves_the_ranking_alone(evidence):
    ranking = rank(replace(evidence, change=Change("main", {CART_TEST: frozenset({9})})))
    assert ranking.suspects == rank(evidence).suspects
    assert any("the test itself is new or changed" in note for note in ranking.notes)


@pytest.mark.parametrize(
    ("message", "changed", "looks_outdated"),
    [
        ("expected:<50> but was:<100>", {PRICES: {5}}, True),
        ("expected: <the outbox is full> but was: <the outbox is locked>", {MAIL: {8}}, True),
        ("expected:<the outbox is [full]> but was:<the outbox is [locked]>", {MAIL: {8}}, True),
        ("expected:<50> but was:<1000>", {PRICES: {5}}, False),
        ("expected:<100> but was:<50>", {PRICES: {5}}, False),
        ("expected:<50> but was:<100>", {PRICES: {6}}, False),
        ("expected:<50> but was:<100>", {PRICES: {5}, CART_TEST: {9}}, False),
    ],
)
def test_a_test_that_got_what_the_change_wrote_looks_outdated(evidence, message, changed, looks_outdated):
    failure = parse_failure(BULK.test, BULK.stack_trace.replace("expected:<90> but was:<99>", message))
    change = Change("main", {path: frozenset(lines) for path, lines in changed.items()})
    notes = rank(Evidence(evidence.sources, Results((failure,)), change=change)).notes
    [(path, [line]), *_] = changed.items()
    assert any(f"{path}:{line}, so the test may be outdated" in note for note in notes) == looks_outdated


def test_two_bugs_give_two_answers(tmp_path):
    groups = rank(recorded(tmp_path, (BULK, DOMAIN))).groups
    assert {group.tests: set(names(group.suspects)[:2]) for group in groups} == {
        (BULK.test,): {"Prices.discounted", "Cart.total"},
        (DOMAIN.test,): {"Mail.domain"},
    }


def test_failures_in_two_places_with_one_cause_stay_together(evidence):
    frames = "\n\tat shop.Cart.total(Cart.java:10)\n\tat shop.CartTest.single(CartTest.java:15)"
    thrown = parse_failure(
        "shop.CartTest::single", f"java.lang.Error\n\tat shop.Prices.discounted(Prices.java:5){frames}"
    )
    assert rank(replace(evidence, coverage=None, results=Results((BULK, thrown)))).groups == ()


def test_it_abstains_only_when_every_failure_has_an_outside_cause(evidence):
    offline = "java.io.UncheckedIOException: x\nCaused by: java.net.UnknownHostException: db"
    ranking = rank(failing_with(evidence, offline))
    assert (ranking.status, ranking.suspects) == (Status.ABSTAINED, ())
    assert "host that could not be reached" in ranking.abstention
    assert rank(failing_with(evidence, offline, BULK.stack_trace)).status == Status.RANKED
    assert rank(failing_with(evidence, "java.lang.AssertionError: x\nCaused by: java.net.ConnectException: y")).suspects


def test_a_dead_jvm_is_never_a_green_build(evidence):
    assert rank(replace(evidence, results=Results(passed=("a",)))).status == Status.NO_FAILURES
    assert rank(replace(evidence, results=Results(crashes=("A fork died.",)))).status == Status.ABSTAINED


def test_results_of_another_project_blame_nothing(evidence):
    foreign = Results((parse_failure("x.YTest::z", "java.lang.Error\n\tat x.Y.z(Y.java:3)"),))
    assert rank(Evidence(evidence.sources, foreign)).status == Status.ABSTAINED


def test_per_test_coverage_without_the_failing_tests_counts_as_merged(evidence):
    ranking = rank(replace(evidence, results=Results((DOMAIN,))))
    assert (ranking.level, names(ranking.suspects)[0]) == (Level.MERGED, "Mail.domain")


def test_a_source_that_links_outside_the_root_is_never_quoted(evidence, tmp_path):
    outside = shutil.move(evidence.sources.root / CART, tmp_path / "Cart.java")
    (evidence.sources.root / CART).symlink_to(outside)
    ranking = rank(evidence, top=0)
    assert names(ranking.suspects) == ["Prices.discounted"]
    assert any(CART in note and "outside the root" in note for note in ranking.notes)


@pytest.mark.skipif(HAS_GPU, reason="this machine has a GPU")
@pytest.mark.parametrize("ranker", ["default", "grace", "similarity", "ochiai"])
def test_cuda_never_falls_back_in_silence(evidence, ranker):
    with pytest.raises(FltoolError, match="--device cuda"):
        rank(evidence, ranker=ranker, device="cuda")


@pytest.mark.skipif(not HAS_GPU, reason="this test needs an NVIDIA GPU")
@pytest.mark.parametrize("ranker", ["default", "grace", "similarity"])
def test_cuda_ranks_as_the_cpu_does(evidence, ranker):
    cpu, cuda = (rank(evidence, ranker=ranker, device=device, top=0) for device in ("cpu", "cuda"))
    assert (cuda.device, names(cuda.suspects)) == ("cuda", names(cpu.suspects))
    assert [s.score for s in cuda.suspects] == pytest.approx([s.score for s in cpu.suspects], abs=1e-3)


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("default/config.json", lambda text: text.replace(b'"format": ', b'"format": 9'), "Upgrade fltool"),
        ("default/config.json", lambda text: text[:40], "not a model's config"),
        ("default/config.json", lambda text: json.dumps({**json.loads(text), "blend": "x"}).encode(), "config"),
        ("default/config.json", lambda text: text.replace(b'"candidates",', b""), "does not fit"),
        ("grace/model.onnx", lambda content: content[:999], "cannot load the model"),
    ],
)
def test_a_damaged_model_is_one_clear_error(evidence, tmp_path, file, damage, message):
    models = shutil.copytree(shipped("models"), tmp_path / "models")
    (models / file).write_bytes(damage((models / file).read_bytes()))
    with pytest.raises(FltoolError, match=message):
        rank(evidence, models=models)


def test_the_only_method_that_ran_is_no_strong_lead(tmp_path):
    [only] = rank(recorded(tmp_path, [DOMAIN])).suspects
    assert (only.name, only.confidence) == ("domain", 0.75)


@pytest.mark.parametrize("level", BUILD_LEVELS)
def test_a_strong_lead_needs_the_lines_that_the_failing_tests_ran(evidence, level):
    changed = replace(evidence, change=Change("main", {PRICES: frozenset({5})}))
    best = rank(at_level(changed, level)).suspects[0]
    assert (best.name, best.confidence >= STRONG_LEAD) == ("discounted", level not in (Level.MERGED, Level.RESULTS))


def test_an_edit_that_mends_the_test_raises_its_method_and_its_line(evidence):
    def total(edits):
        ranking = rank(replace(evidence, issue=None, edits=edits))
        return next(suspect for suspect in ranking.suspects if suspect.name == "total"), ranking

    vain, _ = total((TriedEdit(CART, 9, "constant", failing=1, mended=0), TriedEdit("gone.java", 1, "skip", 1, 1)))
    plain, _ = total(())
    assert (vain.confidence, vain.line_scores) == (plain.confidence, plain.line_scores)
    for line in (9, 10):
        mending, ranking = total((TriedEdit(CART, line, "constant", failing=1, mended=1),))
        assert (mending.confidence > 1.5 * plain.confidence, mending.lines[0]) == (True, line)
        assert mending.reasons[0] == "a small edit to it makes the failing test pass"
        assert "1 small edit, of which 1 made a failing test pass" in ranking.evidence


def test_an_edit_is_not_said_to_mend_tests_that_never_ran_with_it(tmp_path):
    edit = TriedEdit(MAIL, 4, "constant", failing=1, mended=1)
    ranking = rank(replace(recorded(tmp_path, [BULK, DOMAIN]), edits=(edit,)))
    [mended] = [suspect for suspect in ranking.suspects if suspect.name == "domain"]
    assert mended.reasons[0] == "a small edit to it makes the failing tests that were tried pass"


def test_a_lead_that_an_edit_has_raised_is_not_strong(evidence):
    changed = replace(evidence, change=Change("main", {PRICES: frozenset({5})}))
    best = rank(replace(changed, edits=(TriedEdit(PRICES, 5, "constant", failing=1, mended=1),))).suspects[0]
    assert (best.name, best.confidence) == ("discounted", 0.85)
