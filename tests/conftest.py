"""Makes property-based tests repeatable, and keeps tests out of the user's own cache."""

import os

import pytest
from hypothesis import HealthCheck, settings

from scripts.environment import TEST_CACHE

os.environ.setdefault("ALEHOUSE_CACHE", str(TEST_CACHE))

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
