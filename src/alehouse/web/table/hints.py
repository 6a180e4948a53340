"""A hint for the table's page: the ranked moves, and the board with the best one marked."""

import asyncio
from collections.abc import Awaitable

from fastapi import Request, Response
from msgspec.structs import replace

from alehouse.coach import Hint, words
from alehouse.core.text import capital
from alehouse.drawing.board import Board, Scene
from alehouse.language import _
from alehouse.screen.onlooker import Moment, Onlooker
from alehouse.tables.model import play
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import as_json, fragment
from alehouse.web.http.services import CoachDep, TablesDep
from alehouse.workers.coaching import GETTING_READY

PATIENCE = 4.0
"""Seconds before the page is told to ask again, which is before it would give up."""
SHOWN, MOST = 3, 12

router = new_router(prefix="/t/{id}")


@router.get("/hint")
@counts_as("hints")
async def hint(
    id: str, ply: int, request: Request, tables: TablesDep, caller: CallerDep, coach: CoachDep
) -> Response:
    table = await tables.get(id)
    play.current(table, ply)
    onlooker = Onlooker(table, caller)
    scene = onlooker.scene(Moment.now(table), table.actor, playable=True)
    view = onlooker.mode.view_to_advise(table, caller)
    return await answer(request, coach.hint(view, onlooker.voice, (id, ply)), scene)


async def answer(request: Request, asking: Awaitable[Hint | None], scene: Scene) -> Response:
    """The hint's panel and the marked board, or why the page must ask again."""
    try:
        async with asyncio.timeout(PATIENCE):
            given = await asking
    except TimeoutError:
        return as_json({"waiting": _("The coach is thinking…")})
    if given is None:
        return as_json({"waiting": f"{capital(_(GETTING_READY))}."})
    game = scene.view.game
    panel = fragment(
        request, "coach/hint.html", game=game, hint=given, words=words, shown=SHOWN, most=MOST
    )
    parts = Board.of(game).draw(replace(scene, marked=given.options[0].move)).parts
    return as_json({"panel": panel, "parts": parts})
