"""A game step by step, while it runs or afterwards, and its record."""

from typing import Annotated

from fastapi import Depends, Request, Response

from alehouse.core.errors import NotFound
from alehouse.drawing.board import Scene
from alehouse.language import _
from alehouse.screen.frames import frame
from alehouse.screen.onlooker import Moment, Onlooker
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import new_router
from alehouse.web.http.render import as_json, attachment
from alehouse.web.http.services import TablesDep
from alehouse.web.table.live import Pick, board_page

router = new_router(prefix="/t/{id}")


async def _look(
    id: str, at: int, tables: TablesDep, caller: CallerDep
) -> tuple[Onlooker, Moment, Scene]:
    """The game after `at` moves, as the caller may see it."""
    table = await tables.get(id)
    steps = await tables.steps(table)
    if not 0 <= at <= len(steps):
        raise NotFound("no_move", _("the game has no such move"))
    step, following = steps[at - 1] if at else None, steps[at] if at < len(steps) else None
    moment = Moment(at, step.after if step else table.game.start(), step, following)
    onlooker = Onlooker(table, caller)
    return onlooker, moment, onlooker.scene(moment, onlooker.seat_at(moment))


Look = Annotated[tuple[Onlooker, Moment, Scene], Depends(_look)]


@router.get("/record")
async def download_record(id: str, tables: TablesDep) -> Response:
    record = await tables.record(id)
    return attachment(f"{record.game}-{id}.json", record.dumps(), "application/json")


@router.get("/replay")
async def replay_page(id: str, request: Request, tables: TablesDep) -> Response:
    table = await tables.get(id)
    return board_page(request, "table/replay.html", table, length=table.length)


@router.get("/replay/frame")
async def replay_frame(look: Look) -> Response:
    return as_json(frame(*look))


@router.get("/replay/detail")
async def replay_detail(pick: Pick, look: Look) -> Response:
    onlooker, _moment, scene = look
    return as_json(onlooker.board.detail(scene, pick))
