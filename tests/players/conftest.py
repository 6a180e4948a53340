import pytest
from support.players import house

from alehouse.web.server.settings import Settings


@pytest.fixture
def url(database, tmp_path):
    return Settings(tmp_path, database).database_url()


@pytest.fixture
async def here(tmp_path):
    async with house(tmp_path) as here:
        yield here
