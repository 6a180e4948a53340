"""The API's routes for clubs, with their JSON. They are public: only add to them."""

import asyncio
from typing import Annotated, Any

from pydantic import Field

from alehouse.clubs import ratings
from alehouse.clubs.club import BYE, Order, Sheet
from alehouse.clubs.standings import standings
from alehouse.core.catalogue import find
from alehouse.tables.model import Caller
from alehouse.tables.model.caller import new_secret
from alehouse.tables.model.company import TurnDays
from alehouse.web.api import shapes
from alehouse.web.api.routes import ACTS, problems
from alehouse.web.clubs.services import ClubsDep
from alehouse.web.http.auth import CallerDep
from alehouse.web.http.limits import counts_as, new_router

router = new_router(prefix="/api/clubs", responses=problems(400, 429))


class NewClub(shapes.Shape):
    name: str


class Admitted(shapes.Shape):
    member: str
    token: str
    """It plays their seat at each of the club's tables."""


class NewRound(shapes.Heedful):
    game: str
    """One of the names in `/api/games`."""
    rules: dict[str, Any] | None = None
    """House rules, as for a table."""
    table_size: Annotated[int, Field(strict=True)] | None = None
    """The most that sit together. Without it, four if the game takes so many."""
    odd_player: str = BYE
    """What someone gets who is left over: `bye`, or the level of a bot to play meanwhile."""
    hints: bool = False
    turn_days: TurnDays = 0
    """For slow games, how many days each whole turn may take."""


class DealtTable(shapes.Shape):
    id: str
    members: list[str]
    """In seat order. Bots sit behind an odd player."""


class Round(shapes.Shape):
    tables: list[DealtTable]
    byes: list[str]


class EveningLine(shapes.Shape):
    member: str
    name: str
    played: int
    won: int
    points: float
    byes: int
    rank: int
    """From 1, and shared if no tie-break parts them."""
    table: str | None
    """The id of the table that the last round dealt them."""


class SeasonLine(shapes.Shape):
    member: str
    name: str
    games: int
    rating: int
    provisional: bool
    points: float


class Standings(shapes.Shape):
    evening: list[EveningLine]
    """Those who are here or have played, by points and tie-breaks."""
    season: list[SeasonLine]
    """Every member, by rating."""


@router.post("", responses=problems(403, 413, 422, 503))
@counts_as("clubs")
async def create_club(body: NewClub, clubs: ClubsDep) -> shapes.Created:
    """Start a club. Its id is its link, and lets anyone join and look."""
    token = new_secret()
    club = await clubs.create(body.name, Caller.of(token))
    return shapes.Created(id=club.id, host_token=token)


@router.post("/{id}/members", responses=problems(403, 404, 409, 413, 422, 503))
@counts_as("moves")
async def join_club(id: str, body: shapes.Joining, clubs: ClubsDep) -> Admitted:
    """Join, and be present for this evening. On a later one, come again with the same `key`."""
    token = await clubs.token_for(id, body.key)
    return Admitted(member=(await clubs.arrive(id, Caller.of(token), body.name)).id, token=token)


@router.post("/{id}/rounds", **ACTS)
@counts_as("tables")
async def start_round(id: str, body: NewRound, clubs: ClubsDep, caller: CallerDep) -> Round:
    """With a host's token: deal everyone who is present to a table, once the last round is over."""
    order = Order(**body.model_dump(exclude_none=True))
    dealt = (await clubs.start_round(id, caller, order)).fixtures
    return Round(
        tables=[DealtTable(id=f.id, members=list(f.members)) for f in dealt if f.has_table],
        byes=[member for f in dealt if not f.has_table for member in f.members],
    )


@router.get("/{id}/standings", responses=problems(404, 422, 503))
async def get_standings(id: str, clubs: ClubsDep, game: str | None = None) -> Standings:
    """The last evening's and the season's. With `game`, the season's are for that game alone."""
    kind = None if game is None else find(game).name
    evening, season = await clubs.evening(id), await clubs.season(id)
    lines = await asyncio.to_thread(_season, season, kind)
    return Standings(evening=_evening(evening), season=lines)


def _evening(sheet: Sheet) -> list[EveningLine]:
    names, seats = sheet.club.names, sheet.last_round
    return [
        EveningLine(
            member=line.member,
            name=names[line.member],
            played=line.played,
            won=line.won,
            points=float(line.points),
            byes=line.byes,
            rank=line.rank,
            table=game.fixture.id if game and game.fixture.has_table else None,
        )
        for line in standings(sheet.games, [member.id for member in sheet.club.present])
        for game in [seats.get(line.member)]
    ]


def _season(sheet: Sheet, kind: str | None) -> list[SeasonLine]:
    club, games = sheet.club, [game for game in sheet.games if kind in (None, game.fixture.game)]
    names, rated = club.names, ratings.ratings(games)
    lines = (
        SeasonLine(
            member=line.member,
            name=names[line.member],
            games=rating.games,
            rating=rating.rating,
            provisional=rating.provisional,
            points=float(line.points),
        )
        for line in standings(games, [member.id for member in club.roll])
        for rating in [rated.get(line.member, ratings.Rating())]
    )
    return sorted(lines, key=lambda line: -line.rating)
