"""A pytest plugin for CI, where a test that lacks a tool must fail: `pytest -p tests.no_skips`."""

import re

import pytest

NOT_A_TOOL = re.compile(r"\bGPU\b|\.\./shared|corpus")
"""What a runner cannot install."""


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped((yield))


def _failed_if_skipped(report):
    if report.skipped and not hasattr(report, "wasxfail"):
        _, _, reason = report.longrepr
        if not NOT_A_TOOL.search(reason):
            report.outcome, report.longrepr = "failed", f"{reason}, which CI does not allow"
    return report
