import pytest


@pytest.fixture
def anyio_backend():
    """The loop that serves."""
    return "asyncio", {"use_uvloop": True}
