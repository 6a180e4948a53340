"""Gives the tests Pig and the shared fixtures, and in CI fails any suite that can't run."""

import os
import sys
from pathlib import Path

import pytest

from scripts.translations.compiling import compile_catalogues

compile_catalogues()

# check.py installs Pig here, where the tests and the processes that they start alone look.
TEST_GAMES = str(Path(sys.prefix, "test-games"))
if TEST_GAMES not in sys.path:
    sys.path.insert(0, TEST_GAMES)
    paths = [TEST_GAMES, os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))

pytest.register_assert_rewrite("support")
SUPPORT = ("server", "browser", "webkit", "postgres", "slow", "pocket")
pytest_plugins = [f"support.{name}" for name in SUPPORT]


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
