import pytest
from support.tables import Rounds, install, service

from alehouse.web.server.settings import Settings


@pytest.fixture(autouse=True)
def rounds(monkeypatch):
    install(monkeypatch, Rounds)


@pytest.fixture
def url(tmp_path, database):
    """An empty database of each kind in turn."""
    return Settings(tmp_path, database).database_url()


@pytest.fixture
async def tables(url):
    """A service whose first dice are sixes."""
    async with service(url, ["die 6"] * 8) as tables:
        yield tables
