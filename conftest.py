"""Registers the shared fixtures, and in CI makes a failure of any suite that can't run."""

import os

import pytest

pytest.register_assert_rewrite("support")
pytest_plugins = ["support.server", "support.browser", "support.postgres"]


def _fail_if_skipped(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))
