"""The app's services, as routes ask for them: `async def page(tables: TablesDep)`.

Those that only a server has are declared beside their routes, so that the pocket imports none.
"""

from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from alehouse.learn.practice.service import Practice
from alehouse.players.service import Players
from alehouse.tables.service import Tables
from alehouse.web.server.sharing import Sharing
from alehouse.workers.coaching import CoachJobs


def kept(name: str) -> Any:
    async def service(connection: HTTPConnection) -> object:
        return getattr(connection.app.state, name)

    return Depends(service)


TablesDep = Annotated[Tables, kept("tables")]
PlayersDep = Annotated[Players, kept("players")]
PracticeDep = Annotated[Practice, kept("practice")]
SharingDep = Annotated[Sharing, kept("sharing")]
CoachDep = Annotated[CoachJobs, kept("coach")]


async def get_tables(connection: HTTPConnection) -> Tables:
    """For the busiest routes, where solving a dependency would cost more than the move."""
    tables: Tables = connection.app.state.tables
    return tables
