"""The table's page, and the two ways in which it is kept up to date."""

import asyncio
import zlib
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from fastapi import Query, Request, Response, WebSocket, WebSocketDisconnect
from starlette.requests import HTTPConnection

from alehouse.core.errors import InputError
from alehouse.core.game import MAX_NOTATION
from alehouse.drawing.board import Board
from alehouse.screen.feed import Cursor, Feed, Update
from alehouse.screen.guide import guide
from alehouse.screen.onlooker import Moment, Onlooker
from alehouse.screen.panels import Lucks, luck_in, words_of
from alehouse.tables.model import Caller, Table
from alehouse.tables.service import Tables
from alehouse.web.http.auth import CallerDep, get_caller
from alehouse.web.http.limits import new_router
from alehouse.web.http.links import invitation
from alehouse.web.http.newcomers import lesson_due, note_offered
from alehouse.web.http.render import as_json, encode, page, root
from alehouse.web.http.services import TablesDep
from alehouse.web.http.visitors import visitor_of

BEAT = 3.0
"""Seconds between messages on a quiet socket, so that the page can tell it from a dead one."""
STALLED = 10.0
"""Seconds that a socket may take to accept a message."""
TRAIL = 8
"""By how many of its last steps a game is recognised."""


class PageCursor(Cursor):
    trail: str = ""
    """Stands for the steps that led up to `since`."""


Pick = Annotated[str, Query(max_length=MAX_NOTATION)]
CursorDep = Annotated[PageCursor, Query()]

router = new_router(prefix="/t/{id}")


def board_page(request: Request, template: str, table: Table, **more: Any) -> Response:
    """A page that extends `table/shell.html`."""
    game, base, board = table.game, f"{root(request)}/t/{table.id}", Board.of(table.game)
    more |= {"still": board.still(), "styled": bool(game.text(board.stylesheet))}
    return page(request, template, id=table.id, base=base, game=game, table=table, **more)


def _trail(table: Table, ply: int) -> str:
    """Made of only what everyone saw, so that it gives nothing away."""
    end = max(0, len(table.recent) - (table.ply - ply))
    steps = (played.step for played in table.recent[max(0, end - TRAIL) : end])
    seen = [(event.kind, event.seat, event.facts) for step in steps for event in step.events]
    return f"{zlib.crc32(encode(seen)):x}"


def _feed(
    connection: HTTPConnection, tables: Tables, table: Table, caller: Caller, cursor: PageCursor
) -> Feed:
    if cursor.trail and cursor.since is not None and cursor.trail != _trail(table, cursor.since):
        # A restored table has played on to the page's ply by another way.
        cursor = PageCursor(seat=cursor.seat)
    invite = partial(invitation, connection, f"/t/{table.id}")
    return Feed(tables.mode(table), caller, cursor, root(connection), invite)


async def _update(feed: Feed, tables: Tables, table: Table) -> Update | None:
    if not feed.is_behind(table):
        return None
    luck: Lucks = {}
    if table.status == "over":
        luck = await asyncio.to_thread(luck_in, table.game, await tables.steps(table))
    update = feed.update(table, luck)
    update.cursor["trail"] = _trail(table, table.ply)
    return update


@router.get("")
async def table_page(id: str, request: Request, tables: TablesDep, caller: CallerDep) -> Response:
    table = await tables.get(id)
    mode = words_of(tables.mode(table))
    name = (await visitor_of(request, caller)).name if table.status == "waiting" else ""
    context = {"guide": guide(table.game), "mode": mode, "visitor_name": name}
    due = lesson_due(request, table)
    response = board_page(request, "table/page.html", table, **context, lesson_due=due)
    if due:
        note_offered(request, response)
    return response


@router.get("/updates")
async def poll(
    id: str, request: Request, tables: TablesDep, caller: CallerDep, cursor: CursorDep
) -> Response:
    table = await tables.get(id)
    update = await _update(_feed(request, tables, table, caller, cursor), tables, table)
    return as_json(update) if update else Response(status_code=204)


@router.get("/detail")
async def detail(
    id: str, pick: Pick, tables: TablesDep, caller: CallerDep, seat: int | None = None
) -> Response:
    table = await tables.get(id)
    onlooker, now = Onlooker(table, caller, seat), Moment.now(table)
    scene = onlooker.scene(now, onlooker.seat_at(now), playable=True)
    return as_json(onlooker.board.detail(scene, pick))


@router.websocket("/socket")
async def listen(
    id: str, socket: WebSocket, tables: TablesDep, caller: CallerDep, cursor: CursorDep
) -> None:
    await socket.accept()
    telling = asyncio.create_task(_tell(id, socket, tables, caller, cursor))
    # The page never speaks here, so whatever comes from it is its leaving.
    leaving = asyncio.create_task(socket.receive())
    try:
        await asyncio.wait([telling, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        telling.cancel()
        leaving.cancel()
    if telling.done() and not telling.cancelled():
        telling.result()


async def _tell(
    table_id: str, socket: WebSocket, tables: Tables, caller: Caller, cursor: PageCursor
) -> None:
    """Each socket has its own loop and no queue, so a slow one holds up nobody else.

    When this ends the page polls, and so learns of whatever went wrong.
    """
    with suppress(InputError, TimeoutError, WebSocketDisconnect):
        table = await tables.get(table_id)
        feed = _feed(socket, tables, table, caller, cursor)
        while True:
            feed.show_to(await get_caller(socket))
            message = encode(await _update(feed, tables, table)).decode()
            async with asyncio.timeout(STALLED):
                await socket.send_text(message)
            table = await tables.changed(table_id, table.version, BEAT)
