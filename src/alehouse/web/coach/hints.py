"""A hint for the table's page: the ranked moves, and the board with the best one marked."""

import asyncio
from collections.abc import Awaitable

from fastapi import APIRouter, Request, Response
from msgspec.structs import replace

from alehouse.coach import Hint, words
from alehouse.drawing.board import Board, Scene
from alehouse.tables import play
from alehouse.web.auth import CallerDep, TablesDep
from alehouse.web.coach.desk import GETTING_READY, DeskDep
from alehouse.web.render import fragment
from alehouse.web.table.live import as_json
from alehouse.web.table.onlooker import Moment, Onlooker

PATIENCE = 4.0
"""Seconds before the page is told to ask again, which is before it would give up."""
SHOWN, MOST = 3, 12

router = APIRouter()


@router.get("/hint")
async def hint(
    id: str, ply: int, request: Request, tables: TablesDep, caller: CallerDep, desk: DeskDep
) -> Response:
    table = await tables.get(id)
    play.current(table, ply)
    onlooker = Onlooker(table, caller)
    scene = onlooker.scene(Moment.now(table), table.actor, playable=True)
    return await answer(request, desk.hint(table, caller, onlooker.voice), scene)


async def answer(request: Request, asking: Awaitable[Hint | None], scene: Scene) -> Response:
    """The hint's panel and the marked board, or why the page must ask again."""
    try:
        async with asyncio.timeout(PATIENCE):
            given = await asking
    except TimeoutError:
        return as_json({"waiting": "The coach is thinking…"})
    if given is None:
        return as_json({"waiting": f"{GETTING_READY.capitalize()}."})
    panel = fragment(request, "coach/hint.html", hint=given, words=words, shown=SHOWN, most=MOST)
    parts = Board.of(scene.view.game).draw(replace(scene, marked=given.options[0].move)).parts
    return as_json({"panel": panel, "parts": parts})
