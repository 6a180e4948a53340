"""What a page knows of whoever is calling."""

from collections.abc import Sequence

from starlette.requests import HTTPConnection

from alehouse.screen.visitor import Visitor
from alehouse.tables.model import Caller


async def visitor_of(connection: HTTPConnection, caller: Caller) -> Visitor:
    services = connection.app.state
    listings = await services.tables.listings(caller)
    return Visitor(caller, listings, await services.players.name(caller))


async def clubs_of(connection: HTTPConnection, caller: Caller) -> Sequence[object]:
    """There are none without a server."""
    services = connection.app.state
    return await services.clubs.of(caller) if services.settings.terms.served else ()
