"""Features that carry suspicion down the calls. Thin wrappers pass it on, and code that does the work keeps it."""

import numpy as np

from fltool.features.columns import Columns, Vector, group_max, ratio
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
KEPT_BY_A_STATEMENT = 0.25
MOST_TESTS_FOLLOWED = 4


def flow_columns(build: FailedBuild, columns: Columns) -> Columns:
    """`columns` have a row for each production method."""
    calls, size = build.calls, build.size
    # A callee that few tests run, or few methods call, draws more.
    pull = columns["spectrum.best_share"] if "spectrum.best_share" in columns else (1 + calls.fan_in[:size]) ** -0.5
    pull = (pull + 0.01) * build.candidates
    work = columns.get("run.lines", columns["shape.statements"]) + columns["shape.branches"] - 0.8
    hold = pull * np.maximum(work, 0.2) * KEPT_BY_A_STATEMENT
    names = np.unique(build.project.methods["name"][:size], return_inverse=True)[1]
    flows = {}
    for name, source in SOURCES.items():
        if source in columns:
            start = columns[source] * build.candidates
            start = ratio(start, start.max()) ** 2
            flows[name] = calls.flow(start, pull, hold)
            flows[f"{source}.namesake"] = group_max(names, start, size)[names]
    return flows | {"calls.flow_of_all": _from_every_test(build, pull, hold)}


def _from_every_test(build: FailedBuild, pull: Vector, hold: Vector) -> Vector:
    """The geometric mean over a few failing tests, which is high only for code that each of them reaches."""
    tests = [site.test_method for site in build.sites if site.test_method >= 0]
    tests = tests[:: -(-len(tests) // MOST_TESTS_FOLLOWED) or 1]
    callers = build.project.calls["method"]
    logs = [np.log(build.calls.flow(build.calls.targets_of(callers == test), pull, hold) + 1e-6) for test in tests]
    return np.exp(np.mean(logs, axis=0)) if logs else np.zeros(build.size)
