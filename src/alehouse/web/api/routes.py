"""The routes of the API. They are public: only add to them."""

from functools import cache
from typing import Any

import msgspec
from fastapi import Request, Response

from alehouse.bots import LEVELS, ladder
from alehouse.core.caches import weak_cache
from alehouse.core.catalogue import find, game_names, load
from alehouse.core.errors import Unavailable
from alehouse.core.events import Voice
from alehouse.core.game import Game
from alehouse.core.record import HUMAN, Record
from alehouse.tables.model import Caller, Table
from alehouse.tables.model.caller import new_secret
from alehouse.tables.service import Tables
from alehouse.web.api import shapes
from alehouse.web.http.auth import CallerDep, get_caller
from alehouse.web.http.errors import Problem
from alehouse.web.http.limits import counts_as, new_router
from alehouse.web.http.services import CoachDep, TablesDep, get_tables
from alehouse.web.table.replay import download_record
from alehouse.workers.coaching import GETTING_READY

_MEANINGS = {
    400: "The request can't be read, or names a host that this is not.",
    401: "No token was shown.",
    403: "It is not yours to do.",
    404: "There is no such table, seat or club.",
    409: "It can't be done as the table or club stands.",
    413: "The body is too large.",
    422: "The request is invalid, or the move illegal.",
    429: "Too much was asked from this address. `Retry-After` says how long to wait.",
    503: "The database or the coach is away, or the table is damaged. Nothing was changed.",
}


