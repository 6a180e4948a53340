"""The app's services, as routes ask for them: `async def page(tables: TablesDep)`."""

from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from alehouse.clubs.service import Clubs
from alehouse.learn.practice.service import Practice
from alehouse.learn.progress.service import Progress
from alehouse.players.alerts.service import Alerts
from alehouse.players.service import Players
from alehouse.tables.service import Tables
from alehouse.web.server.sharing import Sharing
from alehouse.workers.coaching import CoachJobs
from alehouse.workers.kits import KitJobs
from alehouse.workers.lab import LabJobs


def _kept(name: str) -> Any:
    async def service(connection: HTTPConnection) -> object:
        return getattr(connection.app.state, name)

    return Depends(service)


TablesDep = Annotated[Tables, _kept("tables")]
ClubsDep = Annotated[Clubs, _kept("clubs")]
PlayersDep = Annotated[Players, _kept("players")]
AlertsDep = Annotated[Alerts, _kept("alerts")]
PracticeDep = Annotated[Practice, _kept("practice")]
ProgressDep = Annotated[Progress, _kept("progress")]
SharingDep = Annotated[Sharing, _kept("sharing")]
CoachDep = Annotated[CoachJobs, _kept("coach")]
KitsDep = Annotated[KitJobs, _kept("kits")]
LabDep = Annotated[LabJobs, _kept("lab")]


async def get_tables(connection: HTTPConnection) -> Tables:
    """For the busiest routes, where solving a dependency would cost more than the move."""
    tables: Tables = connection.app.state.tables
    return tables
