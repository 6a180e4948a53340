"""The table's page, and the two ways in which it is kept up to date."""

import asyncio
from contextlib import suppress
from typing import Annotated

import msgspec
from fastapi import APIRouter, Query, Request, Response, WebSocket, WebSocketDisconnect
from markupsafe import Markup

from alehouse.core.errors import InputError
from alehouse.core.game import MAX_NOTATION
from alehouse.tables import Tables
from alehouse.web.auth import CallerDep, TablesDep
from alehouse.web.guide import guide
from alehouse.web.table.feed import CursorDep, Feed
from alehouse.web.table.onlooker import Moment, Onlooker
from alehouse.web.table.panels import board_page

BEAT = 3.0
"""Seconds between messages on a quiet socket, so that the page can tell it from a dead one."""
STALLED = 10.0
"""Seconds that a socket may take to accept a message."""

Pick = Annotated[str, Query(max_length=MAX_NOTATION)]

router = APIRouter()


def _unwrap(value: object) -> str:
    if isinstance(value, Markup):
        return str.__str__(value)
    raise TypeError(f"a board's part must be markup, not {type(value).__name__}")


_encode = msgspec.json.Encoder(enc_hook=_unwrap).encode


def as_json(value: object) -> Response:
    return Response(_encode(value), media_type="application/json")


@router.get("")
async def table_page(id: str, request: Request, tables: TablesDep) -> Response:
    table = await tables.get(id)
    context = {"guide": guide(table.game), "hints": table.company.hints}
    return board_page(request, "table/page.html", table, **context)


@router.get("/updates")
async def poll(
    id: str, request: Request, tables: TablesDep, caller: CallerDep, cursor: CursorDep
) -> Response:
    update = await Feed(request, tables, caller, cursor).update(await tables.get(id))
    return as_json(update) if update else Response(status_code=204)


@router.get("/detail")
async def detail(
    id: str, pick: Pick, tables: TablesDep, caller: CallerDep, seat: int | None = None
) -> Response:
    table = await tables.get(id)
    onlooker, now = Onlooker(table, caller, seat), Moment.now(table)
    return as_json(onlooker.detail(onlooker.scene(now, onlooker.seat_at(now), playable=True), pick))


@router.websocket("/socket")
async def listen(
    id: str, socket: WebSocket, tables: TablesDep, caller: CallerDep, cursor: CursorDep
) -> None:
    await socket.accept()
    telling = asyncio.create_task(_tell(id, socket, tables, Feed(socket, tables, caller, cursor)))
    # The page never speaks here, so whatever comes from it is its leaving.
    leaving = asyncio.create_task(socket.receive())
    try:
        await asyncio.wait([telling, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        telling.cancel()
        leaving.cancel()
    if telling.done() and not telling.cancelled():
        telling.result()


async def _tell(table_id: str, socket: WebSocket, tables: Tables, feed: Feed) -> None:
    """Each socket has its own loop and no queue, so a slow one holds up nobody else.

    When this ends the page polls, and so learns of whatever went wrong.
    """
    with suppress(InputError, TimeoutError, WebSocketDisconnect):
        table = await tables.get(table_id)
        while True:
            message = _encode(await feed.update(table)).decode()
            async with asyncio.timeout(STALLED):
                await socket.send_text(message)
            table = await tables.changed(table_id, table.version, BEAT)
