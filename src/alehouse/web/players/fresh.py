"""Who is calling, as the database has it now and not as this server remembers."""

from typing import Annotated

from fastapi import Depends

from alehouse.tables.model import Caller
from alehouse.web.http.auth import BrowserDep
from alehouse.web.http.services import PlayersDep


async def _fresh_caller(browser: BrowserDep, players: PlayersDep) -> Caller:
    return (await players.profile(browser)).identity.caller


FreshCallerDep = Annotated[Caller, Depends(_fresh_caller)]
