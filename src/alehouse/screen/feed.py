"""What one page is told of a table, by socket or in answer to a poll, in the language in force."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec import Struct
from msgspec.structs import replace
from pydantic import BaseModel

from alehouse.drawing.board import Regions
from alehouse.language import current
from alehouse.screen import frames
from alehouse.screen.clock import clock, minutes_left
from alehouse.screen.frames import Frame
from alehouse.screen.onlooker import Line, Onlooker
from alehouse.screen.panels import Invitation, Lucks, lobby, panels, speech
from alehouse.tables.model import Caller, Company, Mode, Table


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
    news: Sequence[Line]
    """What has befallen the seats since the last step."""
    taken_back: bool
    won: bool
    watching: bool
    taking_part: bool
    """Whether someone here plays a seat by hand, in a game that hasn't been cut short."""
    rematch: str | None
    names: int
    """Changes with the players' names, which are also in all that a page has been told."""
    misses: int
    """Rises when a move is turned down without an error, so that another can be made."""


@dataclass
class _Sent:
    parts: Regions = field(default_factory=dict)

    def changes(self, parts: Regions) -> Regions:
        before, self.parts = self.parts, parts
        gone = {name: markup[:0] for name, markup in before.items() if name not in parts}
        return gone | {name: markup for name, markup in parts.items() if before.get(name) != markup}


class Feed:
    def __init__(
        self,
        mode: Mode,
        caller: Caller,
        cursor: Cursor,
        root: str,
        invite: Callable[[], Invitation],
    ) -> None:
        """`root` is the path under which Alehouse is served. `invite` is asked only in a lobby."""
        self._mode, self._caller, self._cursor = mode, caller, cursor
        self._root, self._invite = root, invite
        self._board, self._page = _Sent(), _Sent()
        self._company: Company | None = None
        self._drawn: dict[object, Regions] = {}

    def show_to(self, caller: Caller) -> None:
        """A page's device may be revoked, or added to a player, while its socket is open."""
        if caller != self._caller:
            self._caller, self._company = caller, None

    def is_behind(self, table: Table) -> bool:
        return self._stamp(table) != self._cursor.stamp

    def update(self, table: Table, luck: Lucks) -> Update:
        """What brings the page up to a table. `luck` is shown once the game is over."""
        cursor, stamp = self._cursor, self._stamp(table)
        onlooker = Onlooker(table, self._caller, cursor.seat, self._mode)
        shown, log = self._catch_up(onlooker)
        page = {**self._panels(onlooker, luck), **speech(onlooker, self._root)}
        if table.company.turn_days:
            page = {**page, "table-time": clock(onlooker)}
        cursor.stamp, cursor.since = stamp, table.ply if shown else None
        rematch = table.company.rematch
        return Update(
            cursor.model_dump(include={"since", "stamp"}),
            table.ply,
            table.status,
            table.game.players,
            [replace(frame, parts=self._board.changes(frame.parts)) for frame in shown],
            self._page.changes(page),
            log,
            onlooker.news(table.ply),
            taken_back=0 < table.rewound == table.ply,
            won=any(seat in onlooker.seats for seat in table.company.winners),
            watching=not onlooker.seats,
            taking_part=bool(onlooker.by_hand) and not table.company.ended,
            rematch=rematch and f"{self._root}/t/{rematch}",
            names=zlib.crc32("\n".join(table.company.names).encode()),
            misses=table.company.exercise.misses if table.company.exercise else 0,
        )

    def _panels(self, onlooker: Onlooker, luck: Lucks) -> Regions:
        """In play they depend on so little that the same few come round again and again."""
        table, mode = onlooker.table, self._mode
        if table.status == "waiting":
            return lobby(onlooker, self._invite())
        if table.company is not self._company or table.status != "playing":
            self._company, self._drawn = table.company, {}
        undoable = bool(mode.undoable(table, self._caller))
        moment = table.actor, undoable, mode.overdue(table), current()
        if moment not in self._drawn:
            self._drawn[moment] = panels(onlooker, self._root, luck)
        return self._drawn[moment]

    def _stamp(self, table: Table) -> str:
        seen = f"{table.version}{table.company.seats_of(self._caller)}"
        besides = self._invite().link if table.status == "waiting" else self._mode.overdue(table)
        if deadline := self._mode.slow_deadline(table):
            return f"{seen} {besides} {minutes_left(deadline)}"
        return f"{seen} {besides}"

    def _catch_up(self, onlooker: Onlooker) -> tuple[list[Frame], Sequence[Line] | None]:
        table, cursor = onlooker.table, self._cursor
        if table.status == "waiting":
            return [], None
        if cursor.since is not None:
            if (missed := table.since(cursor.since)) is not None:
                return _with_news(onlooker, frames.since(onlooker, missed)), None
        elif cursor.first and self._mode.replays_opening and (whole := frames.from_start(onlooker)):
            return _with_news(onlooker, whole), []
        first, *rest = frames.since(onlooker, ())
        return [replace(first, lines=(), hold=0), *rest], onlooker.log()


def _with_news(onlooker: Onlooker, shown: list[Frame]) -> list[Frame]:
    """Each frame first tells what befell the seats just before its step."""
    if not onlooker.table.news:
        return shown
    return [replace(each, lines=[*onlooker.news(each.ply - 1), *each.lines]) for each in shown]
