"""Makes property-based tests repeatable, and keeps tests out of the user's own cache."""

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("ALEHOUSE_CACHE", str(Path(__file__).parents[1] / ".pytest_cache/alehouse"))

settings.register_profile(
    "alehouse",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("alehouse")


@pytest.fixture
def anyio_backend():
    return "asyncio"
