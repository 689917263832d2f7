import pytest

from fltool.rankers.similarity import SimilarityModel
from fltool.storage import shipped
from tests.similarity.shop import SOURCES, project_of


@pytest.fixture(scope="session")
def model():
    return SimilarityModel(shipped("models") / "similarity")


@pytest.fixture(scope="session")
def lexicon(model):
    return model.lexicon


@pytest.fixture(scope="session")
def shop():
    return project_of(SOURCES, {"test/shop/CartTest.java": "class CartTest { void totalPrice() { cart.add(item); } }"})
