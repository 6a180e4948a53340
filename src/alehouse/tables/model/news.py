"""What befalls a seat. It is no move, so no step tells of it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from alehouse.tables.model.company import Company, Seat

Kind = Literal["resigned", "handed_over", "taken_back", "offered", "given_back", "moved", "freed"]


class News(Struct, frozen=True):
    kind: Kind
    seat: int
    version: int
    """The table's, once it had happened."""
    ply: int
    """That of the step which it followed."""
    loser: str | None = None
    """The hash of whoever lost the seat by it, which never leaves the server."""


def between(before: Company, after: Company, version: int, ply: int) -> Iterator[News]:
    """Read from the stored companies, so that no way of changing a seat can go untold."""
    if len(before.seats) != len(after.seats):
        return  # a lobby has only lost its open seats
    for number, (old, new) in enumerate(zip(before.seats, after.seats, strict=True)):
        if old.holder and old.holder != new.holder:
            yield News(_loss(old, new), number, version, ply, old.holder)
        elif new.link_by_host and not old.link_by_host:
            yield News("offered", number, version, ply)
        if new.resigned and not old.resigned:
            yield News("resigned", number, version, ply)
        elif new.away and not old.away:
            yield News("handed_over", number, version, ply)
        elif old.away and new.holder and not new.bot:
            yield News("taken_back", number, version, ply)


def at_opening(company: Company, length: int) -> Iterator[News]:
    """What a table brings from its record of `length` moves, or from the game before."""
    taken_over = {seat: move for seat, _, move in company.played_by}
    for number, seat in enumerate(company.seats):
        if seat.resigned:
            yield News(
                "resigned", number, 1, taken_over.get(number, length) if seat.bot else length
            )
        elif seat.away:
            yield News("handed_over", number, 1, 0)


def _loss(old: Seat, new: Seat) -> Kind:
    if new.open:
        return "freed"
    return "given_back" if new.given_back > old.given_back else "moved"
