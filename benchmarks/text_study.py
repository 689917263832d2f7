#!/usr/bin/env python3
"""Trains and measures the text models that are not shipped: one that never saw each project, and the paper's ablations.

All are trained on bug reports alone, and measured on each project's newest fifth.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from fltool.cli.case_options import report_features, shipped_lexicon
from fltool.features.columns import Floats
from fltool.features.text.similarity import PAPER_FEATURES
from fltool.lab.cases.bug_reports import read_reports
from fltool.lab.evaluation.reports import measure, table, with_splits
from fltool.lab.evaluation.reports_replay import Replayed
from fltool.lab.training.similarity import fit_default, fit_paper, report_examples, torch_ranker

SURFACE, SEMANTIC, OTHERS = PAPER_FEATURES[:1], PAPER_FEATURES[1:2], PAPER_FEATURES[2:]
ABLATIONS = {
    "surface": SURFACE,
    "semantic": SEMANTIC,
    "features 3 to 5": OTHERS,
    "surface and 3 to 5": SURFACE + OTHERS,
    "semantic and 3 to 5": SEMANTIC + OTHERS,
    "all five": PAPER_FEATURES,
}
UNSEEN = "never saw the project"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", type=Path, help="the folder of bug reports")
    parser.add_argument("--clones", required=True, help="git clones, such as 'clones/{owner}/{name}'")
    arguments = parser.parse_args()
    projects, lexicon, keep = read_reports(arguments.reports), shipped_lexicon(), report_features()
    examples = {
        name: list(report_examples({name: reports}, arguments.clones, lexicon, keep))
        for name, reports in projects.items()
    }

    def ablation(features: tuple[str, ...]) -> Callable[[Replayed], Floats]:
        everything = [example for own in examples.values() for example in own]
        ranker = torch_ranker(fit_paper(everything, [], features=features))
        return lambda replayed: ranker.paper(replayed.features["reports"]).files

    strangers = {
        name: torch_ranker(fit_default([e for other in projects if other != name for e in examples[other]], []))
        for name in projects
    }

    def unseen(history: str) -> Callable[[Replayed], Floats]:
        return lambda replayed: strangers[replayed.report.project].default(replayed.features[history]).files

    rankers = {name: ablation(features) for name, features in ABLATIONS.items()}
    rankers |= {UNSEEN: unseen("commits"), f"{UNSEEN}; no history": unseen("none")}
    outcomes = measure(projects, arguments.clones, lexicon, rankers, keep)
    print(table({name: outcomes[name] for name in ABLATIONS}))
    print(
        table(with_splits(UNSEEN, outcomes[UNSEEN]) | {n: outcomes[n] for n in rankers if n not in ABLATIONS}), end=""
    )


if __name__ == "__main__":
    main()
