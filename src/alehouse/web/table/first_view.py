"""Keeps the first drawing of a board, which for a large map is slow, off the event loop."""

from contextlib import nullcontext, suppress
from weakref import WeakSet

from fastapi.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.drawing.board import Board
from alehouse.web.http.services import TablesDep

_drawn = WeakSet[Game]()


async def draw_ahead(id: str, connection: HTTPConnection, tables: TablesDep) -> None:
    """A dependency of the routes that show a table's board."""
    # A socket has no answer to put an error in. It ends, and its page asks again by HTTP.
    with suppress(InputError) if connection.scope["type"] == "websocket" else nullcontext():
        game = (await tables.get(id)).game
        if game not in _drawn:
            await run_in_threadpool(Board.of(game).still)
            _drawn.add(game)
