"""A player's own page."""

from fastapi import Request, Response

from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import new_router
from alehouse.web.http.render import live_page
from alehouse.web.http.services import ClubsDep

router = new_router()


@router.get("/me")
async def own_page(request: Request, clubs: ClubsDep, caller: CallerDep) -> Response:
    return live_page(request, "players/me.html", None, clubs=await clubs.of(caller))
