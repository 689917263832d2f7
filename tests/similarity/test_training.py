import json
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from fltool.domain.evidence import Issue
from fltool.errors import FltoolError
from fltool.features.text.similarity import text_features
from fltool.project.java.terms import terms
from fltool.rankers.similarity import SimilarityModel
from tests.similarity.shop import project_of

pytest.importorskip("torch")

from fltool.lab.training.similarity import BuildExample, examples, export, fit_default, fit_paper, torch_ranker
from fltool.lab.training.similarity import fit as fit_module
from fltool.lab.training.similarity.lexicon import fit_lexicon, load_tagger

WORDS = ["editor", "window", "button", "dialog", "menu", "font", "cursor", "table"]


@pytest.fixture(scope="module")
def cases(lexicon):
    """Each issue has the word of one method. Method `n` lies in file `n // 2`."""
    methods = [f"void use() {{ {word}.draw(); }}" for word in WORDS]
    project = project_of({f"F{n}.java": f"class F{n} {{ {methods[2 * n]} {methods[2 * n + 1]} }}" for n in range(4)})
    return [text_features(project, Issue(f"The {word} flickers", ""), (), lexicon, comments=False) for word in WORDS]


def fit(cases, shift=0, **options):
    builds = [BuildExample(case, [(n + shift) % 8 // 2], [(n + shift) % 8]) for n, case in enumerate(cases[:6])] * 16
    return fit_paper([], builds, **options) | fit_default([], builds, **options)


@pytest.fixture(scope="module")
def state(cases):
    return fit(cases)


def test_an_exported_model_ranks_unseen_issues_as_torch_does(cases, state, lexicon, tmp_path):
    np.savez(tmp_path / "checkpoint.npz", other=np.zeros(1), **state)
    with np.load(tmp_path / "checkpoint.npz") as stored:
        export(stored, lexicon, tmp_path / "model", "Trained on six issues.")
    model = SimilarityModel(tmp_path / "model")
    for method in (6, 7):
        for ranker in ("paper", "default"):
            scores = getattr(model, ranker)(cases[method])
            assert (scores.files.argmax(), scores.methods.argmax()) == (3, method)
            np.testing.assert_allclose(
                scores.methods, getattr(torch_ranker(state), ranker)(cases[method]).methods, atol=1e-4
            )
    assert "Trained on six issues." in (tmp_path / "model/README.md").read_text()
    np.testing.assert_array_equal(model.lexicon.vectors, lexicon.vectors)


def test_the_seed_decides_the_weights(cases, state):
    again, other = fit(cases), fit(cases, seed=1)
    assert all(np.array_equal(state[name], again[name]) for name in state)
    assert not all(np.array_equal(state[name], other[name]) for name in state)


def test_fine_tuning_starts_from_the_given_weights(cases, state):
    unchanged = fit_paper([], [], start=state) | fit_default([], [], start=state)
    assert all(np.array_equal(state[name], unchanged[name]) for name in state)
    before, after = (torch_ranker(each).default(cases[0]).files for each in (state, fit(cases, shift=2, start=state)))
    assert after[1] > before[1]
    assert after.argmax() == 0


def test_a_checkpoint_with_fewer_inputs_can_be_fine_tuned(cases, monkeypatch):
    with monkeypatch.context() as patch:
        fewer = replace(examples.CONFIG, file_inputs=examples.CONFIG.file_inputs[::2])
        for module in (examples, fit_module):
            patch.setattr(module, "CONFIG", fewer)
        earlier = fit(cases)
    widened = fit_paper([], [], start=earlier) | fit_default([], [], start=earlier)
    before, after = (torch_ranker(each) for each in (earlier, widened))
    assert len(after.config.file_inputs) > len(before.config.file_inputs)
    np.testing.assert_allclose(after.default(cases[7]).files, before.default(cases[7]).files, atol=1e-5)
    assert torch_ranker(fit(cases, start=earlier)).default(cases[7]).files.argmax() == 3


def test_an_ablation_ignores_the_hidden_features(cases):
    builds = [BuildExample(case, [n // 2], [n]) for n, case in enumerate(cases)]
    scores = torch_ranker(fit_paper([], builds, features=["stack", "earlier"])).paper(cases[0]).files
    assert np.ptp(scores) == 0


@pytest.mark.parametrize("form", ["json", "pickle"])
def test_the_lexicon_learns_neighbours_and_nouns(tmp_path, form):
    pytest.importorskip("gensim")
    parts = {"weights": {"bias": {"NN": 1.0}}, "tagdict": {"flickers": "VBZ"}, "classes": ["NN", "VBZ"]}
    name = "averaged_perceptron_tagger" + "_eng" * (form == "json")
    (tmp_path / name).mkdir()
    for part, content in parts.items():
        (tmp_path / name / f"{name}.{part}.json").write_text(json.dumps(content))
    (tmp_path / name / f"{name}.pickle").write_bytes(pickle.dumps((parts["weights"], parts["tagdict"], {"NN"}), 2))
    chance = np.random.default_rng(0)
    sources = [" ".join(chance.choice(topic, 200)).encode() for topic in [WORDS[:4], WORDS[4:]] * 600]
    lexicon = fit_lexicon(["The editor flickers"] * 2, sources, load_tagger(tmp_path))
    editor, window, table = lexicon.vectors[lexicon.rows(terms("editor window table"))]
    assert editor @ window > editor @ table + 0.5
    assert lexicon.is_noun[lexicon.rows(terms("editor flickers"))].tolist() == [True, False]


def test_a_tagger_pickle_may_hold_only_data(tmp_path):
    pytest.importorskip("nltk")
    (tmp_path / "averaged_perceptron_tagger").mkdir()
    (tmp_path / "averaged_perceptron_tagger/averaged_perceptron_tagger.pickle").write_bytes(pickle.dumps(Path()))
    with pytest.raises(FltoolError, match="it asks for pathlib"):
        load_tagger(tmp_path)
