"""How a game came out. It outlives its table, and is stored as JSON: only add fields."""

from typing import Self

from msgspec import Struct

from alehouse.core.record import HUMAN
from alehouse.tables.model.caller import Caller
from alehouse.tables.model.table import Table, Write


class Placing(Struct, frozen=True, omit_defaults=True):
    name: str
    place: int | None
    """From 1, and shared in a tie. None if the game stopped short with no winner."""
    holder: str | None = None
    """The hash of its owner's secret, which never leaves the server."""
    bot: str | None = None
    """The level, if the seat was a bot's own."""
    resigned: bool = False
    taken_over: bool = False
    """Whether a bot had a person's seat for any of the game."""
    borrowed: bool = False
    """Whether its name isn't its holder's own, but a friend's or a record's."""
    stood_in: bool = False
    """Whether another level made any of its bot's moves, while that was getting ready."""


class Result(Struct, frozen=True, omit_defaults=True):
    id: str
    """Its table's, unless it was entered by hand."""
    game: str
    at: float
    seats: tuple[Placing, ...]
    hints: bool = False
    by_hand: bool = False
    """Whether it was played with the real box."""
    played_on: bool = False
    """Whether it began from a record or a position, and not from the start."""

    @classmethod
    def of(cls, table: Table, at: float) -> Self:
        company = table.company
        players = [
            {player for seat, player, _move in company.played_by if seat == number}
            for number in range(len(table.seats))
        ]
        seats = tuple(
            Placing(
                seat.name,
                place,
                seat.holder,
                bot=None if seat.holder else seat.bot,
                resigned=seat.resigned,
                taken_over=bool(seat.holder and players[number] - {HUMAN}),
                borrowed=bool(seat.holder) and number != company.own_seat(Caller(seat.holder)),
                stood_in=not seat.holder and bool(players[number] - {seat.bot}),
            )
            for number, (seat, place) in enumerate(zip(table.seats, _places(table), strict=True))
        )
        played_on = any(seat.was for seat in table.seats)
        return cls(table.id, table.game.name, at, seats, company.hints, played_on=played_on)

    @property
    def finished(self) -> bool:
        return all(seat.place for seat in self.seats)

    @property
    def holders(self) -> set[str]:
        return {seat.holder for seat in self.seats if seat.holder}

    def own_seats(self, caller: Caller) -> list[int]:
        return [n for n, s in enumerate(self.seats) if caller.owns(s.holder) and not s.borrowed]


def ends_a_game(write: Write) -> bool:
    """A record that is opened to be looked at is over from the first, and so is never ended."""
    return write.after.status == "over" != write.before.status and not write.after.company.exercise


def _places(table: Table) -> tuple[int | None, ...]:
    company, seats = table.company, range(len(table.seats))
    if company.ended == "abandoned":
        return (None,) * len(seats)
    if company.ended == "resigned":
        return tuple(1 if seat in company.winners else 2 for seat in seats)
    return table.state.places(company.resigned)
