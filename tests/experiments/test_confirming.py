"""What counts as a proof, on scripted runs: real tests cannot be made to run out of time at a chosen step."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from fltool.domain.evidence import Evidence, Invocation, Results, Sources
from fltool.errors.experiments import PASSES_ONLY_ALONE
from fltool.execution.replay.outcomes import Outcome
from fltool.experiments import conclusions
from fltool.experiments.cut_change import CutChange
from fltool.experiments.journal import Journal
from fltool.experiments.pieces import files_without
from fltool.experiments.proof import prove
from fltool.experiments.trials import Trial, Trials
from fltool.project.diff import read_change
from tests.experiments.repositories import Repository

FAILING, SECOND, PASSING = (f"shop.TillTest::{name}" for name in ("failing", "second", "passing"))


class ScriptedEngine:
    """Undoing mends the failing tests. Time runs out after `runs`."""

    builder = "javac"

    def __init__(self, undone, runs, fails_in_company):
        self.undone, self.runs, self.fails_in_company = undone, runs, fails_in_company

    def attempt(self, files, pieces, tests, deadline):
        if not self.runs:
            raise TimeoutError
        self.runs -= 1
        is_mended = files == self.undone and not (self.fails_in_company and PASSING in tests)
        return Trial({test: Outcome.PASSED if is_mended or test == PASSING else Outcome.SAME_FAILURE for test in tests})


@pytest.fixture
def cause(tmp_path):
    shop = Repository(tmp_path)
    shop.main_class("Till", "int total() {\nreturn 1;\n}")
    shop.commit()
    shop.main_class("Till", "int total() {\nreturn 2;\n}")
    cut = CutChange(shop.root, read_change(shop.root, "HEAD"))

    def proven(*, runs=100, by_chance=(), fails_in_company=False, others=(), budget=120):
        report = Path("TEST-shop.TillTest.xml")
        session = SimpleNamespace(
            root=shop.root,
            journal=Journal(budget, lambda _: None),
            evidence=Evidence(Sources(shop.root, (), ()), Results(passed=(PASSING,))),
            invocations={
                it: Invocation(it, "", "shop.TillTest", it, "", 0, report) for it in (FAILING, SECOND, PASSING)
            },
            replay=SimpleNamespace(in_build_order=list),
            chance=SimpleNamespace(may_decide=by_chance.__contains__),
            source_of=lambda _: "",
        )
        engine = ScriptedEngine(files_without(cut.pieces), runs, fails_in_company)
        return conclusions.change(prove(session, cut, Trials(engine, [FAILING], 0), cut.pieces, others), cut, ())

    return proven


def test_a_steady_test_is_proven_by_one_pass_and_one_failure(cause):
    assert (cause(runs=2).proven, cause(runs=2).caveats) == (True, ())


def test_a_patch_that_mends_the_test_only_alone_says_so(cause):
    assert cause(fails_in_company=True).caveats == (PASSES_ONLY_ALONE.text(),)


@pytest.mark.parametrize("runs", [2, 4, 5])
def test_a_test_that_may_depend_on_chance_is_not_proven_by_too_few_runs(cause, runs):
    with pytest.raises(TimeoutError):
        cause(runs=runs, by_chance=[FAILING])


def test_the_fewest_repeats_are_made_even_past_their_share_of_the_budget(cause):
    assert "Each was run 3 times." in cause(by_chance=[FAILING], budget=0).runs[0]


def test_another_test_that_may_depend_on_chance_joins_the_proof_only_after_repeats(cause):
    assert cause(runs=4, by_chance=[SECOND], others=[SECOND]).tests == (FAILING,)
    assert cause(by_chance=[SECOND], others=[SECOND]).tests == (FAILING, SECOND)
