import pytest
from support.tables import install_rounds, service

from alehouse.web.settings import Settings


@pytest.fixture(autouse=True)
def rounds(monkeypatch):
    install_rounds(monkeypatch)


@pytest.fixture
def url(tmp_path, database):
    """An empty database of each kind in turn."""
    return Settings(tmp_path, database).database_url()


@pytest.fixture
async def tables(url):
    """A service whose first dice are sixes."""
    async with service(url, ["die 6"] * 8) as tables:
        yield tables
