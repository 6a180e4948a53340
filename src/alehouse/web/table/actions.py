"""What a page can do at its table. It learns the outcome as everyone does, from its feed."""

from fastapi import Request, Response
from pydantic import BaseModel, ValidationError

from alehouse.core.errors import InputError, explain
from alehouse.core.names import shown
from alehouse.language import _
from alehouse.tables.model.play import seated
from alehouse.web.http.auth import CallerDep, get_caller
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.services import SharingDep, TablesDep, get_tables
from alehouse.web.table import seats
from alehouse.web.table.answers import Answer, question

router = new_router(prefix="/t/{id}")
router.include_router(seats.router)


class AtPly(BaseModel):
    ply: int


class Moving(AtPly):
    move: str


class Choosing(AtPly):
    choice: str


class Starting(BaseModel):
    bots: str | None = None


class ForSeat(BaseModel):
    seat: int


class Confirming(ForSeat):
    sure: bool = False


class Rematching(BaseModel):
    harder: bool = False
    choose: bool = False
    """Whether to ask first whom it is to be `without`."""
    without: list[int] = []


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


@router.post("/choose", status_code=204)
@counts_as("moves")
async def choose(id: str, body: Choosing, tables: TablesDep, caller: CallerDep) -> None:
    await tables.choose(id, caller, body.ply, body.choice)


@router.post("/start", status_code=204)
@counts_as("moves")
async def start(id: str, body: Starting, tables: TablesDep, caller: CallerDep) -> None:
    await tables.start(id, caller, body.bots)


@router.post("/share", status_code=204)
@counts_as("moves")
async def share(request: Request, sharing: SharingDep) -> None:
    await sharing.share(request)


@router.post("/resign")
@counts_as("moves")
async def resign(id: str, body: Confirming, tables: TablesDep, caller: CallerDep) -> Answer:
    if body.sure:
        await tables.resign(id, caller, body.seat)
        return {}
    table = await tables.get(id)
    seat = seated(table, caller, body.seat)
    name, players = shown(table.company.names)[seat], table.game.players
    return question("resign", _("Resign"), seat=seat, name=name, players=players)


@router.post("/handover", response_model=None)
@counts_as("moves")
async def hand_over(
    id: str, body: Confirming, tables: TablesDep, caller: CallerDep
) -> Answer | Response:
    table = await tables.get(id)
    own = body.seat in table.company.seats_of(caller)
    if own and not body.sure:
        name = shown(table.company.names)[body.seat]
        alone = sum(not seat.bot for seat in table.seats) == 1
        return question("hand_over", _("Let a bot play"), seat=body.seat, name=name, alone=alone)
    await tables.hand_over(id, caller, body.seat, paced=own)
    return Response(status_code=204)


@router.post("/carry-on", status_code=204)
@counts_as("moves")
async def carry_on(id: str, body: AtPly, tables: TablesDep, caller: CallerDep) -> None:
    await tables.carry_on(id, caller, body.ply)


@router.post("/reclaim", status_code=204)
@counts_as("moves")
async def reclaim(id: str, body: ForSeat, tables: TablesDep, caller: CallerDep) -> None:
    await tables.reclaim(id, caller, body.seat)


@router.post("/rematch")
@counts_as("tables")
async def rematch(
    id: str, tables: TablesDep, caller: CallerDep, body: Rematching | None = None
) -> Answer:
    body = body or Rematching()
    if not body.choose:
        await tables.rematch(id, caller, body.harder, body.without)
        return {}
    table = await tables.get(id)
    own = table.company.own_seat(caller)
    people = [number for number, seat in enumerate(table.seats) if seat.holder and number != own]
    return question("rematch", _("Rematch"), seats=people, names=shown(table.company.names))
