"""Training the default ranker: first on inner folds, to blend and calibrate it on unseen bugs, and then on all."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace

import lightgbm
import numpy as np
import torch

from fltool.errors import lab as messages
from fltool.lab.evaluation.splits import folds_by_project, folds_within_projects
from fltool.lab.training.calibration import HeldOut, fit_blend, fit_change, fit_confidence
from fltool.lab.training.checkpoint import Checkpoint
from fltool.lab.training.fit_network import fit_lines, fit_methods
from fltool.lab.training.lists import Choice, Listing
from fltool.lab.training.network import DefaultNetwork
from fltool.lab.training.trees import fit_trees
from fltool.rankers.default import WITH_CHANGE, DefaultConfig
from fltool.rankers.inputs import call_matrix, views

INNER_FOLDS, INNER_MEMBERS = 3, 1
WITHOUT_ISSUE_EVERY = 3
STEPS = INNER_FOLDS + 1


def load_default(checkpoint: Checkpoint) -> tuple[DefaultConfig, DefaultNetwork, lightgbm.Booster]:
    """A checkpoint that lacks any of the three is an error."""
    try:
        config = DefaultConfig(**checkpoint.facts["default"])
        trees = lightgbm.Booster(model_str=checkpoint.arrays["trees.text"].tobytes().decode())
    except (KeyError, TypeError, ValueError, lightgbm.basic.LightGBMError) as error:
        raise messages.NO_DEFAULT_RANKER.error(checkpoint.path) from error
    network = DefaultNetwork(2 * len(config.method_columns), 2 * len(config.statement_columns))
    checkpoint.restore("network", network)
    return config, network, trees


class _TrainingLists:
    """Each bug's lists. Simulated regressions are kept out: they set only the change's few weights."""

    def __init__(self, bugs: Sequence[Sequence[Listing]], config: DefaultConfig, seed: int) -> None:
        random, self.config = np.random.default_rng(seed), config
        self.methods: list[list[Choice]] = []
        self.lines: list[list[Choice]] = []
        for listings in bugs:
            real = [listing for listing in listings if not listing.is_regression and listing.faulty.any()]
            self.methods.append([listing.sample(config.method_columns, random) for listing in real])
            self.lines.append([choice for listing in real if not listing.text for choice in self._statements(listing)])

    def _statements(self, listing: Listing) -> Iterator[Choice]:
        inputs = views(listing.features.statements, self.config.statement_columns)
        for rows, marked in listing.faulty_methods():
            yield Choice(inputs[rows], marked, np.zeros(len(rows)), np.zeros((0, 0)))

    def methods_of(self, bugs: Sequence[int]) -> list[list[Choice]]:
        return [self.methods[at] for at in bugs if self.methods[at]]

    def fit(self, network: DefaultNetwork, bugs: Sequence[int], seed: int, device: str, pace: float = 1.0) -> None:
        methods, lines = self.methods_of(bugs), [self.lines[at] for at in bugs if self.lines[at]]
        if not methods:
            raise messages.TOO_FEW_FAULTS.error("the cases")
        fit_methods(network, methods, seed, device, pace)
        fit_lines(network, lines, seed, device, pace)


def _columns(bugs: Sequence[Sequence[Listing]], hidden: Sequence[str]) -> DefaultConfig:
    listings = [listing for bug in bugs for listing in bug]
    by_names = {(listing.features.methods.names, bool(listing.text)): listing for listing in listings}
    methods = {name for listing in by_names.values() for name in listing.sheet.names}
    statements = {name for listing in listings for name in listing.features.statements.names}
    methods, statements = (
        {n for n in names if not n.startswith(("change.", *hidden))} for names in (methods, statements)
    )
    return DefaultConfig(sorted(methods), sorted(statements), [], {}, {}, {})


def _held_out(listing: Listing, config: DefaultConfig, network: DefaultNetwork, trees: lightgbm.Booster) -> HeldOut:
    methods = views(listing.sheet, config.method_columns)
    # Only the change's weights are fitted to statements.
    statements = listing.features.statements.rows(slice(None if listing.is_regression else 0))
    inputs = (methods, call_matrix(listing.features.calls, len(methods)), views(statements, config.statement_columns))
    with torch.no_grad():
        by_network, by_statement = network(*map(torch.from_numpy, inputs))
    return HeldOut(listing, np.column_stack([by_network, np.asarray(trees.predict(methods))]), by_statement.numpy())


def fit_default(
    checkpoint: Checkpoint,
    bugs: Sequence[Sequence[Listing]],
    extra: Sequence[Sequence[Listing]],
    *,
    seed: int,
    device: str,
    hidden: Sequence[str],
    advance: Callable[[], None],
) -> None:
    """The `extra` bugs teach, but calibrate nothing. `hidden` are prefixes of columns to leave out, for ablations."""
    everything = [*bugs, *extra]
    config = _columns(everything, hidden)
    lists = _TrainingLists(everything, config, seed)
    widths = 2 * len(config.method_columns), 2 * len(config.statement_columns)
    cases = [bug[0].example.case for bug in bugs]
    folds = folds_by_project(cases, INNER_FOLDS)
    held_out = []
    for fold in folds if len(folds) == INNER_FOLDS else folds_within_projects(cases, INNER_FOLDS):
        rest = sorted(set(range(len(everything))) - set(fold))
        torch.manual_seed(seed)
        network = DefaultNetwork(*widths, INNER_MEMBERS)
        lists.fit(network, rest, seed, device)
        trees = fit_trees(lists.methods_of(rest), seed)
        # A bug's listings with and without the issue take turns, which halves the cost.
        for at in fold:
            with_issue = at % WITHOUT_ISSUE_EVERY != 0 and bool(bugs[at][0].text)
            chosen = [listing for listing in bugs[at] if bool(listing.text) == with_issue]
            held_out += [_held_out(listing, config, network, trees) for listing in chosen]
        advance()

    regressions = [one for one in held_out if one.listing.is_regression]
    blend = fit_blend([one for one in held_out if not one.listing.is_regression])
    change, change_in_lines = fit_change(regressions, blend) if regressions else ({}, {})
    confidence = fit_confidence(held_out, blend, change)
    config = replace(config, blend=blend, change=change, change_in_lines=change_in_lines, confidence=confidence)
    if not regressions:
        del confidence[WITH_CHANGE]

    torch.manual_seed(seed)
    network = DefaultNetwork(*widths)
    lists.fit(network, range(len(everything)), seed, device)
    trees = fit_trees(lists.methods_of(range(len(everything))), seed)
    checkpoint.put("network", network.state_dict())
    checkpoint.arrays["trees.text"] = np.frombuffer(trees.model_to_string().encode(), np.uint8)
    checkpoint.facts["default"] = asdict(config)
    advance()


def tune_default(
    checkpoint: Checkpoint, bugs: Sequence[Sequence[Listing]], *, seed: int, device: str, pace: float
) -> None:
    """Moves the network only. A team's few bugs are too little to regrow the trees or to recalibrate."""
    config, network, _ = load_default(checkpoint)
    _TrainingLists(bugs, config, seed).fit(network, range(len(bugs)), seed, device, pace)
    checkpoint.put("network", network.state_dict())
