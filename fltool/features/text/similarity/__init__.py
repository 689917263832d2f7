"""The features of the similarity networks: how an issue's text matches files, methods and earlier fixes."""

from fltool.features.text.similarity.columns import PAPER_FEATURES, TextComparison, TextFeatures, text_features
from fltool.features.text.similarity.lexicon import Lexicon

__all__ = ["PAPER_FEATURES", "Lexicon", "TextComparison", "TextFeatures", "text_features"]
