"""The parts of the default ranker: its trees, and the weights for the change, the edits and the confidence."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fltool.cli.case_options import shipped_lexicon
from fltool.cli.main import main
from fltool.domain.edits import TriedEdit
from fltool.domain.evidence import Level
from fltool.lab.cases.format import read_index
from fltool.lab.evaluation.examples import load_example
from fltool.lab.evaluation.levels import Variant
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.fit_default import load_default
from fltool.rankers.default import DefaultModel, _confidence
from fltool.rankers.reweighing import UNTUNED_CHANGE, UNTUNED_EDITS
from fltool.rankers.scores import log_softmax
from tests.training.support import top_1, write_case, write_index


def pointing_at(place):
    path, line = place
    change = {"base": "main", "commit": "", "lines": {path: [line]}, "files": [], "folder": "", "outside": []}
    return {"change": change, "edits": [TriedEdit(path, line, "operator", failing=1, mended=1)]}


def blind_cases(folder, more, **fields):
    chance = random.Random(0)
    names = [(f"{project}-{at}", project) for project in "XYZ" for at in range(5)]
    return write_index(folder, [write_case(folder, *name, chance, blind=True, more=more) | fields for name in names])


def trained(cases, tmp_path, *options):
    assert main(["train", *cases, "--reuse", "--device", "cpu", "--output", str(tmp_path / "new.npz"), *options]) == 0
    return Checkpoint.load(tmp_path / "new.npz").facts["default"]


@pytest.mark.parametrize("option", ["--regressions", "--try-edits"])
def test_evaluation_shows_what_a_case_stores_only_on_request(option, tmp_path, capsys):
    cases = blind_cases(tmp_path, lambda faulty, others: pointing_at(faulty))
    assert main(["evaluate", *cases]) == 0
    hidden = top_1(capsys.readouterr().out)
    assert main(["evaluate", *cases, option]) == 0
    assert top_1(capsys.readouterr().out) >= hidden + 3


def test_regressions_need_cases_with_a_change(cases, capsys):
    assert main(["evaluate", *cases, "--regressions"]) == 2
    assert "fltool keep --base" in capsys.readouterr().err


def test_without_such_cases_the_weights_stay_untuned(checkpoint):
    config = Checkpoint.load(checkpoint).facts["default"]
    assert (config["change"], config["edits"]) == (UNTUNED_CHANGE, UNTUNED_EDITS)


def test_evidence_that_misleads_in_the_extra_cases_loses_its_weight(cases, tmp_path):
    blind_cases(tmp_path, lambda faulty, others: pointing_at(others[0]))
    config = trained(cases, tmp_path, "--extra", str(tmp_path))
    assert config["change"]["change.method"] < UNTUNED_CHANGE["change.method"] - 1
    assert config["edits"]["edits.mended_share"] + config["edits"]["edits.mends_all"] < 0.5
    assert "edits" in config["confidence"]


def test_simulated_extra_cases_weigh_the_edits_and_nothing_else(cases, tmp_path):
    blind_cases(tmp_path, lambda faulty, others: pointing_at(others[0]), set="seeded")
    config = trained(cases, tmp_path, "--extra", str(tmp_path))
    assert config["edits"]["edits.fine_mends_all"] < UNTUNED_EDITS["edits.fine_mends_all"] - 0.5
    assert (config["change"], "edits" in config["confidence"]) == (UNTUNED_CHANGE, False)


def test_causes_outside_methods_lower_the_confidence(cases, checkpoint, tmp_path):
    chance = random.Random(1)
    entries = [write_case(tmp_path, f"{name}-{at}", name, chance) | {"faults": []} for name in "XYZ" for at in range(8)]
    write_index(tmp_path, entries)
    configs = Checkpoint.load(checkpoint).facts["default"], trained(cases, tmp_path, "--extra", str(tmp_path))
    before, after = (_confidence(np.array([5.0, 0, 0]), config["confidence"]["recorded"])[0] for config in configs)
    assert after < 0.7 < 0.9 < before


def test_each_level_is_scored_by_its_own_trees(cases, checkpoint, tmp_path):
    assert main(["export", str(checkpoint), "--output", str(tmp_path)]) == 0
    config, _, trees = load_default(Checkpoint.load(checkpoint))
    example = load_example(read_index(Path(cases[0]), Path(cases[2]))[0], shipped_lexicon())
    model = DefaultModel(tmp_path / "default", "cpu")
    model.config = replace(config, blend=[0, 1])
    for level, (own, other) in ((Level.RECORDED, trees), (Level.MERGED, trees[::-1])):
        features = example.builds[Variant(level)]
        by_own, by_other = (log_softmax(one.predict(config.method_inputs(features.methods))) for one in (own, other))
        np.testing.assert_allclose(model.score(features, features.methods).values, by_own, atol=1e-3)
        assert np.abs(by_own - by_other).max() > 0.01
