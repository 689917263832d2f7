import json
import random
import shutil
import subprocess
import sys

import numpy as np
import pytest

from fltool.domain.evidence import Fix, Issue
from fltool.errors import FltoolError
from fltool.features.text.similarity import text_features
from fltool.rankers.similarity import SimilarityModel
from tests.similarity.shop import MAIL, PATHS, SMS, SOURCES, project_of


def rank(model, ranker, project, title, body="", history=()):
    return getattr(model, ranker)(text_features(project, Issue(title, body), history, model.lexicon, comments=True))


@pytest.mark.parametrize("ranker", ["paper", "default"])
@pytest.mark.parametrize(
    ("title", "body", "method"),
    [
        ("Tax is rounded down", "The amount of tax is a cent short.", "roundTax"),
        ("The total price of a cart is wrong", "", "totalPrice"),
        ("Crash", "java.lang.NullPointerException\n\tat shop.Invoice.printAddress(Invoice.java:3)", "printAddress"),
    ],
)
def test_the_shipped_networks_find_the_described_method(model, shop, ranker, title, body, method):
    scores = rank(model, ranker, shop, title, body)
    assert shop.names[scores.methods.argmax()] == method
    assert scores.files.argmax() == shop.method_file[scores.methods.argmax()]
    assert np.exp(scores.files).sum() == pytest.approx(1)


@pytest.mark.parametrize("ranker", ["paper", "default"])
@pytest.mark.parametrize(("fixed", "other"), [(MAIL, SMS), (SMS, MAIL)])
def test_a_like_commit_decides_between_namesakes(model, shop, ranker, fixed, other):
    history = [Fix("Tidy logging", (PATHS[other],), 9), Fix("Fix timeout on Sundays", (PATHS[fixed],), 0)] * 3
    scores = rank(model, ranker, shop, "Sender has a timeout on Sundays", history=history)
    assert scores.files.argmax() == fixed


def test_files_beyond_the_shortlist_are_still_in_order(model):
    size = model.config.shortlist_size
    sources = {f"p/F{n}.java": f"class F{n} {{ void m() {{ tax(); round(); }} }}" for n in range(size)}
    sources |= {
        "p/Far.java": "class Far { void m() { x(); y(); } }",
        "p/Near.java": "class Near { void m() { tax(); } }",
    }
    *listed, far, near = rank(model, "default", project_of(sources), "round tax").files
    assert min(listed) > near > far


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("sources", [SOURCES, {}, {"A.java": ""}, {"I.java": "interface I { void run(); }"}])
def test_any_text_gives_finite_scores(model, sources):
    project, chance = project_of(sources), random.Random(0)
    pieces = [
        "",
        "the",
        "Cart",
        "at shop.Cart.",
        "lambda$",
        "<clinit>",
        "(Cart.java:1)",
        "\n",
        "\ud800",
        "購",
        "\0",
        "#",
    ]
    for size in [0, 1, *range(0, 60, 6)]:
        title, body, message = ("".join(chance.choices(pieces, k=size)) for _ in range(3))
        for ranker in ("paper", "default"):
            scores = rank(model, ranker, project, title, body, [Fix(message, tuple(sources), 0)])
            assert (len(scores.files), len(scores.methods)) == (project.main_files, project.main_methods)
            assert np.isfinite(np.concatenate(scores)).all()


@pytest.fixture
def copy(model, tmp_path):
    return shutil.copytree(model.folder, tmp_path / "similarity")


def edit_config(folder, **changes):
    (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | changes))


def test_a_config_may_gain_fields(model, shop, copy):
    edit_config(copy, added_later=True)
    scores = [rank(each, "default", shop, "tax").methods for each in (model, SimilarityModel(copy))]
    np.testing.assert_array_equal(*scores)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "too new"),
        ({"file_inputs": ["telepathy/best"]}, "reads telepathy/best"),
        ({"file_inputs": ["surface"]}, "does not take the inputs"),
        ({"shortlist_size": 0}, "not the config"),
        ({"method_inputs": [7]}, "not the config"),
    ],
)
def test_a_config_that_cannot_work_is_refused(shop, copy, changes, message):
    edit_config(copy, **changes)
    with pytest.raises(FltoolError, match=message):
        rank(SimilarityModel(copy), "default", shop, "tax")


@pytest.mark.parametrize("name", ["config.json", "lexicon.npz", "default.onnx"])
@pytest.mark.parametrize("damage", ["cut", "empty", "missing"])
def test_a_damaged_file_is_named(shop, copy, name, damage):
    content = (copy / name).read_bytes()
    (copy / name).unlink()
    if damage != "missing":
        (copy / name).write_bytes(content[: len(content) // 2] if damage == "cut" else b"")
    with pytest.raises(FltoolError, match=name):
        rank(SimilarityModel(copy), "default", shop, "tax")


def test_ranking_imports_no_training_library():
    code = "import sys, fltool.rankers.similarity; print({'torch', 'gensim', 'nltk', 'scipy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
