"""What a page can do at its table. It learns the outcome as everyone does, from its feed.

An answer is empty, or has a `title` and markup to `show` in the page's sheet.
"""

from fastapi import Request, Response
from pydantic import BaseModel, ValidationError

from alehouse.core.errors import InputError, explain
from alehouse.screen.panels import panel, words_of
from alehouse.tables.model.play import seated
from alehouse.web.http.auth import CallerDep, get_caller
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.services import SharingDep, TablesDep, get_tables
from alehouse.web.table.live import invitation

router = new_router(prefix="/t/{id}")

Answer = dict[str, str]


class AtPly(BaseModel):
    ply: int


class Moving(AtPly):
    move: str


class Joining(BaseModel):
    name: str
    key: str = ""


class Starting(BaseModel):
    bots: str | None = None


class ForSeat(BaseModel):
    seat: int


class Resigning(ForSeat):
    sure: bool = False


class Inviting(BaseModel):
    seat: int | None = None
    """The seat that the link moves to another device. Without one, it is a link to watch by."""
    share: bool = False


class Rematching(BaseModel):
    harder: bool = False


class Claiming(BaseModel):
    token: str


@counts_as("moves")
async def move(request: Request) -> Response:
    """A bare route, as FastAPI's own reading of a request would cost more than the move itself."""
    try:
        body = Moving.model_validate_json(await request.body())
    except ValidationError as error:
        raise InputError(explain(error)) from None
    tables, caller = await get_tables(request), await get_caller(request)
    await tables.move(request.path_params["id"], caller, body.ply, body.move)
    return Response(status_code=204)


@router.post("/takeback", status_code=204)
@counts_as("moves")
async def take_back(id: str, body: AtPly, tables: TablesDep, caller: CallerDep) -> None:
    await tables.take_back(id, caller, body.ply)


@router.post("/join", status_code=204)
@counts_as("moves")
async def join(id: str, body: Joining, tables: TablesDep, caller: CallerDep) -> None:
    await tables.join(id, caller, body.name, body.key)


@router.post("/start", status_code=204)
@counts_as("moves")
async def start(id: str, body: Starting, tables: TablesDep, caller: CallerDep) -> None:
    await tables.start(id, caller, body.bots)


@router.post("/share", status_code=204)
@counts_as("moves")
async def share(request: Request, sharing: SharingDep) -> None:
    await sharing.share(request)


@router.post("/invite")
@counts_as("moves")
async def invite(
    id: str,
    body: Inviting,
    request: Request,
    tables: TablesDep,
    caller: CallerDep,
    sharing: SharingDep,
) -> Answer:
    table, seat = await tables.get(id), body.seat
    if body.share:
        await sharing.share(request)
    if seat is None:
        title, tail = words_of(tables.mode(table)).invite(), ""
    else:
        tail = f"#seat={await tables.offer_seat(id, caller, seat)}"
        title = f"Move {table.company.names[seat]}'s seat"
    shown = panel("invite", title=title, seat=seat, invited=invitation(request, id, tail))
    return {"title": title, "show": shown}


@router.post("/claim", status_code=204)
@counts_as("moves")
async def claim(id: str, body: Claiming, tables: TablesDep, caller: CallerDep) -> None:
    await tables.accept_seat(id, caller, body.token)


@router.post("/resign")
@counts_as("moves")
async def resign(id: str, body: Resigning, tables: TablesDep, caller: CallerDep) -> Answer:
    if body.sure:
        await tables.resign(id, caller, body.seat)
        return {}
    table = await tables.get(id)
    seat = seated(table, caller, body.seat)
    name, players = table.seats[seat].name, table.game.players
    shown = panel("resign", seat=seat, name=name, players=players)
    return {"title": "Resign", "show": shown}


@router.post("/handover", status_code=204)
@counts_as("moves")
async def hand_over(id: str, body: ForSeat, tables: TablesDep, caller: CallerDep) -> None:
    await tables.hand_over(id, caller, body.seat)


@router.post("/reclaim", status_code=204)
@counts_as("moves")
async def reclaim(id: str, body: ForSeat, tables: TablesDep, caller: CallerDep) -> None:
    await tables.reclaim(id, caller, body.seat)


@router.post("/rematch", status_code=204)
@counts_as("tables")
async def rematch(
    id: str, tables: TablesDep, caller: CallerDep, body: Rematching | None = None
) -> None:
    await tables.rematch(id, caller, bool(body and body.harder))
