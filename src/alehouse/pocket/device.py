"""The page that says how safe the games on this device are, and what a pocket can't do."""

from fastapi import Request, Response

from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import new_router
from alehouse.web.http.render import attachment, page
from alehouse.web.http.services import PlayersDep
from alehouse.web.pages.menu import offers

router = new_router(prefix="/device")


@router.get("")
async def device_page(request: Request) -> Response:
    return page(request, "pocket/device.html", offers=offers())


@router.get("/games.zip")
async def download_games(players: PlayersDep, caller: CallerDep) -> Response:
    return attachment("alehouse-games.zip", await players.archive(caller), "application/zip")
