"""What one page is told of a table, by socket or in answer to a poll."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Query
from msgspec import Struct
from msgspec.structs import replace
from pydantic import BaseModel
from starlette.requests import HTTPConnection

from alehouse.drawing.board import Regions
from alehouse.tables import Caller, Company, Table, Tables
from alehouse.web.auth import get_sharing
from alehouse.web.table import frames
from alehouse.web.table.frames import Frame
from alehouse.web.table.onlooker import Line, Onlooker
from alehouse.web.table.panels import overdue, panels, path


class Cursor(BaseModel):
    """How far a page has got. It sends this back, so that the server needn't remember."""

    since: int | None = None
    """The ply of its last frame."""
    stamp: str = ""
    """Changes whenever there is something new to tell."""
    first: bool = False
    """Whether the browser has yet to see anything of this game."""
    seat: int | None = None
    """On a shared device, the seat whose hand is uncovered."""


CursorDep = Annotated[Cursor, Query()]


class Update(Struct, frozen=True):
    """The parts of each frame, and those of the page, are only those that have changed."""

    cursor: dict[str, object]
    ply: int
    status: str
    players: int
    frames: Sequence[Frame]
    page: Regions
    log: Sequence[Line] | None
    """If the frames don't follow on from the last, all that came before them."""
    resignations: Sequence[Line]
    taken_back: bool
    won: bool
    watching: bool
    taking_part: bool
    """Whether someone here plays a seat by hand, in a game that hasn't been cut short."""
    rematch: str | None


@dataclass
class _Sent:
    parts: Regions = field(default_factory=dict)

    def news(self, parts: Regions) -> Regions:
        before, self.parts = self.parts, parts
        gone = {name: markup[:0] for name, markup in before.items() if name not in parts}
        return gone | {name: markup for name, markup in parts.items() if before.get(name) != markup}


class Feed:
    def __init__(
        self, connection: HTTPConnection, tables: Tables, caller: Caller, cursor: Cursor
    ) -> None:
        self._connection, self._tables, self._caller = connection, tables, caller
        self._cursor = cursor
        self._board, self._page = _Sent(), _Sent()
        self._company: Company | None = None
        self._drawn: dict[object, Regions] = {}

    async def update(self, table: Table) -> Update | None:
        """What brings the page up to a table; nothing if it is there."""
        cursor, stamp = self._cursor, await self._stamp(table)
        if stamp == cursor.stamp:
            return None
        onlooker = Onlooker(table, self._caller, cursor.seat)
        shown, log = self._catch_up(onlooker)
        page = await self._panels(onlooker)
        cursor.stamp, cursor.since = stamp, table.ply if shown else None
        rematch = table.company.rematch
        return Update(
            cursor.model_dump(include={"since", "stamp"}),
            table.ply,
            table.status,
            table.game.players,
            [replace(frame, parts=self._board.news(frame.parts)) for frame in shown],
            self._page.news(page),
            log,
            list(onlooker.resignations().values()),
            taken_back=0 < table.rewound == table.ply,
            won=any(seat in onlooker.seats for seat in table.company.winners),
            watching=not onlooker.seats,
            taking_part=bool(onlooker.by_hand) and not table.company.ended,
            rematch=rematch and path(self._connection, rematch),
        )

    async def _panels(self, onlooker: Onlooker) -> Regions:
        """In play they depend on so little that the same few come round again and again."""
        table = onlooker.table
        if table.company is not self._company or table.status != "playing":
            self._company, self._drawn = table.company, {}
        moment = table.actor, bool(table.undoable(self._caller)), overdue(self._tables, table)
        if moment not in self._drawn:
            self._drawn[moment] = await panels(self._connection, self._tables, onlooker)
        return self._drawn[moment]

    async def _stamp(self, table: Table) -> str:
        if table.status == "waiting":
            return (
                f"{table.version} {(await get_sharing(self._connection)).address(self._connection)}"
            )
        return f"{table.version} {overdue(self._tables, table)}"

    def _catch_up(self, onlooker: Onlooker) -> tuple[list[Frame], Sequence[Line] | None]:
        table, cursor = onlooker.table, self._cursor
        if table.status == "waiting":
            return [], None
        if cursor.since is not None:
            if (missed := table.since(cursor.since)) is not None:
                return frames.since(onlooker, missed), None
        elif cursor.first and (whole := frames.from_start(onlooker)):
            return whole, []
        first, *rest = frames.since(onlooker, ())
        return [replace(first, lines=(), hold=0), *rest], onlooker.log()
