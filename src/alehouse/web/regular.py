"""What the house knows of a visitor, all of it from the tables that their device has sat at."""

import time
from dataclasses import dataclass

from alehouse.core.catalogue import find
from alehouse.core.text import counted, listing
from alehouse.tables import Caller, Listing

GUEST = "Guest"
_EVENING = 12 * 3_600
_SPANS = (("day", 86_400), ("hour", 3_600), ("minute", 60))


@dataclass(frozen=True)
class Line:
    """One game in a visitor's list."""

    id: str
    title: str
    company: str
    standing: str
    urgent: bool
    when: str


@dataclass(frozen=True)
class Regular:
    caller: Caller
    listings: list[Listing]
    """The last played first."""

    @property
    def name(self) -> str:
        """The name that they last gave, if any."""
        names = (
            table.company.seats[seat].name
            for table in self.listings
            for seat in table.company.seats_of(self.caller)[:1]
        )
        return next((name for name in names if name != GUEST), "")

    def opponent(self, game: str) -> str | None:
        """The level that they last met in a game, or None if they have never played it."""
        seats = [seat for table in self._of(game) for seat in table.company.seats]
        return next((seat.bot for seat in seats if seat.bot and not seat.holder), None)

    def _of(self, game: str) -> list[Listing]:
        return [table for table in self.listings if table.game == game]

    def lines(self, *, finished: bool) -> list[Line]:
        return [self._line(table) for table in self.listings if _finished(table) == finished]

    def _line(self, table: Listing) -> Line:
        company, mine = table.company, table.company.seats_of(self.caller)
        others = [s.name for n, s in enumerate(company.seats) if s.name and n not in mine[:1]]
        urgent = company.status == "playing" and table.actor in mine
        return Line(
            table.id,
            find(table.game, or_companion=True).title,
            f"{'with ' if mine else ''}{listing(others)}" if others else "",
            "Your turn" if urgent else _standing(table, mine),
            urgent,
            _ago(time.time() - table.updated),
        )


def _finished(table: Listing) -> bool:
    """A companion never ends, so that all can be undone. It is put away once the evening is."""
    if find(table.game, or_companion=True).communal:
        return time.time() - table.updated > _EVENING
    return table.company.status == "over"


def _standing(table: Listing, mine: tuple[int, ...]) -> str:
    company = table.company
    if find(table.game, or_companion=True).communal:
        return "At a real table"
    if company.status != "over":
        return "Waiting for players" if company.status == "waiting" else "In play"
    winners = ["You" if (seat,) == mine else company.names[seat] for seat in company.winners]
    return f"{listing(winners)} won" if winners else "Unfinished"


def _ago(seconds: float) -> str:
    for unit, length in _SPANS:
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
