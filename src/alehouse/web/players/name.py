"""Changing one's name, and having it removed."""

from typing import Annotated

from fastapi import Form, Request, Response

from alehouse.web.clubs.services import ClubsDep
from alehouse.web.http.auth import BrowserDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import done, go_to
from alehouse.web.http.services import PlayersDep
from alehouse.web.players.fresh import FreshCallerDep

router = new_router(prefix="/me/name")


@router.post("")
@counts_as("moves")
async def rename(
    browser: BrowserDep, players: PlayersDep, clubs: ClubsDep, name: Annotated[str, Form()] = ""
) -> Response:
    await clubs.rename(await players.rename(browser, name), name)
    return done()


@router.post("/remove")
@counts_as("archives")
async def remove(
    request: Request, players: PlayersDep, clubs: ClubsDep, caller: FreshCallerDep
) -> Response:
    """Clubs come first, so that no new round can deal the name to another table."""
    await players.remove_name(caller, await clubs.remove_name(caller))
    return go_to(request, "/me?removed")
