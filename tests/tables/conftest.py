import pytest
from support.tables import install_rounds, service


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def rounds(monkeypatch):
    install_rounds(monkeypatch)


@pytest.fixture
async def tables(tmp_path):
    """A service whose first dice are sixes."""
    async with service(tmp_path, ["die 6"] * 8) as tables:
        yield tables
