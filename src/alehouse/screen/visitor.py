"""What we know of a visitor, all of it from the tables that their device has sat at."""

import time
from dataclasses import dataclass

from alehouse.bots import next_level
from alehouse.core.catalogue import find
from alehouse.core.game import Game
from alehouse.core.names import usable
from alehouse.core.text import counted
from alehouse.language import listing
from alehouse.tables.model import Caller, mode_of
from alehouse.tables.model.table import Listing

GUEST = "Guest"
_STANDINGS = {
    "waiting": "Waiting for players",
    "playing": "In play",
    "real table": "At a real table",
}
_SPANS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


@dataclass(frozen=True)
class GameLine:
    """One game in a visitor's list."""

    id: str
    title: str
    company: str
    standing: str
    urgent: bool
    when: str


@dataclass(frozen=True)
class Visitor:
    caller: Caller
    listings: list[Listing]
    """The last played first."""

    @property
    def name(self) -> str:
        """The name that the device's owner last gave, or else that of a seat that moved to it."""
        companies = (table.company for table in self.listings)
        own = [c.seats[seat] for c in companies if (seat := c.own_seat(self.caller)) is not None]
        names = (seat.name for seat in sorted(own, key=lambda seat: seat.moved))
        return next((name for name in names if name != GUEST and usable(name)), "")

    def opponent(self, game: Game) -> str | None:
        """The level that they last met in a game, or the next if they won."""
        for table in (each for each in self.listings if each.game == game.name):
            company = table.company
            if met := next((s.bot for s in company.seats if s.bot and not s.holder), None):
                mine = [
                    seat for seat in company.seats_of(self.caller) if not company.seats[seat].bot
                ]
                won = bool(mine) and list(company.winners) == mine
                return (won and next_level(met, game)) or met
        return None

    def lines(self, *, finished: bool) -> list[GameLine]:
        listed = (each for each in self.listings if mode_of(each.game).finished(each) == finished)
        return list(map(self._line, listed))

    def _line(self, table: Listing) -> GameLine:
        company, mine = table.company, table.company.seats_of(self.caller)
        me = next(iter(mine), None) if len(mine) == 1 else company.own_seat(self.caller)
        others = [s.name for n, s in enumerate(company.seats) if s.name and n != me]
        urgent = company.status == "playing" and table.actor in mine
        return GameLine(
            table.id,
            find(table.game, or_companion=True).title,
            f"{'with ' if mine else ''}{listing(others)}" if others else "",
            "Your turn" if urgent else _standing(table, mine),
            urgent,
            _ago(time.time() - table.updated),
        )


def _standing(table: Listing, mine: tuple[int, ...]) -> str:
    company, standing = table.company, mode_of(table.game).listed_as(table)
    if standing != "over":
        return _STANDINGS[standing]
    winners = ["You" if (seat,) == mine else company.names[seat] for seat in company.winners]
    if not winners:
        return "Unfinished" if company.ended else "Nobody won"
    return f"{listing(winners)} won"


def _ago(seconds: float) -> str:
    for unit, length in _SPANS:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
