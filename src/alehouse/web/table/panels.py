"""All of the page that isn't the board: the lobby, the seats, what can be done, and the result."""

import asyncio
from collections.abc import Mapping
from typing import Any

import segno
from markupsafe import Markup
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from alehouse.bots import LEVELS
from alehouse.drawing.board import Board, Luck, Regions
from alehouse.tables import Table, Tables
from alehouse.web.auth import get_sharing
from alehouse.web.render import fragment, page, root
from alehouse.web.rule_form import fields
from alehouse.web.table.frames import verdict
from alehouse.web.table.history import steps_of
from alehouse.web.table.onlooker import Onlooker


def path(connection: HTTPConnection, table_id: str) -> str:
    return f"{root(connection)}/t/{table_id}"


def board_page(request: Request, template: str, table: Table, **more: Any) -> Response:
    """A page that extends `table/shell.html`."""
    game, base = table.game, path(request, table.id)
    board = Board.of(game)
    more |= {"still": board.still(), "styled": bool(game.text(board.stylesheet))}
    return page(request, template, id=table.id, base=base, game=game, **more)


def overdue(tables: Tables, table: Table) -> bool:
    """Whether a person has kept the table waiting for long enough to be replaced."""
    return table.actor is not None and not table.bot and not tables.patience_left(table)


async def invitation(
    connection: HTTPConnection, table_id: str, tail: str = ""
) -> dict[str, object]:
    """What `table/invitation.html` needs. A link that only this machine can follow has no code."""
    sharing, url = await get_sharing(connection), connection.url
    address = sharing.address(connection)
    here = f"{'https' if url.is_secure else 'http'}://{url.netloc}{root(connection)}"
    link = f"{address or here}/t/{table_id}{tail}"
    code = None
    if address:
        code = segno.make(link, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True)
    return {"link": link, "code": code, "may_share": sharing.may_share(connection)}


async def panels(connection: HTTPConnection, tables: Tables, onlooker: Onlooker) -> Regions:
    table, caller = onlooker.table, onlooker.caller

    def draw(name: str, **more: object) -> Markup:
        context = {"table": table, "mine": onlooker.seats, "base": path(connection, table.id)}
        return fragment(connection, f"table/{name}.html", voice=onlooker.voice, **context, **more)

    if table.status == "waiting":
        lobby = draw(
            "lobby",
            host=table.company.is_host(caller),
            can_start=tables.can_start(table),
            levels=LEVELS,
            rules=fields(table.game.rules),
            **await invitation(connection, table.id),
        )
        return {"table-lobby": lobby}
    drawn = {
        "table-seats": draw("seats"),
        "table-actions": draw("actions", awaited=table.awaits(caller)),
        "table-quick": draw("quick", undoable=table.undoable(caller), late=overdue(tables, table)),
    }
    if table.company.round > 1:
        drawn["table-greeting"] = draw("greeting")
    if table.status == "over":
        drawn["table-result"] = draw(
            "result",
            scores=Board.of(table.game).tally(table.state.view(None)),
            verdict=verdict(onlooker),
            last_words=_last_words(onlooker),
            luck=await _luck(tables, table),
            may_rematch=caller.holder in table.company.holders,
        )
    return drawn


def _last_words(onlooker: Onlooker) -> list[str]:
    """How the game ended, where the scores don't say."""
    table = onlooker.table
    decisive = Board.of(table.game).decisive
    told = table.recent[-1].step.told(onlooker.you, onlooker.voice) if table.recent else ()
    return [event.text for event in told if event.kind in decisive]


async def _luck(tables: Tables, table: Table) -> Mapping[str, Mapping[int, Luck]]:
    """Each kind of luck by its label, and then by seat."""
    rows: dict[str, dict[int, Luck]] = {}
    board, steps = Board.of(table.game), await steps_of(tables, table)
    for seat in range(table.game.players):
        for luck in await asyncio.to_thread(board.luck, steps, seat):
            rows.setdefault(luck.label, {})[seat] = luck
    return rows
