"""Training the default ranker: first on inner folds, to blend and calibrate it on unseen bugs, and then on all."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict

import lightgbm
import numpy as np
import torch

from fltool.errors import lab as messages
from fltool.lab.cases.format import Case
from fltool.lab.evaluation.splits import folds_by_project, folds_within_projects
from fltool.lab.training.calibration import HeldOut, calibrated
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.fit_network import fit_lines, fit_methods
from fltool.lab.training.lists import Choice, Listing
from fltool.lab.training.network import MEMBERS, DefaultNetwork
from fltool.lab.training.recipes import Recipe
from fltool.lab.training.trees import fit_trees
from fltool.rankers.default import DefaultConfig
from fltool.rankers.inputs import call_matrix, views
from fltool.rankers.reweighing import PREFIXES, UNTUNED_CHANGE, UNTUNED_CHANGE_IN_LINES, has_a_say

INNER_FOLDS, INNER_MEMBERS = 3, 1
WITHOUT_ISSUE_EVERY = 3
STEPS = INNER_FOLDS + 1
_TREES = "trees"

type Trees = Sequence[lightgbm.Booster]


def load_default(checkpoint: Checkpoint) -> tuple[DefaultConfig, DefaultNetwork, Trees]:
    """A checkpoint that lacks any of the three is an error."""
    try:
        config = DefaultConfig(**checkpoint.facts["default"])
        texts = [checkpoint.arrays[_key_of_trees(at)] for at in range(max(config.tree_set.values(), default=0) + 1)]
        trees = [lightgbm.Booster(model_str=text.tobytes().decode()) for text in texts]
    except (KeyError, TypeError, ValueError, AttributeError, lightgbm.basic.LightGBMError) as error:
        raise messages.NO_DEFAULT_RANKER.error(checkpoint.path) from error
    network = _network(config)
    checkpoint.restore("network", network)
    return config, network, trees


def _key_of_trees(number: int) -> str:
    return f"{_TREES}.text{number or ''}"


def _network(config: DefaultConfig, members: int = MEMBERS) -> DefaultNetwork:
    return DefaultNetwork(2 * len(config.method_columns), 2 * len(config.statement_columns), members)


class _TrainingLists:
    """Each bug's lists. Those with a change are kept out: they set only the change's few weights."""

    def __init__(self, bugs: Sequence[Sequence[Listing]], config: DefaultConfig, seed: int) -> None:
        random, self.config, self.seed = np.random.default_rng(seed), config, seed
        self.methods: list[list[tuple[Listing, Choice]]] = []
        self.lines: list[list[Choice]] = []
        for listings in bugs:
            plain = [listing for listing in listings if not listing.with_change and listing.faulty.any()]
            self.methods.append([(listing, listing.sample(config, random)) for listing in plain])
            self.lines.append([choice for listing in plain if not listing.text for choice in self._statements(listing)])

    def _statements(self, listing: Listing) -> Iterator[Choice]:
        inputs = views(listing.features.statements, self.config.statement_columns)
        for rows, marked in listing.faulty_methods():
            yield Choice(inputs[rows], marked, np.zeros(len(rows)), np.zeros((0, 0)))

    def _methods_of(self, bugs: Sequence[int], levels: Sequence[str] = ()) -> list[list[Choice]]:
        """At these levels, or at all."""
        each = (
            [choice for listing, choice in self.methods[at] if not levels or listing.features.level in levels]
            for at in bugs
        )
        return [choices for choices in each if choices]

    def fit_network(self, network: DefaultNetwork, bugs: Sequence[int], device: str, pace: float = 1.0) -> None:
        methods, lines = self._methods_of(bugs), [self.lines[at] for at in bugs if self.lines[at]]
        if not methods:
            raise messages.TOO_FEW_FAULTS.error("the cases")
        fit_methods(network, methods, self.seed, device, pace)
        fit_lines(network, lines, self.seed, device, pace)

    def fit(self, bugs: Sequence[int], recipe: Recipe, members: int, device: str) -> tuple[DefaultNetwork, Trees]:
        torch.manual_seed(self.seed)
        network = _network(self.config, members)
        self.fit_network(network, bugs, device)
        each = (self._methods_of(bugs, levels) or self._methods_of(bugs) for levels in recipe.tree_sets)
        return network, [fit_trees(lists, recipe.trees, self.seed) for lists in each]


def _untuned_config(bugs: Sequence[Sequence[Listing]], recipe: Recipe) -> DefaultConfig:
    listings = [listing for bug in bugs for listing in bug]
    by_names = {(listing.features.methods.names, bool(listing.text)): listing for listing in listings}
    methods = set(recipe.columns) or {name for listing in by_names.values() for name in listing.sheet.names}
    statements = {name for listing in listings for name in listing.features.statements.names}
    method_columns, statement_columns = (
        sorted(name for name in names if not name.startswith((*PREFIXES, *recipe.hidden)))
        for names in (methods, statements)
    )
    return DefaultConfig(
        method_columns,
        statement_columns,
        blend=[0.5, 0.5] if recipe.blended else [0.0, 1.0],
        change=UNTUNED_CHANGE,
        change_in_lines=UNTUNED_CHANGE_IN_LINES,
        confidence={},
        tree_set={str(level): at for at, levels in enumerate(recipe.tree_sets) for level in levels},
        by_rank=recipe.by_rank,
    )


def _held_out(listing: Listing, config: DefaultConfig, network: DefaultNetwork, trees: Trees) -> HeldOut:
    features, methods = listing.features, config.method_inputs(listing.sheet)
    # Statements are many, and only the weights of a change and of edits are fitted to them.
    is_needed = any(name.startswith(PREFIXES) for name in features.statements.names)
    statements = views(features.statements.rows(slice(None if is_needed else 0)), config.statement_columns)
    inputs = (methods, call_matrix(features.calls, len(methods)), statements)
    with torch.no_grad():
        by_network, by_statement = network(*map(torch.from_numpy, inputs))
    by_trees = np.asarray(trees[config.tree_set.get(features.level, 0)].predict(methods))
    return HeldOut(listing, np.column_stack([by_network, by_trees]), by_statement.numpy())


def fit_default(
    checkpoint: Checkpoint,
    bugs: Sequence[Sequence[Listing]],
    extra: Sequence[Sequence[Listing]],
    recipe: Recipe,
    *,
    seed: int,
    device: str,
    advance: Callable[[], None],
) -> None:
    """Simulated faults among the `extra` bugs teach and weigh the edits, but calibrate nothing else."""
    everything = [*bugs, *extra]
    config = _untuned_config(everything, recipe)
    lists = _TrainingLists(everything, config, seed)
    cases = [bug[0].example.case for bug in everything]
    held_out: list[HeldOut] = []
    simulated: list[HeldOut] = []
    for fold in _inner_folds(cases) if recipe.blended else ():
        network, trees = lists.fit(sorted(set(range(len(everything))) - set(fold)), recipe, INNER_MEMBERS, device)
        for at in fold:
            listings = _in_turn(everything[at], at)
            if at < len(bugs) or not cases[at].is_simulated:
                held_out += [_held_out(listing, config, network, trees) for listing in listings]
            else:
                edited = (listing for listing in listings if has_a_say(listing.features.methods, config.edits))
                simulated += [_held_out(listing, config, network, trees) for listing in edited]
        advance()

    network, trees = lists.fit(range(len(everything)), recipe, MEMBERS, device)
    checkpoint.put("network", network.state_dict())
    checkpoint.drop(_TREES)
    for number, booster in enumerate(trees):
        checkpoint.arrays[_key_of_trees(number)] = np.frombuffer(booster.model_to_string().encode(), np.uint8)
    checkpoint.facts["default"] = asdict(calibrated(config, held_out, simulated))
    advance()


def _inner_folds(cases: Sequence[Case]) -> list[list[int]]:
    folds = folds_by_project(cases, INNER_FOLDS)
    return folds if len(folds) == INNER_FOLDS else folds_within_projects(cases, INNER_FOLDS)


def _in_turn(listings: Sequence[Listing], number: int) -> list[Listing]:
    """Bugs take turns at being shown with and without their issue, which halves the cost."""
    with_issue = number % WITHOUT_ISSUE_EVERY != 0 and bool(listings[0].text)
    return [listing for listing in listings if bool(listing.text) == with_issue]


def tune_default(
    checkpoint: Checkpoint, bugs: Sequence[Sequence[Listing]], *, seed: int, device: str, pace: float
) -> None:
    """Moves the network only. A team's few bugs are too little to regrow the trees or to recalibrate."""
    config, network, _ = load_default(checkpoint)
    _TrainingLists(bugs, config, seed).fit_network(network, range(len(bugs)), device, pace)
    checkpoint.put("network", network.state_dict())
