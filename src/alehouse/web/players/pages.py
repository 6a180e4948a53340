"""A player's own page, their history, and their downloads."""

import math
import time
from collections.abc import Sequence
from typing import Any

from fastapi import Request, Response

from alehouse.players.history import Played, results_sheet
from alehouse.players.service import Players
from alehouse.screen.visitor import ago
from alehouse.web.clubs.services import ClubsDep
from alehouse.web.http.auth import BrowserDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import attachment, is_current, live_page
from alehouse.web.http.services import PlayersDep
from alehouse.web.http.visitors import visitor_of
from alehouse.web.players.fresh import FreshCallerDep

LATEST, PER_PAGE = 5, 50

router = new_router(prefix="/me")


def _since(moment: float) -> str:
    return ago(time.time() - moment)


async def _history(
    players: Players, history: Sequence[Played], shown: Sequence[Played]
) -> dict[str, Any]:
    return {
        "played": len(history),
        "won": sum(game.won for game in history),
        "games": shown,
        "kept": await players.with_tables(shown),
        "since": _since,
    }


@router.get("")
async def own_page(
    request: Request, browser: BrowserDep, players: PlayersDep, clubs: ClubsDep
) -> Response:
    profile = await players.profile(browser)
    if is_current(request, profile):
        return Response(status_code=204)
    caller = profile.identity.caller
    history = await players.history(caller)
    return live_page(
        request,
        "players/me.html",
        profile,
        profile=profile,
        label=browser.label,
        removed="removed" in request.query_params,
        visitor=await visitor_of(request, caller),
        clubs=await clubs.of(caller),
        **await _history(players, history, history[:LATEST]),
    )


@router.get("/games")
async def history_page(
    request: Request, players: PlayersDep, caller: FreshCallerDep, page: int = 1
) -> Response:
    history = await players.history(caller)
    last = max(1, math.ceil(len(history) / PER_PAGE))
    page = min(max(page, 1), last)
    context = await _history(players, history, history[(page - 1) * PER_PAGE : page * PER_PAGE])
    return live_page(request, "players/games.html", None, page=page, last=last, **context)


@router.get("/results.csv")
async def download_results(players: PlayersDep, caller: FreshCallerDep) -> Response:
    sheet = results_sheet(await players.history(caller))
    return attachment("alehouse-results.csv", sheet, "text/csv")


@router.get("/games.zip")
@counts_as("archives")
async def download_games(players: PlayersDep, caller: FreshCallerDep) -> Response:
    return attachment("alehouse-games.zip", await players.archive(caller), "application/zip")