def problems(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": Problem, "description": _MEANINGS[status]} for status in statuses}


BEARER = {"token": {"type": "http", "scheme": "bearer"}}
_LOOKS: dict[str, Any] = {
    "responses": problems(404, 422, 503),
    "openapi_extra": {"security": [{"token": []}, {}]},
}
ACTS: dict[str, Any] = {
    "responses": problems(*_MEANINGS),
    "openapi_extra": {"security": [{"token": []}]},
}

router = new_router(responses=problems(400, 429))


@router.get("/healthz")
async def health() -> shapes.Health:
    """Answers while the server runs."""
    return shapes.Health()


@router.get("/api/games")
def list_games() -> list[shapes.GameOffer]:
    """The installed games."""
    return [_offer(name) for name in game_names()]


@router.post("/api/tables", responses=problems(403, 413, 422, 503))
@counts_as("tables")
async def create_table(body: shapes.NewTable, tables: TablesDep) -> shapes.Created:
    """Set up a table. Play starts when every `human` seat is taken."""
    token = new_secret()
    table = await tables.create(
        body.game,
        body.seats,
        Caller.of(token),
        rules=body.rules,
        hints=body.hints,
        counting=body.counting,
        turn_days=body.turn_days,
    )
    return shapes.Created(id=table.id, host_token=token)


@router.post("/api/tables/{id}/seats", responses=problems(403, 404, 409, 413, 422, 503))
@counts_as("moves")
async def join_table(id: str, body: shapes.Joining, tables: TablesDep) -> shapes.Joined:
    """Take the first open seat."""
    token = await tables.token_for(id, body.key)
    return shapes.Joined(seat=await tables.join(id, Caller.of(token), body.name), token=token)


@router.delete(
    "/api/tables/{id}/seats/{seat}",
    response_model=shapes.TableState,
    responses=problems(403, 404, 409, 422, 503),
    openapi_extra=ACTS["openapi_extra"],
)
@counts_as("moves")
async def free_seat(id: str, seat: int, tables: TablesDep, caller: CallerDep) -> Response:
    """With its token or the host's: free a seat before play starts. That ends its token."""
    return _state(tables, await tables.free_seat(id, caller, seat), caller)


@router.get("/api/tables/{id}", response_model=shapes.TableState, **_LOOKS)
async def get_table(id: str, request: Request) -> Response:
    """The table as your seat sees it, or as a spectator does."""
    tables, caller = await get_tables(request), await get_caller(request)
    return _state(tables, await tables.get(id), caller)


@router.post("/api/tables/{id}/moves", response_model=shapes.TableState, **ACTS)
@counts_as("moves")
async def make_move(id: str, body: shapes.Moving, request: Request) -> Response:
    """Make a move. Repeating an accepted one with its `ply` changes nothing."""
    # Here and above, solving two dependencies would cost more than the move itself.
    tables, caller = await get_tables(request), await get_caller(request)
    return _state(tables, await tables.move(id, caller, body.ply, body.move), caller)


@router.post("/api/tables/{id}/takeback", response_model=shapes.TableState, **ACTS)
@counts_as("moves")
async def take_back(
    id: str, body: shapes.TakingBack, tables: TablesDep, caller: CallerDep
) -> Response:
    """Take back your last choice, until chance or someone else has moved."""
    return _state(tables, await tables.take_back(id, caller, body.ply), caller)


@router.post("/api/tables/{id}/start", response_model=shapes.TableState, **ACTS)
@counts_as("moves")
async def start_table(
    id: str, tables: TablesDep, caller: CallerDep, body: shapes.Starting | None = None
) -> Response:
    """With the host's token: start with those present, or fill up with bots."""
    return _state(tables, await tables.start(id, caller, body.bots if body else None), caller)


@router.post("/api/tables/{id}/resign", response_model=shapes.TableState, **ACTS)
@counts_as("moves")
async def resign(id: str, tables: TablesDep, caller: CallerDep) -> Response:
    """Give up. Of two seats the other wins; with more, a bot plays on."""
    return _state(tables, await tables.resign(id, caller), caller)


@router.post("/api/tables/{id}/handover", response_model=shapes.TableState, **ACTS)
@counts_as("moves")
async def hand_over(
    id: str, body: shapes.HandingOver, tables: TablesDep, caller: CallerDep
) -> Response:
    """Give the awaited seat to a bot: your own at once, another's once its time is up."""
    return _state(tables, await tables.hand_over(id, caller, body.seat), caller)


@router.post("/api/tables/{id}/reclaim", response_model=shapes.TableState, **ACTS)
@counts_as("moves")
async def reclaim(id: str, tables: TablesDep, caller: CallerDep) -> Response:
    """Take your seat back from the bot that it was handed to."""
    return _state(tables, await tables.reclaim(id, caller), caller)


@router.post("/api/tables/{id}/rematch", **ACTS)
@counts_as("tables")
async def rematch(
    id: str, tables: TablesDep, caller: CallerDep, body: shapes.Rematching | None = None
) -> shapes.Rematch:
    """The same company's next table, at which another seat starts."""
    table = await tables.rematch(id, caller, without=body.without if body else ())
    return shapes.Rematch(id=table.id)


@router.get("/api/tables/{id}/hint", **ACTS)
@counts_as("hints")
async def get_hint(id: str, tables: TablesDep, caller: CallerDep, coach: CoachDep) -> shapes.Hint:
    """On your turn, if the table allows hints: your moves with their chances, best first."""
    table = await tables.get(id)
    view = tables.mode(table).view_to_advise(table, caller)
    hint = await coach.hint(view, Voice(table.company.names, table.actor), (id, table.ply))
    if hint is None:
        raise Unavailable("not_ready", GETTING_READY)
    moves = [shapes.RatedMove.model_validate(option.to_json()) for option in hint.options]
    return shapes.Hint(ply=table.ply, exact=hint.exact, moves=moves)


@router.get(
    "/api/tables/{id}/record", response_model=Record, responses=problems(403, 404, 422, 503)
)
async def get_record(id: str, tables: TablesDep) -> Response:
    """The game's record. A game with secrets has none until it is over."""
    return await download_record(id, tables)


def _state(tables: Tables, table: Table, caller: Caller) -> Response:
    """A `shapes.TableState`, encoded directly: this is the answer to every move."""
    company, you = table.company, table.seat_of(caller)
    view = table.state.view(you)
    state = {
        "id": table.id,
        "game": table.game.name,
        "rules": _rules(table.game),
        "status": table.status,
        "seats": [
            {
                "name": seat.name or None,
                "player": seat.bot or HUMAN,
                "away": seat.away,
                "resigned": seat.resigned,
                "stand_in": seat.stand_in,
                "wins": wins,
            }
            for seat, wins in zip(company.seats, company.tally, strict=True)
        ],
        "you": you,
        "ply": table.ply,
        "actor": table.actor,
        "moves": [str(move) for move in view.moves()] if table.awaits(caller) else [],
        "view": view.to_json(),
        "winners": company.winners,
        "ended": company.ended,
        "rematch": company.rematch,
        "hints": company.hints,
        "turn_days": company.turn_days,
        "deadline": tables.mode(table).slow_deadline(table) if company.turn_days else None,
    }
    return Response(msgspec.json.encode(state), media_type="application/json")


@weak_cache(64)
def _rules(game: Game) -> msgspec.Raw:
    return msgspec.Raw(game.rules.model_dump_json())


@cache
def _offer(name: str) -> shapes.GameOffer:
    game = find(name)
    return shapes.GameOffer(
        name=name,
        title=game.title,
        blurb=game.blurb,
        credit=game.credit,
        caveat=game.caveat,
        players=list(game.player_counts),
        levels=list(LEVELS),
        ladder=list(ladder(load(name))),
        table_rules=dict(game.table_rules),
        rules=game.Rules.model_json_schema(),
    )
