"""Training the similarity networks and their lexicon."""

from fltool.training.similarity.examples import BuildExample, Example, report_examples
from fltool.training.similarity.fit import State, fit_default, fit_paper, torch_ranker
from fltool.training.similarity.folder import export
from fltool.training.similarity.lexicon import train_lexicon

__all__ = [
    "BuildExample",
    "Example",
    "State",
    "export",
    "fit_default",
    "fit_paper",
    "report_examples",
    "torch_ranker",
    "train_lexicon",
]
