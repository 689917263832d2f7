"""Features that carry suspicion down the calls. Thin wrappers pass it on, and code that does the work keeps it."""

import math

import numpy as np

from fltool.features.columns import Columns, Floats, group_max, ratio
from fltool.features.failed_build import FailedBuild

SOURCES = {
    "calls.flow_failing": "calls.failing",
    "calls.flow_feeding": "calls.feeding",
    "calls.flow_rare": "calls.rare",
    "stack.flow": "stack.nearness",
    "test.title.flow": "test.title.name",
    "issue.flow": "issue.pointed_at",
    "issue.title.flow": "issue.title.name",
}
# Even a method that nothing speaks for draws a little, so that a walk can pass through it.
LEAST_PULL = 0.01
# A method's work is its lines and branches. One line alone is only a wrapper, and counts for the least.
WORK_OF_A_WRAPPER, LEAST_WORK = 0.8, 0.2
KEPT_BY_A_STATEMENT = 0.25
MOST_TESTS_FOLLOWED = 4
# Keeps the logarithm finite for a method that one of the tests never reaches.
LEAST_FLOW = 1e-6


def flow_columns(build: FailedBuild, columns: Columns) -> Columns:
    """Where the suspicion in each of the `SOURCES` ends up. All columns have a row for each production method."""
    pull = _pull(build, columns)
    hold = pull * _work(columns) * KEPT_BY_A_STATEMENT
    _, names = np.unique(build.project.methods["name"][: build.size], return_inverse=True)
    flows = {}
    for name, source in SOURCES.items():
        if source in columns:
            suspicion = columns[source] * build.candidates
            # Squaring lets the walk start mostly at the strongest suspects.
            start = ratio(suspicion, suspicion.max()) ** 2
            flows[name] = build.calls.flow(start, pull, hold)
            flows[f"{source}.namesake"] = group_max(names, start, build.size)[names]
    return flows | {"calls.flow_of_all": _from_every_test(build, pull, hold)}


def _pull(build: FailedBuild, columns: Columns) -> Floats:
    """A callee draws more if few tests run it or, where that is not known, if few methods call it."""
    if "spectrum.best_share" in columns:
        specific = columns["spectrum.best_share"]
    else:
        specific = (1 + build.calls.fan_in[: build.size]) ** -0.5
    return np.asarray((specific + LEAST_PULL) * build.candidates)


def _work(columns: Columns) -> Floats:
    lines = columns.get("run.lines", columns["shape.statements"])
    return np.asarray(np.maximum(lines + columns["shape.branches"] - WORK_OF_A_WRAPPER, LEAST_WORK))


def _from_every_test(build: FailedBuild, pull: Floats, hold: Floats) -> Floats:
    """The geometric mean over a few failing tests, which is high only for code that each of them reaches."""
    tests = [site.test_method for site in build.sites if site.test_method >= 0]
    if not tests:
        return np.zeros(build.size)
    stride = math.ceil(len(tests) / MOST_TESTS_FOLLOWED)
    logs = []
    for test in tests[::stride]:
        called = build.calls.targets_of(build.project.calls["method"] == test)
        logs.append(np.log(build.calls.flow(called, pull, hold) + LEAST_FLOW))
    return np.asarray(np.exp(np.mean(logs, axis=0)))
