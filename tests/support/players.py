"""Players' browsers, at the service and over HTTP."""

import re
from contextlib import asynccontextmanager
from types import SimpleNamespace

import sqlalchemy as sa
from support.tables import service

from alehouse.clubs.service import Clubs
from alehouse.players.player import Browser
from alehouse.players.service import Players
from alehouse.tables.model.caller import digest
from alehouse.tables.storage.schema import metadata


def browser(secret):
    """The one that `Caller.of(secret)` is, until it is added or revoked."""
    return Browser(digest(secret), secret)


@asynccontextmanager
async def house(url, **options):
    """One server's services."""
    async with service(url, **options) as tables, Players(tables) as players:

        async def who(browser):
            return (await players.identify(browser.hashed)).caller

        yield SimpleNamespace(tables=tables, players=players, clubs=Clubs(tables), who=who)


async def add(players, new, to):
    await players.use_code(new, await players.offer_code(to))


def stored(tables):
    """Every row of the database, as text."""
    with tables.store.transaction() as connection:
        return repr([connection.execute(sa.select(t)).all() for t in metadata.sorted_tables])


def secret_in(answer):
    """That of the link which a form's answer shows."""
    return re.search(r'value="[^"]*#([^"]+)"', answer.json()["show"])[1]
