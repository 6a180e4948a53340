"""Keeps the first drawing of a board, which for a large map is slow, off the event loop."""

import asyncio
from collections import defaultdict
from contextlib import nullcontext, suppress
from weakref import WeakSet

from starlette.requests import HTTPConnection

from alehouse.core.errors import InputError
from alehouse.core.game import Game
from alehouse.drawing.board import Board
from alehouse.language import current
from alehouse.web.http.services import TablesDep

_drawn = defaultdict[str, WeakSet[Game]](WeakSet)
"""By language, as each has its own drawing."""


async def draw_ahead(id: str, connection: HTTPConnection, tables: TablesDep) -> None:
    """A dependency of the routes that show a table's board."""
    # A socket has no answer to put an error in. It ends, and its page asks again by HTTP.
    with suppress(InputError) if connection.scope["type"] == "websocket" else nullcontext():
        game, drawn = (await tables.get(id)).game, _drawn[current()]
        if game not in drawn:
            await asyncio.to_thread(Board.of(game).still)
            drawn.add(game)
