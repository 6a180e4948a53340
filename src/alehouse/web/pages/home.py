"""The home page, a game's rules, and opening a record."""

import asyncio
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Form, Request, UploadFile
from fastapi.responses import Response

from alehouse.core.archives import is_zip
from alehouse.core.catalogue import load
from alehouse.core.errors import InputError
from alehouse.core.files import decode
from alehouse.core.parts.strategy import Strategy
from alehouse.core.record import HUMAN, Record
from alehouse.drawing.board import Board
from alehouse.language import _
from alehouse.screen.guide import guide
from alehouse.tables.model.seating import players_of
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.render import as_json, done, go_to, page, to_table
from alehouse.web.http.services import PracticeDep, SharingDep, TablesDep
from alehouse.web.http.visitors import clubs_of, visitor_of
from alehouse.web.pages.menu import KindDep, found, offer, offers
from alehouse.web.pages.shelves import Shelves

router = new_router()


async def _shelves(request: Request, caller: CallerDep) -> Shelves:
    return Shelves(request, await visitor_of(request, caller))


ShelvesDep = Annotated[Shelves, Depends(_shelves)]


@router.get("/")
async def home(
    request: Request, shelves: ShelvesDep, practice: PracticeDep, removed: str = ""
) -> Response:
    shown = page(
        request,
        "home.html",
        offers=offers(),
        visitor=shelves.visitor,
        shelves=shelves,
        clubs=await clubs_of(request, shelves.visitor.caller),
        removed=shelves.removed_line(removed),
        streak=(await practice.attempts(shelves.visitor.caller)).streak,
    )
    return shelves.kept_by(shown)


@router.get("/t/{id}/next")
async def next_turn(id: str, shelves: ShelvesDep) -> Response:
    """The other games that wait for a visitor, the most pressing first."""
    lines = shelves.lines(finished=False)
    return as_json([line.id for line in lines if line.awaited and line.id != id])


@router.post("/shelves/remove")
@counts_as("moves")
async def remove(request: Request, shelves: ShelvesDep, id: Annotated[str, Form()]) -> Response:
    shelves.removed.add(id)
    return shelves.kept_by(go_to(request, f"/?{urlencode({'removed': id})}"))


@router.post("/shelves/put-back")
@counts_as("moves")
async def put_back(request: Request, shelves: ShelvesDep, id: Annotated[str, Form()]) -> Response:
    shelves.removed.discard(id)
    return shelves.kept_by(go_to(request, "/"))


@router.post("/share")
@counts_as("moves")
async def share(request: Request, sharing: SharingDep) -> Response:
    await sharing.share(request)
    return done()


@router.get("/games/{name}")
async def rules(request: Request, kind: KindDep) -> Response:
    game = load(kind.name, rules=kind.table_rules)
    card = Strategy.of(game).card() if kind.parts.strategy else None
    return page(request, "rules.html", offer=offer(kind), guide=guide(game, card))


@router.get("/games/{name}/board.css")
async def board_stylesheet(name: str) -> Response:
    kind = found(name, or_companion=True)
    return Response(kind.text(Board.class_for(kind).stylesheet), media_type="text/css")


@router.get("/records")
async def records(request: Request) -> Response:
    return page(request, "records.html")


@router.post("/records")
@counts_as("uploads", "tables")
async def open_record(
    request: Request,
    tables: TablesDep,
    caller: CallerDep,
    file: UploadFile,
    then: Annotated[str, Form()] = "replay",
) -> Response:
    """Put a record on a table, to step through, to review or to play on."""
    source = file.filename or _("the record")
    if is_zip(source):
        raise InputError(_("that is a zip: unpack it, and open one of the records in it"))
    record = await asyncio.to_thread(Record.parse, decode(file.file.read(), source), source)
    if then in ("replay", "review"):
        return to_table(request, (await tables.open_record(record, caller)).id, f"/{then}")
    seats = await asyncio.to_thread(players_of, record)
    table = await tables.open_record(record, caller, seats)
    if seats.count(HUMAN) == 1:  # there is no seat to choose, and nobody to wait for
        await tables.join(table.id, caller, (await visitor_of(request, caller)).name)
    return to_table(request, table.id)
