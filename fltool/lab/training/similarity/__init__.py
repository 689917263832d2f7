"""Training the similarity networks and their lexicon."""

from fltool.lab.training.similarity.examples import BuildExample, Example, report_examples
from fltool.lab.training.similarity.fit import State, fit_default, fit_paper, torch_ranker
from fltool.lab.training.similarity.folder import export
from fltool.lab.training.similarity.lexicon import train_lexicon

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
