"""Files and methods ranked from an issue's text, by the paper's five-feature network or by the default one."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from operator import index
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fltool.errors import ranking as messages
from fltool.features.columns import Floats, Integers, group_sum
from fltool.features.text.similarity import Lexicon, TextFeatures
from fltool.features.text.similarity.inputs import first_guess, input_matrix, paper_method_columns, shortlist
from fltool.rankers.runtime import Network

FORMAT = 1
CONFIG_FILE = "config.json"
# Softmax of scores this far apart would still be above 0 in float64.
_LARGEST_SCORE = 300


class TextScores(NamedTuple):
    """The log of each production file's chance to be the faulty one, and the same for methods."""

    files: Floats
    methods: Floats


@dataclass(frozen=True)
class TextConfig:
    """The inputs that each network reads, in order. New features get new names, so an old model still finds its own."""

    paper_inputs: list[str]
    file_inputs: list[str]
    method_inputs: list[str]
    shortlist_weights: dict[str, float]
    shortlist_size: int


# Takes the inputs of files and of methods, and gives the raw scores of both.
type Scorer = Callable[[Floats, Floats], tuple[Floats, Floats]]


def _log_shares(scores: Floats, groups: Integers | None = None) -> Floats:
    """Log-softmax, over all scores or within each group."""
    scores = scores.astype(np.float64).clip(-_LARGEST_SCORE, _LARGEST_SCORE)
    groups = np.zeros(len(scores), np.intp) if groups is None else groups
    return np.asarray(scores - np.log(group_sum(groups, np.exp(scores), 0)[groups]))


class TextRanker:
    """`scorers` has `paper` and `default`. Training passes torch networks, and `SimilarityModel` ONNX ones."""

    def __init__(self, config: TextConfig, scorers: Mapping[str, Scorer]) -> None:
        self.config = config
        self._scorers = scorers

    def paper(self, features: TextFeatures) -> TextScores:
        """The five-feature network, over all files and methods."""
        names = self.config.paper_inputs
        methods = self._method_inputs(features, names)
        files, methods = self._scorers["paper"](input_matrix(features.files, names), methods)
        return TextScores(_log_shares(files), _log_shares(methods))

    def default(self, features: TextFeatures) -> TextScores:
        """The network orders a shortlist of files, and the methods within each file."""
        guess = first_guess(features, self.config.shortlist_weights)
        if not len(guess):
            return TextScores(guess, guess)
        rows, columns = shortlist(features, guess, self.config.shortlist_size)
        methods = self._method_inputs(features, self.config.method_inputs)
        listed, methods = self._scorers["default"](input_matrix(columns, self.config.file_inputs), methods)
        # Files beyond the shortlist keep the order of the first guess, below all that are on it.
        scores = (guess - guess[rows[-1]]).astype(np.float64) + listed.min() - 1
        scores[rows] = listed
        files = _log_shares(scores)
        return TextScores(files, files[features.method_file] + _log_shares(methods, features.method_file))

    @staticmethod
    def _method_inputs(features: TextFeatures, names: list[str]) -> Floats:
        if not len(features.method_file):
            return np.zeros((0, len(names)), np.float32)
        return input_matrix(paper_method_columns(features), names, features.method_file)


class SimilarityModel(TextRanker):
    """A model folder. Each network is opened when it is first used, and `device` then names where it runs."""

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.folder = folder
        self.device = device
        self._networks: dict[str, Network] = {}
        super().__init__(read_config(folder), {name: self._scorer(name) for name in ("paper", "default")})

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.load(self.folder)

    def _scorer(self, name: str) -> Scorer:
        def score(files: Floats, methods: Floats) -> tuple[Floats, Floats]:
            if name not in self._networks:
                self._networks[name] = Network(self.folder / f"{name}.onnx", self.device)
                self.device = self._networks[name].device
            network = self._networks[name]
            if [entry.shape[-1] for entry in network.session.get_inputs()] != [files.shape[1], methods.shape[1]]:
                raise messages.OTHER_INPUTS.error(network.path, config=CONFIG_FILE)
            file_scores, method_scores = network.run(files=files, methods=methods)
            return file_scores, method_scores

        return score


def read_config(folder: Path) -> TextConfig:
    """A config that is missing, malformed or from a newer fltool is an error."""
    path = folder / CONFIG_FILE
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise messages.FORMAT_TOO_NEW.error(path, version=stored["format"])
        config = TextConfig(**{field.name: stored[field.name] for field in fields(TextConfig)})
        names = [*config.paper_inputs, *config.file_inputs, *config.method_inputs]
        weights = [float(weight) for weight in config.shortlist_weights.values()]
        if not all(isinstance(name, str) for name in names) or not weights or index(config.shortlist_size) < 1:
            raise ValueError("an input or the shortlist is malformed")
    except OSError as error:
        raise messages.MODEL_UNREADABLE.error(path, reason=error.strerror) from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise messages.NOT_A_SIMILARITY_CONFIG.error(path, reason=error) from error
    return config
