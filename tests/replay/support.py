import time
from contextlib import suppress
from dataclasses import replace

import psutil

MOODY = "bank.app.MoodyTest::failsUnlessTold"
SHOWS_A_POINT = "bank.app.LaunchTest::showsAPoint"
WITHDRAWS = "bank.app.OrderedTest::withdraws"


def files_in(root):
    return {path: path.is_file() and (path.stat().st_mtime_ns, path.stat().st_size) for path in root.rglob("*")}


def failing_only(evidence, *tests):
    failures = tuple(failure for failure in evidence.failures if failure.test in tests)
    assert len(failures) == len(tests)
    return replace(evidence, results=replace(evidence.results, failures=failures))


def outcomes(run):
    return {test: attempt.outcome for test, attempt in run.attempts.items()}


def wait_until(condition):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False
